"""The conformance run itself, on a few vectors written here."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.unit.rules.helpers import bed


def conformance(folder):
    command = [sys.executable, "-m", "tools.conformance", folder]
    return subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("nodes", "verdict"), [(1260, "all 1 rows agree"), (1261, "MISMATCH in row 1")])
def test_each_file_gets_a_verdict(tmp_path, nodes, verdict):
    row = {"position": f"{bed('.')} o 8,0 8,0", "depth": 2, "nodes": nodes}
    (tmp_path / "boop_perft.json").write_text(json.dumps([row]))
    game = {"moves": ["ca1"], "positions": [""], "legal_counts": [36], "winner": 0}
    (tmp_path / "boop_games.jsonl").write_text(json.dumps(game))
    event = {"trf": "001 1 Orange 1.0 1 2 w 1\n001 2 Beetle 0.0 2 1 b 0", "expected": {"1": {}, "2": {"buchholz": 2}}}
    (tmp_path / "tiebreaks.jsonl").write_text(json.dumps(event))
    round = {"withdrawn": [], "resting": [], "boards": [[2, 1]], "bye": None, "places": [[1, 2]]}
    (tmp_path / "dutch_2026.jsonl").write_text(json.dumps({"players": 2, "planned": 1, "rounds": [round]}))
    (tmp_path / "round_robins.jsonl").write_text(json.dumps({"players": 2, "games": [[1, 1, 2, 2]], "ranks": [1, 2]}))
    result = conformance(tmp_path)
    games, perft, races, tiebreaks, swiss, round_robins = result.stdout.splitlines()
    assert result.returncode == 1
    assert "row 1: move 1: the rules refuse 'ca1'" in games
    assert verdict in perft
    assert "cannot be read" in races
    assert "player 2, buchholz: the rules give 1.0, the vector 2" in tiebreaks
    assert "round 1, boards: the rules give [(1, 2)], the vector [(2, 1)]" in swiss
    assert "ranks: the rules give [2, 1], the vector [1, 2]" in round_robins


def test_a_missing_folder_is_said_in_one_line(tmp_path):
    result = conformance(tmp_path / "nowhere")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
