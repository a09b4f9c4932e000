"""Who the house bots are. Each level has enough to face one player at the largest table."""

from fairtable_ai.registry import LEVELS
from fairtable_proto.v1.common_pb2 import Player
from fairtable_record.players import HOUSE
from fairtable_rules.game_info import MOST_SEATS

HOUSE_BOTS = {
    f"{HOUSE}{rank}{copy:x}": (level, f"{level.capitalize()} bot" + (f" {copy}" if copy > 1 else ""))
    for rank, level in enumerate(LEVELS, 1)
    for copy in range(1, MOST_SEATS)
}
"""By id: the level and the name."""


def house_bots(level: str) -> list[Player]:
    return [Player(id=id, name=name) for id, (own, name) in HOUSE_BOTS.items() if own == level]
