"""PostgreSQL's standbys, set up and promoted by the steps of docs/operators/runbook.md."""

import asyncio
import shutil
from typing import Any

import psycopg
from psycopg.conninfo import make_conninfo
from psycopg.sql import SQL, Composable, Identifier

from tools.chaos import servers
from tools.chaos.cluster import Cluster
from tools.chaos.machine import Machine
from tools.chaos.waiting import TIMEOUT_SECONDS


async def add_standbys(cluster: Cluster) -> None:
    primary, *standbys = cluster.databases
    await _sql(primary, SQL("CREATE ROLE replicator LOGIN REPLICATION PASSWORD {}").format(servers.postgres_password()))
    await _set(primary, wal_keep_size="1GB", wal_retrieve_retry_interval="500ms")
    for standby in standbys:
        await copy_from(primary, standby)
        cluster.machines.append(standby)
    await cluster.settle(standbys)
    names = ", ".join(f'"{database.host}"' for database in cluster.databases)
    # On the standbys too, so that one that is promoted acknowledges nothing alone.
    for database in (*standbys, primary):
        await _until_true(database, "SELECT true")
        await _set(database, synchronous_standby_names=f"ANY 1 ({names})")
    await until_both_follow(primary)


async def copy_from(primary: Machine, standby: Machine) -> None:
    shutil.rmtree(servers.postgres_data(standby), ignore_errors=True)
    await asyncio.to_thread(servers.copy_postgres, _source(primary, standby), standby)
    standby.name = "standby"


async def promote(standbys: list[Machine]) -> Machine:
    """The one that has received more. The other then follows it."""
    received = {each: await _sql(each, "SELECT pg_last_wal_receive_lsn() - '0/0'") for each in standbys}
    behind, ahead = sorted(standbys, key=received.__getitem__)
    await _set(behind, primary_conninfo=_source(ahead, behind))
    await _sql(ahead, "SELECT pg_promote()")
    ahead.name = "postgres"
    return ahead


async def until_both_follow(primary: Machine) -> None:
    await _until_true(primary, "SELECT count(*) = 2 FROM pg_stat_replication WHERE sync_state = 'quorum'")


async def _until_true(database: Machine, question: str) -> None:
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while True:
            try:
                if await _sql(database, question):
                    return
            except psycopg.OperationalError:
                pass  # It listens before it takes connections.
            await asyncio.sleep(0.2)


async def _set(database: Machine, **settings: str) -> None:
    changes = (SQL("ALTER SYSTEM SET {} = {}").format(Identifier(name), value) for name, value in settings.items())
    await _sql(database, *changes, "SELECT pg_reload_conf()")


async def _sql(database: Machine, *statements: str | Composable) -> Any:
    """Gives the last one's value."""
    async with await psycopg.AsyncConnection.connect(_address(database, "postgres"), autocommit=True) as connection:
        for statement in statements:
            cursor = await connection.execute(statement if isinstance(statement, str) else statement.as_string())
        return (await cursor.fetchall())[0][0] if cursor.description else None


def _source(primary: Machine, standby: Machine) -> str:
    return make_conninfo(_address(primary, "replicator"), application_name=standby.host)


def _address(database: Machine, user: str) -> str:
    # Nothing is looked for in a home folder, which the servers' user cannot enter.
    files = dict.fromkeys(("sslcert", "sslkey", "sslcrl", "passfile"), "/nonexistent")
    trust = {"sslmode": "verify-full", "sslrootcert": str(servers.POSTGRES_FILES / "ca.crt")}
    return make_conninfo(host=database.address, user=user, password=servers.postgres_password(), **files, **trust)
