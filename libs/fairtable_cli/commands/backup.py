"""`fairtable backup`: every store as it was at one instant, and the keys, while the platform runs."""

import argparse
import asyncio
import shutil
from contextlib import nullcontext, suppress
from pathlib import Path

from fairtable_cli.backups import dated, last_backup
from fairtable_cli.backups.data_folder import add_data_argument, attempting, database_of
from fairtable_cli.backups.manifest import MANIFEST, write_backup
from fairtable_cli.failure import Failure
from fairtable_cli.output.format import counted, moment
from fairtable_cli.output.printing import say
from fairtable_cli.supervisor import admin_client
from fairtable_proto.v1.time_pb2 import GetTimeRequest
from fairtable_proto.v1.time_pb2_grpc import TimeServiceStub
from fairtable_runtime import signing_keys
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc import ApiError, call
from fairtable_runtime.rpc.service_auth import KINDS, callers_file, pass_file
from fairtable_runtime.settings import SiteSettings
from fairtable_runtime.site_time.clock import MS, site_clock
from fairtable_runtime.site_time.sync import KEEPER
from fairtable_runtime.storage.locations import StoreLocations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="BACKUP", help="a new or empty folder to write it to")
    add_data_argument(parser)
    parser.add_argument(
        "--keep", type=int, metavar="N", help="write it to a dated folder inside BACKUP, and keep the newest N of those"
    )


def run(arguments: argparse.Namespace) -> int:
    site = SiteSettings.from_environment(data=arguments.data)
    stores, keep = StoreLocations.from_settings(site), arguments.keep
    if keep is not None and keep < 1:
        raise Failure(f"--keep is {keep}; keep at least 1", 2)
    destination = dated.next_in(arguments.folder, keep) if keep else nullcontext(arguments.folder)
    with attempting("make the backup"), destination as folder:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Failure(f"{folder} is not an empty folder; give each backup a new one")
        # Before the snapshot, so that the backup holds all that happened until its stated time.
        at = _site_time(site)
        with database_of(stores).snapshot(stores) as snapshot:
            if not snapshot:
                where = "the database" if stores.url else stores.data
                raise Failure(f"{where} holds no stores; name the platform's with --data or FAIRTABLE_STORE", 2)
            keys = _keys(site)
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.chmod(0o700)
            try:
                write_backup(folder, at, snapshot, keys)
            except BaseException:
                # A full disk may be the platform's own.
                (folder / MANIFEST).unlink(missing_ok=True)
                for part in ("keys", "stores"):
                    shutil.rmtree(folder / part, ignore_errors=True)
                raise
        last_backup.note(site.data, folder)
    say(
        f"{counted(len(snapshot), 'store')} as of {moment(at)}, and the keys, are in {folder}.",
        "It holds the signing key, every hand in play, email addresses and chat. Keep it secret, on another machine.",
    )
    return 0


def _site_time(site: SiteSettings) -> int:
    """After a restore, an auditor compares it with the times of seals."""
    if not site_clock.load(site.data) and KEEPER in site.peers:
        with suppress(ApiError):
            return asyncio.run(_ask_for_time(site.data))
    return now()


async def _ask_for_time(data: Path) -> int:
    async with admin_client.channel(data, KEEPER) as channel:
        answer = await call(TimeServiceStub(channel).GetTime, GetTimeRequest(), 2, wait_for_ready=False)
    return (answer.time.uptime_ns + answer.time.offset_ns) // MS


def _keys(site: SiteSettings) -> dict[str, bytes]:
    passes = [callers_file(site.data / "keys"), *(pass_file(site.data / "keys", kind) for kind in KINDS)]
    return {file.name: file.read_bytes() for file in passes if file.exists()} | {
        "signing.key": signing_keys.key_seed(site).hex().encode() + b"\n",
        "successions.json": signing_keys.listed(signing_keys.successions(site)),
    }
