"""Each kind of bad input gets its own error, and appends nothing."""

import asyncio
import json

import aiohttp
import pytest


def action(**changes):
    return {"step": 1, "action": "kd4", "key": "k"} | changes


BAD_ACTIONS = [
    ("grey", action(action="kc3"), 422, "illegal", "c3 is taken"),
    ("grey", action(action="cd4"), 422, "illegal", "cat"),
    ("grey", action(action="to the moon"), 422, "unreadable", "to the moon"),
    ("grey", action(action=""), 422, "unreadable", ""),
    ("grey", action(action="k\x00\x1b[2J"), 422, "unreadable", ""),
    ("grey", action(step=0), 409, "stale", "at step 1"),
    ("grey", action(step=7), 409, "stale", "at step 1"),
    ("orange", action(), 409, "out_of_turn", "not your turn"),
    ("orange", action(seat=1), 422, "invalid", "`seat`"),
    ("stranger", action(), 403, "not_seated", "no seat"),
    (None, action(), 401, "no_token", "Bearer"),
    ("grey", action(step="1"), 422, "invalid", "`step`"),
    ("grey", action(step=True), 422, "invalid", "`step`"),
    ("grey", action(step=10**30), 422, "invalid", "`step`"),
    ("grey", action(action=["kd4"]), 422, "invalid", "`action`"),
    ("grey", {"step": 1, "action": "kd4"}, 422, "invalid", "`key`"),
    ("grey", [], 422, "invalid", "JSON object"),
    ("grey", action(action="k" * 100_000), 413, "too_large", "16384 bytes"),
    ("grey", "[" * 5000 + "]" * 5000, 422, "too_deep", "8 levels"),
    ("grey", "{step: 1", 422, "not_json", "not JSON"),
    ("grey", '{"step": NaN}', 422, "not_json", "not JSON"),
    ("grey", '{"step": 1, "action": "\\ud800", "key": "k"}', 422, "not_json", "not JSON"),
]


@pytest.mark.parametrize("transport", ["http", "websocket"])
async def test_the_sender_of_a_bad_action_learns_which_fault_it_has_and_nothing_is_appended(people, transport):
    match, (orange, grey) = await people.table()
    senders = {"orange": orange, "grey": grey, "stranger": await people.guest(), None: None}
    await orange.act(match, 0, "kc3")
    before = await grey.match(match)

    for sender, body, status, code, cause in BAD_ACTIONS:
        text = body if isinstance(body, str) else json.dumps(body)
        if transport == "http":
            reply = await people.http("POST", f"matches/{match}/actions", senders[sender], data=text)
            problem = reply.body
            assert reply.refusal == (status, code)
        else:
            async with people.socket(match, senders[sender], before.seq) as socket:
                await socket.send_str(text)
                problem = await socket.receive_json()
            assert problem["type"] == "problem"
            assert problem["key"] == (body.get("key") if isinstance(body, dict) and status != 413 else None)
        assert (problem["status"], problem["code"]) == (status, code), text[:80]
        assert cause in problem["detail"]
        assert problem["detail"].isprintable()
    assert await grey.match(match) == before


async def test_an_action_before_the_start_or_after_the_end_says_so(people):
    orange, grey = await people.guests(2)
    match = await orange.create_match("boop")
    await orange.sit(match)
    path = f"matches/{match}/actions"
    assert (await people.http("POST", path, orange, action(step=0))).refusal == (409, "not_started")
    await grey.sit(match)
    await grey.resign(match)
    assert (await people.http("POST", path, orange, action(step=0))).refusal == (409, "match_over")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"game": "chess"}, "bugrace"),
        ({"game": "boop/9"}, "boop"),
        ({"seats": 3}, "2 players"),
        ({"seats": 10**9}, "`seats`"),
        ({"options": {"max_moves": 10**9}}, "max_moves"),
        ({"options": {"max_moves": 10**40}}, "max_moves"),
        ({"options": {"max_moves": 1.5}}, "max_moves"),
        ({"options": {"colour": "red"}}, "colour"),
        ({"options": {"position": "nonsense"}}, "position"),
        ({"options": []}, "`options`"),
        ({"game": "bugrace", "options": {"track": -1}}, "track"),
        ({"game": "bugrace", "options": {"deck": ["L1L2"]}}, "deck"),
        ({"game": "bugrace", "clock": {"initial": 60, "increment": 0}}, "per_move"),
        ({"clock": {}}, "per_move"),
        ({"clock": {"initial": 60, "per_move": 5}}, "per_move"),
        ({"clock": {"initial": -1}}, "`clock.initial`"),
        ({"clock": {"per_move": 1e300}}, "`clock.per_move`"),
        ({"clok": {"per_move": 5}}, "`clok`"),
        ({"spectator_delay": 1e12}, "`spectator_delay`"),
        ({"reserved": ["p1"]}, "`reserved`"),
        ({"reserved": ["p1", "p1"]}, "`reserved`"),
    ],
)
@pytest.mark.services("gateway", "accounts", "matchmaking", "engine-boop-0", "engine-bugrace-0")
async def test_an_absurd_table_is_refused_by_name_and_not_opened(people, settings, cause):
    player = await people.guest()
    reply = await people.http("POST", "matches", player, {"game": "boop", "seats": 2} | settings)
    assert reply.refusal in ((422, "invalid"), (422, "bad_table"))
    assert cause in reply.body["detail"]
    assert await player.my_tables() == []


