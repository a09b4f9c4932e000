import asyncio
import secrets
import time
import unicodedata

import aiohttp
import pytest

from fairtable_client import Account, Problem

PASSWORD = "йоркширский terrier"


def fresh(stem="user"):
    return f"{stem}{secrets.randbelow(10**9)}"


async def account(people):
    client = people.onlooker()
    client.account = await client.create_account(fresh(), PASSWORD)
    client.id = client.account.id
    return client


async def another_device(people, client):
    other = people.onlooker()
    await other.sign_in(client.account.username, PASSWORD)
    return other


def post(people, path, username, password=PASSWORD, who=None):
    return people.http("POST", path, who, {"username": username, "password": password})


async def parting_of(socket):
    received = [message.json() async for message in socket]
    return received[-1]["code"], socket.close_code


async def test_a_guest_becomes_an_account_and_keeps_their_seat(people):
    match, (guest, _) = await people.table()
    username = fresh("Ada")
    opened = await guest.create_account(username, PASSWORD)
    assert opened == Account(guest.id, "Seat 0", username) == await guest.session()

    elsewhere = people.onlooker()
    assert await elsewhere.sign_in(username, PASSWORD) == opened
    assert elsewhere.token != guest.token
    assert (await elsewhere.match(match)).you == 0
    assert (await post(people, "accounts", fresh(), who=guest)).refusal == (409, "has_account")


@pytest.mark.parametrize("stem", ["Пуньк_", "हिन्दी", "猫.", "a-b"])
@pytest.mark.services("gateway", "accounts")
async def test_with_no_token_the_username_is_the_name(people, stem):
    opened = await people.onlooker().create_account(username := fresh(stem), PASSWORD)
    assert (opened.name, opened.username) == (username, username)


@pytest.mark.parametrize(
    "username",
    ["", "ab", "x" * 31, "two words", "<img>", "a@b.c", "cat🐈", "a\u200db", "ab\u3164", "ab\ufe0f", "\u0301ab"],
)
@pytest.mark.services("gateway", "accounts")
async def test_a_bad_username_is_refused(people, username):
    assert (await post(people, "accounts", username)).refusal == (422, "bad_username")


@pytest.mark.services("gateway", "accounts")
async def test_a_password_has_8_to_200_characters(people):
    for password in ("", "7 chars", "ж" * 201):
        assert (await post(people, "accounts", fresh(), password)).refusal == (422, "bad_password")
    for password in ("8 chars.", "ж" * 200):
        assert (await post(people, "accounts", fresh(), password)).status == 201


@pytest.mark.services("gateway", "accounts")
async def test_case_and_unicode_form_make_no_other_username_and_form_no_other_password(people):
    username = fresh("Straße_Йé")
    owner = (await post(people, "accounts", username)).body["id"]
    for spelling in (username.upper(), unicodedata.normalize("NFD", username), username.replace("S", "Ｓ")):
        assert (await post(people, "accounts", spelling)).refusal == (409, "username_taken")
        signed_in = await post(people, "sessions", spelling, unicodedata.normalize("NFD", PASSWORD))
        assert (signed_in.body["id"], signed_in.body["username"]) == (owner, username)


@pytest.mark.slow_password_hashing
@pytest.mark.services("gateway", "accounts")
async def test_a_race_for_a_username_or_for_a_guest_has_one_winner(people):
    username, guests = fresh(), await people.guests(6)
    replies = await asyncio.gather(*(post(people, "accounts", username, who=guest) for guest in guests))
    assert [reply.refusal for reply in replies if reply.status != 201] == [(409, "username_taken")] * 5

    guest = await people.guest()
    replies = await asyncio.gather(*(post(people, "accounts", fresh(), who=guest) for _ in range(4)))
    assert [reply.refusal for reply in replies if reply.status != 201] == [(409, "has_account")] * 3


@pytest.mark.slow_password_hashing
@pytest.mark.services("gateway", "accounts")
async def test_an_unknown_username_is_refused_like_a_wrong_password(people):
    known, seconds, replies = (await account(people)).account.username, {}, []
    for username in (known, "nobody") * 5:
        started = time.perf_counter()
        replies.append(await post(people, "sessions", username, "not the password"))
        seconds[username] = min(seconds.get(username, 60), time.perf_counter() - started)
    assert replies[0].refusal == (401, "wrong_password")
    assert all(reply.body == replies[0].body for reply in replies)
    assert seconds["nobody"] > seconds[known] / 3


