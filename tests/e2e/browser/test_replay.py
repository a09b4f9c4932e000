import pytest
from playwright.async_api import expect

from fairtable_gateway.http.errors import problem_response
from fairtable_gateway.http.rate_limits import ANIMATIONS, RateLimiter
from fairtable_record import UnreadableFile, verify
from fairtable_runtime.rpc import ApiError
from tests.support import record_builder
from tests.support.browsers import assert_accessible, button, findings, open_file
from tests.support.people import play_out


def shows(page, frame):
    return expect(page.locator("[data-position]")).to_have_attribute("data-position", frame.view["position"])


async def test_a_spectator_follows_and_the_replay_steps_scrubs_and_ends_on_the_final_position(visitors, people):
    match, players = await people.table(options={"max_moves": 12})
    page = await visitors.open(f"/m/{match}")
    await shows(page, await players[0].match(match))
    await shows(page, await play_out(match, players))
    frames = [frame async for frame in players[0].frames(match)]
    start, *moves = [frame for frame in frames if frame.status == "playing"]

    await page.get_by_role("link", name="Replay").click()
    await shows(page, start)
    await page.get_by_role("button", name="One move on").click()
    await page.keyboard.press("ArrowRight")
    await shows(page, moves[1])
    await page.get_by_role("slider").fill("9")
    await shows(page, moves[8])
    await assert_accessible(page)

    linked = await visitors.open(await page.get_by_label("Link to this move").input_value(), width=360, dark=True)
    await shows(linked, moves[8])
    await assert_accessible(linked)
    await linked.get_by_role("button", name="Autoplay").click()
    await shows(linked, frames[-1])
    await expect(linked.get_by_role("button", name="Autoplay")).to_be_visible()


async def test_a_downloaded_record_opens_from_its_file_with_every_hand_shown(visitors, people, tmp_path):
    match, players = await people.table("bugrace", 2, options={"max_rounds": 1, "deck": ["L1R1", "L2R2"] * 2})
    last = await play_out(match, players)
    page = await visitors.open(f"/m/{match}/replay")
    async with page.expect_download() as downloading:
        await page.get_by_role("link", name="Download the match record").click()
    await (await downloading.value).save_as(file := tmp_path / "record.jsonl")
    record = await players[0].record(match)
    assert file.read_bytes() == record

    await open_file(page, record.decode().replace("\n", "\r\n").encode("utf-16"))
    await expect(findings(page)).to_contain_text("The server says that the moves, the clocks and the result follow")
    await expect(page.locator(".board .race-card")).to_have_count(4)
    await page.get_by_role("button", name="To the end").click()
    await expect(page.locator("[data-bugs]")).to_have_attribute("data-bugs", "|".join(last.view["bugs"]))
    await page.locator("#language").click()
    await expect(page.locator(".moves .heading").first).to_contain_text("Раунд 1")
    await expect(page.locator("[data-bugs]")).to_have_attribute("data-bugs", "|".join(last.view["bugs"]))
    await page.locator("#language").click()
    await expect(page.locator(".moves .heading").first).to_contain_text("Round 1")


async def test_the_page_names_the_same_line_and_cause_as_the_command(visitors):
    honest = record_builder.boop()
    first, second, *rest = honest.record().splitlines(keepends=True)
    page = await visitors.open("/replay", width=360)
    choice = page.get_by_label("Choose a file")
    for lines in (
        [first.replace(b'"seats":2', b'"seats":3'), second, *rest],
        [second, *rest],
        [first, second.replace(b'"nonce":"', b'"nonce":"x'), *rest],
        [first, second, *rest[:-1]],
    ):
        fault = verify(edited := b"".join(lines)).fault
        await choice.set_input_files({"name": "r", "mimeType": "text/plain", "buffer": edited})
        await expect(page.get_by_role("alert")).to_contain_text(f"not valid at line {fault.seq}")
        await expect(page.get_by_role("alert")).to_contain_text(fault.why)
        await button(page, "Open another file").click()

    with pytest.raises(UnreadableFile, match="line 2"):
        verify(broken := b"".join([first, second[1:], *rest]))
    await open_file(page, broken)
    said = "This file cannot be read: line 2 is not one whole JSON object."
    await expect(page.get_by_role("alert")).to_have_text(said)


async def test_a_refused_download_says_why_and_when_to_try_again(visitors, people):
    match, players = await people.table(options={"max_moves": 2})
    await play_out(match, players)
    page = await visitors.open(f"/m/{match}/replay", width=360)
    gif = page.get_by_role("link", name="GIF")
    limits = RateLimiter(lifted=False)
    with pytest.raises(ApiError) as sixth:
        for _ in range(6):
            limits.spend(ANIMATIONS.a_player, "one player")
    # The site of these tests has no limits, so it is given the answer of one that has.
    refusal = problem_response(sixth.value)
    answer = {"status": refusal.status_code, "headers": dict(refusal.headers), "body": refusal.body}
    await page.route("**/replay.gif?*", lambda route: route.fulfill(**answer), times=1)
    await gif.click()
    said = "The file was not downloaded. Too many in a row. Try again in 34 seconds."
    await expect(page.get_by_role("alert")).to_have_text(said)
    await assert_accessible(page)

    await page.route("**/replay.gif?*", lambda route: route.abort(), times=1)
    await gif.click()
    await expect(page.get_by_role("alert")).to_contain_text("There is no connection")

    # A full queue is waited for.
    full = {"status": 503, "content_type": "application/problem+json", "body": '{"code": "full"}'}
    await page.route("**/replay.gif?*", lambda route: route.fulfill(**full), times=1)
    async with page.expect_download() as downloading:
        await gif.click()
    saved = await downloading.value
    assert (saved.suggested_filename, (await saved.path()).read_bytes()[:3]) == (f"{match}.gif", b"GIF")
    await expect(page.get_by_role("alert")).to_have_count(0)
