"""Whatever the host's caps let through stays within the verifier's limits."""

import io

import pytest

from fairtable_api.common import Text
from fairtable_domain.display_names import LONGEST_NAME
from fairtable_engine.rulings import MOST_CORRECTIONS
from fairtable_gateway.tournaments.bundle_routes import EVENTS_AT_ONCE
from fairtable_record import Event, UnreadableFile
from fairtable_record.reading import LARGEST_FILE, LONGEST_LINE, stream_lines
from fairtable_review.disputes.commands import MAX_LOOKS
from fairtable_review.disputes.open_case import CASES_PER_MATCH
from fairtable_rules import Illegal, rules_for
from fairtable_runtime.rpc.client import LARGEST_MESSAGE
from fairtable_tournament_log.bundle import format, verify_bundle
from fairtable_tournament_log.events.director import MOST_STAFF
from fairtable_tournament_log.events.entries import MOST_ENTRANTS
from fairtable_tournaments import log_usage as caps

MATCH, PLAYER, LARGE = "bugrace-99-" + "f" * 24, "f" * 21, 99_999_999
NAME, TEXT = "😺" * LONGEST_NAME, "😺" * Text.__metadata__[0].metadata[1].max_length
BY = {"player": PLAYER, "name": NAME}
CITED = {"match": MATCH, "seq": LARGE, "hash": "f" * 64}
SEATS, BOARDS = 4, MOST_ENTRANTS // 2
MOST_MOVES, MOST_ROUNDS, LARGEST_DECK = 2000, 200, 500


def size(type, **data):
    """Of a line, with room for a `seq` of any length."""
    return len(Event.first(MATCH, 2**43, {}).next(2**43, type, data).line()) + 10


def test_the_games_are_no_longer_than_the_sums_take_them_to_be():
    for game, options in [
        ("boop", {"max_moves": MOST_MOVES + 1}),
        ("bugrace", {"max_rounds": MOST_ROUNDS + 1}),
        ("bugrace", {"deck": ["L1R1"] * (LARGEST_DECK + 1)}),
    ]:
        with pytest.raises(Illegal):
            rules_for(game).start(2, options)


def longest_record():
    """How many of each kind of event, and the size of one. A control character takes six bytes."""
    cases = SEATS * CASES_PER_MATCH
    least_claim = len(Event.first("t" * 25, 2**40, {"by": {"player": PLAYER[1:], "name": "a"}}).line())
    claims = (caps.FOR_AN_ENTRY + caps.MOST_LINKS * caps.FOR_A_NEW_LINK) // least_claim + 1
    ruled = {"by": PLAYER, "name": NAME, "case": "c" * 26, "ruling": "c" * 30, "kind": "add_time", "next": MATCH}
    move = {"seat": 3, "step": LARGE, "action": "x" * 300, "by": "player", "key": "\x1c" * 128, "sent": "\x1c" * 300}
    return [
        (max(MOST_MOVES, MOST_ROUNDS * SEATS * 5), size("acted", **move)),
        (MOST_ROUNDS + 1, size("shuffled", cards=["L1L2L3R1"] * LARGEST_DECK)),
        # A correction may be followed by the host's annulment.
        (cases * (MAX_LOOKS + 4) + 2 * MOST_CORRECTIONS, size("ruled", why=TEXT, **ruled, places=[1] * 4, ms=LARGE)),
        # Each guest who claims an entry may then sign in.
        (SEATS * claims * 2, size("reassigned", seat=3, **BY, by="host", why="entry_moved")),
        # Its table, its seats and its end, and each case's stop and added time.
        (20 + cases * 10, size("created", options={"deck": ["L1L2L3R1"] * LARGEST_DECK}, more="x" * 1000)),
    ]


def test_no_player_or_official_can_grow_a_match_record_past_its_limits():
    kinds = longest_record()
    assert sum(count for count, _ in kinds) <= caps.EVENTS_OF_A_MATCH < format.MOST_EVENTS_A_RECORD
    assert max(each for _, each in kinds) < LONGEST_LINE
    # The rest is for the host's outages: some 15,000 of them in one game.
    assert sum(count * each for count, each in kinds) < LARGEST_FILE - 6 * caps.MIB < LARGEST_MESSAGE


