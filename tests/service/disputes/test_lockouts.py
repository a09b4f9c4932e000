"""An admin resets a player's password and acts in their name: what the player can do, and what an arbiter sees."""

import json

from fairtable_domain.notices import DAY
from fairtable_record import PlayerKey
from fairtable_record.lockout_texts import case_text
from fairtable_review.disputes import case_shares
from tests.support.limits import stated_in_prose
from tests.support.roles import PASSWORD, grant, member
from tests.support.tournaments import refusal


async def signed_in(people, username, password, key):
    client = people.onlooker(key=key)
    await client.sign_in(username, password)
    return client


async def test_a_locked_out_player_raises_a_case_that_the_admin_can_neither_stop_nor_hear(
    platform, people, clock, monkeypatch
):
    admin, victim = await member(platform, people, "Root", "admin"), await member(platform, people, "Vera")
    key, admins_key, rival = PlayerKey.generate(), PlayerKey.generate(), await member(platform, people, "Rival")
    phone = await signed_in(people, victim.username, PASSWORD, key)
    match = await phone.create_match("boop", 2)
    await phone.sit(match)
    await rival.sit(match)
    await phone.act(match, 0, "kc3")
    assert await refusal(phone.cases.lockout(match, key)) == "not_locked_out"

    password = await admin.admin.reset_password(victim.id)
    await clock.advance(1)
    impostor = await signed_in(people, victim.username, password, admins_key)
    await impostor.resign(match)
    await impostor.cases.open(match, "other", "A case in the way.")
    lockout = await phone.cases.lockout(match, key)
    assert [(reset["player"], reset["by"]["id"]) for reset in lockout["resets"]] == [(victim.id, admin.id)]
    assert [(run["signer"], run["last_type"]) for run in lockout["signers"]] == [
        (key.public, "acted"),
        (admins_key.public, "resigned"),
    ]
    for other in (admins_key, PlayerKey.generate()):
        assert await refusal(phone.cases.open_locked_out(match, other, "Me too.")) == "not_locked_out"

    monkeypatch.setattr(case_shares, "MOST_CASES_A_PLAYER", 1)
    route = f"matches/{match}/lockout/cases"
    body = {
        "text": "Not me.",
        "key": "k",
        "signer": key.public,
        "signature": key.sign(case_text(match, "k", "Not me.")),
    }
    assert (await people.http("POST", route, body=body | {"text": "It was me."})).refusal == (422, "bad_signature")
    assert (await people.http("POST", route, body=body | {"key": "k Not", "text": "me."})).refusal == (422, "invalid")
    case = (await people.http("POST", route, body=body)).body["case"]
    assert (await people.http("POST", route, body=body)).body["case"] == case
    assert (case["status"], case["nobody_to_hear"]) == ("open", True)
    assert await refusal(phone.cases.open_locked_out(match, key, "Again.")) == "case_open"
    assert await refusal(impostor.cases.withdraw(case["id"])) == "forbidden"
    assert await refusal(admin.cases.rule(case["id"], "dismiss", "Nothing happened.")) == "forbidden"
    assert (await impostor.cases.get(case["id"]))["resets"] == lockout["resets"]
    assert (await rival.cases.get(case["id"]))["resets"] == []

    arbiter = await member(platform, people, "Arbiter")
    await grant(platform, arbiter.id, "arbiter")
    await clock.jump(2 * DAY / 1000)
    await admin.admin.reset_password(rival.id)
    evidence = await arbiter.cases.evidence(case["id"])
    assert evidence["resets"] == lockout["resets"]
    victims, rivals = evidence["signatures"]
    assert ([run["type"] for run in victims["key_changes"]], victims["unsigned"]) == (["resigned"], [])
    assert (victims["signed_throughout"], rivals["signed_throughout"]) == (False, True)
    await arbiter.cases.rule(case["id"], "annul", "The player did not resign.")
    assert (await phone.cases.lockout(match, key))["case"]["status"] == "ruled"


async def test_a_key_for_each_move_does_not_give_cases_without_end(platform, people):
    (most,) = stated_in_prose("the first {} devices", "players/proof.md")
    admin, player = await member(platform, people, "Root", "admin"), await member(platform, people, "Vera")
    match, rival, keys = await player.create_match("boop", 2), await people.guest(), []
    await player.sit(match)
    await rival.sit(match)
    for step in range(2 * most - 1):
        if step % 2 == 0:
            keys.append(PlayerKey.generate())
        mover = rival if step % 2 else people.onlooker(player.token, key=keys[-1])
        await mover.act(match, step, (await mover.match(match)).legal[0])
    await admin.admin.reset_password(player.id)
    assert (await rival.cases.lockout(match, keys[-2]))["resets"]
    assert await refusal(rival.cases.lockout(match, keys[-1])) == "not_locked_out"


async def test_the_evidence_of_a_running_race_names_an_unsigned_move_and_holds_no_signature(platform, people):
    arbiter = await member(platform, people, "Arbiter", "arbiter")
    match, players = await people.table("bugrace", 3)
    first, second = [await player.match(match) for player in players[:2]]
    kept = await players[0].act(match, first.step, first.legal[0])
    unsigned = {"step": second.step, "action": second.legal[0], "key": "k"}
    assert (await people.http("POST", f"matches/{match}/actions", players[1], unsigned)).status == 200

    case = await players[1].cases.open(match, "impersonation", "I did not keep that card.")
    evidence = await arbiter.cases.evidence(case["id"])
    assert [[run["move"] for run in one["unsigned"]] for one in evidence["signatures"]] == [[], [1], []]
    assert kept.event.data["signature"] not in json.dumps(evidence)
    assert evidence["resets"] == []
