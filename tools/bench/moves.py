"""fairtable beside boardgame.io or another release. They take turns on new servers, so no load favours one."""

import statistics
from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from operator import attrgetter
from pathlib import Path

import uvloop

from tools.bench import chart, load_loops
from tools.bench.load_loops import Measurement
from tools.bench.our_match import OurMatch, SignedMatch
from tools.bench.peer_match import PeerMatch
from tools.bench.report import against, row, spread
from tools.bench.scripted_match import ScriptedMatch
from tools.bench.scripts import prepare_scripts
from tools.bench.servers import Server, boardgame_io, new_fairtable, sync_ms

US, RELEASE, MEMORY, FILES = "fairtable", "the other release", "boardgame.io in memory", "boardgame.io on files"
PLAY, TURNOVER, ALONE, WATCHED = "play", "turnover", "alone", "watched"
SPECTATORS = 500
Servers = dict[str, Callable[[], AbstractContextManager[Server]]]
PEERS: Servers = {
    MEMORY: partial(boardgame_io, on_files=False),
    FILES: partial(boardgame_io, on_files=True),
}

Measurements = dict[tuple[str, str], list[Measurement]]


def measure(
    matches: int, seconds: float, rounds: int, picture: Path | None, release: str | None, peer: bool, signed: bool
) -> None:
    """`release` is the Python of another installation of fairtable. Its players never sign: it may be too old."""
    servers: Servers = {US: new_fairtable}
    if release:
        servers[RELEASE] = partial(new_fairtable, release)
    if peer:
        servers |= PEERS
    kinds: dict[str, type[ScriptedMatch]] = {US: SignedMatch if signed else OurMatch, RELEASE: OurMatch}
    prepare_scripts()
    results: Measurements = defaultdict(list)
    memory, ready, syncs = list[float](), list[float](), list[float]()
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", flush=True)
        syncs.append(sync_ms())
        for name in list(servers)[:: -1 if number % 2 else 1]:
            with servers[name]() as server:
                for load, measured in uvloop.run(
                    _run_loads(name, kinds.get(name, PeerMatch), server, matches, seconds)
                ).items():
                    results[name, load].append(measured)
                if name == US:
                    memory.append(server.resident_bytes() / 1e6)
                    ready.append(server.ready_seconds)
    print(f"{matches} matches at once; median (range) of {rounds} rounds; a disk sync is {spread(syncs, 2)} ms")
    print(f"fairtable's players {'sign' if signed else 'do not sign'} their moves")
    _show_figures(results, list(servers))
    if release:
        _compare_with_release(results)
    if peer:
        _compare_with_peer(results)
    print("fairtable by itself")
    beyond = [measured.wait_ms(50) - statistics.median(syncs) for measured in results[US, ALONE]]
    row("one match alone, p50 beyond a sync, ms", spread(beyond, 2), against(statistics.median(beyond) <= 3, "3"))
    rates = [measured.rate for measured in results[US, PLAY]]
    row("moves a second", spread(rates), against(statistics.median(rates) >= 1000, "1,000"))
    row("memory, MB", spread(memory), against(max(memory) < 1000, "under 1,000"))
    row("ready after, s", spread(ready, 1), against(max(ready) <= 10, "10"))
    ours = results[US, PLAY]
    shares = {
        name: statistics.median(measured.each_ms(measured.cpu[name]) for measured in ours) for name in ours[0].cpu
    }
    row("CPU a move, ms", ", ".join(f"{name} {shares[name]:.3f}" for name in sorted(shares, key=lambda n: -shares[n])))
    if picture:
        picture.write_text(chart.bars(_panels(results, list(servers), matches), US))


