"""The end of a match: its record is saved and checked, and the command that checks it again is shown."""

from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.output import record_report
from fairtable_cli.output.printing import say
from fairtable_cli.output.verdict_parts import warnings
from fairtable_cli.record_files import UNREADABLE, judge, receipts_in, save
from fairtable_cli.terminal.connection import for_the_shell
from fairtable_client import Client
from fairtable_record import statements_of


async def save_and_verify(client: Client, match: str, key: str, file: Path) -> None:
    save(await client.record(match), file)
    receipts = kept if (kept := client.wallet.file(match)) and kept.exists() else None
    words = ["fairtable", "verify", str(file), "--key", key, *(("--receipt", str(receipts)) if receipts else ())]
    say("The record is saved. Check it at any time, with no server:", f"  {for_the_shell(words)}")
    if receipts:
        save(await client.proof(match), proof := receipts.with_name(receipts.name.replace(".receipts.", ".proof.")))
        say("Your proof holds the record, your receipts and your public key in one file:", f"  {proof}")
    verdict = judge(file, key, receipts_in(receipts) if receipts else ())
    if verdict.fault and verdict.cannot_check:
        raise Failure(f"this release cannot check the server's record: {verdict.fault.why}", UNREADABLE)
    if verdict.fault:
        raise Failure(f"the server's record is {record_report.unsound(verdict.fault)}")
    if verdict.history[0].id != match:
        raise Failure(f"the server sent the record of another match, {verdict.history[0].id}")
    say(*warnings(statements_of(verdict, key_given=True)))
