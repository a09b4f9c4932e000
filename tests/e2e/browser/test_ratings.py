from playwright.async_api import expect

from fairtable_proto.v1.common_pb2 import Player, Ruling
from fairtable_proto.v1.engine_pb2 import RuleRequest
from fairtable_proto.v1.engine_pb2_grpc import EngineServiceStub
from tests.support.browsers import assert_accessible, button, confirm
from tests.support.rated import rated_win
from tests.support.roles import member
from tests.support.rpc import call_service


async def test_an_admin_goes_from_the_leaderboard_to_a_chart_and_approves_an_organiser(platform, visitors, people):
    admin = await member(platform, people, "Grey, whose name is too long for one line of a phone", "admin")
    champion = await member(platform, people, "<b>Champion</b>")
    for _ in range(10):
        await rated_win(platform, champion, admin)
    rating = (await admin.ratings.of(champion.id))["boop"].rating

    page = await visitors.open("/ratings", admin, width=360)
    row = page.get_by_role("row").filter(has_text="<b>Champion</b>")
    await expect(row.get_by_role("cell", name=str(rating), exact=True)).to_be_visible()
    await assert_accessible(page)
    await row.get_by_role("link").click()

    await expect(page.get_by_role("img", name=f"Rating chart: from 1500 to {rating}")).to_be_visible()
    await page.get_by_text("Show as a table").press("Enter")
    await expect(page.get_by_role("row").last).to_contain_text("1566+66")
    await expect(page.get_by_text("Won +66")).to_be_visible()
    role = page.get_by_role("group", name="Approved organiser")
    await confirm(role, "Give the role")
    await expect(button(role, "Take the role away")).to_be_visible()
    assert (await champion.session()).roles == ["organiser"]
    await assert_accessible(page)


async def test_the_end_card_shows_the_rating_change_once_spectators_have_seen_the_end(platform, visitors, people):
    winner, loser = [await member(platform, people, name) for name in ("Ann", "Bob")]
    held_back = await rated_win(platform, loser, winner, spectator_delay_ms=600_000)
    page = await visitors.open(f"/m/{held_back}", winner, width=360)
    await expect(page.get_by_text("Ratings wait for the spectator delay")).to_be_visible()
    await expect(page.locator(".new-rating")).to_have_count(0)

    match = await rated_win(platform, winner, loser, spectator_delay_ms=1500)
    await page.goto(f"/m/{match}")
    places = page.get_by_role("list", name="Final places").get_by_role("listitem")
    await expect(places).to_contain_text(["AnnyouNew rating: 1566 +66", "BobNew rating: 1434 −66"])
    await assert_accessible(page)

    ruling = Ruling(id="r", kind="result", by=Player(id="a", name="Arbiter"), why="Swapped seats", places=[2, 1])
    request = RuleRequest(match=match, ruling=ruling)
    await call_service(platform, "engine-boop-0", EngineServiceStub, "Rule", request, caller="review")
    await expect(places).to_contain_text(["BobNew rating: 1566 +66", "AnnyouNew rating: 1434 −66"])
