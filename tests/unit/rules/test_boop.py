import random

import pytest

from fairtable_rules import ALL, RESIGNED, TIMED_OUT, Decide, Illegal, Over, Unreadable
from tests.unit.rules.helpers import BOOP, bed, boop_game, refused

START = BOOP.start(2, {})

TWO_KITTENS = bed("o o .")
SEVEN_APART = bed("""
    o . o . o .
    . . . . . .
    o . o . o .
    . . . . . .
    o . . . . .
    . . . . . .""")


def position(state):
    return BOOP.view(state, None)["position"]


def after(state, *moves):
    for move in moves:
        state = BOOP.play(state, BOOP.awaiting(state).seats[0], move).state
    return state


def play(ranks, move):
    return position(after(boop_game(ranks, cats=int(move[0] == "c")), move)).split()[0]


def choices(state, placement):
    return [move for move in BOOP.legal(state, 0) if move.startswith(placement)]


def perft(state, depth):
    (seat,) = BOOP.awaiting(state).seats
    moves = BOOP.legal(state, seat)
    return len(moves) if depth == 1 else sum(perft(after(state, move), depth - 1) for move in moves)


def test_orange_moves_first_on_an_empty_bed():
    assert position(START) == "....../....../....../....../....../...... o 8,0 8,0"
    assert BOOP.awaiting(START) == Decide((0,), 0)
    assert BOOP.awaiting(after(START, "kc3")) == Decide((1,), 1)


def test_perft_from_the_start():
    assert [perft(START, depth) for depth in (1, 2, 3)] == [36, 1260, 42900]


def test_the_listed_moves_are_exactly_those_that_trying_every_placement_gives():
    dice, state = random.Random(5), START
    for _ in range(1000):
        seat, tried = BOOP.awaiting(state).seats[0], []
        for placement in (piece + file + rank for piece in "ck" for file in "abcdef" for rank in "123456"):
            try:
                tried.append(BOOP.play(state, seat, placement).action)
            except Illegal as error:
                tried += error.params.get("choices", "").split()
        assert BOOP.legal(state, seat) == sorted(tried)
        state = BOOP.play(state, seat, dice.choice(tried)).state
        state = START if isinstance(BOOP.awaiting(state), Over) else state


def test_a_piece_boops_its_neighbours_of_both_colours():
    before = bed("""
        . . . . .
        . g o g .
        . o . g .
        . g g o .
        . . . . .""")
    assert play(before, "kc3") == bed("""
        g . o . g
        . . . . .
        o . o . g
        . . . . .
        g . g . o""")


def test_a_kitten_cannot_push_a_cat():
    before = bed("""
        . G
        . .""")
    assert play(before, "ka1") == bed("""
        . G
        o .""")


def test_a_cat_pushes_cats_and_kittens():
    before = bed("""
        . G .
        . g .""")
    assert play(before, "ca1") == bed("""
        . . G
        . . .
        O . g""")


def test_a_piece_stays_if_the_square_behind_is_taken():
    assert play(bed(". g g ."), "ca1") == bed("O g g .")


def test_a_pushed_piece_pushes_nothing():
    assert play(bed(". g . g ."), "ka1") == bed("o . g g .")


def test_a_piece_pushed_off_returns_to_its_pool_as_what_it_is():
    state = after(boop_game(bed("G . . \n o . ."), cats=1), "cb1")
    assert position(state) == f"{bed('. O')} g 7,0 7,1"


def test_three_in_a_line_graduate_to_cats():
    played = BOOP.play(boop_game(TWO_KITTENS), 0, "kc1")
    assert played.action == "kc1=a1b1c1"
    assert position(played.state) == f"{bed('.')} g 5,3 8,0"


def test_a_mixed_line_graduates_and_does_not_win():
    state = after(boop_game(bed("O O .")), "kc1")
    assert position(state) == f"{bed('.')} g 5,3 8,0"
    assert BOOP.awaiting(state) == Decide((1,), 1)


def test_a_line_does_not_wrap_round_the_edge():
    before = bed("""
        o .
        o .
        . .
        . .
        . .
        . .""")
    assert choices(boop_game(before), "kb1") == ["kb1"]


