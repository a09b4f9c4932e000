"""`fairtable play`: from the queue, a new table or an invitation, to a saved record."""

import argparse
import asyncio
import getpass
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.settings import CommandSettings
from fairtable_cli.terminal import connection, credentials, options, save_record
from fairtable_cli.terminal.keyboard import Keyboard
from fairtable_cli.terminal.match_view import result_of
from fairtable_cli.terminal.piped_input import PipedInput
from fairtable_cli.terminal.player import TerminalPlayer
from fairtable_cli.terminal.queue import find_table
from fairtable_cli.terminal.screen import Screen
from fairtable_client import Client, ClientError, Frame, Problem
from fairtable_rules import games

LEAVE_TIMEOUT_SECONDS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = f"a game ({', '.join(games())}) to queue for, or a match to sit down at or come back to"
    parser.add_argument("what", type=options.unicode, metavar="GAME|MATCH_ID", help=what)
    parser.add_argument(
        "--name",
        type=options.unicode,
        default=CommandSettings.from_environment().user,
        help="the same name comes back as the same guest (default: your login name)",
    )
    parser.add_argument(
        "--sign-in", action="store_true", help="ask for the password of the account --name, and stay signed in"
    )
    connection.add_argument(parser)
    parser.add_argument("--mode", help="one of the game's modes (default: its first)")
    parser.add_argument(
        "--clock", type=options.clock, help="5+3 (minutes + seconds a move), or 30s or 3d (for each decision)"
    )
    parser.add_argument(
        "--save", type=Path, metavar="FILE", help="where the record goes (default: your guest's folder)"
    )
    own = parser.add_argument_group("a table of your own")
    own.add_argument("--new", action="store_true", help="open a table for friends instead of queueing")
    own.add_argument("--seats", type=int, metavar="N", help="default: 2")
    own.add_argument("--private", action="store_true", help="make the table unlisted: only its link leads to it")
    own.add_argument(
        "--option",
        type=options.option,
        action="append",
        default=[],
        metavar="K=V",
        help="a table option; may be repeated",
    )


def run(arguments: argparse.Namespace) -> int:
    request = options.read(arguments)
    try:
        password = getpass.getpass(f"Password of {arguments.name}: ") if arguments.sign_in else None
    except EOFError:
        raise Failure("--sign-in needs the account's password, and none was typed") from None
    return connection.run_until_signalled(_play(arguments, request, password))


async def _play(arguments: argparse.Namespace, request: options.TableRequest | None, password: str | None) -> int:
    async with Client(arguments.server) as anonymous:
        url, key = anonymous.url, await connection.host_key(anonymous)
    folder = credentials.folder_of(url, arguments.name)
    token = await credentials.token_for(url, arguments.name, password)
    # The screen tells of other signers, and a log line would break into it.
    async with Client(url, token, receipts=folder, on_other_signer=lambda _: None) as client:
        session = PlaySession(client, arguments, request)
        try:
            last = await session.play()
        except EOFError:
            await session.leave()
            return 0
        except asyncio.CancelledError:
            await session.leave()
            raise
        if last.closed:
            say("", await why_closed(client, last), f"Back to the tournament: {url}/t/{last.tournament}")
            return 0
        say("", result_of(last))
        await save_record.save_and_verify(
            client, last.id, key, arguments.save or folder / f"{credentials.file_name(last.id)}.jsonl"
        )
    return 0


async def why_closed(client: Client, last: Frame) -> str:
    if last.closed and last.closed["reason"] == "withdrawn" and last.tournament:
        you = (await client.tournaments[last.tournament].get()).you
        if not you or not you["entrant"] or you["entrant"]["status"] in ("withdrawn", "disqualified"):
            return "You are out of the tournament, so this game is forfeited."
        if len(last.players) == 2:
            return "Your opponent has left the tournament; you win by forfeit."
    return result_of(last)


class PlaySession:
    def __init__(self, client: Client, arguments: argparse.Namespace, request: options.TableRequest | None) -> None:
        self._client, self._arguments, self._request = client, arguments, request
        self._queue = None if arguments.new else request
        self._match: str | None = None if request else arguments.what.strip()

    async def play(self) -> Frame:
        client, request = self._client, self._request
        say(f"Playing as {self._arguments.name} at {client.url}.")
        for table in await client.my_tables() if request else ():
            say(f"You also have a table waiting: {self._rejoin_command(table.id)}")
        if request and self._arguments.new:
            self._match = await client.create_match(
                request.game, request.seats, options=request.options, clock=request.clock, private=request.private
            )
        with ExitStack() as held:
            screen = held.enter_context(Screen(lambda: self._client.reconnecting))
            typed = sys.stdin is not None and sys.stdin.isatty()
            return await self._play_until_one_starts(
                screen, held.enter_context(Keyboard(screen)) if typed else PipedInput()
            )

    async def leave(self) -> None:
        if self._queue:
            # If the server is away, the queue drops us by itself once we stop asking.
            with suppress(ClientError, TimeoutError):
                async with asyncio.timeout(LEAVE_TIMEOUT_SECONDS):
                    await self._client.leave_queue()
        with suppress(OSError):
            if self._match:
                say("You have left. Your seat is kept, and any clock runs on. Come back with:")
                say(f"  {self._rejoin_command(self._match)}")
            elif self._queue:
                say(
                    "You have left the queue. Join it again with:",
                    f"  {self._rejoin_command(*_words_for(self._queue))}",
                )

    async def _play_until_one_starts(self, screen: Screen, source: Keyboard | PipedInput) -> Frame:
        closed: set[str] = set()
        while True:
            if self._match is None:
                assert self._queue
                self._match = await find_table(self._client, self._queue, screen, source, closed)
            last = await TerminalPlayer(self._client, screen, source, await self._sit(self._match)).play()
            closed.add(self._match)
            if last.next and last.you is not None:
                if last.unplayed == "left":
                    screen.tell("A player has left, so the table opens again.")
                else:
                    screen.tell("Not everyone came. Those who did move to a new table.")
                self._match = last.next
            elif self._queue and not all(last.players):
                screen.tell("Not everyone came. You go back to the queue.")
                self._match = None
            else:
                return last

    async def _sit(self, match: str) -> Frame:
        try:
            await self._client.sit(match)
        except Problem as problem:
            if problem.code in ("table_full", "seat_reserved"):
                watching = connection.command(self._client.url, "watch", match)
                hint = f"come back under the --name that you sat down with, or watch: {watching}"
                raise ClientError(f"{problem.detail}; {hint}") from None
            if problem.code != "match_over" or not self._queue:
                raise
        return await self._client.match(match)

    def _rejoin_command(self, *words: str) -> str:
        return connection.command(self._client.url, "play", *words, "--name", self._arguments.name)


def _words_for(queue: options.TableRequest) -> list[str]:
    words = [queue.game, *(("--mode", queue.mode) if queue.mode else ())]
    if not (clock := queue.clock):
        return words
    written = f"{clock['per_move']:g}s" if "per_move" in clock else f"{clock['initial'] / 60:g}+{clock['increment']:g}"
    return [*words, "--clock", written]
