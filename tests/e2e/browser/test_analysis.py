from playwright.async_api import expect

from tests.support.browsers import assert_accessible, open_file

# Orange wins with a cat on c1. Grey has a choice of graduation with a kitten on c6.
PUZZLE = "gg.gg./....../....../....../....../OO.... o 5,1 4,0"


def shows(page, position):
    return expect(page.locator("[data-position]")).to_have_attribute("data-position", position)


async def test_a_spectator_sees_the_chances_then_the_missed_win_and_tries_it_on_the_analysis_board(visitors, people):
    match, players = await people.table(options={"position": PUZZLE})

    async def play(seat, move):
        await players[seat].act(match, (await players[seat].match(match)).step, move)

    page = await visitors.open(f"/m/{match}")
    chances = page.get_by_role("list", name="Chances of winning")
    await expect(chances.get_by_role("listitem")).to_have_text(["Seat 0: 100%", "Seat 1: 0%"])
    own = await visitors.open(f"/m/{match}", players[0], width=360, dark=True)
    await shows(own, PUZZLE)
    await expect(own.get_by_role("list", name="Chances of winning")).to_have_count(0)
    await own.goto("/analysis")
    await expect(own.get_by_role("alert")).to_contain_text("until your own game is over")
    await expect(own.get_by_role("alert").get_by_role("link")).to_have_attribute("href", f"/m/{match}")

    for seat, move in (0, "kf1"), (1, "kf3"), (0, "cc1"):
        await play(seat, move)
    await page.get_by_role("link", name="Replay").click()
    graph = page.get_by_role("img", name="Graph of the chances")
    await graph.click(position={"x": (await graph.bounding_box())["width"] * 2 / 3, "y": 10})
    await expect(page.get_by_role("slider")).to_have_value("2")
    await expect(page.locator("[data-advice]")).to_have_count(0)
    await page.get_by_role("button", name="1. kf1 · Missed win cc1 was better").click()
    await shows(page, PUZZLE)
    await expect(page.locator("[data-advice]")).to_have_attribute("data-advice", "cc1")
    await assert_accessible(page)

    await page.get_by_role("link", name="Analyse this position").click()
    await expect(page.get_by_text("Orange can force a win in 1 move.")).to_be_visible()
    await page.get_by_role("button", name="Play the best move, cc1").click()
    await expect(page.get_by_text("Orange has won")).to_be_visible()
    await page.get_by_role("button", name="Undo").click()
    await shows(page, PUZZLE)
    await page.locator("[data-square=f1]").click()
    await expect(page.get_by_text("Grey to move")).to_be_visible()
    await page.locator("[data-square=c6]").click()
    await expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    await page.locator("[data-square=a6]").click()
    await shows(page, "...gg./....../....../....../....../OO...o o 4,1 3,3")
    await expect(page.get_by_role("list", name="Moves tried")).to_have_text("1. Orange: kf12. Grey: kc6=a6b6c6")
    await assert_accessible(page)

    await open_file(page, await players[0].record(match))
    await page.get_by_role("button", name="1. kf1 · Missed win cc1 was better").click()
    await expect(page.locator("[data-advice]")).to_have_attribute("data-advice", "cc1")
    await expect(page.locator(".moves button")).to_have_text(["1. Seat 0: kf1", "2. Seat 1: kf3", "3. Seat 0: cc1"])

    await own.get_by_role("button", name="Try again").click()
    await expect(own.get_by_text("Orange to move")).to_be_visible()
    await assert_accessible(own)
    await own.get_by_label("Position").fill("a bed")
    await own.get_by_role("button", name="Set up").click()
    await expect(own.get_by_role("alert")).to_contain_text("position")
