"""The page's verifier and the Python one get the same files, so that neither can change without the other."""

import base64
import hashlib
import json
import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest
from nacl import bindings

from fairtable_record import CannotCheck, Proof, Succession, UnreadableFile, referee, verify
from fairtable_record.signing import holds
from fairtable_record.statements import WORDS
from fairtable_rules import games, info_for
from fairtable_tournament_log import reducer
from fairtable_tournament_log.bundle.format import FORMATS
from fairtable_tournament_log.seeds import SECRETS
from tests.support import forgeries
from tests.support.bundle_builder import DIRECTOR, ID, BundleBuilder, checked
from tests.support.limits import stated_in_prose
from tests.support.record_builder import HEIR, HOST, START, STRANGER, RecordBuilder, restored, sealed

ROOT = Path(__file__).parents[3]
MODULES = "".join(f'export * from "./{name}";' for name in ("verifyFile", "known", "readLines", "signatures"))
JUDGE = """
const device = { receiptsOf: () => [], keysOf: () => [], successions: [], keptHostKey: null, installed };
async function judge(file, watcher = { signal: new AbortController().signal }) {
  try {
    const { fault, checked } = await page.verifyFile(file, device, watcher);
    if (fault) return { verdict: ["fault", fault.match ?? null, fault.seq] };
    const { unknown, own, signings, seeds } = checked;
    return {
      verdict: unknown ? ["cannot check", unknown.match ?? null, unknown.seq] : ["pass"],
      warned: own.flatMap(({ others }) => others.map(({ seq }) => seq)),
      players: signings.map((s) => [s.player, s.keys, s.changes[0]?.seq ?? null, s.unsigned[0]?.seq ?? null]),
      seeds,
    };
  } catch (error) {
    if (error instanceof page.Unreadable) return { verdict: ["unreadable"], why: error.why };
    if (error.name === "AbortError") return { verdict: ["stopped"] };
    throw error;
  }
}
const fileOf = (text) => new Blob([Buffer.from(text, "base64")]);
"""


@pytest.fixture(scope="module")
def in_node():
    bundle = [ROOT / "node_modules/.bin/esbuild", "--bundle", "--global-name=page"]
    page = subprocess.check_output(bundle, input=MODULES, text=True, cwd=ROOT / "web/features/verification")

    def run(expression, given=None):
        installed = [version for game in games() for version in info_for(game).versions]
        script = f"{page}const installed = {json.dumps(installed)};{JUDGE}const given = {json.dumps(given)};"
        script += f"console.log(JSON.stringify(await ({expression})));"
        return json.loads(subprocess.check_output(["node", "--input-type=module"], input=script, text=True, timeout=90))

    return run


def on_the_page(in_node, files):
    given = [base64.b64encode(file).decode() for file in files.values()]
    return dict(zip(files, in_node("Promise.all(given.map((text) => judge(fileOf(text))))", given), strict=True))


def of_record(file):
    try:
        fault = verify(file).fault
    except UnreadableFile:
        return ["unreadable"]
    return ["cannot check" if isinstance(fault, CannotCheck) else "fault", None, fault.seq] if fault else ["pass"]


def of_bundle(file):
    try:
        report = checked(file, None)
    except UnreadableFile:
        return ["unreadable"]
    flaw = report.flaw
    return ["cannot check" if report.cannot_check else "fault", flaw.match, flaw.seq] if flaw else ["pass"]


def assert_agreed(in_node, judge, expected):
    """`expected` has, under each verdict, the files that must get it."""
    files = {name: file for group in expected.values() for name, file in group.items()}
    python, page = {name: judge(file) for name, file in files.items()}, on_the_page(in_node, files)
    assert {name: found["verdict"] for name, found in page.items()} == python
    assert {name: python[name][0] for name in files} == {name: due for due in expected for name in expected[due]}
    return page


