"""A race at one moment, and how it moves on: deal, draft, run."""

from __future__ import annotations

from typing import Literal, NamedTuple

from fairtable_bugrace.rules.card import together
from fairtable_bugrace.rules.options import RaceOptions
from fairtable_bugrace.rules.racer import Racer
from fairtable_bugrace.rules.run import Run
from fairtable_rules.interface import Json, Over


class Race(NamedTuple):
    table: RaceOptions
    racers: tuple[Racer, ...]
    # Every card is in exactly one of: a pack, a hand, the pile (top first), the played cards.
    played: tuple[str, ...]
    pile: tuple[str, ...] = ()
    phase: Literal["shuffle", "draft", "run", "over"] = "shuffle"
    round: int = 1
    step: int = 0
    retired: tuple[int, ...] = ()  # Earliest first.
    revealed: tuple[str, ...] = ()
    over: Over | None = None

    @property
    def racing(self) -> list[int]:
        return [seat for seat in range(len(self.racers)) if seat not in self.retired]

    @property
    def deciding(self) -> tuple[int, ...]:
        if self.phase not in ("draft", "run"):
            return ()
        return tuple(seat for seat in self.racing if not self.racers[seat].has_chosen)

    @property
    def finished(self) -> list[int]:
        return [seat for seat, racer in enumerate(self.racers) if racer.bug.body > self.table.track]

    @property
    def passing(self) -> Literal["left", "right", "swap"]:
        if len(self.racers) == 2:
            return "swap"
        return "left" if self.round % 2 else "right"

    def with_racer(self, seat: int, racer: Racer) -> Race:
        return self._replace(racers=(*self.racers[:seat], racer, *self.racers[seat + 1 :]))

    def deal(self) -> Race:
        """Open the draft, or wait for a shuffle if the pile is too thin."""
        size = self.table.pack_size
        needed = size * len(self.racers)
        if len(self.pile) < needed:
            return self._replace(phase="shuffle")
        racers = tuple(
            racer._replace(pack=together(self.pile[seat * size : (seat + 1) * size]))
            for seat, racer in enumerate(self.racers)
        )
        return self._replace(racers=racers, pile=self.pile[needed:], phase="draft")._keep_for_retired()

    def retire(self, seat: int, reason: Literal["time", "resignation"]) -> tuple[Race, list[Json]]:
        race = self._replace(retired=(*self.retired, seat))
        race = race.with_racer(seat, race.racers[seat]._replace(run=None))
        if len(race.racing) == 1:
            return race._end(reason)
        return race._keep_for_retired().move_on()

    def move_on(self) -> tuple[Race, list[Json]]:
        """Close the present decision, if nobody is left to make it."""
        if self.phase == "shuffle" or self.deciding:
            return self, []
        race = self._replace(step=self.step + 1)
        return race._pass_packs() if self.phase == "draft" else race._reveal_runs()

    def _keep_for_retired(self) -> Race:
        race = self
        for seat in self.retired:
            racer = self.racers[seat]
            if racer.pack and not racer.has_chosen:
                race = race.with_racer(seat, racer.keep(min(racer.pack)))
        return race

    def _pass_packs(self) -> tuple[Race, list[Json]]:
        giver = 1 if self.passing == "right" else -1
        racers = tuple(
            racer.receive(self.racers[(seat + giver) % len(self.racers)].pack) for seat, racer in enumerate(self.racers)
        )
        race = self._replace(racers=racers, phase="draft" if racers[0].pack else "run")
        return race._keep_for_retired(), [{"type": "passed", "direction": self.passing}]

    def _reveal_runs(self) -> tuple[Race, list[Json]]:
        runs = [racer.run or Run.stand_still(racer.bug, racer.hand) for racer in self.racers]
        race = self._replace(
            racers=tuple(
                Racer(run.end, time_outs=racer.time_outs) for racer, run in zip(self.racers, runs, strict=True)
            ),
            played=together(self.played, *(racer.hand for racer in self.racers)),
            revealed=tuple(map(str, runs)),
        )
        effects: list[Json] = []
        for seat, run in enumerate(runs):
            whole = {"round": self.round, "action": str(run), "from": str(run.start), "to": str(run.end)}
            effects += [{"type": "ran", "seat": seat, **whole}, *run.effects(seat)]
        effects += [{"type": "finished", "seat": seat} for seat in race.finished]
        if race.finished or self.round == self.table.max_rounds:
            race, ending = race._end("rules")
            return race, effects + ending
        return race._replace(round=self.round + 1).deal(), effects

    def _end(self, reason: Literal["rules", "time", "resignation"]) -> tuple[Race, list[Json]]:
        merits = [self._merit(seat) for seat in range(len(self.racers))]
        places = tuple(1 + sum(other > merit for other in merits) for merit in merits)
        race = self._replace(phase="over", over=Over(places, reason=reason))
        return race, [{"type": "race_over", "places": list(places)}]

    def _merit(self, seat: int) -> tuple[int, int]:
        if seat in self.retired:
            return 0, self.retired.index(seat)
        return 2 if seat in self.finished else 1, sum(self.racers[seat].bug.legs)
