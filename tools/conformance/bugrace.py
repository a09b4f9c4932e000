"""Whole games of Bug Race."""

from fairtable_rules import Json, Over, Shuffle, rules_for
from tools.conformance.mismatch import expect, play

RULES = rules_for("bugrace/1")


def check_game(row: Json) -> None:
    state = RULES.start(row["seats"], {"mode": row["mode"]})
    shuffles = list(row["shuffles"])
    for number, round_ in enumerate(row["rounds"], 1):
        where = f"round {number}"
        if isinstance(awaiting := RULES.awaiting(state), Shuffle):
            cards = shuffles.pop(0) if shuffles else []
            expect(f"{where}, cards to shuffle", list(awaiting.cards), sorted(cards))
            state = RULES.deal(state, cards)
        packs = [RULES.view(state, seat)["pack"] for seat in range(row["seats"])]
        expect(f"{where}, packs", packs, [sorted(pack) for pack in round_["dealt"]])
        for seat, action in round_["actions"]:
            state = play(RULES, state, seat, action, f"{where}, seat {seat}").state
        expect(f"{where}, bugs", RULES.view(state, None)["bugs"], round_["bugs"])
    expect("shuffles", len(row["shuffles"]) - len(shuffles), len(row["shuffles"]))
    expect("result", RULES.awaiting(state), Over(tuple(row["places"])))
