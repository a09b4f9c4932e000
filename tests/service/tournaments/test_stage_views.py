"""Stages in the files that an organiser takes away, and in lists."""

import csv
import io

import orjson

from tests.service.tournaments.test_stages import on_real_boards, play
from tests.support.tournaments import refusal


async def test_the_exports_hold_every_stage_and_a_trf_holds_one(people):
    stages = [{"advance": 3, "format": "round_robin"}, {"advance": 2, "format": "knockout"}]
    tournament = await on_real_boards(people, 4, rounds=1, stages=stages)
    await play(tournament)
    assert await refusal(tournament.export("trf", 2)) == "no_trf"
    # Entrants 1 and 2 have lost, and are level for the last place.
    await tournament.order_play_off()
    await play(tournament, 1 + 3 + 1)

    rows = list(csv.DictReader(io.StringIO((await tournament.export("csv")).decode("utf-8-sig"))))

    def column(header):
        return [row[header] for row in rows]

    assert column("Name") == ["Entrant 4", "Entrant 3", "Entrant 2", "Entrant 1"]
    assert (column("Rank"), column("Stage reached")) == (["1", "2", "3", "4"], ["3", "3", "2", "1"])
    assert column("Points") == ["4", "2", "0", "0"]
    assert column("Stage 1: Rank") == ["1", "1", "3", "4"]
    assert column("Stage 1: Round 1") == ["v #2", "v #1", "v #4", "v #3"]
    assert column("Stage 1: Play-off 1 place") == ["", "", "1", "2"]
    assert column("Stage 2: Points") == ["2", "1", "0", ""]
    assert [header for header in rows[0] if header.startswith("Stage 2: Round")][::2] == [
        f"Stage 2: Round {number}" for number in (3, 4, 5)
    ]
    assert column("Stage 3: Game 1") == ["v #3", "v #4", "", ""]

    whole = orjson.loads(await tournament.export("json"))
    assert (whole["tournament"]["stages"], whole["tournament"]["rounds"]) == (stages, 1)
    assert [len(table["standings"]) for table in whole["stage_standings"]] == [4, 3, 2]
    assert [round["stage"] for round in whole["rounds"]] == [1, 1, 2, 2, 2, 3]

    assert await tournament.export("trf") == await tournament.export("trf", 1)
    for stage, system, players, rounds in (1, "Swiss System", 4, 1), (2, "Round Robin", 3, 3):
        lines = (await tournament.export("trf", stage)).decode().splitlines()
        assert {f"012 Club night, stage {stage}", f"092 Individual: {system}", f"062 {players}"} <= set(lines)
        assert {len(line[89:]) // 10 for line in lines if line.startswith("001")} == {rounds}
    assert await refusal(tournament.export("trf", 3)) == "no_trf"

    (listed,) = await tournament.director.tournaments.mine()
    assert (listed["stage"], listed["stage_formats"]) == (3, ["swiss", "round_robin", "knockout"])
