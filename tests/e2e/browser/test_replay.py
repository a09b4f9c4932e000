import re

from playwright.async_api import expect

from tests.support.browsers import assert_accessible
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

    async def open_file(content):
        await page.goto("/replay")
        await page.get_by_label("Choose a match record").set_input_files(
            {"name": "r", "mimeType": "text/plain", "buffer": content}
        )

    await open_file(record.decode().replace("\n", "\r\n").encode("utf-16"))
    await expect(page.get_by_text("has checked this match record")).to_be_visible()
    await expect(page.locator(".board .race-card")).to_have_count(4)
    await page.get_by_role("button", name="To the end").click()
    await expect(page.locator("[data-bugs]")).to_have_attribute("data-bugs", "|".join(last.view["bugs"]))
    await page.locator("#language").click()
    await expect(page.locator(".moves .heading").first).to_contain_text("Раунд 1")
    await expect(page.locator("[data-bugs]")).to_have_attribute("data-bugs", "|".join(last.view["bugs"]))
    await page.locator("#language").click()
    await expect(page.locator(".moves .heading").first).to_contain_text("Round 1")

    await open_file(record.replace(b'"name":"Seat 1"', b'"name":"Other"'))
    await expect(page.get_by_role("alert")).to_contain_text(re.compile("is not valid at line 3"))
    await open_file(b"a shopping list")
    await expect(page.get_by_role("alert")).to_have_text("This file is not a fairtable match record.")
