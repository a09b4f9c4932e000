from fairtable_feed.viewer_counts import STALE_MS, ViewerTotals
from fairtable_gateway.spectating.featured_game import HOLD_SECONDS, MOST_BOARDS, FeaturedGame, followed


def board(number, points=0, status="playing"):
    seats = [{"number": 2 * number - side, "before": points} for side in (0, 1)]
    return {"round": 1, "board": number, "match": f"m{number}", "status": status, "seats": seats}


def test_the_leaders_game_is_featured_and_kept_until_a_moment_after_its_end():
    feature, both = FeaturedGame(), {"m1": "playing", "m2": "playing"}
    feature.choose([board(1, 1), board(2, 2)], both, 0)
    assert feature.match == "m2"
    feature.choose([board(1, 9), board(2, 2)], both, 100)
    ended = [board(1, 9), board(2, 2, "over")], both | {"m2": "over"}
    feature.choose(*ended, 101)
    assert feature.match == "m2"
    feature.choose(*ended, 100 + HOLD_SECONDS)
    assert feature.match == "m1"


def test_a_top_board_where_nobody_sits_gives_way_to_a_game():
    feature, boards = FeaturedGame(), [board(1, 2), board(2, 1)]
    feature.choose(boards, {}, 0)
    assert feature.match == "m1"
    feature.choose(boards, {"m1": "seating", "m2": "playing"}, HOLD_SECONDS)
    assert feature.match == "m2"


def test_a_huge_round_is_cut_short_but_any_entrant_can_be_followed():
    boards = [board(number) for number in range(1, 1001)]
    assert followed("", boards, None, []) == boards[:MOST_BOARDS]
    assert followed("entrant:2000", boards, None, []) == [boards[-1]]
    assert followed("entrant:2001", boards, None, [boards[3]]) == [boards[3]]


def test_gateways_counts_add_up_and_a_silent_one_lapses():
    attendance = ViewerTotals()
    attendance.report("east", {"m1": 3}, 0)
    attendance.report("west", {"m1": 4, "m2": 1}, 1000)
    assert attendance.totals(["m1", "m3"], 1000) == {"m1": 7, "m3": 0}
    assert attendance.totals(["m1"], STALE_MS) == {"m1": 4}
