"""All that players and spectators were told, kept apart from the platform to be held against it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from fairtable_client import Answer, Frame
from fairtable_record.checkpoint import Checkpoint


class Wait(NamedTuple):
    """How long after a move a frame came, by a clock that does not jump."""

    what: str
    seconds: float
    least: float


@dataclass
class Observations:
    answers: defaultdict[str, list[Answer]] = field(default_factory=lambda: defaultdict(list))
    hashes: defaultdict[str, set[tuple[int, str]]] = field(default_factory=lambda: defaultdict(set))
    """By match: the `seq` and hash of every frame that anybody saw."""
    checkpoints: list[Checkpoint] = field(default_factory=list)
    bundles: dict[str, bytes] = field(default_factory=dict)
    skips: list[str] = field(default_factory=list)
    """Streams that missed or repeated a frame."""
    waits: list[Wait] = field(default_factory=list)
    idle_seats: dict[str, int] = field(default_factory=dict)
    """By match: the seat that lets its clock run out on purpose."""
    troublemakers: set[str] = field(default_factory=set)
    let_through: set[str] = field(default_factory=set)
    """What the noisy guest should have been refused, and was not."""
    served: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By what newcomers asked for: the seconds that it took each time."""
    unserved: list[str] = field(default_factory=list)
    moves: int = 0
    watched: int = 0

    def saw(self, frame: Frame) -> None:
        self.hashes[frame.id].add((frame.seq, frame.hash))

    def keep(self, answer: Answer) -> None:
        self.answers[answer.event.match].append(answer)
        self.moves += answer.event.type == "acted"
