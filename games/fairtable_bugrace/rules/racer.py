"""One seat in the race. Only its bug is public."""

from __future__ import annotations

from typing import NamedTuple

from fairtable_bugrace.rules.bug import Bug
from fairtable_bugrace.rules.card import together, without
from fairtable_bugrace.rules.run import Run
from fairtable_rules.interface import Illegal, Json
from fairtable_rules.messages import either


class Racer(NamedTuple):
    bug: Bug = Bug()
    pack: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()
    # The choice made in the present decision, held until every seat has made one.
    kept: str | None = None
    run: Run | None = None
    time_outs: int = 0

    @property
    def has_chosen(self) -> bool:
        return self.kept is not None or self.run is not None

    def keep(self, card: str) -> Racer:
        if card not in self.pack:
            raise Illegal(
                f"{card} is not in your pack; keep {either(sorted(set(self.pack)))}",
                "not_in_pack",
                card=card,
                cards=" ".join(self.pack),
            )
        return self._replace(pack=without(self.pack, card), hand=together(self.hand, (card,)), kept=card)

    def receive(self, pack: tuple[str, ...]) -> Racer:
        if len(pack) == 1:
            return self._replace(pack=(), hand=together(self.hand, pack), kept=None)
        return self._replace(pack=pack, kept=None)

    def secrets(self) -> Json:
        return {
            "pack": list(self.pack),
            "hand": list(self.hand),
            "kept": self.kept,
            "run": None if self.run is None else str(self.run),
            "time_outs": self.time_outs,
        }