def test_both_name_the_same_event_of_a_forged_record(in_node):
    match, race = forgeries.honest(), RecordBuilder("bugrace", signed=True, names=["Жук \u2028", '"a":1.5']).resign()
    record, deal = match.record(), race.seq_of("shuffled")
    lines, begun = record.splitlines(keepends=True), forgeries.begun()
    forged = {name: make() for name, make in forgeries.FAULTS.items()}
    lost = Proof(HOST.public, (), tuple(begun.receipts(4, 8)))
    plain = RecordBuilder().resign()
    passes = {
        "signed": record,
        "a race in UTF-16": race.record().decode().replace("\n", "\r\n").encode("utf-16"),
        "UTF-32": record.decode().encode("utf-32"),
        "padded past one piece": record.replace(b"\n", b"\r\n" * 3001),
        "a proof": Proof(HOST.public, (forgeries.VICTIM.public,), tuple(match.receipts(2, 4))).before(record),
        "a receipt lost in a restore": lost.before(sealed(restored(begun, 5).events, HEIR)),
        "a site set up afresh": Proof(STRANGER.public, (), tuple(match.receipts(2))).before(record),
    }
    faults = {name: forgery.record for name, forgery in forged.items()}
    faults |= {f"proof of {name}": forgery.proof() for name, forgery in forged.items()}
    faults |= {
        "a move dropped from the end": Proof(None, (), tuple(match.receipts(8))).before(
            match.forged([*match.drafts()[:7], *plain.drafts()[-2:]])
        ),
        "another host": Proof(STRANGER.public).before(record),
        "a line left out": b"".join(lines[:3] + lines[4:]),
        "no seal": b"".join(lines[:-1]),
        "an event after the seal": record + lines[1],
        "no ending": begun.record(),
        "a fraction": record.replace(b'"seats":2', b'"seats":2.0'),
        "half a signature": match.forged_at(4, signature=None),
        "a signature in capitals": match.forged_at(4, signature=match.events[3].data["signature"].upper()),
        "another spelling of the action": match.forged_at(4, sent=match.events[3].data["action"].upper()),
        "a stacked deck": race.forged_at(deal, cards=race.events[deal - 1].data["cards"][::-1]),
        "another secret": race.forged_at(len(race.events), secret="00" * 32),
    }
    unknown = {
        "an event": forgeries.behind_an_unknown_event().record,
        "a game": plain.forged_at(1, rules="chess/1"),
        "a version": plain.forged_at(1, rules="boop/9"),
        "a format": plain.forged_at(1, format=2),
    }
    unreadable = {
        "empty": b"\n",
        "a key twice": record.replace(b'"seats":2', b'"seats":3,"seats":2'),
        "not JSON": record[1:],
        "not UTF-8": record.replace(b"Grey", b"Gr\xe9y"),
        "too deep": b'{"prev":' + b"[" * 16 + b"]" * 16 + b"}",
        "receipts alone": json.dumps(asdict(match.receipts(2)[0])).encode(),
        "a newer proof": b'{"proof":2}\n' + record,
    }
    expected = {"pass": passes, "fault": faults, "cannot check": unknown, "unreadable": unreadable}
    page = assert_agreed(in_node, of_record, expected)
    assert [name for name in passes if page[name]["warned"]] == ["a receipt lost in a restore"]


def test_both_say_the_same_of_each_player_and_the_page_warns_the_victim(in_node):
    made = {name: make() for name, make in forgeries.IMPOSTURES.items()}
    files = {name: Proof(None, (), tuple(each.receipts)).before(each.record) for name, each in made.items()}
    for name, found in assert_agreed(in_node, of_record, {"pass": files}).items():
        players = [
            [each.player, each.keys, *(runs[0].seq if runs else None for runs in (each.key_changes, each.unsigned))]
            for each in verify(files[name]).signatures.players
        ]
        assert (sorted(found["players"]), found["warned"][0]) == (sorted(players), made[name].seq), name


def test_both_count_a_seed_as_the_hosts_word_once_the_secrets_have_run_out(in_node):
    cup = BundleBuilder(secret=b"s" * 32, rounds=1).finish()
    for _ in range(SECRETS - 1):
        cup.add("reopened", DIRECTOR, why="").add("cut_short", DIRECTOR).add("finished")
    cup.add("reopened", DIRECTOR, why="").add("amended", DIRECTOR, changes={"rounds": 2}).finish()
    page, seeds = assert_agreed(in_node, of_bundle, {"pass": {"": cup.bundle()}})[""], checked(cup.bundle()).seeds
    assert (page["seeds"], seeds.proved, seeds.hosts_word) == ({"proved": 1, "unproved": 1}, 1, 1)


