"""All that players and spectators were told, kept apart from the platform to be held against it."""

from collections import defaultdict
from dataclasses import dataclass, field

from fairtable_client import Answer, Frame
from fairtable_record.checkpoint import Checkpoint


@dataclass
class Observations:
    answers: defaultdict[str, list[Answer]] = field(default_factory=lambda: defaultdict(list))
    hashes: defaultdict[str, set[tuple[int, str]]] = field(default_factory=lambda: defaultdict(set))
    """By match: the `seq` and hash of every frame that anybody saw."""
    checkpoints: list[Checkpoint] = field(default_factory=list)
    bundles: dict[str, bytes] = field(default_factory=dict)
    skips: list[str] = field(default_factory=list)
    """Streams that missed or repeated a frame."""
    moves: int = 0
    watched: int = 0

    def saw(self, frame: Frame) -> None:
        self.hashes[frame.id].add((frame.seq, frame.hash))

    def keep(self, answer: Answer) -> None:
        self.answers[answer.event.match].append(answer)
        self.moves += answer.event.type == "acted"
