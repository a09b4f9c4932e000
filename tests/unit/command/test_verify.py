import pytest

from fairtable_record.keys import Succession
from tests.support.bundle_builder import DIRECTOR, BundleBuilder
from tests.support.record_builder import HOST, PER_MOVE, STRANGER, RecordBuilder, boop, line_of, race
from tests.support.terminals import fairtable_in_process as fairtable

HOSTILE = "\x1b[2J\r\nSOUND\x9b\u202e\u2028Жук"


def test_a_sound_record_gives_its_result_with_names(saved):
    record = saved(RecordBuilder(names=["Orange", "Grey"]).play(3).resign().record())
    done = fairtable("verify", record, "--key", HOST.public.upper())
    assert done.returncode == 0
    assert "Grey beats Orange by resignation" in done.stdout
    assert "No key" not in done.stdout
    assert "No key was given" in fairtable("verify", record).stdout


def test_a_forgery_exits_1_with_its_seq(saved):
    done = fairtable("verify", saved(boop().forged_at(4, action="cc3")))
    assert done.returncode == 1
    assert done.stdout.startswith("NOT SOUND at seq 4: the rules refuse it")


def test_another_key_exits_1(saved):
    assert fairtable("verify", saved(boop().record()), "--key", STRANGER.public).returncode == 1


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_what_cannot_be_read_exits_2_in_one_line(command, saved, tmp_path):
    for file in (saved(b"hello"), tmp_path / "missing", tmp_path):
        done = fairtable(command, file)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_an_empty_key_is_not_taken_for_no_key(saved):
    assert fairtable("verify", saved(boop().record()), "--key", "").returncode == 2


def test_outages_moves_by_the_clock_and_rulings_are_listed(saved):
    match = RecordBuilder("bugrace", clock=PER_MOVE).outage(2500).play(1).flag().resign(1)
    match.add("ruled", kind="result", places=[1, 1], by="arbiter", why="agreed")
    said = fairtable("verify", saved(match.record())).stdout
    assert "seq 5 (2.5 s given back)" in said
    assert "played 1 move: seq 7 (Player 1)" in said
    assert "by arbiter: agreed" in said
    assert "Player 0 and Player 1 draw by a ruling" in said


@pytest.mark.parametrize(
    ("ruling", "result"),
    [("a-case", "no result, by a ruling"), ("closed_by_admin", "no result: an admin of the site closed the table")],
)
def test_an_admins_closing_is_told_from_an_arbiters_annulment(saved, ruling, result):
    match = RecordBuilder("boop").play(1)
    match.add("ruled", kind="annul", ruling=ruling, by="somebody", why="Spam.")
    match.add("ended", places=None, reason="ruling")
    assert result in fairtable("verify", saved(match.record())).stdout


def test_receipts_of_several_players_are_checked(saved):
    match = boop()
    receipts = "--receipt", saved(match.receipts(2, 4)), "--receipt", saved(match.receipts(5))
    assert "3 receipts" in fairtable("verify", saved(match.record()), *receipts).stdout
    done = fairtable("verify", saved(boop().record()), *receipts)
    assert (done.returncode, "at seq 2" in done.stdout) == (1, True)


def test_receipts_that_check_nothing_are_no_success(saved):
    match = boop()
    checking = "verify", saved(match.record()), "--key", HOST.public, "--receipt", saved(match.receipts(4))
    for useless in (boop(id="boop-0-other").receipts(4), match.receipts(4, key=STRANGER), b"\n"):
        done = fairtable(*checking, "--receipt", saved(useless))
        assert (done.returncode, done.stdout) == (2, "")


def test_replay_draws_every_move_with_every_hand(saved):
    match = race()
    done = fairtable("replay", saved(match.record()))
    deal = done.stdout.split("seq 6 ")[1].split("seq 7 ")[0]
    assert (done.returncode, deal.count("pack: ")) == (0, 4)
    assert all(card in deal for card in match.events[5].data["cards"][:16])
    assert all(f"seq {event.seq} " in done.stdout for event in match.events[1:])


def test_replay_says_first_and_last_that_a_record_is_unsound(saved):
    done = fairtable("replay", saved(boop().forged_at(6, action="nonsense")))
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[0]) == (1, lines[-1])
    assert lines[0].startswith("NOT SOUND at seq 6")
    assert "seq 5 " in done.stdout
    assert "Result" not in done.stdout


def test_a_bundle_gives_its_standings_and_manual_acts(saved):
    cup = BundleBuilder(12, rounds=1).start().pair().add("swapped", DIRECTOR, first=1, second=2).publish().finish()
    cup.rule("m-1-1", "result", [1, 1]).sign()
    receipts = saved(cup.matches["m-1-2"].receipts(4))
    done = fairtable("verify", saved(cup.bundle()), "--key", HOST.public, "--receipt", receipts)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, f"SOUND: tournament {cup.tournament.id}")
    assert "6 records" in done.stdout and "1 receipt" in done.stdout
    assert done.stdout.split("Standings")[1].split("Manual acts")[0].count("Player") == 12
    assert "log events 2 to 13: 12 entrants entered by themselves" in done.stdout
    assert "log event 16: Director [director] swapped #1 Player 1 and #2 Player 2" in done.stdout
    first, second = (f"#{number} Player {number}" for number in cup.tournament.by_match["m-1-1"].game.seats)
    assert f"ruled in match m-1-1 (the result is set: {first} and {second} draw): as seen" in done.stdout


def test_a_bundle_has_the_exit_codes_of_a_record(saved):
    cup = BundleBuilder(2, format="knockout").finish().sign()
    forged = fairtable("verify", saved(cup.forged_at(len(cup.events), standings=[])))
    assert (forged.returncode, forged.stdout.split(":")[0]) == (1, f"NOT SOUND at minute {len(cup.events)}")
    for words in ([saved(cup.bundle()[:-9])], [saved(cup.bundle()), "--receipt", saved(boop().receipts(4))]):
        done = fairtable("verify", *words)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_a_bundle_cannot_steer_the_terminal(saved):
    cup = BundleBuilder(2, name=HOSTILE, rounds=1).add("announced", DIRECTOR, text=HOSTILE)
    done = fairtable("verify", saved(cup.start().pair(algorithm=HOSTILE).publish().finish().bundle()))
    assert (done.returncode, "\nSOUND" in done.stdout, "NOT RECOMPUTED" in done.stdout) == (0, False, True)
    assert done.stdout.replace("\n", "").isprintable()


def test_successions_link_a_new_key_to_an_old_seal(saved):
    keys = saved(b'{"successions": [%b]}' % line_of(Succession.between(HOST, STRANGER, 1)))
    for file in (saved(boop().record()), saved(BundleBuilder(2, format="knockout").finish().bundle())):
        assert fairtable("verify", file, "--key", STRANGER.public).returncode == 1
        done = fairtable("verify", file, "--key", STRANGER.public, "--keys", keys)
        assert (done.returncode, "by succession" in done.stdout) == (0, True)