def longest_pairing():
    everyone = [caps.MOST_ENTRIES] * MOST_ENTRANTS
    inputs = {"entrants": everyone, "scores": [10**12] * MOST_ENTRANTS, "resting": everyone, "overdue": everyone}
    byes = [{"entrant": number, "kind": "requested"} for number in everyone]
    walkovers = [{"seats": everyone[:2], "slot": "W11-1000", "places": [None, None]}] * BOARDS
    cut = {"stage": 5, "play_off": False, "qualifiers": everyone}
    return size("paired", by=BY, round=LARGE, seed=2**48, inputs=inputs, byes=byes, walkovers=walkovers, **cut)


def test_the_longest_line_of_a_log_can_be_sent_and_read():
    standings = size("signed_off", by=BY, standings=[[caps.MOST_ENTRIES, MOST_ENTRANTS, 10**12]] * MOST_ENTRANTS)
    assert max(longest_pairing(), standings, size("published", matches=[MATCH] * BOARDS)) < format.LONGEST_LOG_LINE
    assert EVENTS_AT_ONCE * (format.LONGEST_LOG_LINE + 1) < LARGEST_MESSAGE
    line = format.header("t") + b'{"prev": "%b"}'
    padding = format.LONGEST_LOG_LINE - len('{"prev": ""}')
    assert verify_bundle(io.BytesIO(line % (b"x" * padding))).flaw
    with pytest.raises(UnreadableFile, match="longer than"):
        verify_bundle(io.BytesIO(line % (b"x" * (padding + 1))))
    with pytest.raises(UnreadableFile, match="longer than"):
        list(stream_lines(io.BytesIO(line % (b"x" * padding))))


def test_a_full_log_and_all_that_may_follow_it_can_be_verified():
    by_host = size("table_replaced", by=None, **CITED, next=MATCH, absent=[caps.MOST_ENTRIES] * SEATS)
    with_reason = size("result_entered", by=BY, **CITED, why=TEXT, places=[None] * SEATS, branch="replay")
    # A race has three tables at most, and each is opened, replaced or forfeited, and closed.
    assert max(3 * 4 * by_host, with_reason) <= caps.LOG_OF_A_BOARD

    roster = MOST_ENTRANTS * size("entered", by=BY, entrant=LARGE, name=NAME, team=NAME, category=NAME, rating=9999)
    last_round = 2 * format.LONGEST_LOG_LINE + BOARDS * caps.LOG_OF_A_BOARD
    # Each entry is withdrawn by its player and by the host, passes to an account, and its seat follows.
    leaving = MOST_ENTRANTS * 4 * size("withdrew", by=BY, **CITED, entrant=LARGE, player=PLAYER, why="account_closed")
    ending = MOST_STAFF * size("dismissed", by=BY, **BY) + 2 * format.LONGEST_LOG_LINE
    # A bracket's last correction may annul a game of every tie.
    annulments = 2 * MOST_ENTRANTS * caps.LOG_OF_A_BOARD
    assert caps.FULL_LOG + max(roster, last_round, annulments) + leaving + ending < format.LARGEST_LOG

    largest_event = max(each for _, each in longest_record())
    assert format.LARGEST_LOG + caps.FULL_RECORDS * largest_event + BOARDS * LARGEST_FILE < format.LARGEST_BUNDLE


def test_everyone_at_their_cap_still_leaves_room_for_the_largest_swiss():
    entry = caps.FOR_AN_ENTRY + caps.FOR_A_NEW_LINK + size("withdrew", by=BY, entrant=LARGE, why=TEXT)
    people = MOST_ENTRANTS * entry + caps.FOR_THE_ORGANISER + caps.FOR_ALL_STAFF
    board = size("table_opened", by=None, **CITED) + size("result", by=None, **CITED, places=[1, 2])
    rounds = 30 * (2 * format.LONGEST_LOG_LINE + BOARDS * board)
    # A dated board is also found overdue, and called or defaulted. Each entry's last proposal may pass its share.
    step = size("time_missed", by=None, **CITED, round=30, board=BOARDS, came=[LARGE])
    dated = size("overdue", by=None, round=30, board=BOARDS) + size("table_called", round=30, board=BOARDS, next=MATCH)
    rounds += 30 * BOARDS * dated + caps.FOR_ALL_TIMES + MOST_ENTRANTS * 6 * step
    assert people + rounds + BOARDS * caps.LOG_OF_A_BOARD < caps.FULL_LOG
    assert BOARDS * (30 * 310 + caps.EVENTS_OF_A_MATCH) < caps.FULL_RECORDS
