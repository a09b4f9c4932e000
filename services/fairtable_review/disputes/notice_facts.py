"""What a step of a case changes in inboxes. Nobody's words are in it."""

from collections.abc import Collection, Iterator

from fairtable_api.common import Player
from fairtable_api.inbox import Notice, NoticeKind
from fairtable_domain.notices import DAY, Change, NewNotice, Withdrawal, notice_records
from fairtable_review.disputes.case import NEWS, Case
from fairtable_runtime.storage import EventRecord

LASTS_MS = 14 * DAY


def records(before: Case, case: Case, staff: Collection[str]) -> list[EventRecord]:
    """`case` has one step more than `before`."""
    return notice_records(list(_changes(before, case, staff)), case.steps[-1]["at"])


def _changes(before: Case, case: Case, staff: Collection[str]) -> Iterator[Change]:
    step, news, rulings = case.steps[-1], f"case/{case.id}/", f"ruling/{case.id}/"
    if step["type"] in ("read", "taken"):
        yield from (Withdrawal(ids, [step["by"]["id"]], done=True) for ids in (news, rulings))
    if step["type"] in ("ruled", "withdrawn"):
        yield Withdrawal(news)
    if step["type"] == "ruled":
        yield Withdrawal(rulings)
    if step["type"] not in NEWS:
        return
    told = {player for player in case.parties if case.news_for(player) is step}
    if step["type"] == "said":
        # One notice stands for all the statements that they have not read.
        told = {player for player in told if not before.news_for(player)}
    told |= set(staff) - case.parties - {ruling["by"]["id"] for ruling in case.rulings}
    kind: NoticeKind = "ruling" if step["type"] == "ruled" else "case"
    notice = Notice(
        id=f"{kind}/{case.id}/{len(case.steps)}",
        kind=kind,
        at=step["at"],
        link=f"/cases/{case.id}",
        game=case.complaint["game"],
        match=case.match,
        tournament=case.tournament or None,
        round=case.complaint["round"],
        case=case.id,
        players=[Player(**step["by"])],
        news=step["type"],
    )
    if told:
        yield NewNotice(sorted(told), notice, step["at"] + LASTS_MS)
