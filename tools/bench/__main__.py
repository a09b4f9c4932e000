import argparse
import shutil
from pathlib import Path

from fairtable_runtime.file_limit import allow_many_connections
from tools.bench import (
    big_round,
    boop_strength,
    fair_play,
    general_strength,
    hall,
    history,
    inboxes,
    many_matches,
    moves,
    overload,
    pairing,
    race_strength,
    signing,
    slow_games,
    soak,
    spectators,
    stores,
    verifier,
)

PARTS = {
    "moves": lambda: moves.measure(
        arguments.matches,
        arguments.seconds,
        arguments.rounds,
        arguments.chart,
        arguments.against,
        not arguments.no_peer,
        arguments.signed,
    ),
    "signing": lambda: signing.measure(arguments.matches, arguments.rounds),
    "stores": lambda: stores.measure(arguments.matches, arguments.rounds),
    "many-matches": lambda: many_matches.measure(arguments.minutes, arguments.signed),
    "slow-games": lambda: slow_games.measure(arguments.slow_games, arguments.rounds),
    "overload": overload.measure,
    "spectators": spectators.measure,
    "round": big_round.measure,
    "inboxes": inboxes.measure,
    "hall": hall.measure,
    "pairing": pairing.measure,
    "verifier": verifier.measure,
    "boop": boop_strength.measure,
    "race": race_strength.measure,
    "general": general_strength.measure,
    "fair-play": fair_play.measure,
    "history": lambda: history.measure(arguments.rounds),
    "soak": soak.measure,
}
SLOW = ("history", "soak")

parser = argparse.ArgumentParser(prog="bench", description="Measures a platform that it starts for the purpose.")
parser.add_argument("--matches", type=int, default=50, help="how many are played at once (default 50)")
parser.add_argument("--slow-games", type=int, default=10_000, help="how many wait in slow-games (default 10000)")
parser.add_argument("--seconds", type=float, default=6, help="about how long a stretch of play lasts (default 6)")
parser.add_argument("--minutes", type=float, default=10, help="how long many-matches lasts (default 10)")
parser.add_argument("--rounds", type=int, default=3, help="how often each side of a comparison is run (default 3)")
parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="where to draw the comparison")
parser.add_argument("--against", metavar="PYTHON", help="in moves, also run the fairtable that this Python has")
parser.add_argument("--no-peer", action="store_true", help="in moves, leave out boardgame.io")
parser.add_argument("--signed", action="store_true", help="in moves and many-matches, have the players sign")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)} (default: all but the last two)")
arguments: argparse.Namespace = parser.parse_args()
if unknown := set(arguments.parts) - PARTS.keys():
    parser.error(f"there is no part {min(unknown)!r}")
if arguments.against and not shutil.which(arguments.against):
    parser.error(f"there is no program {arguments.against}; give --against a Python, such as ../old/.venv/bin/python")

allow_many_connections()
for part in arguments.parts or [part for part in PARTS if part not in SLOW]:
    PARTS[part]()
