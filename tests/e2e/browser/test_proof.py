"""Receipts in the page, and what a replay checks on the viewer's own device."""

import json
import re
import subprocess
from dataclasses import asdict, replace

from playwright.async_api import expect

from fairtable_record import Event, Succession
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.signing_keys import host_key
from tests.support.browsers import assert_accessible, button, findings, open_file
from tests.support.people import events_of
from tests.support.platform import FAIRTABLE
from tests.support.record_builder import HOST, START, STRANGER, RecordBuilder, sealed

BLOCK_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"


async def move_and_resign(page):
    async with page.expect_response("**/actions"):
        await page.locator('[data-square="c3"]').click()
    await page.get_by_role("button", name="Resign").click()
    await page.get_by_role("button", name="Yes, resign").click()
    await page.get_by_role("link", name="Replay").click()
    await expect(page).to_have_url(re.compile("/replay"))
    await expect(button(page, "Keep my proof")).to_be_visible()


def with_another_move(record, key):
    events = [Event(**line) for line in events_of(record)]
    forged = events[:3]
    for event in events[3:]:
        data = {name: value for name, value in event.data.items() if name not in ("signer", "signature", "seen")}
        forged.append(forged[-1].next(event.at, event.type, data | ({"action": "ka1"} if event.seq == 4 else {})))
    return sealed(forged, key)


async def test_downloaded_receipts_expose_a_record_that_the_host_rewrote(visitors, people, platform, tmp_path):
    match, (orange, _) = await people.table()
    await orange.rename("Marmalade")
    page = await visitors.open(f"/m/{match}", who=orange, width=360)
    await move_and_resign(page)
    await page.reload()
    await expect(findings(page)).to_contain_text("your receipts cover (2 receipts)")
    await expect(findings(page)).to_contain_text("A player is shown under their present name")
    await assert_accessible(page)
    await button(page, "Keep my proof").click()
    async with page.expect_download() as downloading:
        await button(page.get_by_role("dialog"), "That was me").click()
    await (await downloading.value).save_as(receipts := tmp_path / "proof.jsonl")

    def verify(record, *more):
        (file := tmp_path / "record.jsonl").write_bytes(record)
        command = [*FAIRTABLE, "verify", file, "--key", key.public, *more]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    key, true = host_key(SiteSettings(data=platform.data)), await orange.record(match)
    rewritten = with_another_move(true, key)
    assert verify(true, "--receipt", receipts).returncode == 0
    assert verify(rewritten).returncode == 0
    exposed = verify(rewritten, "--receipt", receipts)
    assert (exposed.returncode, "at seq 4" in exposed.stdout) == (1, True)
    await open_file(page, rewritten)
    await expect(page.get_by_role("alert")).to_contain_text("line 4. You hold a receipt for another history")

    await page.route("**/record", lambda route: route.fulfill(body=rewritten))
    await page.evaluate("localStorage.clear()")
    await page.goto(f"/m/{match}/replay")
    await expect(page.get_by_role("alert")).to_contain_text("line 4. What is drawn here is not this match record")


async def test_with_storage_blocked_receipts_last_the_visit_and_the_page_says_so(visitors, people):
    match, (orange, _) = await people.table()
    page = await visitors.open("/healthz", who=orange)
    await page.add_init_script(BLOCK_STORAGE)
    await page.goto(f"/m/{match}")
    await move_and_resign(page)
    await expect(page.get_by_text("not saving your receipts")).to_be_visible()


async def test_a_receipt_by_a_strangers_key_is_reported_and_not_kept(visitors, people):
    match, (orange, _) = await people.table()
    page = await visitors.open(f"/m/{match}", who=orange)

    async def sign_again(route):
        answer = await (await route.fetch()).json()
        await route.fulfill(json=answer | {"receipt": asdict(STRANGER.receipt(Event(**answer["event"])))})

    await page.route("**/actions", sign_again)
    await page.locator('[data-square="c3"]').click()
    await expect(page.get_by_role("alert").filter(has_text="receipt")).to_contain_text("is not valid")
    assert await page.evaluate("localStorage['fairtable.receipts']") is None


async def test_the_device_finds_each_forgery_though_the_server_calls_it_sound(visitors, people):
    succession = Succession.between(STRANGER, HOST, START)
    match = RecordBuilder("bugrace", names=["Жук \u2028\x7f", '"a":{1.5']).add("rekeyed", **asdict(succession)).resign()
    record, deal = match.record(), match.seq_of("shuffled")
    lines, last = record.splitlines(keepends=True), len(match.events)
    page = await visitors.open()
    await open_file(page, record.decode().encode("utf-16"))
    await expect(findings(page)).to_contain_text("before anyone sat down (1 shuffle)")
    await expect(findings(page)).to_contain_text("signed by another host")
    await expect(findings(page)).to_contain_text("This device does not check those")

    honest = (await people.http("POST", "replays", data=record)).body
    await page.route("**/replays", lambda route: route.fulfill(json=honest))
    bad_seal = json.dumps(asdict(replace(HOST.seal(match.events[-1], START * 2), at=START * 3))).encode()
    for forged, said in [
        (record.replace(b'"n1"', b'"n2"'), "3. The line was changed"),
        (b"".join(lines[:2] + lines[3:]), "3. A line is missing"),
        (match.forged_at(deal, cards=match.events[deal - 1].data["cards"][::-1]), f"{deal}. The deck was stacked"),
        (match.forged_at(last, secret="00" * 32), f"{last}. The dealer"),
        (match.forged_at(deal + 1, at=1), f"{deal + 1}. The change of key is forged"),
        (b"".join([*lines[:-1], bad_seal]), f"{last}. The closing signature"),
    ]:
        await open_file(page, forged)
        await expect(page.get_by_role("alert")).to_contain_text(f"fault at line {said}")
