"""What the checks found, and how it is put to the author."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from fairtable_authoring.job import Job, Script

CHECKS = {
    "loading": "the package loads, and its class and its texts can be read",
    "steps": "every legal action can be played and no other, and each decision has its own step",
    "purity": "the same game always goes the same way, and no state is changed in place",
    "ending": "every game ends, with a place for each seat",
    "json": "views, effects and layouts can be sent and stored",
    "leaving": "a seat can resign or run out of time, and is then not waited for",
    "input": "bad input is refused with Illegal or Unreadable",
    "secrecy": "what a view hides is not given away by anything else",
    "replay": "the verifier finds the record of each game sound",
}
SKIPPABLE = tuple(name for name in CHECKS if name != "loading")


@dataclass(frozen=True, slots=True)
class Fault:
    check: str
    why: str
    script: Script | None = None
    """The shortest game that was found to show it."""
    trace: str = ""
    """Where the game's own code was, if it raised or did not return."""


@dataclass(slots=True)
class Report:
    job: Job
    fault: Fault | None = None
    games: Counter[str] = field(default_factory=Counter)
    """How many were checked, by mode and seat count."""
    moves: int = 0
    notes: list[str] = field(default_factory=list)
    """What only the author can judge."""

    def __str__(self) -> str:
        return "\n".join(self._failed(self.fault) if self.fault else self._passed())

    def _passed(self) -> Iterator[str]:
        for name, promise in CHECKS.items():
            yield f"{'skipped' if name in self.job.skip else 'ok':<8}{name:<9}{promise}"
        yield ""
        for table, count in self.games.items():
            yield f"{table}: {_counted(count, 'game')}"
        yield from (f"Note: {note}" for note in self.notes)
        yield f"{self.job.game} passed, in {_counted(self.moves, 'move')} from seed {self.job.seed}."

    def _failed(self, fault: Fault) -> Iterator[str]:
        yield f'{self.job.game} fails the check "{fault.check}".'
        yield ""
        yield fault.why
        if fault.trace:
            yield ""
            yield fault.trace.rstrip()
        if fault.script:
            length = len(fault.script.calls)
            found = f"The shortest game found has {_counted(length, 'move')}" if length else "It shows at the start"
            yield f"\n{found}. This test fails until it is put right:\n"
            yield from self._test(fault.check, fault.script)

    def _test(self, check: str, script: Script) -> Iterator[str]:
        yield f"from fairtable_authoring import check_calls\n\n\ndef test_{check}():"
        yield "    calls = [" if script.calls else "    calls = []"
        for call in script.calls:
            yield f"        ({', '.join(json.dumps(part, ensure_ascii=False) for part in call)}),"
        if script.calls:
            yield "    ]"
        given = {"seats": script.seats, "options": script.options, "seed": self.job.seed, "skip": self.job.skip}
        arguments = "".join(f", {name}={value!r}" for name, value in given.items() if value)
        yield f'    check_calls("{self.job.game}", calls{arguments})'


class GameBroken(AssertionError):
    """The game fails a check. Its text is what `fairtable check-game` prints."""

    def __init__(self, report: Report) -> None:
        super().__init__(str(report))
        self.report = report


def _counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"