@pytest.mark.parametrize(
    ("drawing", "move", "line"),
    [
        ("O O .", "cc1", ["a1", "b1", "c1"]),
        (". \n O \n O", "ca3", ["a1", "a2", "a3"]),
        (". . . \n . O . \n O . .", "cc3", ["a1", "b2", "c3"]),
        ("O . . \n . O . \n . . .", "cc1", ["a3", "b2", "c1"]),
    ],
)
def test_three_cats_in_a_line_win(drawing, move, line):
    played = BOOP.play(boop_game(bed(drawing), cats=1), 0, move)
    assert played.action == move
    assert played.effects[-1] == {"type": "won", "seat": 0, "by": "line", "squares": line}
    assert BOOP.awaiting(played.state) == Over((1, 2))
    assert BOOP.awaiting(played.state).reason == "rules"
    assert BOOP.view(played.state, None)["winning"] == line
    assert position(played.state).split()[1] == "g"


def test_eight_cats_on_the_bed_win():
    played = BOOP.play(boop_game(SEVEN_APART.upper(), cats=1), 0, "cf1")
    assert BOOP.awaiting(played.state) == Over((1, 2))
    assert played.effects[-1]["by"] == "eight"
    assert len(BOOP.view(played.state, None)["winning"]) == 8


def test_a_winning_move_takes_no_graduation():
    with refused("no_graduation", choices="cc1"):
        after(boop_game(bed("O O ."), cats=1), "cc1=a1b1c1")


def test_with_eight_on_the_bed_any_one_piece_graduates():
    state = boop_game(SEVEN_APART)
    assert len(choices(state, "kf1")) == 8
    assert position(after(state, "kf1=f1")) == f"{SEVEN_APART} g 0,1 8,0"


def test_of_four_in_a_line_the_mover_picks_three():
    state = boop_game(bed("o o . O"))
    assert choices(state, "kc1") == ["kc1=a1b1c1", "kc1=b1c1d1"]
    assert play(bed("o o . O"), "kc1=b1c1d1") == bed("o . . .")
    with refused("choose_graduation", match="choose kc1=a1b1c1 or kc1=b1c1d1"):
        after(state, "kc1")
    with refused("wrong_graduation"):
        after(state, "kc1=a1b1d1")


def test_of_several_lines_the_mover_takes_only_one():
    before = bed("""
        o . .
        o . .
        . o o""")
    assert play(before, "ka1=a1a2a3") == bed(". o o")


def test_with_a_line_and_eight_on_the_bed_the_mover_picks_freely():
    before = bed("""
        o . o . o .
        . . . . . .
        o . o . . .
        . . . . . .
        . . . . . .
        o o . . . .""")
    graduations = [move.partition("=")[2] for move in choices(boop_game(before), "kc1")]
    assert graduations == ["a1", "a1b1c1", "a4", "a6", "b1", "c1", "c4", "c6", "e6"]


def test_a_line_made_for_the_opponent_counts_at_the_end_of_their_turn():
    before = bed("""
        . . . . .
        . . G . .
        G G . . .""")
    gift = after(boop_game(before, cats=1), "cc3")
    assert BOOP.awaiting(gift) == Decide((1,), 1)
    assert BOOP.awaiting(after(gift, "kf6")) == Over((2, 1))


def test_a_line_that_no_longer_stands_does_not_count():
    state = after(boop_game(bed("G G G"), mover="g", cats=1), "cb2")
    assert BOOP.awaiting(state) == Decide((0,), 1)


def test_reaching_max_moves_is_a_draw():
    assert BOOP.view(START, None)["max_moves"] == 300
    played = BOOP.play(after(BOOP.start(2, {"max_moves": 2}), "ka1"), 1, "kf6")
    assert BOOP.awaiting(played.state) == Over((1, 1))
    assert played.effects[-1] == {"type": "drawn", "moves": 2}


def test_a_win_on_the_last_move_is_a_win():
    assert BOOP.awaiting(after(boop_game(bed("O O ."), cats=1, max_moves=1), "cc1")) == Over((1, 2))


def test_the_seat_out_of_time_loses():
    played = BOOP.time_out(START, 0)
    over = BOOP.awaiting(played.state)
    assert (played.action, over.places, over.reason) == (TIMED_OUT, (2, 1), "time")
    with refused("not_your_turn"):
        BOOP.time_out(START, 1)


@pytest.mark.parametrize(("seat", "places"), [(0, (2, 1)), (1, (1, 2))])
def test_either_seat_may_resign_at_any_time(seat, places):
    played = BOOP.resign(START, seat)
    over = BOOP.awaiting(played.state)
    assert (played.action, over.places, over.reason) == (RESIGNED, places, "resignation")


