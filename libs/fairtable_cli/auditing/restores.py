"""The restores that a host has declared, and where each stands in its log."""

from collections.abc import Sequence
from typing import NamedTuple

from fairtable_cli.output.format import moment
from fairtable_client import Client
from fairtable_record import Seal, merkle
from fairtable_record.checkpoint import Checkpoint, restored_leaf
from fairtable_record.keys import Restoration, Succession
from fairtable_record.restore_gaps import IN_FLIGHT_MS, superseded

SKEW_MS = 5000
"""How far the clocks of a host's machines may differ."""


class Restore(NamedTuple):
    declared: Restoration
    kept: int
    """How many leaves the backup held, which is the index of the restore's own."""
    keys: set[str]
    """Those whose work it may have lost."""

    def lost_checkpoint(self, checkpoint: Checkpoint) -> bool:
        return (
            checkpoint.key in self.keys
            and checkpoint.size > self.kept
            and checkpoint.at >= self.declared.since - SKEW_MS
        )

    def lost_seal(self, seal: Seal) -> bool:
        return seal.key in self.keys and seal.at >= self.declared.since - IN_FLIGHT_MS

    def __str__(self) -> str:
        at, since = moment(self.declared.at), moment(self.declared.since)
        return f"the restore that the host declared at {at}, from a backup of {since}"


async def restores_in(client: Client, shown: Checkpoint, known: Sequence[Succession]) -> list[Restore]:
    """Only those that are under the checkpoint: a restore that is not told to everybody excuses nothing."""
    restores = []
    for declared in {s.new: s for s in known if isinstance(s, Restoration)}.values():
        text = restored_leaf(declared)
        for leaf in await client.archive.leaves(limit=1, match=declared.new):
            if leaf.index < shown.size:
                proof = await client.archive.inclusion(leaf.index, shown.size)
                if merkle.includes(bytes.fromhex(shown.root), shown.size, leaf.index, text.encode(), proof):
                    restores.append(Restore(declared, leaf.index, superseded(declared, known)))
    return sorted(restores, key=lambda restore: restore.kept)
