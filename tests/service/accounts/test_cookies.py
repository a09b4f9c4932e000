from http.cookies import SimpleCookie

import aiohttp
import pytest

ELSEWHERE = [
    {"Origin": "http://elsewhere.test"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site"},
]


def cookie_in(reply):
    return SimpleCookie(reply.headers["Set-Cookie"])["fairtable"]


def holding(token):
    return {"Cookie": f"other=1; fairtable={token}"}


def socket(people, match, headers):
    return people.session.ws_connect(f"{people.url}/api/v1/matches/{match}/ws", headers=headers)


@pytest.mark.services("gateway", "accounts")
async def test_a_cookie_is_given_only_when_asked_for_and_hides_the_token(people):
    plain = await people.http("POST", "guests", body={"name": "Ada"})
    assert plain.body["token"] and "Set-Cookie" not in plain.headers

    reply = await people.http("POST", "guests", body={"name": "Ada", "cookie": True}, headers={"Origin": people.url})
    cookie = cookie_in(reply)
    assert (reply.status, reply.body["token"]) == (201, None)
    assert (cookie["httponly"], cookie["samesite"], cookie["path"], cookie["secure"]) == (True, "lax", "/", "")
    assert int(cookie["max-age"]) == 365 * 24 * 3600
    me = {
        "id": reply.body["id"],
        "name": "Ada",
        "username": None,
        "roles": [],
        "bot": False,
        "temporary_password": False,
        "unnamed": False,
    }
    assert (await people.http("GET", "me", headers=holding(cookie.value))).body == me
    assert (await people.http("GET", "session", headers=holding(cookie.value))).body == {"player": me}


@pytest.mark.services("gateway", "accounts")
async def test_the_cookie_is_secure_behind_https(people):
    proxied = {"Origin": "https://play.test", "Host": "play.test:443"}
    assert cookie_in(await people.http("POST", "guests", body={"name": "A", "cookie": True}, headers=proxied))["secure"]


async def test_the_cookie_plays_on_a_websocket(people):
    match, (first, _) = await people.table()
    async with socket(people, match, holding(first.token) | {"Origin": people.url}) as own:
        await own.send_json({"step": 0, "action": "kc3", "key": "k"})
        while (received := await own.receive_json())["type"] == "frame":
            pass
    assert (received["type"], received["action"]) == ("answer", "kc3")


async def test_a_forgotten_cookie_is_no_token(people):
    match, _ = await people.table()
    stale = holding("ft_forgotten")
    for headers in (stale, {}, {"Authorization": "Bearer ft_forgotten"}):
        assert (await people.http("GET", "session", headers=headers))[:2] == (200, {"player": None})
    assert (await people.http("GET", "me", headers=stale)).refusal == (401, "no_token")
    assert (await people.http("GET", f"matches/{match}", headers=stale)).body["you"] is None
    async with socket(people, match, stale) as watching:
        assert (await watching.receive_json())["seq"] == 1


@pytest.mark.parametrize("elsewhere", ELSEWHERE, ids=str)
async def test_another_origin_can_neither_use_a_cookie_nor_get_one_nor_open_a_socket(people, elsewhere):
    match, (first, _) = await people.table()
    refused = (403, "cross_origin")
    carried = holding(first.token) | elsewhere
    assert (await people.http("POST", f"matches/{match}/resign", headers=carried)).refusal == refused
    assert (await people.http("GET", "session", headers=carried)).refusal == refused
    asking = {"name": "Ada", "cookie": True}
    assert (await people.http("POST", "guests", body=asking, headers=elsewhere)).refusal == refused
    for headers in (carried, elsewhere):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await socket(people, match, headers)
    # A bearer token is never sent by accident.
    assert (await people.http("GET", f"matches/{match}", first, headers=elsewhere)).body["status"] == "playing"


@pytest.mark.services("gateway", "accounts")
async def test_a_browser_opens_an_account_signs_out_and_signs_in(people):
    guest = await people.guest("Ada")
    credentials = {"username": guest.id, "password": "long enough", "cookie": True}
    for path in ("accounts", "sessions"):
        refused = await people.http("POST", path, body=credentials, headers=ELSEWHERE[0])
        assert refused.refusal == (403, "cross_origin")
    opened = await people.http("POST", "accounts", body=credentials, headers=holding(guest.token))
    me = {"id": guest.id, "name": "Ada", "username": guest.id, "roles": [], "bot": False, "temporary_password": False}
    me["unnamed"] = False
    assert opened.body == me | {"token": None}

    held = holding(cookie_in(opened).value)
    for _ in range(2):
        left = await people.http("DELETE", "sessions", headers=held)
        assert (left.status, cookie_in(left).value, cookie_in(left)["max-age"]) == (204, "", "0")
    assert (await people.http("GET", "session", headers=held)).body == {"player": None}

    back = await people.http("POST", "sessions", body=credentials)
    assert back.body == opened.body
    assert (await people.http("GET", "me", headers=holding(cookie_in(back).value))).body["id"] == guest.id


@pytest.mark.services("gateway", "accounts")
async def test_a_link_from_another_site_opens_the_page(people):
    followed = holding((await people.guest()).token) | {"Sec-Fetch-Site": "cross-site", "Accept": "text/html"}
    assert (await people.http("GET", "/m/any", headers=followed)).status == 200