async def test_signing_out_revokes_that_token_at_once_and_closes_its_sockets(people):
    leaving = await account(people)
    staying, kept = await another_device(people, leaving), people.onlooker(leaving.token)
    match = await leaving.create_match("boop")
    await leaving.sit(match)
    async with people.socket(match, leaving) as closing, people.socket(match, staying, after=2) as lasting:
        await leaving.sign_out()
        assert await parting_of(closing) == ("bad_token", aiohttp.WSCloseCode.POLICY_VIOLATION)
        assert (await people.http("GET", "me", kept)).refusal == (401, "bad_token")
        assert (await leaving.session(), await kept.session()) == (None, None)
        await (await people.guest()).sit(match)
        assert (await lasting.receive_json())["you"] == 0


async def test_a_new_password_revokes_every_other_token(people):
    owner = await account(people)
    other, username = await another_device(people, owner), owner.account.username
    async with people.socket(await owner.create_match("boop"), other) as socket:
        await owner.change_password(PASSWORD, "another password")
        assert await parting_of(socket) == ("bad_token", aiohttp.WSCloseCode.POLICY_VIOLATION)
    assert (await owner.session(), await other.session()) == (owner.account, None)
    assert (await post(people, "sessions", username)).refusal == (401, "wrong_password")
    assert await other.sign_in(username, "another password") == owner.account


@pytest.mark.services("gateway", "accounts")
async def test_a_refused_change_of_password_changes_nothing(people):
    owner = await account(people)
    other = await another_device(people, owner)
    for who, old, new, refusal in (
        (owner, "not the password", "long enough", (403, "wrong_old_password")),
        (owner, PASSWORD, "short", (422, "bad_password")),
        (await people.guest(), "", "long enough", (409, "no_account")),
        (None, PASSWORD, "long enough", (401, "no_token")),
    ):
        assert (await people.http("POST", "me/password", who, {"old": old, "new": new})).refusal == refusal
    assert await other.session() == await other.sign_in(owner.account.username, PASSWORD)


async def test_no_password_or_token_is_stored_logged_or_repeated(people, platform, caplog):
    owner = await account(people)
    misplaced = await people.http("POST", "sessions", body={"username": "ada", "password": [PASSWORD]})
    assert misplaced.refusal == (422, "invalid") and PASSWORD not in misplaced.body["detail"]
    written = caplog.text.encode() + platform.stored_bytes()
    assert b"$argon2id$" in written
    assert PASSWORD.encode() not in written and owner.token.encode() not in written


@pytest.mark.settings(NO_LIMITS=0)
async def test_accounts_outlive_their_service_and_guesses_and_uploads_are_limited(platform, people):
    owner, rival = await account(people), await account(people)
    match = await owner.create_match("boop")
    for player in (owner, rival):
        await player.sit(match)
    await rival.resign(match)
    revoked = people.onlooker(rival.token)
    await rival.sign_out()
    await platform.restart("accounts")
    assert await people.onlooker().sign_in(owner.account.username, PASSWORD) == owner.account
    assert await revoked.session() is None
    assert [past.id async for past in owner.past_matches(owner.id)] == [match]

    username = owner.account.username
    guesses = await asyncio.gather(*(post(people, "sessions", username.upper(), "a guess") for _ in range(14)))
    assert sorted(reply.refusal for reply in guesses) == [(401, "wrong_password")] * 10 + [(429, "too_fast")] * 4
    assert 1 < max(int(reply.headers.get("Retry-After", 0)) for reply in guesses) <= 10
    with pytest.raises(Problem, match="too many wrong passwords"):
        await owner.change_password("a guess", "long enough")
    assert await rival.sign_in(rival.account.username, PASSWORD) == rival.account

    uploads = await asyncio.gather(*(people.http("POST", "replays", data=b"?") for _ in range(22)))
    assert [reply.status for reply in uploads].count(429) == 2
