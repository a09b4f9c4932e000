"""What a broadcast shows of a tournament. It is only ever built from what the public may see."""

from fairtable_api.tournaments.responses import BroadcastTournament, BroadcastView
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.views import as_json, tag_of
from fairtable_tournaments.views.boards import boards_of, playing_and_ended
from fairtable_tournaments.views.listed import listed
from fairtable_tournaments.views.summary import progress

JUST_FINISHED = 8


async def broadcast_view(loaded: LiveTournament) -> BroadcastView:
    seen = loaded.public
    while (scores := await loaded.scores_of(seen)).seq < seen.last.seq:
        pass
    if seen.traits.in_rounds:
        earlier = [table for table in (*seen.playing.values(), *seen.waiting) if table.game.round != len(seen.rounds)]
        tables = [*(seen.rounds[-1].tables if seen.rounds else ()), *earlier]
    else:
        tables = playing_and_ended(seen, JUST_FINISHED)
    ranking = [
        seen.status,
        [seen.stage.number, *(stage.advance for stage in seen.event_settings.stages)],
        seen.settings.team_best,
        *scores.rows.values(),
        *((seen.name_of(e), seen.status_of(e), e.team, e.category) for e in seen.entrants.values()),
    ]
    view = BroadcastView(
        tournament=BroadcastTournament(
            **dict(listed(seen)) | dict(progress(seen, seen)),
            spectator_delay=seen.settings.spectator_delay / 1000,
            commentary=seen.settings.commentary,
            has_teams=seen.has_teams,
        ),
        boards=boards_of(seen, scores, tables),
        standings=tag_of(repr(ranking).encode()),
        tag="",
    )
    view.tag = tag_of(as_json(view))
    return view
