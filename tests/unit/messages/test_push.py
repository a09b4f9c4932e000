"""Where a push may go, and what it holds. Nothing here opens a connection."""

import json
import time
from datetime import UTC, datetime
from email.utils import formatdate
from typing import get_args

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from fairtable_api.common import Player
from fairtable_api.inbox import EntryNews, Notice
from fairtable_api.tournaments.series import WEEK_SKIPPED
from fairtable_messages.delivery.preferences import KINDS, Preferences
from fairtable_messages.delivery.wording import words_of
from fairtable_messages.push.allow_list import AllowList
from fairtable_messages.push.payload import push_of
from fairtable_messages.push.sender import seconds_in
from fairtable_messages.settings import MessagesSettings
from fairtable_pictures.messages import MESSAGES
from tests.support.limits import stated
from tests.support.push import decoded, decrypt

ALLOWED = AllowList(["http://127.0.0.1:9000", "https://push.example.org/up/"])


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/dX9:APA91b-_x", "Google"),
        ("https://fcm.googleapis.com:443/wp/x", "Google"),
        ("https://jmt17.google.com/fcm/send/x", "Google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAAAB=", "Mozilla"),
        ("https://web.push.apple.com/QGx", "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQYAAAB%2bx%2fy%3d", "Microsoft"),
        ("http://127.0.0.1:9000/anything", "http://127.0.0.1:9000"),
        ("https://push.example.org/up/x", "https://push.example.org"),
    ],
)
def test_a_known_or_added_endpoint_is_allowed_and_keeps_its_path(endpoint, service):
    found = ALLOWED.find(endpoint)
    assert found.service == service
    assert found.url.raw_path_qs == "/" + endpoint.split("/", 3)[3]


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/x",
        "http://fcm.googleapis.com:443/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com:99999/x",
        "https://fcm.googleapis.com.example.net/x",
        "https://fcm.googleapis.com./x",
        "https://xfcm.googleapis.com/x",
        "https://storage.googleapis.com/x",
        "https://jmt17.google.com/other",
        "https://webpush.apple.com/x",
        "https://push.apple.com/x",
        "https://notnotify.windows.com/x",
        "https://fcm.googleapis.com@example.net/x",
        "https://user@fcm.googleapis.com/x",
        "https://example.net\\@fcm.googleapis.com/x",
        "https://example.net\\.push.apple.com/x",
        "https://example.net/.push.apple.com/x",
        "https://example.net?.push.apple.com/x",
        "https://example.net#.push.apple.com/x",
        "https://example.net%2f.push.apple.com/x",
        "https://example.net\N{FULLWIDTH SOLIDUS}.push.apple.com/x",
        "https://fcm.google\tapis.com/x",
        "https://fcm.googleapis.com/x\r\nHost: example.net",
        "https://fcm.googleapis.com/x\n",
        " https://fcm.googleapis.com/x",
        "https:fcm.googleapis.com/x",
        "//fcm.googleapis.com/x",
        "wss://fcm.googleapis.com/x",
        "",
        "http://127.0.0.1:9001/x",
        "http://127.0.0.1:90000/x",
        "https://127.0.0.1:9000/x",
        "http://push.example.org/up/x",
        "https://push.example.org/upper",
        "https://push.example.org/up/../admin",
        "https://push.example.org/up/%2e%2E%2fadmin",
    ],
)
def test_any_other_endpoint_is_refused(endpoint):
    assert ALLOWED.find(endpoint) is None


def test_an_added_endpoint_that_is_no_address_stops_the_start():
    with pytest.raises(SystemExit, match=r"FAIRTABLE_PUSH_ENDPOINTS.*'push.example.org' is not"):
        MessagesSettings.from_environment(name="m", listen="x", peers={}, nats="x", push_endpoints="push.example.org")


def test_the_tests_own_browser_reads_the_example_of_rfc_8291():
    key = ec.derive_private_key(int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), ec.SECP256R1())
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3"
        "jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN"
    )
    assert decrypt(body, key, decoded("BTBZMqHH6r4Tts7J_aSIgg")) == b"When I grow up, I want to be a watermelon"


def notice(kind="table_ready", **fields):
    return Notice(id=f"{kind}/1", kind=kind, at=0, link="/m/1", **fields)


def test_a_notice_is_worded_in_its_readers_language_and_time_zone():
    deadline = round(datetime(2027, 3, 7, 22, 30, tzinfo=UTC).timestamp() * 1000)
    told = notice(tournament_name="{Cup}", round=2, table=5, players=[Player(id="p", name="<b>")], deadline=deadline)
    assert words_of(told, Preferences()) == (
        "Your table is ready",
        "{Cup} · round 2 · table 5 · <b> · until Sun 7 Mar, 22:30 UTC",
    )
    assert words_of(told, Preferences(language="ru", time_zone="Asia/Yekaterinburg")) == (
        "Ваш стол готов",
        "{Cup} · тур 2 · стол 5 · <b> · до 8 марта (пн), 03:30 UTC+05",
    )
    skipped = notice("event_cancelled", tournament_name="Cup", text=WEEK_SKIPPED)
    assert words_of(skipped, Preferences(language="ru")).body == "Cup\nНа этой неделе вечера не будет."


@pytest.mark.parametrize("language", MESSAGES)
def test_every_kind_has_a_title_of_its_own(language):
    notices = [notice(kind) for kind in KINDS if kind != "entry"]
    notices += [notice("entry", entry=news) for news in get_args(EntryNews)]
    assert len({words_of(each, Preferences(language=language)).title for each in notices}) == len(notices)


@pytest.mark.parametrize("character", ["a", "\N{CAT FACE}", '"', "\x01"])
def test_the_longest_names_and_text_are_cut_to_fit(character):
    players = [Player(id="p", name=character * 64)] * 8
    told = notice("announcement", tournament_name=character * 64, players=players, text=character * 4000)
    payload = push_of(told, Preferences(), 1000).payload()
    assert len(payload) <= stated("A push, before")[0] <= 3993
    assert json.loads(payload)["body"].startswith(character * 64)
    assert json.loads(payload)["body"].endswith("…")


def test_a_push_lives_as_long_as_its_notice_and_replaces_the_last_about_that_turn():
    turn, warning, ruling = (
        push_of(notice(kind, match="m"), Preferences(), life)
        for kind, life in (("your_turn", 90_500), ("little_time", -5), ("ruling", 10**12))
    )
    assert (turn.ttl, warning.ttl, ruling.ttl) == (90, 0, 28 * 86_400)
    assert turn.tag == warning.tag != ruling.tag
    assert (turn.urgency, warning.urgency) == ("normal", "high")


def test_retry_after_is_seconds_or_a_date():
    assert seconds_in("120") == 120
    assert 500 < seconds_in(formatdate(time.time() + 600, usegmt=True)) <= 600
    assert {seconds_in(text) for text in ("", "soon", "-5", "9" * 5000, formatdate(0, usegmt=True))} == {0}