def test_both_name_the_same_match_and_event_of_a_forged_bundle(in_node):
    cup, old = BundleBuilder(secret=b"s" * 32).finish(), BundleBuilder(game="bugrace").finish()
    longer = BundleBuilder(secret=b"s" * 32, rounds=1).finish().add("reopened", DIRECTOR, why="one more round")
    longer.add("amended", DIRECTOR, changes={"rounds": 2}).finish()
    redrawn = BundleBuilder(secret=b"s" * 32).start().pair(seed=7).publish().finish()
    (first, record), *others = cup.records().items()
    rest, match = [record for _, record in others], cup.matches[first]
    header, body = cup.bundle().split(b"\n", 1)
    succession = json.dumps(asdict(Succession.between(HOST, HEIR, START))).encode()
    later = {"at": cup.events[-1].at, "type": "blessed", "data": {"by": None}}
    entry = Proof(HOST.public, (), (HOST.receipt(cup.events[1]),))
    passes = {
        "committed": cup.bundle(),
        "older": old.bundle(),
        "an entry's own key": forgeries.entered_with(forgeries.RIVAL.enter(ID, "p2", "n2")),
        "reopened": longer.bundle(),
        "a proof": entry.before(cup.bundle()),
        "a changed key": b"\n".join([header, succession, cup.bundle(key=HEIR).split(b"\n", 1)[1]]),
    }
    faults = {
        "a seed drawn again": redrawn.bundle(),
        "another secret": cup.forged_at(len(cup.events), secret="00" * 32),
        "no secret": cup.forged_at(len(cup.events), secret=None),
        "another nonce": cup.forged_at(2, nonce="chosen"),
        "another commitment shown": cup.forged_at(2, commitment="00" * 32),
        "an entry rewritten": entry.before(cup.forged_at(2, name="Other")),
        "a log line changed": cup.bundle().replace(b'"Player 2"', b'"Player 9"'),
        "a log cut short": cup.bundle([], cup.events[:6]),
        "a record left out": cup.bundle(rest),
        "a record twice": cup.bundle([record, *rest, record]),
        "a stranger's record": cup.bundle([record, *rest, forgeries.honest().record()]),
        "a record by another key": cup.bundle([sealed(match.events, STRANGER), *rest]),
        "a record that the log does not cite": cup.bundle([match.forged_at(2, name="Other"), *rest]),
        "a false signature": cup.bundle([match.forged_at(2, **forgeries.VICTIM.sit(first, "p9", "n")), *rest]),
        "a fault behind an unknown event": cup.forged(
            [*cup.drafts(), later], [record.replace(b"acted", b"act"), *rest]
        ),
    }
    faults |= {name: forgeries.entered_with(device) for name, device in forgeries.BORROWED_KEYS.items()}
    unknown = {"a log event": cup.forged([*cup.drafts(), later]), "a version": cup.forged_at(1, rules_version=9)}
    unreadable = {"a newer header": header.replace(b":2,", b":9,") + b"\n" + body}
    expected = {"pass": passes, "fault": faults, "cannot check": unknown, "unreadable": unreadable}
    page = assert_agreed(in_node, of_bundle, expected)
    for name, file in passes.items():
        seeds = checked(file, None).seeds
        assert page[name]["seeds"] == {"proved": seeds.proved, "unproved": seeds.hosts_word}, name


def odd_signatures():
    """Signatures whose key or R has a part of small order, or is not written in its one form."""
    order, prime = 2**252 + 27742317777372353535851937790883648493, 2**255 - 19
    eighth = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")

    def points(secret):
        whole = bindings.crypto_scalarmult_ed25519_base_noclamp(secret.to_bytes(32, "little"))
        small = [eighth, (1).to_bytes(32, "little"), (prime + 1).to_bytes(32, "little")]
        return [(whole, secret), (bindings.crypto_core_ed25519_add(whole, eighth), secret), *((p, 0) for p in small)]

    for key, a in points(5):
        for commitment, r in points(7):
            for text in map(str, range(16 if a and r else 2)):
                k = int.from_bytes(hashlib.sha512(commitment + key + text.encode()).digest(), "little")
                for s in ((r + k * a) % order, (r + k * a) % order + order):
                    yield text, key.hex(), (commitment + s.to_bytes(32, "little")).hex()


def test_both_accept_the_same_edge_cases_of_ed25519(in_node):
    cases = list(odd_signatures())
    accepted = [holds(*case) for case in cases]
    assert in_node("given.map((each) => page.isValidSignature(...each))", cases) == accepted
    assert len({key for (_, key, _), held in zip(cases, accepted, strict=True) if held}) == 2


def test_both_know_the_same_versions_events_and_statements(in_node):
    known = in_node("[page.LOG_VERSIONS, page.RECORD_EVENTS, page.LOG_EVENTS]")
    due = [set(FORMATS), {"created", *referee._HANDLERS}, {"created", *reducer._HANDLERS}]
    assert [set(each) for each in known] == due, "bring web/features/verification/known.ts up to date"

    keys = [key.split(".") for key in json.loads((ROOT / "web/i18n/locales/en.json").read_bytes())]
    page = {(key[1], key[2]) for key in keys if key[0] == "verdict" and key[1] in WORDS}
    command = {(part, code) for part in WORDS for code in WORDS[part]}
    left_to_command = {"rules", "records", "pairings", "standings", "not_recomputed", "own_imposed", "unknown_outcome"}
    only_here = {"frames", "all_records", "rules_by_host", "renamed", "rules_here", "left_to_command"}
    assert {code for _, code in command - page} == left_to_command
    assert {code for _, code in page - command} == only_here


def test_a_check_can_be_stopped_and_a_file_past_the_limit_is_not_read(in_node):
    [largest] = stated_in_prose("checks files of up to {}", "players/checking.md")
    asked = """(async () => {
      const stop = new AbortController();
      const stopped = await judge(fileOf(given.record), { signal: stop.signal, onProgress: () => stop.abort() });
      const ofSize = (size) => judge({ size, slice: () => new Blob(["x\\n"]) });
      return [stopped.verdict, (await ofSize(given.largest)).why, (await ofSize(given.largest + 1)).why];
    })()"""
    given = {"record": base64.b64encode(forgeries.honest().record()).decode(), "largest": largest}
    assert in_node(asked, given) == [["stopped"], "json", "large"]
