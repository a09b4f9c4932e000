"""The platform on a PostgreSQL, a PgBouncer and a NATS that it did not start."""

import asyncio

from fairtable_record import verify
from fairtable_runtime.messaging.nats_config import authorization
from fairtable_runtime.rpc.service_auth import issue_credentials
from tests.support import servers
from tests.support.people import People, play_out
from tests.support.pgbouncer import pgbouncer
from tests.support.tournaments import new_tournament, take_part


async def test_matches_and_a_tournament_run_through_kills(own_platform, postgres, tmp_path):
    with (
        servers.nats(tmp_path / "bus", authorization(issue_credentials(tmp_path / "data0" / "keys"))) as bus,
        pgbouncer(postgres.new_database(), default_pool_size=50) as store,
    ):
        platform = own_platform("--no-limits", FAIRTABLE_STORE=store, FAIRTABLE_NATS=bus)
        assert "nats" not in platform.processes()
        async with People(platform.url) as people:
            match, players = await people.table("bugrace", options={"max_rounds": 2})
            tournament, entrants = await new_tournament(people, 2, rounds=2)
            await tournament.start()
            for name in ("engine-bugrace-0", "dealer", "tournaments"):
                await platform.kill(name)
            await play_out(match, players)
            assert verify(await players[0].record(match), receipts=players[0].wallet.receipts(match)).sound
            await asyncio.gather(*map(take_part, entrants))
            assert (await tournament.sign_off()).status == "final"
        platform.stop()
    assert not list(platform.data.glob("stores/*"))
    assert "the bus is away" not in platform.log.read_text()
