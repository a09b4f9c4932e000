"""A host that has the signing key still cannot choose a pairing's seed, nor rewrite an entry."""

import hashlib
import hmac

import pytest

from fairtable_record import HostKey, commitment_to
from fairtable_record.keys import Restoration
from fairtable_record.statements import statement
from fairtable_tournament_log import seeds
from fairtable_tournament_log.bundle.report import SeedStatus
from fairtable_tournament_log.bundle.statements import statements_of
from fairtable_tournaments import seed_secrets
from tests.support.bundle_builder import DIRECTOR, ID, BundleBuilder, checked
from tests.support.forgeries import BORROWED_KEYS, VICTIM, entered_with
from tests.support.limits import stated_in_prose
from tests.support.record_builder import HOST, KEYS, STRANGER

SECRET, OTHER = b"s" * 32, b"o" * 32
CUP = BundleBuilder(secret=SECRET).finish()


def caught(bundle, seq, words, **options):
    flaw = checked(bundle, **options).flaw
    assert flaw is not None
    assert (flaw.match, flaw.seq, words in flaw.why) == (None, seq, True), flaw


def seeds_of(cup):
    report = checked(cup.bundle())
    assert report.flaw is None, report.flaw
    return report.seeds


def data_of(cup, type):
    return [event.data for event in cup.events if event.type == type]


def reopened(cup):
    return cup.add("reopened", DIRECTOR, why="More").add("amended", DIRECTOR, changes={"rounds": 3})


def test_seeds_follow_the_recipe_in_the_manual():
    secret = bytes.fromhex(data_of(CUP, "finished")[0]["secret"])
    assert hashlib.sha256(secret).hexdigest() == CUP.events[0].data["commitment"]
    key = hmac.digest(secret, f'["{ID}",["n1","n2","n3","n4"]]'.encode(), "sha256")
    due = [int(hmac.digest(key, text, "sha256").hex()[:12], 16) for text in (b"round 1", b"round 2")]
    assert [data["seed"] for data in data_of(CUP, "paired")] == due
    assert seeds_of(CUP) == SeedStatus(proved=2, nonces=4)
    example = seeds.round_seed(seeds.seed_key(bytes(32), "t1", ["a", "b"]), 1)
    assert stated_in_prose("then has the seed {}", "reference/bundle.md") == [example]


def test_a_seed_of_the_hosts_choice():
    cup = BundleBuilder(secret=SECRET).start().pair().publish().play().pair(seed=5).publish().finish()
    caught(cup.bundle(), cup.seq_of("paired", 1), "the seed of round 2 does not follow")


def test_a_seed_drawn_again_for_a_second_draft():
    cup = BundleBuilder(secret=SECRET).start().pair().pair(seed=5).publish().finish()
    caught(cup.bundle(), cup.seq_of("paired", 1), "drawn again")


def test_a_seed_that_counts_a_nonce_from_after_the_first_start():
    cup = BundleBuilder(secret=SECRET).start().add("unstarted", DIRECTOR, why="")
    cup.enter(nonce="late", commitment=cup.events[0].data["commitment"]).start()
    key = seeds.seed_key(seeds.secret_at(SECRET, 0), ID, ["n1", "n2", "n3", "n4", "late"])
    cup.pair(seed=seeds.round_seed(key, 1)).publish().finish()
    caught(cup.bundle(), cup.seq_of("paired"), "does not follow")


def test_removing_an_entry_is_no_second_draw():
    cup = BundleBuilder(secret=SECRET).add("removed", DIRECTOR, entrant=4, name="", why="").finish()
    assert data_of(cup, "paired")[0]["seed"] == data_of(CUP, "paired")[0]["seed"]


@pytest.mark.parametrize(
    ("changed", "data", "found", "words"),
    [
        ("created", {"commitment": commitment_to(OTHER)}, "entered", "saw another commitment"),
        ("created", {"commitment": None}, "entered", "saw another commitment"),
        ("entered", {"nonce": "mine"}, "paired", "does not follow"),
        ("entered", {"nonce": None}, "paired", "does not follow"),
        ("entered", {"commitment": None}, "entered", "`commitment` must be"),
        ("entered", {"signer": "me"}, "entered", "`signer` must be"),
        ("finished", {"secret": OTHER.hex()}, "finished", "not the one that the host had committed to"),
        ("finished", {"secret": None}, "finished", "not revealed"),
    ],
)
def test_one_field_swapped_and_the_log_signed_again(changed, data, found, words):
    caught(CUP.forged_at(CUP.seq_of(changed), **data), CUP.seq_of(found), words)


def test_a_whole_log_made_again_is_caught_by_an_entrants_receipt():
    receipt, remade = HOST.receipt(CUP.events[2]), BundleBuilder(secret=OTHER).finish().bundle()
    assert checked(CUP.bundle(), receipts=[receipt]).receipts == {receipt}
    assert checked(remade).flaw is None
    caught(remade, 3, "receipt for another history", receipts=[receipt])
    report = checked(remade, receipts=[STRANGER.receipt(CUP.events[2])])
    assert (report.flaw, report.receipts) == (None, set())
    short = BundleBuilder(0, secret=SECRET).add("cancelled", DIRECTOR, why="")
    caught(short.bundle(), 3, "left out", receipts=[receipt])


