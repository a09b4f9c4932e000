"""Whether a member may write in a room now."""

from typing import NamedTuple

from fairtable_messages.chat.moderation_log import ModerationLog
from fairtable_messages.chat.rooms import SITE, Membership
from fairtable_runtime.rpc import ApiError


class Standing(NamedTuple):
    off: bool
    silenced_until: int
    refusal: ApiError | None


async def standing_of(log: ModerationLog, membership: Membership, player: str) -> Standing:
    kind, tournament = membership.room.kind, membership.tournament
    off, until = False, await log.silenced_until(SITE, player)
    if tournament:
        switches = await log.switches(tournament)
        off = {"table": not switches.tables, "tournament": not switches.room, "line": False}[kind]
        if (member := tournament.members.get(player)) and not member.official:
            until = max(until, await log.silenced_until(tournament.id, member.key))
    refusal = None
    if off and not (kind == "tournament" and membership.is_official(player)):
        refusal = ApiError("forbidden", "this chat is turned off; the tournament's staff can turn it on", "chat_off")
    elif until and kind != "line":
        refusal = ApiError("forbidden", "a moderator has silenced you for a time", "silenced", {"until": str(until)})
    return Standing(off, until, refusal)
