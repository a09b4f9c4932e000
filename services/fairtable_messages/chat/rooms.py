"""The three kinds of room, and who belongs in each. Pure."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from fairtable_api.chat import RoomKind
from fairtable_domain.match_ids import engine_of
from fairtable_runtime.rpc import ApiError
from fairtable_tournament_log.state import Role

SITE = "site"
"""The scope of the site's own moderators. Any other scope is a tournament's id."""
_IN_A_TOURNAMENT = re.compile("(t[0-9a-f]{24})(?:-([1-9][0-9]{0,5}))?")


class Room(NamedTuple):
    id: str
    kind: RoomKind
    subject: str
    """The match or the tournament."""
    entrant: int = 0
    """Whose line it is."""

    @classmethod
    def named(cls, id: str) -> Self:
        if found := _IN_A_TOURNAMENT.fullmatch(id):
            return cls(id, "line" if found[2] else "tournament", found[1], int(found[2] or 0))
        engine_of(id)
        return cls(id, "table", id)


class Member(NamedTuple):
    player: str
    key: str
    """Their seat, entry or place on the staff. Marks and silences hang on it, so they outlast a change of hands."""
    name: str = ""
    """In a tournament, the one that it shows."""
    entrant: int = 0
    role: Role | None = None
    invited: bool = False

    @property
    def official(self) -> bool:
        return self.role in ("director", "arbiter")


@dataclass(frozen=True)
class TournamentPeople:
    id: str
    name: str
    race: bool
    members: dict[str, Member]
    """By player: the staff, and whoever else was asked for."""

    def is_official(self, player: str) -> bool:
        return player in self.members and self.members[player].official

    def members_of(self, room: Room) -> dict[str, Member]:
        if room.kind == "tournament":
            return self.members
        if all(member.entrant != room.entrant for member in self.members.values()):
            return {}
        return {id: m for id, m in self.members.items() if m.entrant == room.entrant or m.role == "director"}


@dataclass(frozen=True)
class Membership:
    room: Room
    members: dict[str, Member] = field(default_factory=dict)
    """By player."""
    tournament: TournamentPeople | None = None

    def member(self, player: str) -> Member:
        if player not in self.members:
            raise self.refusal()
        return self.members[player]

    def refusal(self) -> ApiError:
        whom = {
            "table": "the match's players",
            "tournament": "the tournament's entrants and staff",
            "line": "that entrant and the directors",
        }
        return ApiError("forbidden", f"this chat is for {whom[self.room.kind]}", "not_in_chat")

    def is_official(self, player: str) -> bool:
        return bool(self.tournament and self.tournament.is_official(player))


def entry_key(entrant: int) -> str:
    return f"entrant:{entrant}"
