"""`fairtable audit` against an honest host."""

import orjson

from fairtable_record import HostKey
from fairtable_record.checkpoint import Checkpoint
from tests.support.cases import ruled
from tests.support.rated import rated_win
from tests.support.terminals import says
from tests.support.tournaments import beat, new_tournament, reaches


async def test_a_bundle_is_in_the_log_and_a_later_ruling_is_no_rival(platform, people, fairtable, tmp_path):
    tournament, (first, second) = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    match = await beat(first, second)
    await reaches(tournament, lambda state: state.status == "finished")
    await tournament.sign_off()
    (bundle := tmp_path / "bundle.jsonl").write_bytes(await tournament.bundle())
    says(
        await fairtable("audit", platform.url, "--record", bundle),
        0,
        "first audit",
        f"tournament {tournament.id} is leaf",
    )

    await ruled(tournament.director, second, match, "result", places=[1, 1])
    await reaches(tournament, lambda state: state.status == "finished")
    says(await fairtable("audit", platform.url, "--record", bundle), 0, "only grown", "a later seal extends it")
    rows = [(row.id, row.places, row.reason) async for row in first.archive.search(tournament=tournament.id)]
    assert rows == [(match, [1, 1], "ruling")]


async def test_what_proves_nothing_against_the_host_is_not_held_against_it(platform, people, fairtable, tmp_path):
    winner, loser = await people.guests(2)
    record = await winner.record(await rated_win(platform, winner, loser, spectator_delay_ms=600_000))
    strangers = orjson.dumps(Checkpoint.signed(HostKey(bytes(32)), 10**6, "0" * 64, 1))
    for option, content, words in (
        ("--record", record, "not due in the log yet"),
        ("--record", record.replace(b"Seat 1", b"Seat 7"), "it was changed"),
        ("--record", record.splitlines()[0], "does not end with a seal"),
        ("--checkpoint", strangers, "not a key of this host"),
        ("--checkpoint", strangers.replace(b"1000000", b"7"), "does not hold"),
    ):
        (file := tmp_path / "file").write_bytes(content)
        says(await fairtable("audit", platform.url, option, file), 2, words)
    says(await fairtable("audit", f"{platform.url}/api/v1/elsewhere"), 2, "cannot audit")
    says(await fairtable("audit", platform.url, "--key", "7" * 64), 1, "key changed with no succession")