def test_a_restore_accounts_only_for_an_entry_after_its_backup():
    receipt, new = HOST.receipt(CUP.events[2]), HostKey(b"n" * 32)
    cup = BundleBuilder(0, secret=SECRET).enter().add("cancelled", DIRECTOR, why="")

    def restored(since):
        return {"receipts": [receipt], "successions": [Restoration.declared(HOST, new, since + 1, since, [])]}

    report = checked(cup.bundle(key=new), **restored(cup.events[1].at + 1))
    assert (report.flaw, [loss.receipt for loss in report.lost]) == (None, [receipt])
    caught(cup.bundle(key=new), 3, "another history", **restored(cup.events[2].at + 1))


def test_a_reopened_tournament_has_a_new_secret_that_the_host_cannot_choose():
    cup = reopened(BundleBuilder(secret=SECRET).finish()).finish()
    assert len({data["secret"] for data in data_of(cup, "finished")}) == 2
    assert seeds_of(cup) == SeedStatus(proved=3, nonces=4, after_reopening=[3])
    for secret in (OTHER, seeds.secret_at(SECRET, 0)):
        forged = reopened(BundleBuilder(secret=SECRET).finish())
        forged.pair(seed=seeds.round_seed(seeds.seed_key(secret, ID, ["n1", "n2", "n3", "n4"]), 3)).publish().play()
        forged.add("finished", secret=secret.hex())
        caught(forged.bundle(), forged.seq_of("finished", 1), "not the one that the host had committed to")


def test_finishing_and_reopening_does_not_draw_a_drafted_round_again():
    cup = BundleBuilder(secret=SECRET).start().pair().add("cut_short", DIRECTOR).add("finished")
    cup.add("reopened", DIRECTOR, why="Slip").finish()
    first, again, _ = (data["seed"] for data in data_of(cup, "paired"))
    assert first == again
    assert seeds_of(cup) == SeedStatus(proved=3, nonces=4, after_reopening=[2])


def test_seeds_that_are_the_hosts_word(monkeypatch):
    assert seeds_of(BundleBuilder().finish()) == SeedStatus(hosts_word=2, why="no_commitment")
    unmixed = BundleBuilder(0, secret=SECRET).enter().enter().enter().enter().finish()
    assert seeds_of(unmixed) == SeedStatus(hosts_word=2, why="no_nonce")

    def cancelled(**data):
        return BundleBuilder(secret=SECRET).start().pair().add("cancelled", DIRECTOR, why="Fire", **data)

    assert seeds_of(cancelled()) == SeedStatus(proved=1, nonces=4)
    assert seeds_of(cancelled(secret=None)) == SeedStatus(hosts_word=1, why="not_revealed", nonces=4)
    monkeypatch.setattr(seeds, "SECRETS", 1)
    used_up = reopened(BundleBuilder(secret=SECRET).finish()).finish()
    assert seeds_of(used_up) == SeedStatus(proved=2, hosts_word=1, why="no_commitment", nonces=4)
    assert seed_secrets.revealed_by("finished", used_up.tournament, SECRET) == {}


def test_games_are_tied_to_the_keys_that_the_log_gives():
    first, second, phone, thief = KEYS[:4]
    cup = BundleBuilder(0, secret=SECRET, rounds=1).enter(**first.enter(ID, "p1")).enter(**second.enter(ID, "p2"))
    cup.add("key_added", {"player": "p1", "name": "Player 1"}, entrant=1, **phone.enter(ID, "p1"))
    cup.start().pair().publish()
    match, seats = cup.open("m-1-1", absent=(0, 1)), cup.tournament.by_match["m-1-1"].game.seats
    match.keys = {seats.index(1): phone, seats.index(2): second}
    for seat, number in enumerate(seats):
        match.add("seated", seat=seat, player=f"p{number}", name="", nonce="n", commitment=None)
    match.play(2).keys[seats.index(2)] = thief
    cup.result(match.resign(seats.index(2))).finish()
    report = checked(cup.bundle())
    assert [acts.entry_keys for acts in report.entrants.values()] == [{first.public, phone.public}, {second.public}]
    said = statements_of(report, True)
    assert statement("entry_keys", count=1) in said
    assert (
        statement("entrants_changed_key", count=1, who=f"Player 2 (match m-1-1 seq {match.seq_of('resigned')})") in said
    )


@pytest.mark.parametrize("name", BORROWED_KEYS)
def test_an_entry_with_a_key_that_is_not_its_players(name):
    caught(entered_with(BORROWED_KEYS[name]), 3, "signature", signers=[VICTIM.public])


def test_a_key_that_a_director_adds_for_an_entrant():
    drafts = CUP.drafts()
    added = {"by": DIRECTOR, "entrant": 1, "signer": KEYS[0].public}
    drafts.insert(2, {"at": drafts[1]["at"], "type": "key_added", "data": added})
    caught(CUP.forged(drafts), 3, "the entry's own player")
