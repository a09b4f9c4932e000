"""Checking a tournament and a proof file with no terminal."""

from playwright.async_api import expect

from fairtable_record.fingerprints import fingerprint
from tests.support import forgeries
from tests.support.browsers import assert_accessible, button, findings, link, open_file
from tests.support.bundle_builder import BundleBuilder
from tests.support.record_builder import HOST, STRANGER, RecordBuilder
from tests.support.tournaments import new_tournament, play_round, reaches


async def test_a_phone_checks_a_tournament_a_forged_one_and_a_proof(visitors, people):
    tournament, players = await new_tournament(people, 2, rounds=1)
    await tournament.start()
    await play_round(tournament, players, 1)
    await reaches(tournament, lambda state: state.status == "finished")
    page = await visitors.open(f"/t/{tournament.id}", width=360)
    await link(page, "Check this tournament").click()
    await expect(findings(page)).to_contain_text("No sign that this tournament record was altered")
    await expect(findings(page)).to_contain_text("1 of the 1 who played signed throughout")
    await expect(findings(page)).to_contain_text("could not draw the seed of 1 pairing again")

    cup = BundleBuilder().finish()
    await open_file(page, cup.bundle())
    await page.get_by_text("Compare the host’s key").click()
    for key, said in ((STRANGER, "That is not this file’s key"), (HOST, "It is the same host")):
        await page.get_by_label("The fingerprint that you were given").fill(fingerprint(key.public).upper())
        await expect(findings(page)).to_contain_text(said)
        await expect(findings(page).get_by_text("No sign that")).to_have_count(int(key is HOST))
    await assert_accessible(page)

    first, *rest = cup.records().values()
    await open_file(page, cup.bundle([*rest, first.replace(b'"step":1', b'"step":7')]))
    await expect(page.get_by_role("alert")).to_contain_text("at event 5 of match m-1-1. The line was changed")
    await button(page, "Open that game").click()
    await expect(page.locator(".match-layout")).to_have_attribute("data-seq", "4")
    await button(page, "Back to the tournament record").click()
    await expect(button(page, "Open that game")).to_be_visible()

    forgery = forgeries.IMPOSTURES["move by another key"]()
    await open_file(page, forgery.proof())
    await expect(page.get_by_role("alert")).to_contain_text("No key of yours signed for Orange at their 4th move")
    await expect(findings(page)).to_contain_text("Grey: not signed at the resignation")
    await button(
        findings(page).get_by_role("listitem").filter(has_text="Orange: changed key at their 4th move"), "Show"
    ).click()
    await expect(page.locator(".match-layout")).to_have_attribute("data-seq", str(forgery.seq))
    await assert_accessible(page)

    await open_file(page, RecordBuilder().resign().forged_at(1, rules="chess/1"))
    await expect(findings(page)).to_contain_text("Cannot check")
    await expect(page.get_by_text("not valid")).to_have_count(0)
