"""Which name wins in a tournament: the entry's, or the one that its player has now."""

from typing import NamedTuple


class Renaming(NamedTuple):
    """What a player is called now, if they were ever called anything else."""

    name: str
    imposed_at: int = 0
    """When an admin last changed it."""


class Holder(NamedTuple):
    """A player, and what they were called when they took an entry."""

    player: str
    name: str


class GivenName(NamedTuple):
    """A name that a director gave an entry, on the roster or as a correction."""

    name: str
    at: int

    def unless_overruled(self, renaming: Renaming | None) -> str:
        """Only an admin can overrule it, and a director can then give another."""
        return renaming.name if renaming and renaming.imposed_at > self.at else self.name
