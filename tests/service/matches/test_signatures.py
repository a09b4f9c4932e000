"""Players' signatures, from the client through the gateway to the record."""

import logging
from contextlib import aclosing
from dataclasses import asdict

import pytest

from fairtable_api.matches import Frame
from fairtable_record import PlayerKey, player_signatures, signing_of, verify
from fairtable_record.signing import holds
from tests.support.people import events_of
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import new_tournament, sit_together

KEY = PlayerKey(bytes(32))
TO_PLAY = pytest.mark.services("gateway", "accounts", "feed", "dealer", "engine-boop-0")


async def signing_in(client, match):
    verdict = verify(await client.record(match))
    assert verdict.sound, verdict.fault
    return signing_of(step.last for step in verdict.history)


@TO_PLAY
async def test_a_wrong_signature_is_refused_and_a_retry_gets_the_first_answer(people):
    orange, grey = await people.guests(2)
    match = await orange.create_match("boop")

    async def post(what, body):
        return await people.http("POST", f"matches/{match}/{what}", orange, body)

    assert (await post("seats", {"nonce": "n"} | KEY.sit(match, grey.id, "n"))).refusal == (422, "bad_signature")
    assert (await post("seats", {"nonce": "n"} | KEY.sit(match, orange.id, "n"))).status == 200
    await grey.sit(match)
    seen, move = (await orange.match(match)).hash, {"step": 0, "action": "KC3", "key": "k"}
    signed = KEY.act(match, 0, 0, seen, "KC3")
    async with people.socket(match, orange, after=3) as socket:
        for wrong, status, code, said in (
            (KEY.act(match, 0, 0, seen, "kc3"), 422, "bad_signature", "does not hold"),
            (KEY.act(match, 1, 0, seen, "KC3"), 422, "bad_signature", "does not hold"),
            (signed | {"signer": "zz"}, 422, "bad_signature", "`signer` must be 32 bytes"),
            (signed | {"seen": None}, 422, "bad_signature", "lacks `seen`"),
            ({"seen": seen}, 422, "bad_signature", "lacks `signer` and `signature`"),
            ({"signature": ""}, 422, "bad_signature", "lacks"),
            (KEY.act(match, 0, 0, "0" * 64, "KC3"), 409, "stale", "read the match again"),
        ):
            await socket.send_json(move | wrong)
            for problem in ((await post("actions", move | wrong)).body, await socket.receive_json()):
                assert (problem["status"], problem["code"]) == (status, code)
                assert said in problem["detail"]
        await socket.send_json(move | signed)
        heard = {message["type"]: message for message in [await socket.receive_json() for _ in range(2)]}
    assert heard["answer"]["event"]["data"].items() >= signed.items()
    assert [(run.signer, run.last_move) for run in Frame(**heard["frame"]).signers] == [(KEY.public, 1)]
    for again in ({}, {"signature": "nonsense"}, PlayerKey.generate().act(match, 0, 0, "0" * 64, "KC3")):
        assert (await post("actions", move | again)).body["event"] == heard["answer"]["event"]

    assert (await post("resign", KEY.resign(match, 1, seen))).refusal == (422, "bad_signature")
    assert (await post("resign", KEY.resign(match, 0, "0" * 64))).refusal == (409, "stale")
    assert (await post("resign", KEY.resign(match, 0, seen))).status == 200
    assert [(player.keys, player.signed_throughout) for player in await signing_in(orange, match)] == [
        ([KEY.public], True),
        ([grey.signer], True),
    ]


@TO_PLAY
async def test_the_engine_checks_each_signature_once_and_knows_the_old_hashes_after_a_restart(
    platform, people, monkeypatch
):
    match, (orange, _) = await people.table()
    first, checked = (await orange.match(match)).hash, []
    monkeypatch.setattr(player_signatures, "holds", lambda *signed: checked.append(signed) or holds(*signed))
    move = {"step": 0, "action": "kc3", "key": "k"} | KEY.act(match, 0, 0, first, "kc3")
    assert (await people.http("POST", f"matches/{match}/actions", orange, move)).status == 200
    await platform.restart("engine-boop-0")
    assert (await orange.match(match)).step == 1
    assert (await people.http("POST", f"matches/{match}/resign", orange, KEY.resign(match, 0, first))).status == 200
    assert len(checked) == 2


