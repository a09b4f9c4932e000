"""One person at one table: shows each frame, and turns what they enter into actions."""

import asyncio
from contextlib import aclosing

from fairtable_cli import boards
from fairtable_cli.terminal import connection, menu
from fairtable_cli.terminal.keyboard import InputLine, Keyboard
from fairtable_cli.terminal.match_view import MatchView, names_at
from fairtable_cli.terminal.piped_input import PipedInput
from fairtable_cli.terminal.screen import Screen
from fairtable_client import Client, ClientError, Frame, Problem
from fairtable_client.client import OVERTAKEN
from fairtable_client.other_signers import other_signers

MOST_SIGNERS_SHOWN = 2
QUIT_WORDS = ("quit", "exit", "q")
_COMMANDS = (
    "moves lists your choices, and `try MOVE` shows one without playing it.",
    "resign gives up. quit leaves and keeps your seat; your clock runs on.",
)


class TerminalPlayer:
    def __init__(self, client: Client, screen: Screen, source: Keyboard | PipedInput, frame: Frame) -> None:
        self._client, self._screen, self._source = client, screen, source
        self._view, self._frame = MatchView(screen), frame
        self._answered, self._sending = -1, asyncio.Lock()
        self._told: set[str] = set()

    async def play(self) -> Frame:
        """Gives the last frame. Raises `EOFError` if the player leaves first."""
        self._show(self._frame)
        if self._frame.complete:
            return self._frame
        self._screen.status = self._prompt
        try:
            await connection.first_of(self._follow(), self._listen())
        finally:
            self._screen.status = str
            self._source.offer(None)
        return self._frame

    @property
    def _decision(self) -> int | None:
        return self._frame.step if self._frame.my_turn and self._frame.step > self._answered else None

    async def _follow(self) -> None:
        async with aclosing(self._client.frames(self._frame.id, self._frame.seq)) as frames:
            async for frame in frames:
                if frame.you is None and self._frame.you is not None:
                    raise ClientError("this game has moved to another device, where your personal link was opened")
                self._show(frame)
        # The last frame can overtake the receipt for the move that ended the match.
        await self._sending.acquire()

    def _show(self, frame: Frame) -> None:
        self._frame = frame
        if frame.cause == "restored":
            # Our later answers were lost.
            self._answered = -1
        self._view.show(frame, self._guidance(), self._other_signers())
        self._offer(timed_out=self._view.clock_played_for == frame.you)

    def _other_signers(self) -> list[str]:
        """A screen that is redrawn keeps a warning on show. Anything else is said once."""
        others = other_signers(self._frame, self._client.signer)[-MOST_SIGNERS_SHOWN:]
        kept = [str(other) for other in others if self._screen.live and not other.ordinary]
        new = [text for other in others if (text := str(other)) not in self._told and text not in kept]
        self._told.update(new)
        return [*new, *kept]

    def _offer(self, timed_out: bool = False) -> None:
        if isinstance(self._source, PipedInput):
            self._source.started = self._frame.status != "seating"
        self._source.offer(self._decision, timed_out)

    async def _listen(self) -> None:
        while True:
            line = await self._source.read_line()
            self._screen.tell(f"> {line.text}")
            try:
                async with self._sending:
                    await self._handle(line)
            except Problem as problem:
                if problem.status in (401, 404):
                    raise
                if problem.code in OVERTAKEN and problem.code != "paused" and line.step is not None:
                    self._answered = max(self._answered, line.step)
                self._refuse(problem.detail)
            self._offer()

    async def _handle(self, line: InputLine) -> None:
        frame = self._frame
        # A game may have a move such as `q` or `help`.
        command = "" if line.text in frame.legal else line.text.lower()
        if command in QUIT_WORDS:
            raise EOFError
        if command in ("help", "?"):
            self._screen.tell(*menu.hints(frame), *_COMMANDS)
        elif command == "resign":
            await (self._client.abandon if frame.status == "seating" else self._client.resign)(frame.id)
            self._answered = frame.step
        elif self._decision is None:
            self._screen.tell("Not played: it is not your turn.")
        elif command == "moves":
            self._screen.tell(*menu.listing(frame))
        elif line.step != self._decision:
            self._refuse("you began typing that before this decision; look again")
        elif command.partition(" ")[0] == "try":
            if not (rest := line.text.partition(" ")[2]):
                self._refuse("say what to try")
            elif action := self._action_in(rest.strip()):
                await self._try(action)
        elif action := self._action_in(line.text):
            await self._client.act(frame.id, frame.step, action)
            self._answered = frame.step

    def _action_in(self, text: str) -> str | None:
        try:
            return menu.action_in(text, self._frame)
        except ValueError as error:
            self._refuse(str(error))
            return None

    async def _try(self, action: str) -> None:
        frame, names = self._frame, names_at(self._frame)
        preview = await self._client.preview(frame.id, action)
        board = boards.draw(frame.game, preview.view, names, frame.you, preview.layout).split("\n")
        self._screen.tell("", *board, "", f"That is what {preview.action or action} would do. Nothing is played yet.")
        self._screen.tell(*self._guidance())

    def _refuse(self, why: str) -> None:
        self._screen.tell(f"Not played: {why}")
        if isinstance(self._source, PipedInput) and self._decision is not None:
            self._screen.tell(menu.question(self._frame))

    def _guidance(self) -> list[str]:
        frame = self._frame
        if frame.status == "seating":
            if frame.reserved and all(frame.reserved):
                return ["Waiting for the others to sit down."]
            invitation = connection.command(self._client.url, "play", frame.id, "--name", "NAME")
            return ["Waiting for players. Friends join with:", f"  {invitation}"]
        if self._decision is None:
            return []
        return [*menu.menu(frame), menu.question(frame)]

    def _prompt(self) -> str:
        state = "sending" if self._sending.locked() else "waiting" if self._decision is None else "your move"
        clocks = self._view.clocks()
        return f"{clocks and f'[{clocks}] '}{state} (or help)> "
