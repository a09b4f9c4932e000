import json
import re
import signal
import stat
from pathlib import Path

import pytest

from tests.support import client_package
from tests.support.people import events_of
from tests.support.platform import until
from tests.support.terminals import command_in, fairtable

MATCH_ID = r"\w+-0-[0-9a-f]{24}"
ONE_FROM_WINNING = "position=....../....../....../....../....../OO.... o 0,6 8,0"


@pytest.fixture(autouse=True)
def server(platform, monkeypatch, own_home):
    monkeypatch.setenv("FAIRTABLE_SERVER", platform.url)


async def proven(running):
    """Runs the verify command that it printed, and gives what that says."""
    assert await running.exit_code() == 0, running.text
    done = fairtable(*command_in(running.text, "verify"))
    assert done.returncode == 0, done
    return done.stdout


def actions_in(running):
    events = events_of(Path(command_in(running.text, "verify")[1]).read_bytes())
    return [event["data"] for event in events if event["type"] == "acted"]


async def test_two_people_meet_in_the_queue_and_play_boop_while_a_third_watches(terminals, tmp_path):
    orange = terminals.piped("play", "boop", "--name", "Orange", "--clock", "7+3")
    await orange.expect("In the queue")
    grey = terminals.piped("play", "boop", "--name", "Grey", "--clock", "7+3")
    watcher = terminals.piped("watch", (await orange.expect(MATCH_ID))[0], "--save", tmp_path / "seen.jsonl")
    await watcher.expect("Move 1: Orange")
    orange.type("help\nnonsense\n7\ntry kf1\nka1\n\nka6\n")
    grey.type("ka1\nkf6\nresign\n")
    for running in (orange, grey):
        assert "3 actions, 3 receipts" in await proven(running)
    assert "Orange beats Grey by resignation" in await proven(watcher)
    assert [data["action"] for data in actions_in(watcher)] == ["ka1", "kf6", "ka6"]
    assert "three cats in a line win" in orange.text
    assert '"nonsense" is not a move' in orange.text
    assert "Not played: a1 is taken" in grey.text
    assert "Grey places a kitten on f6." in watcher.text
    assert re.search(r"Orange [67]:\d\d", watcher.text)


async def test_four_friends_race_by_number_while_a_fifth_watches(terminals, tmp_path):
    table = "--new", "--seats", 4, "--mode", "expert", "--private", "--option", "track=3"
    racers = [terminals.piped("play", "bugrace", *table, "--name", "Racer 0")]
    await racers[0].expect("--name NAME.*\n")
    invitation = command_in(racers[0].text, "play")
    watcher = terminals.piped("watch", invitation[1], "--save", tmp_path / "seen.jsonl")
    await watcher.expect("Waiting for players")
    racers += [terminals.piped(*(word.replace("NAME", f"Racer {n}") for word in invitation)) for n in (1, 2, 3)]
    for racer in racers:
        racer.type("99\n2\n1\n1\n" + "1\n" * 300)
        racer.end_input()
    assert len({(await proven(running)).split("Result")[1].split("\n")[0] for running in [*racers, watcher]}) == 1
    assert all("choose a number from 1 to" in racer.text and "Your pack" in racer.text for racer in racers)
    assert "crosses the finish line" in watcher.text
    assert "pack:" not in watcher.text


async def test_a_long_menu_of_runs_is_spelt_with_letters(terminals, people):
    deck = json.dumps(["L1R1", "L1R2", "L1R3", "L2R1", "L2R2", "L2R3", "L3R1", "L3R2"])
    racer = terminals.piped("play", "bugrace", "--new", "--mode", "expert", "--option", f"deck={deck}")
    match, rival = (await racer.expect(MATCH_ID))[0], await people.guest()
    await rival.sit(match)
    racer.type("1\n1\n1\ndcba\nresign\n")
    await rival.play(match, lambda frame: frame.legal[0])
    cards = (await racer.expect(r"a\) (\w+) +b\) (\w+) +c\) (\w+) +d\) (\w+)")).groups()
    await proven(racer)
    run = [data["action"] for data in actions_in(racer) if data["seat"] == 0][-1]
    assert [card.partition(":")[0] for card in run.split()[1:]] == list(reversed(cards))


