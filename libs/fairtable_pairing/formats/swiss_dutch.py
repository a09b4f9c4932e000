"""FIDE's Dutch system, in the edition in force until 31 January 2026, as py4swiss has it."""

# py4swiss is not marked as typed.
# mypy: disable-error-code="import-untyped"

from collections.abc import Sequence
from math import gcd

from fairtable_pairing.history import present
from fairtable_pairing.scoresheet import Board, Game, Scoring, Sheet

TrfRound = tuple[int, str, str]
"""One round of one player as a TRF has it: the opponent's start number, the colour and the result."""

ABSENT: TrfRound = (0, "-", "Z")


def pair_dutch(sheet: Sheet, players: Sequence[int]) -> tuple[Board, ...] | None:
    """Pairs an even number of players, or gives None if FIDE's absolute criteria cannot be met."""
    from py4swiss.engines.common import PairingError
    from py4swiss.engines.dutch.engine import Engine
    from py4swiss.trf import ParsedTrf
    from py4swiss.trf.codes import PlayerCode
    from py4swiss.trf.results import ColorToken, ResultToken, RoundResult, ScoringPointSystem
    from py4swiss.trf.sections import PlayerSection, XSection
    from py4swiss.trf.sections.x_section import XSectionConfiguration

    worth = _scoring_of(sheet.plan.scoring)
    sections = [
        PlayerSection(
            code=PlayerCode("001"),
            starting_number=number,
            rank=number,
            points_times_ten=sum(worth[result] for *_, result in card),
            results=[
                RoundResult(id=opponent, color=ColorToken(colour), result=ResultToken(result))
                for opponent, colour, result in card
            ],
        )
        for number, card in enumerate(_cards(sheet), 1)
    ]
    playing = set(players)
    rules = XSection(
        number_of_rounds=sheet.plan.rounds,
        zeroed_ids={number for number, entrant in enumerate(sheet.entrants, 1) if entrant not in playing},
        scoring_point_system=ScoringPointSystem(
            score_dict={(ResultToken(result), colour): worth[result] for result in worth for colour in ColorToken}
        ),
        # Numbering only those who play keeps the first seats alternating down the boards when some are away.
        configuration=XSectionConfiguration(by_rank=True),
    )
    try:
        pairs = Engine.generate_pairings(ParsedTrf(player_sections=sections, x_section=rules))
    except PairingError:
        return None
    return tuple(Board((sheet.entrants[pair.white - 1], sheet.entrants[pair.black - 1])) for pair in pairs)


def _scoring_of(scoring: Scoring) -> dict[str, int]:
    """In the largest unit that fits, because py4swiss spends bits of its weights on the size of a score."""
    win, loss = scoring.places[2]
    worth = {
        "1": win,
        "=": (win + loss) // 2,
        "0": loss,
        "+": scoring.forfeit_win,
        "-": scoring.no_show,
        "U": scoring.bye,
        "H": scoring.requested_bye,
        "Z": 0,
    }
    unit = gcd(*worth.values()) or 1
    return {result: points // unit for result, points in worth.items()}


def _cards(sheet: Sheet) -> list[list[TrfRound]]:
    numbers = {entrant: number for number, entrant in enumerate(sheet.entrants, 1)}
    cards = {entrant: [ABSENT] * sheet.rounds for entrant in sheet.entrants}
    for bye in sheet.byes:
        if bye.round <= sheet.rounds:
            cards[bye.entrant][bye.round - 1] = (0, "-", "U" if bye.kind == "pairing" else "H")
    for game in sheet.games:
        if not game.annulled:
            for seat, entrant in enumerate(game.seats):
                cards[entrant][game.round - 1] = (numbers[game.seats[1 - seat]], "wb"[seat], _result(game, seat))
    return list(cards.values())


def _result(game: Game, seat: int) -> str:
    if game.places is None or game.places[seat] is None:
        return "-"
    if len(present(game)) == 1:
        return "+"
    if game.places[0] == game.places[1]:
        return "="
    return "1" if game.places[seat] == 1 else "0"