@pytest.mark.parametrize("name", ["", "   ", "x" * 65, "a\x00b", "\x1b[2J", "evil\u202egnp"])
@pytest.mark.services("gateway", "accounts")
async def test_a_name_that_is_empty_long_or_invisible_is_refused(people, name):
    assert (await people.http("POST", "guests", body={"name": name})).refusal == (422, "bad_name")


@pytest.mark.parametrize("name", ["Пуньк", "<img src=x>", "'); DROP TABLE shelves;--", "猫 🐈‍⬛", '"\\'])
@pytest.mark.services("gateway", "accounts", "engine-boop-0", "engine-bugrace-0", "feed")
async def test_any_other_name_comes_back_as_it_went_in(people, name):
    player = await people.guest(name)
    match = await player.create_match("boop")
    await player.sit(match)
    assert (await people.onlooker().match(match)).players[0].name == name


@pytest.mark.parametrize("header", ["Bearer ft_wrong", "Basic abc", "Bearer", "Bearer " + "x" * 5000, "Bearer é"])
@pytest.mark.services("gateway", "accounts")
async def test_a_token_that_is_not_ours_is_refused(people, header):
    assert (await people.http("GET", "me", headers={"Authorization": header})).refusal == (401, "bad_token")


@pytest.mark.parametrize("match", ["nothing", "boop-0-" + "0" * 24, "chess-0-" + "0" * 24, "boop-7-" + "0" * 24, "%00"])
@pytest.mark.services("gateway", "accounts", "engine-boop-0", "engine-bugrace-0", "feed")
async def test_an_unknown_match_is_not_found_on_any_route(people, match):
    player = await people.guest()
    for path in ("", "/record", "/feed"):
        for who in (None, player):
            assert (await people.http("GET", f"matches/{match}{path}", who)).refusal == (404, "no_such_match")
    for path, body in (("seats", {"nonce": ""}), ("actions", action()), ("resign", None)):
        assert (await people.http("POST", f"matches/{match}/{path}", player, body)).refusal == (404, "no_such_match")
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await people.socket(match)
    assert refused.value.status == 404


@pytest.mark.services("gateway")
async def test_an_unknown_route_or_method_is_a_problem_too(people):
    assert (await people.http("GET", "nowhere")).refusal == (404, "not_found")
    assert (await people.http("PUT", "guests")).refusal == (405, "wrong_method")


@pytest.mark.services("gateway")
async def test_a_body_of_unstated_length_is_cut_off_at_the_limit(people):
    async def chunks():
        for _ in range(8):
            yield b" " * 16384
        # The last byte that is read. The body never ends, so the refusal cannot be waiting for that.
        yield b" "
        await asyncio.Future()

    assert (await people.http("POST", "guests", data=chunks())).refusal == (413, "too_large")


@pytest.mark.settings(NO_LIMITS=0)
async def test_a_flood_is_refused_while_others_carry_on(people):
    flooder, other = await people.guests(2)
    # With one key they open one table, so a slow disk cannot make the last of them miss its deadline.
    settings = {"game": "boop", "seats": 2, "key": "again"}
    replies = await asyncio.gather(*(people.http("POST", "matches", flooder, settings) for _ in range(120)))
    refused = [reply for reply in replies if reply.status != 201]
    assert len(replies) - len(refused) >= 60
    assert {(reply.refusal, reply.headers["Retry-After"]) for reply in refused} == {((429, "too_fast"), "1")}
    assert (await people.http("POST", "matches", other, settings)).status == 201
