"""Keeps the engines' tables in line with the log. Each order is repeated until its effect is heard of."""

import contextlib

from fairtable_domain.rulings import BRANCH_CORRECTED, REPLAY_WITHDRAWN
from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.facts_pb2 import Table
from fairtable_runtime.retries import attempt
from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Annulment, RoundBoard, Tournament
from fairtable_tournaments import pairings
from fairtable_tournaments.engine_client import EngineClient
from fairtable_tournaments.live_tournament import UnitOfWork


async def send_orders(tournament: Tournament, engines: EngineClient) -> bool:
    """Whether there was none to send."""
    settled = not tournament.has_orders
    for match, recall in list(tournament.closing.items()):
        # The engine may not have opened it yet.
        with contextlib.suppress(ApiError):
            await engines.close(match, recall)
    for match, annulment in list(tournament.annulling.items()) if tournament.status != "final" else ():
        with attempt(f"annul match {match}"):
            if (await engines.inspect(match, wait_for_ready=False)).seq:
                await engines.rule(match, _annulling_ruling(annulment))
    for match, table in list(tournament.playing.items()):
        for seat, (number, player) in enumerate(list(table.players.items()) if table.opened else ()):
            entrant = tournament.entrants[number]
            with contextlib.suppress(ApiError):
                if entrant.ejected_by:
                    settled = False
                    await engines.eject(match, player, entrant.ejected_by)
                elif entrant.player and entrant.player != player:
                    settled = False
                    await engines.reassign(match, seat, Player(id=entrant.player, name=tournament.name_of(entrant)))
    return settled


def _annulling_ruling(annulment: Annulment) -> Ruling:
    """In the name of the official whose decision led to it."""
    cause, by = annulment.cause, annulment.cause.data["by"]
    return Ruling(
        id=f"struck/{cause.seq}",
        kind="annul",
        by=Player(id=by["player"], name=by["name"]),
        why=REPLAY_WITHDRAWN if annulment.reason == "replay" else BRANCH_CORRECTED,
        branch="stand" if cause.data.get("branch") == "stand" else "",
    )


async def forfeit_those_who_left(work: UnitOfWork, engines: EngineClient) -> bool:
    """Whoever is out before sitting down would otherwise hold up the round until the seating ran out.

    False if a table must be looked at again.
    """
    tournament, settled = work.tournament, True
    for match, table in list(tournament.playing.items()):
        if table.opened and not table.struck_by and any(tournament.entrants[n].out for n in table.players):
            try:
                seen = (await engines.inspect(match, wait_for_ready=False)).table
            except ApiError:
                settled = False
                continue
            if seen.status == "seating":
                settled = False
                _forfeit(work, match, table, seen)
    return settled


def _forfeit(work: UnitOfWork, match: str, table: RoundBoard, seen: Table) -> None:
    tournament = work.tournament
    absent = [
        number
        for number, sitter in zip(table.players, seen.players, strict=True)
        if (entrant := tournament.entrants[number]).out and (entrant.ejected_by or not sitter.id)
    ]
    if absent:
        enough = len(table.players) - len(absent) in tournament.stage_of(table).settings.table_sizes
        successor = pairings.new_match(work) if enough else None
        work.add("forfeited", None, match=match, absent=absent, next=successor)
        work.requests += [pairings.table_request(tournament, table, work.at)] if successor else []
