"""The page enters with its device's key and a nonce, and keeps the host's receipt for them."""

import io
import json

from playwright.async_api import expect

from fairtable_record import Receipt
from fairtable_tournament_log.bundle import verify_bundle
from tests.support.browsers import button
from tests.support.platform import until
from tests.support.tournaments import new_tournament, table_of, verified


async def test_an_entry_and_a_second_device_are_in_the_log_and_a_false_receipt_is_reported(visitors, people):
    tournament, (rival,) = await new_tournament(people, 1, rounds=1)
    ann, bo = await people.guests(2)
    phone = await visitors.open(f"/t/{tournament.id}", ann, width=360)
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    await button(phone, "Join the tournament").click()

    async def receipts_on(page):
        kept = await page.evaluate("id => localStorage.getItem('fairtable.receipts.' + id)", tournament.id)
        return [Receipt.checked(line) for line in json.loads(kept or "[]")]

    receipts = await until(lambda: receipts_on(phone))

    async def with_another_nonce(route):
        changed = {"nonce": "the host's", "signer": None, "signature": None}
        await route.continue_(post_data=route.request.post_data_json | changed)

    cheated = await visitors.open(f"/t/{tournament.id}", bo)
    await cheated.route("**/entrants", with_another_nonce)
    await button(cheated, "Join the tournament").click()
    await expect(cheated.get_by_text("receipt for your entry is not valid")).to_be_visible()
    await tournament.withdraw(3)

    await tournament.start()
    await rival.sit(match := await table_of(rival))
    await expect(button(phone, "Resign")).to_be_visible()
    laptop = await visitors.open(f"/m/{match}", ann)
    receipts += await until(lambda: receipts_on(laptop))
    await button(laptop, "Resign").click()
    await button(laptop, "Yes, resign").click()

    acts = (await verified(tournament)).entrants[2]
    assert (len(acts.entry_keys), set(acts.keys), acts.first_unsigned) == (2, acts.entry_keys, None)
    assert not any(url.endswith("/me/keys") for url in asked)
    report = verify_bundle(io.BytesIO(await tournament.bundle()), receipts=receipts)
    assert (report.flaw, len(report.receipts), report.seeds.nonces) == (None, 2, 3)
