"""Gives a tournament its questions: a director's new ones, or those of the tournament that it is a copy of."""

import asyncio

from fairtable_api.tournaments.registration import EntryForm
from fairtable_runtime.storage import EventStore
from fairtable_tournaments.live_tournament import LiveTournament
from fairtable_tournaments.registration.answers import all_answers, changed_rows
from fairtable_tournaments.registration.forms import read_form
from fairtable_tournaments.repository import TournamentRepository


async def copy_questions(repository: TournamentRepository, source: str, copy: str) -> None:
    """No answer comes with them. Done again after a crash, it leaves what a director has put there since."""
    store, loaded = repository.store, await repository.get(copy)
    if not loaded.questions:
        await set_questions(store, loaded, (await read_form(store, source)).asked, erase=set())


async def set_questions(store: EventStore, loaded: LiveTournament, asked: EntryForm, erase: set[str]) -> None:
    """`erase` has the ids of questions whose answers are to go. One that is still asked keeps them."""
    # If the caller leaves during the commit, readers must still hear of it.
    await asyncio.shield(_set(store, loaded, asked, erase - {question.id for question in asked.questions}))


async def _set(store: EventStore, loaded: LiveTournament, asked: EntryForm, erase: set[str]) -> None:
    id, answered = loaded.live.id, set[str]()
    async with loaded.unit_of_work() as work:
        for entrant, before in (await all_answers(store, id)).items():
            kept = {question: answer for question, answer in before.answers.items() if question not in erase}
            work.erasable += changed_rows(id, entrant, before, before.model_copy(update={"answers": kept}))
            answered.update(kept)
        earlier = await read_form(store, id)
        if (form := earlier.replaced(asked, answered)) != earlier:
            work.erasable.append(form.row(id))
    loaded.questions = form.tag
    loaded.changed.notify()
