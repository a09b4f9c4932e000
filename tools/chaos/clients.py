"""Directors, players and spectators, who hold one tournament after another through the real client."""

import asyncio
import itertools
import random
import secrets
import time
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import AsyncExitStack, aclosing, suppress
from typing import Self

from fairtable_client import Answer, Client, Frame, Problem, Unreachable
from fairtable_client.tournaments import TournamentClient
from tools.chaos import proxy
from tools.chaos.cluster import SEATING
from tools.chaos.observations import Observations
from tools.chaos.output import log
from tools.chaos.waiting import TIMEOUT_SECONDS

CLOCK = 5
"""Seconds. The clock is shorter than the longer faults, so time that is not given back loses the game."""
THINKING_SECONDS = (0.2, 0.7)
_FIELDS = {"boop": (6, {"max_moves": 16}), "bugrace": (6, {"max_rounds": 1})}


class RecordingClient(Client):
    """A client that notes down whatever it is told."""

    def __init__(self, observed: Observations, token: str | None = None, patience: float = TIMEOUT_SECONDS) -> None:
        super().__init__(proxy.URL, token, patience=patience)
        self._observed = observed

    async def __aenter__(self) -> Self:
        """A client sits out an outage only once the server has answered it."""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while True:
                with suppress(Unreachable):
                    await self.session()
                    return self
                await asyncio.sleep(0.2)

    async def match(self, match: str) -> Frame:
        self._observed.saw(frame := await super().match(match))
        return frame

    async def frames(self, match: str, after: int = 0) -> AsyncGenerator[Frame, None]:
        async with aclosing(super().frames(match, after)) as frames:
            async for frame in frames:
                self._observed.saw(frame)
                if frame.seq != after + 1:
                    self._observed.skips.append(f"{match}: frame {frame.seq} came after {after}")
                after = frame.seq
                yield frame

    async def sit(self, match: str, seat: int | None = None, *, look: str | None = None) -> int:
        taken = await super().sit(match, seat, look=look)
        for answer in self.wallet.answers(match):
            self._observed.keep(answer)
        return taken

    async def sits_in_time(self, match: str) -> bool:
        try:
            await self.sit(match)
        except Problem as problem:
            if problem.code != "match_over":
                raise
            return False
        return True

    async def act(self, match: str, step: int, action: str, key: str | None = None) -> Answer:
        self._observed.keep(answer := await super().act(match, step, action, key))
        return answer


class Workload(AsyncExitStack):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.observed, self._finishing = Observations(), asyncio.Event()
        self._rng = random.Random(f"play {seed}")

    def finish(self) -> None:
        """What has begun is played to its end, without thinking."""
        self._finishing.set()

    async def finishes_within(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._finishing.wait(), seconds)
        return self._finishing.is_set()

    async def warn_of_stalls(self) -> None:
        """A player who is kept waiting by this very process is not the host's fault, and the report should tell."""
        while True:
            before = time.monotonic()
            await asyncio.sleep(0.1)
            if (late := time.monotonic() - before) > CLOCK / 2:
                log.info("this machine is too busy: the players stood still for %.1f s", late)

    async def guest(self, name: str) -> RecordingClient:
        guest = await self.enter_async_context(RecordingClient(self.observed))
        await guest.guest(name)
        return guest

    async def director(self) -> RecordingClient:
        director = await self.guest("Director")
        await director.create_account(f"director{secrets.token_hex(4)}", secrets.token_hex(12))
        return director

    async def sign_up(self, game: str) -> Callable[[], Coroutine[None, None, None]]:
        """Signs everybody up, and gives what starts the tournaments."""
        director = await self.director()
        players = [await self.guest(f"Player {number + 1}") for number in range(_FIELDS[game][0])]
        spectator = await self.enter_async_context(RecordingClient(self.observed))
        return lambda: self._run(game, director, players, spectator)

    async def _run(
        self, game: str, director: RecordingClient, players: list[RecordingClient], spectator: RecordingClient
    ) -> None:
        settings = {"options": _FIELDS[game][1], "clock": {"per_move": CLOCK}, "seating": SEATING, "rest": 0}
        # Nobody alone may download as many tournament records as these make, so they take turns, beside the play.
        readers = itertools.cycle(reader for player in players for reader in (player, spectator))
        async with asyncio.TaskGroup() as downloads:
            while not self._finishing.is_set():
                tournament = await director.tournaments.create("Chaos night", game, rounds=2, **settings)
                await asyncio.gather(*(player.tournaments[tournament.id].enter() for player in players))
                await tournament.start()
                async with asyncio.TaskGroup() as group:
                    for seat, player in enumerate(players):
                        group.create_task(self._take_part(player, tournament, spectator if seat % 2 else None, group))
                await tournament.sign_off()
                downloads.create_task(self._download(next(readers), tournament.id))

    async def _download(self, reader: RecordingClient, tournament: str) -> None:
        self.observed.bundles[tournament] = await reader.tournaments[tournament].bundle()
        self.observed.checkpoints.append(await reader.archive.checkpoint())

    async def _take_part(
        self,
        player: RecordingClient,
        tournament: TournamentClient,
        spectator: RecordingClient | None,
        group: asyncio.TaskGroup,
    ) -> None:
        async with aclosing(player.tournaments[tournament.id].my_matches()) as matches:
            async for match in matches:
                # The checker finds a missed table in its record.
                if not await player.sits_in_time(match):
                    continue
                if spectator:
                    group.create_task(self._watch(spectator, match))
                await player.play(match, self._choose)

    async def _watch(self, spectator: RecordingClient, match: str) -> None:
        async for _ in spectator.frames(match):
            self.observed.watched += 1

    async def _choose(self, frame: Frame) -> str:
        if not self._finishing.is_set():
            await asyncio.sleep(self._rng.uniform(*THINKING_SECONDS))
        return self._rng.choice(frame.legal)