async def _run_loads(
    name: str, kind: type[ScriptedMatch], server: Server, matches: int, seconds: float
) -> dict[str, Measurement]:
    async with load_loops.driver_for(server, kind) as driver:
        # Also warms up whatever compiles as it runs.
        trial = await load_loops.keep_playing(driver, matches, 3)
        results = {
            PLAY: await load_loops.play_out(driver, matches, matches + round(trial.rate * seconds / 60)),
            TURNOVER: await load_loops.keep_playing(driver, matches, seconds),
            ALONE: await load_loops.play_out(driver, 1, 6),
        }
        return (
            results
            if name == FILES
            else results | {WATCHED: await load_loops.play_to_spectators(driver, SPECTATORS, 2)}
        )


def _show_figures(results: Measurements, names: list[str]) -> None:
    def show(title: str, load: str, figure: Callable[[Measurement], float], digits: int = 0) -> None:
        row(
            title,
            *(
                spread([figure(measured) for measured in results[n, load]], digits) if results[n, load] else ""
                for n in names
            ),
        )

    row("", *names)
    show("moves a second", PLAY, attrgetter("rate"))
    show("mover to opponent, p50 ms", PLAY, lambda measured: measured.wait_ms(50))
    show("mover to opponent, p99 ms", PLAY, lambda measured: measured.wait_ms(99))
    show("CPU a move, all processes, ms", PLAY, lambda measured: measured.each_ms(sum(measured.cpu.values())), 2)
    show("the driver's share of one core", PLAY, lambda measured: measured.driver_cpu / measured.seconds, 2)
    show("moves a second, opening tables too", TURNOVER, attrgetter("rate"))
    show("one match alone, p50 ms", ALONE, lambda measured: measured.wait_ms(50), 2)
    show(f"deliveries a second to {SPECTATORS} spectators", WATCHED, attrgetter("rate"))
    show("the driver's share of one core there", WATCHED, lambda measured: measured.driver_cpu / measured.seconds, 2)


def _ratios(
    results: Measurements, load: str, other: str, figure: Callable[[Measurement], float] = attrgetter("rate")
) -> list[float]:
    return [figure(ours) / figure(theirs) for ours, theirs in zip(results[US, load], results[other, load], strict=True)]


def _compare_with_release(results: Measurements) -> None:
    ratios = partial(_ratios, results, other=RELEASE)
    print("fairtable against the other release in the same round")
    for title, load in (("moves", PLAY), ("moves opening tables too", TURNOVER), ("deliveries", WATCHED)):
        row(title, spread(ratios(load), 2), against(statistics.median(ratios(load)) >= 1, "at least 1"))
    row("CPU a move", spread(ratios(PLAY, figure=lambda measured: measured.each_ms(sum(measured.cpu.values()))), 2))


def _compare_with_peer(results: Measurements) -> None:
    ratios = partial(_ratios, results)
    print("fairtable against the peer of the same round")
    for title, values, least in (
        ("moves, against files", ratios(PLAY, FILES), 2),
        ("moves, against memory", ratios(PLAY, MEMORY), 1),
        ("moves opening tables too, against files", ratios(TURNOVER, FILES), 2),
        ("moves opening tables too, against memory", ratios(TURNOVER, MEMORY), 0.6),
        ("deliveries, against memory", ratios(WATCHED, MEMORY), 1.5),
    ):
        row(title, spread(values, 2), against(statistics.median(values) >= least, f"at least {least}"))
    for title, peer in (("p99, against files", FILES), ("p99, against memory", MEMORY)):
        slowest = ratios(PLAY, peer, lambda measured: measured.wait_ms(99))
        row(title, spread(slowest, 2), against(statistics.median(slowest) <= 1, "at most 1"))


def _panels(results: Measurements, names: list[str], matches: int) -> dict[str, dict[str, list[float]]]:
    titles = {PLAY: f"Moves a second, {matches} matches", WATCHED: f"Deliveries a second, {SPECTATORS} spectators"}
    return {
        title: {name: [measured.rate for measured in results[name, load]] for name in names if results[name, load]}
        for load, title in titles.items()
    }
