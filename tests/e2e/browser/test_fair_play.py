from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button
from tests.support.roles import member


async def test_an_arbiter_asks_for_the_fair_play_evidence_and_sees_the_advice_that_was_played(
    visitors, people, platform
):
    arbiter = await member(platform, people, "Heron", "arbiter")
    match, players = await people.table()
    for step, move in enumerate(["kb2", "ke5", "kb4", "ke2"]):
        await players[step % 2].act(match, step, move)
    position = (await players[0].match(match)).view["position"]
    advice = (await people.onlooker().explore("boop", position))["best"]
    await players[0].act(match, 4, advice)
    case = (await players[1].cases.open(match, "conduct", "Too good."))["id"]

    page = await visitors.open(f"/cases/{case}", arbiter, width=360)
    section = page.get_by_role("region", name="Fair play")
    await expect(section).to_contain_text("This opens when the game is over.")
    await players[1].resign(match)
    await button(section, "Show the evidence").click()
    await expect(section).to_contain_text("Advice that was then played: 1 of 1")
    await section.get_by_text("Each position").first.click()
    await expect(section.get_by_role("listitem").filter(has_text="Move 5.")).to_contain_text(f"{advice}, as advised")
    await expect(section).to_contain_text("It could have been a spectator")
    await assert_accessible(page)
    await arbiter.cases.rule(case, "dismiss", "One move shows nothing.")
