"""The proof files that the Python client writes."""

import io

from fairtable_client import Client
from fairtable_record import statements_of, verify
from fairtable_tournament_log import bundle
from tests.support.tournaments import new_tournament, reaches, sit_together


def not_own(statements):
    return [each.parameters["name"] for each in statements if each.code == "not_own"]


async def test_a_resignation_by_whoever_took_the_account_shows_in_the_victims_proof(people):
    tournament, players = await new_tournament(people, 2, rounds=1)
    victim, winner = players
    await tournament.start()
    match = await sit_together(players)
    async with Client(victim.url, victim.token) as intruder:
        await intruder.resign(match)
    await reaches(tournament, lambda state: state.over)

    for player, warned in (victim, ["Player 1"]), (winner, []):
        verdict = verify(proof := await player.proof(match))
        assert (verdict.sound, verdict.receipts, not_own(statements_of(verdict, False))) == (True, 1, warned)
        assert verify(proof, signers=[player.signer]).sound == (not warned)
        report = bundle.verify_bundle(io.BytesIO(await player.tournament_proof(tournament.id)))
        assert (report.flaw, not_own(bundle.statements_of(report, False))) == (None, warned)
        assert match in {receipt.match for receipt in report.receipts}
    assert (await winner.replay_file(proof)).sound