async def test_a_player_leaves_comes_back_and_keeps_the_winning_receipt(terminals, people, tmp_path):
    left = fairtable("play", "boop", "--new", "--name", "Comes Back", "--option", ONE_FROM_WINNING)
    way_back = command_in(left.stdout, "play")
    await (await people.guest("Rival")).sit(way_back[1])
    assert "fairtable watch" in fairtable("play", way_back[1], "--name", "Another").stderr
    back = terminals.piped(*way_back)
    back.type("cc1")
    back.end_input()
    said = await proven(back)
    assert "Comes Back beats Rival" in said
    assert "2 receipts" in said
    assert "another device" not in back.text
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("home/**/player.key")} == {0o600}
    assert {stat.S_IMODE(file.stat().st_mode) for file in tmp_path.glob("home/**/token")} == {0o600}


async def test_a_player_is_told_at_once_of_what_others_do_for_their_seat(terminals, people, tmp_path):
    playing = terminals.piped("play", "boop", "--new", "--name", "Watchful")
    match = (await playing.expect(MATCH_ID))[0]
    await (await people.guest("Rival")).sit(match)
    same = people.onlooker(next(tmp_path.glob("home/**/token")).read_text().strip())
    await same.act(match, 0, "kc3")
    await playing.expect("Your move 1 was played from another device")
    await people.http("POST", f"matches/{match}/resign", same)
    await playing.expect("resigned in your name with no signature")


@pytest.mark.parametrize("stale", [b"forgotten\n", b"\xff\n\x00"])
def test_a_token_that_the_server_does_not_know_gives_a_new_guest(stale, tmp_path):
    fairtable("play", "boop", "--clock", "11+1")
    (token,) = tmp_path.glob("home/**/token")
    token.write_bytes(stale)
    assert fairtable("play", "boop", "--clock", "11+1").returncode == 0
    assert stale not in token.read_bytes()


@pytest.mark.parametrize(("how", "code"), [(None, 0), (signal.SIGINT, 130), (signal.SIGTERM, 143)])
async def test_leaving_gives_up_the_place_in_the_queue(how, code, terminals, people, tmp_path):
    waiting = terminals.piped("play", "bugrace", "--mode", "expert", "--clock", "41s", "--name", "Waits")
    await waiting.expect("In the queue")
    same = people.onlooker(next(tmp_path.glob("home/**/token")).read_text().strip())
    assert (await same.ticket()).status == "waiting"
    waiting.process.send_signal(how) if how else waiting.end_input()
    assert await waiting.exit_code() == code
    assert (await same.ticket()).status == "none"
    assert "fairtable play bugrace --mode expert --clock 41s --name Waits" in waiting.text


async def test_whoever_left_a_table_that_was_found_is_told_how_long_they_are_held_back(terminals, people, tmp_path):
    waiting = terminals.piped("play", "boop", "--clock", "43s", "--name", "Fickle")
    await waiting.expect("In the queue")
    same, other = people.onlooker(next(tmp_path.glob("home/**/token")).read_text().strip()), await people.guest()
    waiting.process.send_signal(signal.SIGSTOP)
    try:
        await other.join_queue("boop", None, {"per_move": 43})
        await same.leave_queue()
        await other.leave_queue()
    finally:
        waiting.process.send_signal(signal.SIGCONT)
    await waiting.expect("held back for 0:0[1-5]")


