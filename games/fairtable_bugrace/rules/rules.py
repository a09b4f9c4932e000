"""The rules `bugrace/1`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Any

from fairtable_bugrace.rules.action import Keep, Plan, read_action
from fairtable_bugrace.rules.options import PACK_SIZE, read_table
from fairtable_bugrace.rules.racer import Racer
from fairtable_bugrace.rules.run import Run
from fairtable_bugrace.rules.state import Race
from fairtable_bugrace.rules.view import view_of
from fairtable_rules.interface import (
    RESIGNED,
    TIMED_OUT,
    Awaiting,
    Decide,
    Illegal,
    Json,
    Played,
    Preview,
    Shuffle,
    Viewer,
)
from fairtable_rules.seats import check_seat, check_seat_count, game_over, is_seat

_TIME_OUTS_TO_RETIRE = 3


class BugRace:
    id = "bugrace/1"
    title = "Bug Race"
    seat_counts = (2, 3, 4)
    chance = True
    time_bank = False

    @property
    def scoring(self) -> Json:
        return {"places": [[5, 1], [5, 3, 1], [5, 3, 2, 1]], "bye": 3, "requested_bye": 3}

    @property
    def modes(self) -> Mapping[str, Json]:
        return {mode: {"mode": mode} for mode in PACK_SIZE}

    def start(self, seats: int, options: Mapping[str, Any]) -> Race:
        check_seat_count(seats, self.seat_counts, self.title)
        table = read_table(seats, options)
        # With every card counted as played, the first shuffle is like any later one.
        return Race(table, (Racer(),) * seats, played=table.deck)

    def awaiting(self, state: Race) -> Awaiting:
        if state.over:
            return state.over
        return Shuffle(state.played) if state.phase == "shuffle" else Decide(state.deciding, state.step)

    def legal(self, state: Race, seat: int) -> list[str]:
        if not is_seat(seat, len(state.racers)) or seat not in state.deciding:
            return []
        racer = state.racers[seat]
        if state.phase == "draft":
            return sorted({f"keep {card}" for card in racer.pack})
        return sorted({f"run {' '.join(order)}" for order in permutations(racer.hand)})

    def play(self, state: Race, seat: int, text: str) -> Played[Race]:
        _check_deciding(state, seat)
        return _choose(state, seat, text, time_outs=0)

    def deal(self, state: Race, cards: Sequence[str]) -> Race:
        if state.phase != "shuffle":
            raise Illegal("no shuffle is awaited", "no_shuffle")
        readable = isinstance(cards, Sequence) and all(isinstance(card, str) for card in cards)
        if not readable or tuple(sorted(cards)) != state.played:
            raise Illegal(f"these are not the {len(state.played)} cards that were to be shuffled", "wrong_cards")
        return state._replace(pile=(*state.pile, *cards), played=()).deal()

    def time_out(self, state: Race, seat: int) -> Played[Race]:
        _check_deciding(state, seat)
        time_outs = state.racers[seat].time_outs + 1
        if time_outs < _TIME_OUTS_TO_RETIRE:
            return _choose(state, seat, self.legal(state, seat)[0], time_outs)
        race, effects = state.retire(seat, "time")
        return Played(race, TIMED_OUT, [{"type": "timed_out", "seat": seat}, *effects])

    def resign(self, state: Race, seat: int) -> Played[Race]:
        _check_racing(state, seat)
        race, effects = state.retire(seat, "resignation")
        return Played(race, RESIGNED, [{"type": "resigned", "seat": seat}, *effects])

    def view(self, state: Race, seat: Viewer) -> Json:
        return view_of(state, seat)

    def preview(self, state: Race, seat: int, text: str) -> Preview:
        """Never closes the decision: the last seat to choose would see what the others chose."""
        _check_deciding(state, seat)
        blank = state.phase == "run" and isinstance(text, str) and not text.strip()
        action = Plan(()) if blank else _read_for_phase(state, text)
        racer = state.racers[seat]
        if isinstance(action, Keep):
            view = view_of(state.with_racer(seat, racer.keep(action.card)), seat)
            return Preview(view, [{"type": "chosen", "seat": seat}], f"keep {action.card}")
        run = Run.walk(racer.bug, racer.hand, action)
        next_steps = {
            "type": "next_steps",
            "seat": seat,
            "card": run.strides[-1].card if run.strides else None,
            "steps": run.next_steps(),
            "unplayed": list(run.unplayed),
            "run": str(run),
        }
        view = view_of(state.with_racer(seat, racer._replace(bug=run.end)), seat)
        return Preview(view, [*run.effects(seat), next_steps], None if run.unplayed else str(run))

    def round_of(self, view: Json) -> int:
        return int(view["round"])


def _check_racing(race: Race, seat: int) -> None:
    check_seat(seat, len(race.racers))
    if race.over:
        raise game_over()
    if seat in race.retired:
        raise Illegal("you have retired from this race", "retired")


def _check_deciding(race: Race, seat: int) -> None:
    _check_racing(race, seat)
    if race.phase == "shuffle":
        raise Illegal("the cards are being shuffled; wait for the deal", "shuffling")
    if race.racers[seat].has_chosen:
        raise Illegal("you have already chosen; wait for the others", "already_chosen")


def _read_for_phase(race: Race, text: str) -> Keep | Plan:
    action = read_action(text)
    if race.phase == "draft" and isinstance(action, Plan):
        raise Illegal("the draft is not over; keep a card of your pack", "must_keep")
    if race.phase == "run" and isinstance(action, Keep):
        raise Illegal("the draft is over; run with your hand", "must_run")
    return action


def _choose(race: Race, seat: int, text: str, time_outs: int) -> Played[Race]:
    action = _read_for_phase(race, text)
    racer = race.racers[seat]._replace(time_outs=time_outs)
    if isinstance(action, Keep):
        racer, canonical = racer.keep(action.card), f"keep {action.card}"
    else:
        run = Run.walk(racer.bug, racer.hand, action)
        if run.unplayed:
            cards = " ".join(run.unplayed)
            raise Illegal(f"a run plays the whole hand; add {cards}", "cards_unplayed", cards=cards)
        racer, canonical = racer._replace(run=run), str(run)
    race, effects = race.with_racer(seat, racer).move_on()
    return Played(race, canonical, [{"type": "chosen", "seat": seat}, *effects])
