"""The client against a host that lies in its acknowledgements."""

from dataclasses import asdict, fields

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from fairtable_client import BadReceipt, Client, Frame, Unreachable
from fairtable_record import Event, HostKey, PlayerKey, read_receipts

KEY, OTHER_KEY = HostKey(bytes(32)), HostKey(bytes([1] * 32))
MINE, SEEN, RESTORED = PlayerKey(bytes([2] * 32)), "a" * 64, "b" * 64
SENT = {"step": 0, "action": "kc3", "key": "k"}
SIGNED = MINE.act("m", 0, 0, SEEN, "kc3")
UNSIGNED = dict.fromkeys(SIGNED)


def acted(match="m", **changes):
    data = {"seat": 0, "step": 0, "action": "kc3", "by": "player", "key": "k"} | SIGNED | changes
    return Event.first(match, 1, {}).next(2, "acted", data)


def answer(event, signed=None, key=KEY):
    return {"event": asdict(event), "receipt": asdict(key.receipt(signed or event))}


async def act_against(replies, folder=None, signs=True):
    """Sends one action to a host that gives these replies in turn; None drops the connection."""
    asked, hashes = [], iter([SEEN, RESTORED])

    async def frame(_):
        shown = dict.fromkeys(field.name for field in fields(Frame)) | {"id": "m", "players": [], "seq": 1, "you": 0}
        shown |= {"hash": next(hashes), "signers": [{"signer": MINE.public}]}
        return web.json_response({name: value for name, value in shown.items() if signs or name != "signers"})

    async def reply(request):
        asked.append(await request.json())
        if (body := replies[len(asked) - 1]) is None:
            request.transport.close()
        return web.json_response(body, status=(body or {}).get("status", 200))

    async def key(_):
        return web.json_response({"key": KEY.public})

    app = web.Application()
    app.add_routes([web.post("/api/v1/matches/m/actions", reply), web.get("/api/v1/key", key)])
    app.add_routes([web.get("/api/v1/matches/m", frame)])
    async with (
        TestServer(app) as server,
        Client(str(server.make_url("")), "token", receipts=folder, key=MINE) as client,
    ):
        await client.match("m")
        await client.act("m", 0, "kc3", "k")
        return client, asked


async def test_a_lost_reply_is_asked_for_again_with_the_same_signature_and_the_receipt_is_kept(tmp_path):
    event = acted()
    client, asked = await act_against([None, answer(event)], tmp_path)
    assert asked == [SENT | SIGNED] * 2
    assert read_receipts(client.wallet.file("m").read_bytes()) == [KEY.receipt(event)]
    assert client.wallet.file("m").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("lie", "said"),
    [
        (answer(acted(action="kd4")), "action was sent as 'kc3'"),
        (answer(acted(step=2)), "step was sent as 0"),
        (answer(acted(by="clock")), "by was sent"),
        (answer(acted(match="another")), "another event"),
        (answer(acted(), signed=acted(action="kd4")), "another event"),
        (answer(acted(), key=OTHER_KEY), "not the host's"),
        ({**answer(acted()), "event": asdict(acted()) | {"at": 9}}, "hash"),
        ({**answer(acted()), "receipt": answer(acted())["receipt"] | {"signature": "00" * 64}}, "signature"),
        (answer(acted(**UNSIGNED)), "without our signature"),
        (answer(acted(**PlayerKey.generate().act("m", 0, 0, SEEN, "kc3"))), "without our signature"),
        (answer(acted(seen=RESTORED)), "did not store our signature"),
        ({}, "does not hold"),
    ],
)
async def test_a_receipt_that_does_not_prove_the_action_is_refused(lie, said):
    with pytest.raises(BadReceipt, match=said):
        await act_against([lie])


async def test_an_action_is_signed_again_if_a_restore_has_lost_the_event_that_it_had_seen():
    again = MINE.act("m", 0, 0, RESTORED, "kc3")
    _, asked = await act_against([{"status": 409, "code": "stale", "reason": "unknown_seen"}, answer(acted(**again))])
    assert asked == [SENT | SIGNED, SENT | again]


async def test_a_server_from_before_signatures_is_sent_none():
    _, asked = await act_against([answer(acted(**UNSIGNED))], signs=False)
    assert asked == [SENT]


async def test_a_server_that_never_answered_is_not_waited_for():
    async with TestServer(web.Application()) as server:
        url = str(server.make_url(""))
    async with Client(url) as client:
        with pytest.raises(Unreachable, match="no fairtable server answers"):
            await client.host_key()
