"""The index keys of a match, and those that a search reads. Pure.

A bucket holds the matches of one audience, player, game or tournament, and outcome, by time. Any search is a merge
of a few whole buckets, so it never reads a match only to pass it over.
"""

from collections.abc import Sequence
from itertools import product

from fairtable_proto.v1.archive_pb2 import ArchivedMatch, SearchArchiveRequest
from fairtable_runtime.rpc import ApiError

ANYONE = "*"
_OUTCOMES = {"": ("decisive", "drawn", "annulled")} | {name: (name,) for name in ("decisive", "drawn", "annulled")}
_OWN_OUTCOMES = _OUTCOMES | {
    "": ("won", "lost", "drawn", "annulled"),
    "decisive": ("won", "lost"),
    "won": ("won",),
    "lost": ("lost",),
}


def cursor_of(row: ArchivedMatch) -> str:
    """Made of a match that the reader was shown, so it tells them nothing more."""
    return f"{row.ended_at:015}-{row.match}"


def buckets_of(row: ArchivedMatch) -> list[str]:
    seats = {player.id: seat for seat, player in enumerate(row.players) if player.id}
    outcomes = {ANYONE: _outcome(row, None)} | {player: _outcome(row, seat) for player, seat in seats.items()}
    return [
        f"{audience} {player} {row.game} {event} {outcomes[player]}"
        for audience, player, event in product(
            seats if row.private else [ANYONE], outcomes, {ANYONE, row.tournament or ANYONE}
        )
    ]


def buckets_to_search(search: SearchArchiveRequest, games: Sequence[str]) -> list[str]:
    if search.game and search.game not in games:
        raise ApiError("invalid", f"`game`: it must be one of {', '.join(games)}")
    outcomes = (_OWN_OUTCOMES if search.player else _OUTCOMES).get(search.result)
    if outcomes is None:
        raise ApiError("invalid", "`result`: it must be decisive, drawn or annulled; or won or lost, with a `player`")
    return [
        f"{audience} {search.player or ANYONE} {game} {search.tournament or ANYONE} {outcome}"
        for audience, game, outcome in product(
            {ANYONE, search.reader or ANYONE}, [search.game] if search.game else games, outcomes
        )
    ]


def _outcome(row: ArchivedMatch, seat: int | None) -> str:
    if not row.places:
        return "annulled"
    if len(set(row.places)) == 1:
        return "drawn"
    return "decisive" if seat is None else "won" if row.places[seat] == 1 else "lost"
