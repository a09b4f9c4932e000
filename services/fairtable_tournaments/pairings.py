"""Drafting a round and publishing it, whether a director asks or the time has come."""

import orjson

from fairtable_domain.match_ids import new_match_id
from fairtable_domain.shards import engine_for
from fairtable_pairing.formats import pair
from fairtable_proto.v1.common_pb2 import Clock, Player, TableTerms
from fairtable_proto.v1.facts_pb2 import Fact, TableRequested
from fairtable_runtime.storage.event_store import EventRecord
from fairtable_runtime.thread_pool import BoundedExecutor
from fairtable_tournament_log import dated, pairing_codec, schedule, stages
from fairtable_tournament_log.events.rounds import check_between_rounds, required_draft, written_cut
from fairtable_tournament_log.state import InvalidTransition, RoundBoard, Tournament
from fairtable_tournaments.live_tournament import UnitOfWork

_executor = BoundedExecutor("pairings", threads=2, queue=256)


async def draft(work: UnitOfWork, by: Player | None) -> None:
    """Or finishes the tournament if nothing is left to pair, or pauses it if that would be an accident."""
    tournament = work.tournament
    end_arena_if_over(work)
    if schedule.in_rounds(tournament):
        check_between_rounds(tournament)
    elif by:
        raise InvalidTransition("no_draft", "an arena pairs itself")
    if hold_if_stuck(work):
        return
    request = schedule.pairing_request_at(tournament, work.at, work.next_seed())
    stage, over = stages.next_stage(tournament), schedule.time_is_up(tournament, work.at)
    pairing = None if over else await _executor.run(pair, tournament.sheet_of(stage), request)
    if pairing is None:
        work.add("finished", None)
    elif pairing.boards or schedule.in_rounds(tournament):
        about = {
            "round": len(tournament.rounds) + 1,
            "seed": request.seed,
            "inputs": schedule.inputs(tournament, request),
        }
        work.add("paired", by, **about, **written_cut(tournament, stage), **pairing_codec.written(pairing))


def publish(work: UnitOfWork, by: Player | None) -> None:
    """The round and the requests for its tables are one commit, so a crash leaves both or neither."""
    tournament = work.tournament
    draft, by_agreement = required_draft(tournament), dated.is_by_agreement(tournament)
    waits = (by_agreement or tournament.is_in_person(board.seats, draft.stage) for board in draft.pairing.boards)
    matches = [None if waiting else new_match(work) for waiting in waits]
    work.add("published", by, round=len(tournament.rounds) + 1, matches=matches, **written_cut(tournament, draft.stage))
    work.requests += [table_request(tournament, tournament.by_match[match], work.at) for match in matches if match]
    # Before the commit, so that rounds which are due at the same moment cannot all take the same room.
    work.shares.count_tables(tournament)


def end_arena_if_over(work: UnitOfWork) -> None:
    if schedule.arena_is_over(work.tournament, work.at) and not work.in_outage:
        work.add("arena_ended", None)


def has_room(work: UnitOfWork) -> bool:
    """For another round."""
    return not work.usage.is_full(work.tournament) and work.shares.has_tables_for(work.tournament)


def hold_if_stuck(work: UnitOfWork) -> bool:
    """Whether the tournament now waits for a director."""
    tournament = work.tournament
    reason = schedule.reason_to_hold(tournament, work.at)
    if reason and not (tournament.paused_at and tournament.pause_reason == reason):
        work.add("held", None, reason=reason)
    return reason is not None


def new_match(work: UnitOfWork) -> str:
    return new_match_id(engine_for(work.open_engines, work.tournament.settings.game))


def table_request(tournament: Tournament, table: RoundBoard, at: int) -> EventRecord:
    settings = tournament.settings_of(table)
    clock = settings.clock
    request = TableRequested(
        match=table.match or "",
        terms=TableTerms(
            game=settings.rules.id,
            seats=len(table.players),
            options=orjson.dumps(settings.options),
            clock=Clock(initial_ms=clock.initial, increment_ms=clock.increment, per_move_ms=clock.per_move),
            spectator_delay_ms=settings.spectator_delay,
            private=settings.private,
            reserved=table.players.values(),
            seating_ms=settings.seating,
            rated=tournament.rated_under(settings),
            tournament=tournament.id,
            round=table.game.round,
        ),
        listed_from=settings.spectator_delay and at + settings.spectator_delay,
    )
    fact = Fact(at=at, public_at=at + settings.spectator_delay, table_requested=request)
    return EventRecord(f"request {table.match}", 1, "table_requested", b"", fact)
