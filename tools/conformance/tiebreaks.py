"""Points and tie-breaks, as `fairtable standings --json` gives them."""

from fairtable_cli.commands.standings import listed
from fairtable_files.trf import read_trf
from fairtable_rules import Json
from tools.conformance.mismatch import expect


def check_tournament(row: Json) -> None:
    players = {str(player["start_number"]): player for player in listed(read_trf(row["trf"].encode()))}
    expect("start numbers", sorted(players), sorted(row["expected"]))
    for number, figures in row["expected"].items():
        for name, wanted in figures.items():
            expect(f"player {number}, {name}", players[number][name], wanted)
