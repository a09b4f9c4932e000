"""One player's answers in all tournaments: exported, erased with the account, or passed from a guest to an account."""

from collections.abc import Callable, Sequence
from functools import partial

from eventsourcing.persistence import Tracking
from grpc import aio

from fairtable_api.tournaments.registration import OwnAnswer, OwnAnswers
from fairtable_domain.barred import CLOSED, barred_among
from fairtable_proto.v1.facts_pb2 import Fact, GuestSignedIn
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE
from fairtable_tournaments.registration.answers import StoredAnswers, changed_rows, entries_of, read_answers
from fairtable_tournaments.registration.forms import read_form
from fairtable_tournaments.repository import TournamentRepository

CLOSED_ACCOUNTS = ERASABLE + "closed accounts"


class AnswersHandler:
    def __init__(self, repository: TournamentRepository, accounts: aio.Channel) -> None:
        self._repository, self._accounts = repository, accounts

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("account_barred") or fact.HasField("guest_signed_in")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        """Each tournament commits under its own lock, so the position follows. A fact heard twice changes nothing."""
        store = self._repository.store
        for signed_in in (fact.guest_signed_in for fact in facts if fact.HasField("guest_signed_in")):
            await _change_all(self._repository, signed_in.guest, partial(_passed_on, signed_in))
        # The fact is the same for a ban, which erases nothing.
        barred = await barred_among(self._accounts, {id for fact in facts for id in fact.account_barred.players})
        for player in (player for player, barring in barred.items() if barring.why == CLOSED):
            await store.commit([], erasable=[IndexRow(CLOSED_ACCOUNTS, player, b"closed")])
            await erase_if_closed(self._repository, player)
        await store.commit([], position)


async def erase_if_closed(repository: TournamentRepository, player: str) -> None:
    """Also after each write of answers, since a request that was under way can outlast the closing."""
    if await repository.store.get(CLOSED_ACCOUNTS, player):
        await _change_all(repository, player, lambda _: StoredAnswers())


async def exported(store: EventStore, player: str) -> list[OwnAnswers]:
    found = []
    for tournament, entrant in await entries_of(store, player):
        stored, form = await read_answers(store, tournament, entrant), await read_form(store, tournament)
        if stored.holder == player or stored.authors == [player]:
            answered = (question for question in form.all_questions if question.id in stored.answers)
            answers = [OwnAnswer(question=question.label, answer=stored.answers[question.id]) for question in answered]
            found.append(OwnAnswers(tournament=tournament, entrant=entrant, answers=answers))
    return found


async def _change_all(
    repository: TournamentRepository, player: str, change: Callable[[StoredAnswers], StoredAnswers]
) -> None:
    for tournament, entrant in await entries_of(repository.store, player):
        async with (await repository.get(tournament)).unit_of_work() as work:
            if player in (before := await read_answers(repository.store, tournament, entrant)).players:
                work.erasable += changed_rows(tournament, entrant, before, change(before))


def _passed_on(signed_in: GuestSignedIn, stored: StoredAnswers) -> StoredAnswers:
    """A finished tournament's entry stays the guest's, but its answers must still go when the account closes."""
    holder, *authors = (signed_in.account.id if p == signed_in.guest else p for p in (stored.holder, *stored.authors))
    return StoredAnswers(answers=stored.answers, holder=holder, authors=sorted(set(authors)))