def test_refused_moves_say_why():
    state = after(START, "kc3")
    with refused("square_taken", match="c3 is taken", square="c3"):
        after(state, "kc3")
    with refused("not_in_pool", piece="cat"):
        after(state, "ca1")
    with refused("not_your_turn", colour="grey"):
        BOOP.play(state, 0, "ka1")
    with refused("no_graduation"):
        after(state, "ka1=a1")
    with refused("no_shuffle"):
        BOOP.deal(state, [])


@pytest.mark.parametrize("text", ["kc1", "  KC1 ", "kc1=C1a1B1"])
def test_input_is_tolerant_and_the_record_canonical(text):
    assert BOOP.play(boop_game(TWO_KITTENS), 0, text).action == "kc1=a1b1c1"


@pytest.mark.parametrize("text", ["", "c3", "kg1", "ka7", "xa1", "ka1=", "ka1=a1a1a1", "ka1 kb2", "\u212aa1"])
def test_text_outside_the_notation_is_unreadable(text):
    with refused("unreadable_move", Unreadable):
        after(START, text)


def test_effects_say_everything_that_moved():
    before = bed("""
        . . g .
        o o . G
        . . g .""")
    assert BOOP.play(boop_game(before), 0, "kc2").effects == [
        {"type": "placed", "seat": 0, "piece": "kitten", "square": "c2", "move": "kc2=a2b2c2", "number": 1},
        {"type": "fell", "seat": 1, "piece": "kitten", "from": "c1", "direction": [0, -1]},
        {"type": "booped", "seat": 1, "piece": "kitten", "from": "c3", "to": "c4"},
        {"type": "graduated", "seat": 0, "squares": ["a2", "b2", "c2"]},
    ]


def test_everyone_has_the_same_view():
    state = after(START, "kb1")
    view = {"position": f"{bed('. o')} g 7,0 8,0", "moves": 1, "max_moves": 300, "last": "b1", "winning": []}
    assert [BOOP.view(state, viewer) for viewer in (0, 1, None, ALL)] == [view] * 4


def test_the_preview_of_a_whole_move_is_the_move():
    state = boop_game(TWO_KITTENS)
    preview, played = BOOP.preview(state, 0, "kc1"), BOOP.play(state, 0, "kc1")
    assert preview.view == BOOP.view(played.state, 0)
    assert (preview.effects, preview.action) == (played.effects, played.action)


def test_the_preview_of_a_choice_stops_after_the_boops():
    preview = BOOP.preview(boop_game(bed(". . g . \n o o . O")), 0, "kc1")
    booped = bed("""
        . . g .
        . . . .
        o o o O""")
    assert preview.action is None
    assert preview.view["position"] == f"{booped} o 4,0 7,0"
    assert preview.effects[-1]["choices"] == [
        {"move": "kc1=a1b1c1", "squares": ["a1", "b1", "c1"]},
        {"move": "kc1=b1c1d1", "squares": ["b1", "c1", "d1"]},
    ]


def test_a_position_may_give_grey_the_move():
    state = BOOP.start(2, {"position": f"  {bed('o G')}   g  6,1 7,0 "})
    assert position(state) == f"{bed('o G')} g 6,1 7,0"
    assert BOOP.awaiting(state) == Decide((1,), 0)


def test_a_position_may_hold_a_line_of_kittens_left_over():
    state = after(boop_game(bed("g g g")), "kf6")
    assert all(move.endswith("=a1b1c1") for move in BOOP.legal(state, 1) if move[2] in "456")


@pytest.mark.parametrize(
    ("text", "reason", "colour"),
    [
        (f"{bed('o')} o 8,0 8,0", "piece_count", "orange"),
        (f"{bed('.')} o 8,0 3,4", "piece_count", "grey"),
        (f"{bed('G G G')} o 8,0 5,0", "already_won", "grey"),
        (f"{SEVEN_APART[:-1]}o o 0,0 8,0", "empty_pool", "orange"),
        (f"{SEVEN_APART[:-1]}o g 0,0 8,0", "empty_pool", "orange"),
    ],
)
def test_a_position_must_be_one_from_which_play_can_go_on(text, reason, colour):
    with refused(reason, colour=colour):
        BOOP.start(2, {"position": text})


def test_a_position_outside_the_notation_is_unreadable():
    with refused("unreadable_position", Unreadable):
        BOOP.start(2, {"position": "....../...... o 8,0 8,0"})
