"""A score sheet as a TRF."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from fairtable_files.trf.scoring import OWN_SCORING
from fairtable_pairing.formats import format_of
from fairtable_pairing.groups import group_names, groups_of
from fairtable_pairing.scores import totals
from fairtable_pairing.scoresheet import DUEL_SCORING, POINT, Scoring, Sheet
from fairtable_pairing.standings import Cell, crosstable, standings
from fairtable_pairing.teams import Teams, members

_NAME_WIDTH, _TEAM_WIDTH = 33, 32
_ABSENT = "0000 - Z"
_UNPAIRED = {"pairing_bye": "0000 - U", "requested_bye": "0000 - H", "absent": _ABSENT, "playing": _ABSENT}
_UNPLAYED = {"forfeit_win": "+", "no_show": "-", "annulled": "-"}
_SYSTEMS = {
    "swiss": "Swiss System",
    "round_robin": "Round Robin",
    "knockout": "Knockout",
    "double_knockout": "Double Knockout",
    "arena": "Arena",
}


def write_trf(
    sheet: Sheet,
    title: str,
    players: Mapping[int, tuple[str, int | None]],
    started: int,
    ended: int | None,
    *,
    teams: Teams | None = None,
    notes: Iterable[tuple[int, str]] = (),
) -> bytes:
    """`players` has each entrant's name and rating; times are in milliseconds. For duels only."""
    if sheet.plan.seats != 2:
        raise ValueError("a TRF holds only games of two players")
    ranks = {standing.entrant: standing.rank for standing in standings(sheet)}
    numbers = {entrant: number for number, entrant in enumerate(sheet.entrants, 1)}
    remarks = list(_remarks(sheet, numbers))
    remarks += [f"{numbers[entrant]} {_one_line(note)}" for entrant, note in notes if entrant in numbers]
    line_ups = members(sheet.entrants, teams or {})
    if not _fits(sheet):
        remarks.append(f"{OWN_SCORING} {_xxs(sheet.plan.scoring)}")
        sheet = replace(sheet, plan=replace(sheet.plan, scoring=DUEL_SCORING))
    system = _SYSTEMS[sheet.plan.format] + (" in Groups" if group_names(sheet) else "")
    if not format_of(sheet).traits.plays_every_round:
        sheet = _in_rounds(sheet)
    lines = [
        f"012 {_one_line(title)}",
        f"042 {_date(started)}",
        *([] if ended is None else [f"052 {_date(ended)}"]),
        f"062 {len(numbers)}",
        f"072 {sum(bool(players[entrant][1]) for entrant in numbers)}",
        *([f"082 {len(line_ups)}"] if line_ups else []),
        f"092 Individual: {system}",
        f"XXR {max(sheet.plan.rounds, sheet.rounds, 1)}",
        *([] if sheet.plan.scoring == DUEL_SCORING else [f"XXS {_xxs(sheet.plan.scoring)}"]),
        *(f"### {remark}" for remark in remarks),
    ]
    for entrant, row in crosstable(sheet).items():
        name, rating = players[entrant]
        points = sum(cell.points for cell in row) / POINT
        # A game in progress has no code, so the line stops short of it.
        while row and row[-1].kind == "playing":
            row.pop()
        results = "".join(f"  {_result(sheet, cell, numbers)}" for cell in row)
        lines.append(
            f"001 {numbers[entrant]:4}      {_one_line(name)[:_NAME_WIDTH]:{_NAME_WIDTH}} {rating or '':>4}"
            f"{'':28}{f'{points:4.1f}':5}{ranks[entrant]:4}{results}"
        )
    for team, line_up in line_ups.items():
        start_numbers = " ".join(f"{numbers[entrant]:4}" for entrant in line_up)
        lines.append(f"013 {_one_line(team)[:_TEAM_WIDTH]:{_TEAM_WIDTH}}{start_numbers}")
    return "".join(f"{line}\r\n" for line in lines).encode()


def _result(sheet: Sheet, cell: Cell, numbers: Mapping[int, int]) -> str:
    if cell.game is None or cell.kind in _UNPAIRED:
        return _UNPAIRED[cell.kind]
    if cell.kind == "annulled" and sheet.plan.scoring.no_show:
        # As a forfeit it would earn points.
        return _ABSENT
    drawn = len(set(sheet.games[cell.game].places or ())) == 1
    code = _UNPLAYED.get(cell.kind) or ("=" if drawn else "1" if cell.place == 1 else "0")
    return f"{numbers[cell.opponents[0]]:4} {'b' if cell.seat else 'w'} {code}"


def _remarks(sheet: Sheet, numbers: Mapping[int, int]) -> Iterator[str]:
    for name, group in groups_of(sheet).items() if group_names(sheet) else ():
        yield f"Group {name}: {' '.join(str(numbers[entrant]) for entrant in group)}"
    for game in sheet.games:
        if game.annulled or game.places is None:
            pair = "-".join(str(numbers[entrant]) for entrant in game.seats)
            yield f"Round {game.round}: {pair} {'was annulled' if game.annulled else 'is still being played'}"
    yield from (f"{number} is disqualified" for entrant, number in numbers.items() if entrant in sheet.disqualified)


def _in_rounds(sheet: Sheet) -> Sheet:
    """A TRF has one game a round for each player, so each game goes into the first round in which both are free."""
    last = dict.fromkeys(sheet.entrants, 0)
    games, byes = [], []
    for bye in sheet.byes:
        last[bye.entrant] += 1
        byes.append(replace(bye, round=last[bye.entrant]))
    for game in sheet.games:
        free = 1 + max(last[entrant] for entrant in game.seats)
        last.update(dict.fromkeys(game.seats, free))
        games.append(replace(game, round=free))
    plan = replace(sheet.plan, format="swiss", rounds=0)
    return replace(sheet, plan=plan, rounds=max(last.values(), default=0), games=tuple(games), byes=tuple(byes))


def _worth(scoring: Scoring) -> dict[str, int]:
    win, loss = scoring.places[2]
    draw = (win + loss) // 2
    played = {"WW": win, "BW": win, "WD": draw, "BD": draw, "WL": loss, "BL": loss}
    return played | {"FW": scoring.forfeit_win, "FL": scoring.no_show, "PAB": scoring.bye, "HPB": scoring.requested_bye}


def _fits(sheet: Sheet) -> bool:
    """A TRF has room for tenths of a point, up to 99.9."""
    tenths = all(worth % (POINT // 10) == 0 for worth in _worth(sheet.plan.scoring).values())
    return sheet.plan.scoring == DUEL_SCORING or (tenths and max(totals(sheet).values(), default=0) < 100 * POINT)


def _xxs(scoring: Scoring) -> str:
    return " ".join(f"{code}={worth / POINT}" for code, worth in _worth(scoring).items())


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _date(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).strftime("%Y/%m/%d")
