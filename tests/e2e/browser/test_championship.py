"""A championship from its waiting list to its winner, as its director, its players and a streamer see it."""

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, confirm, link
from tests.support.tournaments import account, beat, play_round, reaches, verified

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]


async def test_an_event_goes_from_a_waiting_list_through_a_swiss_and_a_knockout_to_its_winner(visitors, people):
    director = await account(people)
    desk = await visitors.open("/t/new", director)
    await desk.get_by_label("Name of the tournament").fill("Spring championship")
    for section in ("Format and clock", "Start and pace", "Registration", "Stages"):
        await desk.locator("summary").get_by_text(section, exact=True).click()
    await desk.get_by_label("Rounds", exact=True).select_option("2")
    await desk.get_by_label("After a director's review").check()
    await desk.get_by_label("Number of places").fill("6")
    await button(desk, "Add a stage").click()
    await desk.get_by_label("Players who go through from stage 1").fill("4")
    await desk.get_by_role("group", name="Stage 2").get_by_label("Games in the final").select_option("3")
    await assert_accessible(desk)
    await button(desk, "Create the tournament").click()
    await expect(desk.locator(".stage-list li")).to_contain_text(["Swiss", "top 4"])
    tournament = director.tournaments[desk.url.split("/")[-2]]
    tournament.director = director

    players = {name: await people.guest(name) for name in NAMES}
    for number, player in enumerate(players.values(), 1):
        player.number, player.tournament = number, player.tournaments[tournament.id]
        if number < len(NAMES):
            await player.tournament.enter()
    gus = await visitors.open(f"/t/{tournament.id}", players["Gus"], width=360)
    await button(gus, "Join the waiting list").click()
    await expect(gus.get_by_text("You are number 1 on the waiting list")).to_be_visible()
    await players["Ada"].tournament.withdraw(1)
    await expect(gus.get_by_role("heading", name="You are in")).to_be_visible()
    # A player's page would take its own seat, so it stays shut while the games are played.
    await gus.goto("about:blank")
    overlay = await visitors.open(f"/overlay/{tournament.id}/bracket")
    await expect(overlay.get_by_text("The bracket is drawn when the last stage begins")).to_be_visible()

    async def publish(round):
        await button(desk, f"Pair round {round}").click()
        await button(desk, f"Publish round {round}").click()

    await confirm(desk, "Start the tournament")
    for round in (1, 2):
        await publish(round)
        await play_round(tournament, players.values(), round, max)
    await reaches(tournament, lambda state: state.cut["due"])
    swiss = [row["name"] for row in (await tournament.standings())["standings"]]
    first, second, leaver, third, fourth, last = swiss
    await players[leaver].tournament.withdraw(players[leaver].number)
    next_step = desk.get_by_role("region", name="Next step")
    await expect(next_step).to_contain_text(f"Passed over, having left the tournament: {leaver}.")
    await expect(next_step).to_contain_text(f"In their place: {fourth}.")
    await link(desk, "Standings").click()
    await expect(desk.locator(".below-cut")).to_contain_text(last)
    await assert_accessible(desk)

    await publish(3)
    await expect(desk.locator(".tournament-header .badge")).to_have_text("Semi-finals")
    await expect(overlay.locator(".tie bdi")).to_contain_text([first, fourth, second, third])
    out = await visitors.open(f"/t/{tournament.id}", players[last], width=360)
    await expect(out.get_by_role("heading", name="You did not go through to stage 2")).to_be_visible()
    await assert_accessible(out)
    await beat(players[fourth], players[first])
    await beat(players[second], players[third])
    for round in (4, 5):
        await publish(round)
        await beat(players[fourth], players[second])
    await expect(overlay.locator(".tie").last.locator('[data-advances="true"]')).to_have_text(f"4{fourth}2")

    await confirm(desk, "Sign off")
    await expect(desk.get_by_role("heading", name="Final standings")).to_be_visible()
    await expect(desk.locator("tbody .name .plain")).to_have_text([fourth, second, first, third, leaver, last])
    await expect(desk.locator("tbody .rank").first).to_have_attribute("data-medal", "1")
    assert (await verified(tournament)).flaw is None
