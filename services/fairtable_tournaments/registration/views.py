"""How full a tournament is, and the table of its entrants' answers."""

from fairtable_api.tournaments import registration as api
from fairtable_files.csv_export import write_csv
from fairtable_runtime.storage import EventStore
from fairtable_tournament_log.state import Tournament
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.registration.answers import StoredAnswers, all_answers, read_answers
from fairtable_tournaments.registration.forms import read_form
from fairtable_tournaments.registration.headcount import headcount
from fairtable_tournaments.start_time import entry_closes_at


def registration(loaded: LiveTournament, reader: str) -> api.Registration:
    counted = headcount(seen := loaded.seen_by(reader))
    return api.Registration(
        free_places=counted.free_places,
        waiting=len(counted.positions),
        pending=counted.pending if loaded.live.is_official(reader) else 0,
        closes_at=entry_closes_at(seen),
        questions=loaded.questions,
    )


async def answers_table(store: EventStore, tournament: Tournament, only: int) -> api.Answers:
    """Of everyone, or of the entrant with the number `only`."""
    stored = {only: await read_answers(store, tournament.id, only)} if only else await all_answers(store, tournament.id)
    form, nothing = await read_form(store, tournament.id), StoredAnswers()
    rows = [
        api.AnswersRow(
            number=entrant.number,
            name=tournament.name_of(entrant),
            status=tournament.status_of(entrant),
            rating=entrant.rating,
            team=entrant.team,
            category=entrant.category,
            answers=stored.get(entrant.number, nothing).answers,
        )
        for entrant in tournament.entrants.values()
        if only in (0, entrant.number)
    ]
    earlier = [question for question in form.earlier if any(question.id in row.answers for row in rows)]
    return api.Answers(questions=form.asked.questions, earlier=earlier, rows=rows)


def answers_csv(table: api.Answers) -> bytes:
    header = ["Number", "Name", "Status", "Rating", "Team", "Category", *(asked.label for asked in table.questions)]
    header += [f"{question.label} (no longer asked)" for question in table.earlier]
    ids = [question.id for question in table.questions + table.earlier]
    rows = (
        [
            row.number,
            row.name,
            row.status,
            row.rating,
            row.team,
            row.category,
            *(_cell(row.answers.get(id)) for id in ids),
        ]
        for row in table.rows
    )
    return write_csv([header, *rows])


def _cell(answer: api.Answer | None) -> str | None:
    return ("yes" if answer else "no") if isinstance(answer, bool) else answer
