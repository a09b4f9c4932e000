"""The stated shares are those in the code. The service tests lower them, and go to each and past it."""

from types import SimpleNamespace

import pytest

from fairtable_engine import idle_matches, match_repository, rulings, table_shares
from fairtable_matchmaking import queues
from fairtable_review.disputes import case_shares
from fairtable_runtime.rpc import ApiError
from fairtable_tournaments import log_usage, site_shares
from tests.support.limits import stated, stated_in_prose

SHARES = {
    ("Tables of one engine that", 1): [table_shares.MOST_TABLES_A_PLAYER],
    ("Waiting cases outside", 1): [case_shares.MOST_CASES_A_PLAYER] * 2,
    ("Tournaments of their own", 1): [site_shares.MOST_KEPT, site_shares.MOST_OPEN],
    ("Unfinished matches", 1): [match_repository.MAX_OPEN],
    ("Tables in use", 1): table_shares.FOR_GUESTS,
    ("Tables in use", 2): table_shares.FOR_ACCOUNTS,
    ("Cases that wait", 1): [case_shares.FOR_APPROVED.holding_few],
    ("Cases in the arbiters", 1): case_shares.FOR_GUESTS,
    ("Cases in the arbiters", 2): case_shares.FOR_ACCOUNTS,
    ("Cases in the arbiters", 3): case_shares.FOR_TOURNAMENTS,
    ("Cases in the arbiters", 4): case_shares.FOR_APPROVED,
    ("Tournaments that are not", 1): [site_shares.FOR_APPROVED.holding_few],
    ("Open tournaments", 3): site_shares.FOR_ACCOUNTS,
    ("Players in queues", 1): [queues.MAX_QUEUED],
    ("Places in queues", 1): [queues.MAX_QUEUED - queues.KEPT_FOR_ACCOUNTS],
    ("Agreeing on times", 1): [log_usage.FOR_ALL_TIMES],
    ("One entry, whoever", 1): [log_usage.FOR_AN_ENTRY, log_usage.FOR_A_NEW_LINK],
    ("Personal links for", 1): [log_usage.MOST_LINKS],
    ("Entries ever made", 1): [log_usage.MOST_ENTRIES],
    ("The organiser;", 1): [log_usage.FOR_THE_ORGANISER, log_usage.FOR_AN_OFFICIAL, log_usage.FOR_ALL_STAFF],
    ("Corrections of one", 1): [rulings.MOST_CORRECTIONS],
    ("The whole log", 1): [log_usage.FULL_LOG, log_usage.FULL_RECORDS],
}


@pytest.mark.parametrize("cell", SHARES, ids=str)
def test_the_tables(cell):
    assert stated(*cell) == list(SHARES[cell])


def test_the_prose():
    few = [table_shares.FEW_TABLES, case_shares.FEW_CASES, site_shares.FEW_TOURNAMENTS]
    assert stated_in_prose("already holds {} tables, {} cases or {} tournaments") == few
    tables = stated_in_prose("at most {} tables at once, and those of all such organisers {} for each")
    assert tables == [site_shares.TABLES_AN_ORGANISER, site_shares.TABLES_AN_ENGINE]
    assert table_shares.FOR_ACCOUNTS.holding_few + site_shares.TABLES_AN_ENGINE < match_repository.MAX_OPEN
    assert stated_in_prose("nobody has moved for {} days") == [idle_matches.LONGEST_IDLE_MS // 86_400_000]


@pytest.mark.parametrize(("closed", "reason"), [(True, "too_many_ending"), (False, "too_many")])
def test_an_organisers_tournaments(closed, reason):
    kept, still_open = stated("Tournaments of their own")
    shares = site_shares.SiteShares(open_engines=[])
    for number in range(kept if closed else still_open):
        shares.check_new_tournament("ada", False, number)
        shares.keep(SimpleNamespace(id=number, organiser="ada", closed=closed))
    with pytest.raises(ApiError) as refused:
        shares.check_new_tournament("ada", False, number + 1)
    assert refused.value.reason == reason
