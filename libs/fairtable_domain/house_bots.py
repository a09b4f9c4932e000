"""Who the house bots are. Each level has several, because nobody can sit twice at one table."""

from fairtable_ai.registry import LEVELS
from fairtable_proto.v1.common_pb2 import Player
from fairtable_record.players import HOUSE

HOUSE_BOTS = {
    f"{HOUSE}{rank}{copy}": (level, f"{level.capitalize()} bot" + (f" {copy}" if copy > 1 else ""))
    for rank, level in enumerate(LEVELS, 1)
    for copy in range(1, 10)
}
"""By id: the level and the name."""


def house_bots(level: str) -> list[Player]:
    return [Player(id=id, name=name) for id, (own, name) in HOUSE_BOTS.items() if own == level]
