"""Nothing that a director does draws a seed again, and an entrant holds a receipt for their nonce and their key."""

import hashlib
import io
import json

import pytest

from fairtable_client import BadReceipt
from fairtable_record import PlayerKey
from fairtable_tournament_log import reducer
from fairtable_tournament_log.bundle import verify_bundle
from fairtable_tournament_log.bundle.report import SeedStatus
from fairtable_tournaments import entry_receipts, invitations, seed_secrets
from tests.support.limits import stated
from tests.support.tournaments import beat, enter_in_order, new_tournament, reaches, refusal, verified

pytestmark = pytest.mark.services("accounts", "tournaments", "gateway", "review", "feed", "engine-boop-0")


async def log_of(tournament):
    return [line for line in map(json.loads, (await tournament.bundle()).splitlines()) if "prev" in line]


async def test_a_round_keeps_its_seed_and_a_reopened_tournament_has_a_new_secret(people, platform):
    tournament, players = await new_tournament(people, 4, in_person=True, pacing="manual", rounds=1)

    async def drafted(round):
        await tournament.pair()
        return (await tournament.round(round))["seed"]

    await tournament.start()
    seed = await drafted(1)
    assert await drafted(1) == seed
    await tournament.publish(), await tournament.unpublish(), await tournament.unstart()
    await tournament.remove(4, "Gone home")
    await (await people.guest("Late")).tournaments[tournament.id].enter()
    await tournament.import_roster(b"Name\nAda\nBo\n")
    await platform.restart("tournaments")
    await tournament.start()
    assert await drafted(1) == seed
    await tournament.publish()
    assert await refusal(tournament.bundle()) == "not_finished"
    await enter_in_order(tournament, 1)
    await reaches(tournament, lambda state: state.over)
    first = (await log_of(tournament))[-1]["data"]["secret"]

    await tournament.amend(rounds=2)
    assert await drafted(2) != seed
    await tournament.publish()
    views = [
        (await people.http("GET", f"tournaments/{tournament.id}{view}", tournament.director)).body
        for view in ("", "/entrants", "/minutes", "/rounds/2")
    ]
    await enter_in_order(tournament, 2)
    assert (await verified(tournament)).seeds == SeedStatus(proved=4, nonces=4, after_reopening=[2])
    second = (await log_of(tournament))[-1]["data"]["secret"]
    assert hashlib.sha256(bytes.fromhex(second)).hexdigest() == first
    assert second not in str(views)
    ada = (await tournament.entrants())[-2]
    assert not any(invitations.is_code(ada["link"], bytes.fromhex(s), ada["number"], 1) for s in (first, second))

    copy = await tournament.director.tournaments[(await tournament.run_again())["evening"]].get()
    assert copy.commitment not in (None, first, second, (await players[0].tournament.get()).commitment)


async def test_a_bracket_that_a_correction_reopens_and_a_cancellation_reveal_their_secrets(people):
    tournament, _ = await new_tournament(people, 2, in_person=True, format="knockout", best_of=3)
    await tournament.start()
    for round in (1, 2):
        await enter_in_order(tournament, round)
    await reaches(tournament, lambda state: state.over)
    places = [seat["place"] for seat in (await tournament.round(2))["boards"][0]["seats"]]
    await tournament.set_result(2, 1, places[::-1], "The slip was misread")
    await reaches(tournament, lambda state: state.round == 3)
    await tournament.cancel("Fire alarm")
    report = verify_bundle(io.BytesIO(await tournament.bundle()))
    assert (report.flaw, report.seeds) == (None, SeedStatus(proved=3, nonces=2, after_reopening=[3]))