async def test_what_was_typed_for_one_decision_is_not_played_at_the_next(terminals, people):
    racer = terminals.typed("play", "bugrace", "--new", "--mode", "expert", "--clock", "3s", "--name", "Slow")
    match = (await racer.expect(MATCH_ID))[0]
    await (await people.guest()).sit(match)
    await racer.expect("your move")
    racer.type("1")
    await racer.expect("(?s)the clock plays for Slow.*Your move")
    racer.type("\n")
    await racer.expect("began typing that before this decision")
    racer.type("resign\n")
    await proven(racer)
    assert {data["by"] for data in actions_in(racer)} == {"clock"}


async def test_a_terminal_plays_what_is_typed_in_turn(terminals, people):
    player = terminals.typed("play", "boop", "--new", "--option", ONE_FROM_WINNING, "--name", "Typist")
    match = (await player.expect(MATCH_ID))[0]
    player.type("cf6\n")
    await player.expect("not your turn")
    await (await people.guest("Rival")).sit(match)
    await player.expect("your move")
    player.type("oops\x15cc\x1b[A2\x7f1\n")
    assert "Typist beats Rival" in await proven(player)


async def test_the_small_package_plays_watches_and_audits_as_on_windows(terminals, platform, tmp_path, monkeypatch):
    python = client_package.install(tmp_path / "client")
    monkeypatch.setattr("tests.support.terminals.FAIRTABLE", [*python, *client_package.AS_ON_WINDOWS])
    monkeypatch.delenv("USER", raising=False)
    typist = terminals.typed("play", "boop", "--new", "--name", "Typist")
    match = (await typist.expect(MATCH_ID))[0]
    piped, watcher = terminals.piped("play", match, USERNAME="Login"), terminals.piped("watch", match)
    await typist.expect("your move")
    await watcher.expect("Move 1: Typist")
    typist.type("kc3\n")
    await watcher.expect("Typist places a kitten on c3")
    watcher.process.send_signal(signal.SIGINT)
    assert await watcher.exit_code() == 130
    piped.type("resign\n")
    assert await piped.exit_code() == 0
    assert "Typist beats Login" in await proven(typist)
    assert "\x1b" not in typist.text
    assert "The checkpoint is kept" in fairtable("audit", platform.url).stdout


async def test_players_and_watchers_follow_a_table_that_is_replaced(terminals, people, tmp_path):
    fairtable("play", "boop", "--clock", "11+1", "--name", "Present")
    present = await people.onlooker(next(tmp_path.glob("home/**/token")).read_text().strip()).me()
    rival, absent = await people.guests(2)
    match = await rival.create_match("bugrace", 3, reserved=[present.id, rival.id, absent.id], seating=6)
    player, watcher = terminals.piped("play", match, "--name", "Present"), terminals.piped("watch", match)
    await rival.sit(match)

    async def successor():
        return (await rival.match(match)).next

    await rival.sit(await until(successor))
    player.type("resign\n")
    assert await successor() in await proven(player)
    assert await watcher.exit_code() == 0
    assert "Result: Seat 0 beats Present by resignation" in watcher.text


async def test_watch_lists_the_live_matches(people):
    matches = [(await people.table())[0] for _ in range(2)]

    async def listed():
        return set(matches) <= {table.id for table in await people.onlooker().tables()}

    await until(listed)
    said = fairtable("watch").stdout
    assert all(f"{match}  boop" in said for match in matches)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("play chess", "no game"),
        ("play boop --private", "add --new"),
        ("play boop --new --seats 3", "for 2 players"),
        ("play boop --new --option colour=red", "colour"),
        ("play boop --mode blitz", "no mode"),
        ("play bugrace --clock 5+3", "30s"),
        ("play boop --name=", "name cannot be empty"),
        ("play boop-0-nothing", "no match"),
        ("watch boop-0-nothing", "no match"),
        ("watch --server {url}/elsewhere", "does not answer like a fairtable server"),
    ],
)
def test_a_mistake_is_said_in_one_line(words, cause, platform):
    done = fairtable(*words.format(url=platform.url).split())
    assert (done.returncode != 0, done.stderr.count("\n"), cause in done.stderr) == (True, 1, True), done
