"""A page that is open through a restore, and its check afterwards."""

import json
from dataclasses import asdict

from playwright.async_api import expect

from tests.support.browsers import findings, open_file
from tests.support.platform import until
from tests.support.record_builder import HEIR, RecordBuilder, restored, sealed


async def test_the_page_tells_a_declared_loss_from_a_forgery(visitors):
    played, page = RecordBuilder().play(8), await visitors.open("/replay")
    receipts = json.dumps([asdict(receipt) for receipt in played.receipts(5, 6, 11)])
    await page.evaluate("([k, v]) => localStorage.setItem(k, v)", [f"fairtable.receipts.{played.match.id}", receipts])
    await open_file(page, sealed(restored(played, 5).events, HEIR))
    await expect(findings(page)).to_contain_text("The host restored a backup")
    await expect(findings(page)).to_contain_text("were lost with it: 6, 11.")
    await expect(findings(page)).to_contain_text("your receipts cover (1 receipt)")
    await open_file(page, sealed(restored(RecordBuilder().play(8), 5).events, HEIR))
    await expect(findings(page)).to_contain_text("fault at line 5. You hold a receipt for another history.")


async def test_a_page_whose_frames_were_lost_starts_again(visitors, people):
    match, (orange, _) = await people.table()
    page, sockets, asked = await visitors.open("/"), [], []

    def with_a_lost_move(socket):
        def pass_on(message):
            socket.send(message)
            if len(sockets) == 1 and (frame := json.loads(message)).get("seq") == 3:
                socket.send(json.dumps(frame | {"seq": 4, "hash": "0" * 64, "to_act": [1], "legal": []}))
                asked.append("shown")

        sockets.append(socket)
        socket.connect_to_server().on_message(pass_on)

    await page.route_web_socket("**/ws?*", with_a_lost_move)
    await page.goto(f"/m/{match}")
    await until(lambda: asked)
    await orange.act(match, 0, "kc3")
    await until(lambda: len(sockets) == 2)
    assert "after=0" in sockets[1].url
