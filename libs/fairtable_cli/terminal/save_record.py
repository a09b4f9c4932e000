"""The end of a match: its record is saved and checked, and the command that checks it again is shown."""

import shlex
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.output import record_report
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import judge, receipts_in, save
from fairtable_client import Client


async def save_and_verify(client: Client, match: str, key: str, file: Path) -> None:
    save(await client.record(match), file)
    receipts = kept if (kept := client.wallet.file(match)) and kept.exists() else None
    words = ["fairtable", "verify", str(file), "--key", key, *(("--receipt", str(receipts)) if receipts else ())]
    say("The record is saved. Check it at any time, with no server:", f"  {shlex.join(words)}")
    verdict = judge(file, key, receipts_in(receipts) if receipts else ())
    if verdict.fault:
        raise Failure(f"the server's record is {record_report.unsound(verdict.fault)}")
    if verdict.history[0].id != match:
        raise Failure(f"the server sent the record of another match, {verdict.history[0].id}")
