"""One game, kept by the same referee and shown in the same frames as on a server."""

import inspect
import random
from collections.abc import Sequence
from typing import Any

import orjson

from fairtable_cli.duels.players import DuelBot, describe_error
from fairtable_cli.failure import Failure
from fairtable_domain.frames import frame
from fairtable_record import FORMAT, Event, advance, commitment_to, shuffled
from fairtable_rules import Json, Over, Rules, RulesError, Shuffle
from fairtable_runtime.asyncutil import now


class DuelGame:
    def __init__(self, rules: Rules[Any], options: Json, seated: Sequence[DuelBot], number: int, deal: str) -> None:
        """Games with the same `deal` get the same first shuffle."""
        self._rules, self._seated, self._number = rules, seated, number
        self._secret, self._rng = random.Random(deal).randbytes(32), random.Random(f"{deal} {number}")
        self._seen: list[list[Json]] = [[] for _ in seated]
        self.moves: set[tuple[int, int, str]] = set()
        """Each with its step and seat, so that the order of simultaneous choices makes no difference."""
        commitment = {"commitment": commitment_to(self._secret)} if rules.chance else {}
        settings = {"format": FORMAT, "rules": rules.id, "seats": len(seated), "options": options}
        settings |= {"clock": None, "rated": False}
        self._match = advance(None, Event.first(f"duel-{number}", now(), settings | commitment))
        for seat, bot in enumerate(seated):
            self._add("seated", seat=seat, player=f"b{seat + 1:f>20}", name=bot.name, nonce="duel", **commitment)

    async def play(self) -> tuple[int, ...]:
        while not isinstance(awaited := self._match.awaiting, Over):
            if isinstance(awaited, Shuffle):
                self._add("shuffled", cards=shuffled(self._secret, "duel", [], self._match.shuffles, awaited.cards))
            else:
                seat = self._rng.choice(awaited.seats)
                self.moves.add((self._match.step, seat, action := await self._ask(seat)))
                self._add("acted", seat=seat, step=self._match.step, action=action, by="player")
        return awaited.places

    def _add(self, type: str, **data: Any) -> None:
        self._match = advance(self._match, self._match.last.next(now(), type, data))
        for seat, seen in enumerate(self._seen):
            seen.append(orjson.loads(frame(self._match, seat)))

    async def _ask(self, seat: int) -> str:
        bot = self._seated[seat]
        who = f"game {self._number}, step {self._match.step}: {bot.name} in seat {seat}"
        try:
            choice = bot.choose(self._seen[seat], self._rng.getrandbits(32))
            action = await choice if inspect.isawaitable(choice) else choice
        except (Exception, SystemExit) as error:
            raise Failure(f"{who} crashed: {describe_error(error)}") from None
        if not isinstance(action, str):
            raise Failure(f"{who} returned {action!r:.60}; return an action as text, such as one of frame.legal")
        try:
            return self._rules.play(self._match.state, seat, action).action
        except RulesError as error:
            raise Failure(f"{who} made the illegal move {action!r:.60}: {error}") from None
