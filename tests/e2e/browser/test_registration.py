"""An organiser's rules and questions, as a player on a phone and the director meet them."""

from playwright.async_api import expect

from tests.support.browsers import assert_accessible
from tests.support.roles import PASSWORD
from tests.support.tournaments import account, new_tournament


async def test_a_guest_signs_up_answers_is_approved_and_moves_up(people, visitors):
    tournament, _ = await new_tournament(people, 0, max_entrants=1, approval=True, accounts_only=True)
    early = (await account(people, "Early")).tournaments[tournament.id]
    await early.enter()
    desk = await visitors.open(f"/t/{tournament.id}/registration", tournament.director)
    await desk.get_by_role("button", name="Add questions").click()
    await desk.get_by_label("Ask for the team").check()
    await desk.get_by_role("button", name="Add a question").click()
    await desk.get_by_label("Question 1").fill("Shirt size")
    await desk.get_by_text("A choice", exact=True).click()
    await desk.get_by_label("Choices, one on each line").last.fill("S\nM")
    await desk.get_by_label("Must be answered").last.check()
    await desk.get_by_role("button", name="Save").click()
    await expect(desk.get_by_role("button", name="Edit the questions")).to_be_visible()

    guest = await people.guest("Zoë")
    phone = await visitors.open(f"/t/{tournament.id}", guest, width=360)
    await expect(phone.get_by_role("list", name="Registration")).to_contain_text("Only players with an account")
    await phone.locator(".yours").get_by_role("link", name="Create an account or sign in").click()
    form = phone.locator("form").filter(has=phone.get_by_role("button", name="Create"))
    await form.get_by_label("Username").fill(guest.id)
    await form.get_by_label("Password").fill(PASSWORD)
    await form.get_by_role("button", name="Create").click()
    await phone.get_by_label("Your team").fill("Café Noir")
    await phone.get_by_role("button", name="Apply to play").click()
    await expect(phone.locator(".refusal")).to_have_text("This one is required: Shirt size")
    await phone.get_by_label("Shirt size").select_option("M")
    await assert_accessible(phone)
    await phone.get_by_role("button", name="Apply to play").click()
    await expect(phone.get_by_role("heading", name="Your entry awaits")).to_be_visible()

    await expect(desk.get_by_role("region", name="Awaiting approval")).to_contain_text("Shirt size M")
    await desk.get_by_label("All", exact=True).check()
    await assert_accessible(desk)
    await desk.get_by_role("button", name="Approve 2").click()
    await expect(phone.get_by_role("heading", name="You are number 1 on the waiting list")).to_be_visible()
    await phone.get_by_role("button", name="Your answers").click()
    await phone.get_by_label("Shirt size").select_option("S")
    await phone.get_by_role("button", name="Save").click()
    await expect(phone.get_by_role("dialog")).to_have_count(0)
    await early.withdraw(1)
    await expect(phone.get_by_role("heading", name="You are in")).to_be_visible()
    await expect(desk.get_by_role("row", name="Zoë").get_by_role("cell")).to_have_text("S")