@TO_PLAY
async def test_a_player_is_told_of_another_key_or_none(people, tmp_path):
    told, told_there = [], []
    orange, grey = await people.guest(receipts=tmp_path, on_other_signer=told.append), await people.guest()
    match = await orange.create_match("boop")
    await orange.sit(match), await grey.sit(match)
    first = await orange.act(match, 0, "kc3", "once")
    await grey.act(match, 1, "kf6")
    restarted = people.onlooker(orange.token, receipts=tmp_path, on_other_signer=told.append)
    assert await restarted.act(match, 0, "kc3", "once") == first
    assert (restarted.signer, told) == (orange.signer, [])

    phone = people.onlooker(orange.token, on_other_signer=told_there.append)
    assert await phone.act(match, 0, "kc3", "once") == first
    assert phone.wallet.answers(match) == [], "the verifier would take the other key for this one's"
    await phone.act(match, 2, "ka1")
    assert [other.ordinary for other in told_there] == [True]
    assert "which is normal" in str(told_there[0])

    await people.http("POST", f"matches/{match}/resign", orange)
    async for _ in orange.frames(match):
        pass
    assert [(other.run["signer"], other.ordinary) for other in told] == [(phone.signer, False), (None, False)]
    assert str(told[0]).startswith("Your move 2 was played from another device")
    assert str(told[1]).startswith("The game was resigned in your name with no signature")
    assert "signer" not in (await orange.resign(match)).event.data


async def test_a_guest_who_signs_in_keeps_their_key_at_a_table_and_at_the_one_that_replaces_it(platform, people):
    account, (match, (guest, _)) = await member(platform, people), await people.table()
    await guest.act(match, 0, "kc3")
    await guest.sign_in(account.username, PASSWORD)
    await guest.resign(match)
    before, after, _ = await signing_in(guest, match)
    assert (before.player, after.player) == (guest.id, account.id)
    assert before.keys == after.keys == [guest.signer]

    stranger, table = await people.guest(), await guest.create_match("bugrace", 3)
    await guest.sit(table), await stranger.sit(table)
    await guest.sit(reopened := (await stranger.abandon(table)).event.data["next"])
    assert [run["signer"] for run in (await guest.match(reopened)).signers] == [guest.signer]


async def test_no_byte_of_a_hidden_actions_signature_reaches_anyone_else(platform, people, caplog):
    caplog.set_level(logging.DEBUG)
    tournament, racers = await new_tournament(
        people, 2, "bugrace", rounds=1, commentary=True, options={"max_rounds": 3}
    )
    voice, director = await member(platform, people, "Voice"), tournament.director
    await tournament.appoint(voice.username, "commentator")
    await tournament.start()
    match, (mover, rival) = await sit_together(racers), racers
    for racer in racers * 2:
        frame = await racer.match(match)
        await racer.act(match, frame.step, frame.legal[0])
    frame = await mover.match(match)
    assert frame.view["round"] == 2, "a commentator is shown the first round"
    hidden = await mover.act(match, frame.step, frame.legal[0])
    # As the page may, it hands in whole answers: each holds its event.
    answers = [{"receipt": asdict(kept.receipt), "event": asdict(kept.event)} for kept in mover.wallet.answers(match)]
    complaint = {"ground": "other", "text": "Look.", "receipts": answers, "stop_clocks": False, "key": "k"}
    case = (await people.http("POST", f"matches/{match}/cases", mover, complaint)).body["id"]

    async def is_public():
        return (await voice.match(match)).seq >= hidden.event.seq

    await until(is_public)
    route, sent = f"matches/{match}", []
    parts = ("", "/frames", "/record", "/replay", "/commentary", "/cases", "/analysis", "/chat")
    others = (f"cases/{case}", "me/cases", "me/inbox", "me/calls", f"tournaments/{tournament.id}/minutes")
    for who in (rival, voice, director, None):
        for path in (*(route + part for part in parts), *others):
            sent.append((await people.http("GET", path, who)).body)
        async with people.socket(match, who) as socket:
            sent += [await socket.receive_str() for _ in range(hidden.event.seq)]
        guess = {"step": frame.step, "action": "keep", "key": hidden.event.data["key"]}
        sent.append((await people.http("POST", f"{route}/actions", who, guess)).body)
    async with aclosing(people.feed(match)) as feed:
        sent += [await anext(feed) for _ in range(hidden.event.seq)]
    sent += [(await people.http("GET", "me/export", rival)).body, await director.cases.evidence(case)]
    own = await rival.match(match)
    sent += [await director.cases.evidence(case, own.you), await rival.act(match, own.step, own.legal[0])]

    heard = repr([sent, platform.bus.messages, caplog.text])
    assert hidden.event.hash in heard
    secrets = [kept.event for kept in mover.wallet.answers(match) if kept.event.type == "acted"]
    assert len(secrets) == 3
    for event in secrets:
        assert event.data["signature"] not in heard
        assert event.salt not in heard
    await mover.resign(match)
    assert hidden.event.data in [event["data"] for event in events_of(await rival.record(match))]
