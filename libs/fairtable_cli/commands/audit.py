"""`fairtable audit`: checks that a host's log of seals has only grown, and that records are in it."""

import argparse
import asyncio
from collections.abc import Collection
from pathlib import Path

from fairtable_cli.auditing.auditor import AuditFailed, Auditor
from fairtable_cli.auditing.chains import Chain, chains_in
from fairtable_cli.auditing.restores import restores_in
from fairtable_cli.auditing.state import AuditState, checkpoint_in
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.record_files import UNREADABLE, add_key_argument, opened, reading
from fairtable_client import Client, ClientError
from fairtable_record.checkpoint import Checkpoint
from fairtable_record.fingerprints import names_key
from fairtable_record.keys import linked_keys

TIMEOUT_SECONDS = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the host")
    add_key_argument(parser)
    parser.add_argument(
        "--record", type=Path, action="append", default=[], metavar="FILE", help="a record or bundle; may be repeated"
    )
    parser.add_argument("--checkpoint", type=Path, metavar="FILE", help="a checkpoint that someone else was shown")
    parser.epilog = "Exit status: 0 if all is well, 1 if the host is caught out, 2 if the audit cannot be made."


def run(arguments: argparse.Namespace) -> int:
    chains = []
    for file in arguments.record:
        with reading(file, "a record or a bundle"), opened(file) as source:
            source.forget()
            chains += chains_in(source)
    theirs = checkpoint_in(arguments.checkpoint) if arguments.checkpoint else None
    try:
        return asyncio.run(_audit(arguments.url, arguments.key, chains, theirs))
    except ClientError as error:
        raise Failure(f"cannot audit {arguments.url}: {error}", UNREADABLE) from None
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise Failure(f"{arguments.url} does not answer like a fairtable server: {error}", UNREADABLE) from None
    except OSError as error:
        if error.filename is None:
            raise
        raise Failure(f"cannot use {error.filename}: {error.strerror}", UNREADABLE) from None


async def _audit(url: str, key: str | None, chains: list[Chain], theirs: Checkpoint | None) -> int:
    async with Client(url, patience=TIMEOUT_SECONDS) as client:
        # Read first: another audit may remember a checkpoint that is later than the one we are about to be shown.
        state = AuditState(client.url)
        last = state.last()
        shown = await client.archive.checkpoint()
        known = [*await client.archive.successions(), *state.successions()]
        keys = linked_keys(shown.key, known)
        restores = await restores_in(client, shown, [succession for succession in known if succession.new in keys])
        auditor = Auditor(client, shown, restores)
        say(f"The log's size is {shown.size}, and its root {shown.root}.")
        try:
            _check_key(shown, keys, key, last)
            for restore in restores:
                if not last or restore.kept >= last.size:
                    say(f"Leaf {restore.kept} is {restore}.")
            if last and (lost := await auditor.compare(last, "the last checkpoint")):
                for earlier in reversed(state.earlier()):
                    if not await auditor.compare(earlier, "an earlier checkpoint"):
                        break
                say(lost)
            elif last:
                say(f"It has only grown since the last audit, when its size was {last.size}.")
            else:
                say("This is the first audit of this host; the next will be held to this checkpoint.")
            state.remember(shown, known)
            if theirs:
                _check_signer(keys, theirs.key, "the checkpoint given")
                lost = await auditor.compare(theirs, "the checkpoint given")
                say(lost or f"It agrees with the checkpoint given, of size {theirs.size}.")
            for chain in chains:
                _check_signer(keys, chain.seal.key, chain.name)
            logged = await auditor.seals_of(chains) if chains else {}
            for chain in chains:
                say(await auditor.locate(chain, logged))
        except AuditFailed as failed:
            say(f"FAILED: {failed}.")
            say(f"What the host signed is kept in {state.keep_evidence(shown, **failed.evidence)}")
            return 1
        say(f"The checkpoint is kept in {state.file}")
        return 0


def _check_key(shown: Checkpoint, keys: Collection[str], given: str | None, last: Checkpoint | None) -> None:
    trusted = given or (last.key if last else None)
    if trusted is None:
        say(f"It is signed by {shown.key}, which is taken on trust; pass --key to check it.")
    elif not any(names_key(trusted, key) for key in keys):
        raise AuditFailed(f"the key changed with no succession: {shown.key} signs in place of {trusted}", earlier=last)
    elif not names_key(trusted, shown.key):
        say(f"The key has changed to {shown.key}, by a succession that both keys signed.")


def _check_signer(keys: Collection[str], key: str, what: str) -> None:
    # Anybody can sign anything with a key of their own, so this is no evidence against the host.
    if key not in keys:
        raise Failure(f"{what} is signed by {key}, which is not a key of this host", UNREADABLE)