async def test_an_entry_has_one_receipt_and_its_games_are_tied_to_its_keys(people):
    tournament, (ann,) = await new_tournament(people, 1, rounds=1)
    await ann.rename("Ann Renamed")
    await ann.tournament.enter()
    (entry,) = ann.wallet.answers(tournament.id)
    assert (entry.event.type, entry.event.data["signer"]) == ("entered", ann.signer)

    await tournament.import_roster(b"Name\nBo\n")
    link, phones = (await tournament.entrants())[1]["link"], await people.guests(2)
    for phone in phones:
        await phone.tournaments[tournament.id].enter(link)
    bo = phones[1]
    bo.tournament = bo.tournaments[tournament.id]
    await tournament.start()
    laptop = people.onlooker(ann.token)
    laptop.tournament = laptop.tournaments[tournament.id]
    await anext(laptop.tournament.my_matches())
    await beat(laptop, bo)

    report = await verified(tournament)
    assert [(acts.entry_keys, set(acts.keys)) for acts in report.entrants.values()] == [
        ({ann.signer, laptop.signer}, {laptop.signer}),
        ({phone.signer for phone in phones}, {bo.signer}),
    ]
    assert await people.onlooker(ann.token).tournaments[tournament.id].add_key() is None
    receipts = [receipt for client in (ann, laptop, *phones) for receipt in client.wallet.receipts(tournament.id)]
    report = verify_bundle(io.BytesIO(await tournament.bundle()), receipts=receipts)
    assert (report.flaw, len(report.receipts), report.seeds) == (None, 4, SeedStatus(proved=1, nonces=3))


async def test_an_old_client_enters_and_bad_or_endless_requests_are_refused(people, monkeypatch):
    tournament, _ = await new_tournament(people, 0)
    guest, path = await people.guest(), f"tournaments/{tournament.id}/entrants"

    async def post(route="", **body):
        return await people.http("POST", path + route, guest, body)

    (most,) = stated("Keys of further devices")
    *keys, one_more = [PlayerKey.generate().enter(tournament.id, guest.id) for _ in range(most + 1)]
    assert (await post("/me/keys", **keys[0])).refusal == (403, "forbidden")
    rivals = PlayerKey.generate().enter(tournament.id, tournament.director.id)
    for refused in await post(**rivals), await post("/me/keys", **rivals), await post(signer=rivals["signer"]):
        assert refused.refusal == (422, "bad_signature")
    assert (await post(nonce="n", commitment="0" * 64)).refusal == (409, "wrong_commitment")
    assert (await post(nonce="n")).refusal == (await post(signer="me")).refusal == (422, "invalid")
    first = (await post()).body
    assert (first["you"]["entrant"]["number"], "nonce" in first["event"]["data"]) == (1, False)

    added = [(await post("/me/keys", **key)).body["receipt"] for key in keys]
    assert [receipt["seq"] for receipt in added] == list(range(3, 3 + most))
    assert (await post("/me/keys", **one_more)).body["reason"] == "too_many_keys"
    assert (await guest.tournaments[tournament.id].enter()).my_number == 1
    assert (await post("/me/keys", **keys[0])).body["receipt"] == added[0]
    assert (await post()).body["receipt"] == first["receipt"]

    honest = entry_receipts.device_fields
    monkeypatch.setattr(entry_receipts, "device_fields", lambda *asked: honest(*asked) | {"nonce": "the host's"})
    with pytest.raises(BadReceipt, match="nonce was sent as"):
        await (await people.guest()).tournaments[tournament.id].enter()


async def test_a_late_entrants_receipt_and_the_secret_wait_for_the_delay(people, clock):
    tournament, _ = await new_tournament(people, 2, in_person=True, pacing="manual", spectator_delay=600)
    await tournament.start()
    late = await people.guest("Late")
    theirs = late.tournaments[tournament.id]
    assert (await theirs.enter()).my_number == 3
    assert (late.wallet.answers(tournament.id), await theirs.add_key()) == ([], None)
    await tournament.finish()
    assert await refusal(tournament.bundle()) == "not_finished"
    await clock.jump(601)
    assert (await theirs.add_key()).event.type == "entered"
    assert "secret" in (await log_of(tournament))[-1]["data"]


async def test_a_log_with_no_commitment_goes_on_as_it_did(people, monkeypatch):
    monkeypatch.setattr(reducer, "RULES_VERSION", 1)
    monkeypatch.setattr(seed_secrets, "first_commitment", lambda _: None)
    tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    assert await people.onlooker(players[0].token).tournaments[tournament.id].add_key() is None
    await beat(*players)
    report = await verified(tournament)
    assert (report.tournament.rules_version, report.seeds) == (1, SeedStatus(hosts_word=1, why="no_commitment"))
    log = [event["data"] for event in await log_of(tournament) if event["match"] == tournament.id]
    assert not any(data.get(name) for data in log for name in ("nonce", "signer", "secret"))
