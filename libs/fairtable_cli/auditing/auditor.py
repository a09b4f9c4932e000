"""Holds a host to the checkpoint that it has just signed."""

import io
from collections.abc import Sequence
from urllib.parse import quote

from fairtable_cli.auditing.chains import Chain, chains_in
from fairtable_cli.auditing.restores import Restore
from fairtable_cli.failure import Failure
from fairtable_cli.record_files import UNREADABLE
from fairtable_client import Client, Problem
from fairtable_record import UnreadableFile, merkle
from fairtable_record.checkpoint import Checkpoint, SealLeaf, subject_of

GRACE_MS = 60_000
"""How long a public seal may be on its way to the log: a busy host is not a dishonest one."""

HOSTS_WORD = "That is a declared loss, not a hidden fork. That the restore was needed is the host's word."

Logged = dict[str, list[tuple[int, SealLeaf]]]


class AuditFailed(Exception):
    """The host has broken its word, and the evidence shows it."""

    def __init__(self, finding: str, **evidence: object) -> None:
        super().__init__(finding)
        self.evidence = evidence


class Auditor:
    def __init__(self, client: Client, shown: Checkpoint, restores: Sequence[Restore] = ()) -> None:
        self._client, self._shown, self._restores = client, shown, restores

    async def compare(self, earlier: Checkpoint, which: str) -> str | None:
        """If a declared restore lost the end of that log, says so."""
        shown = self._shown
        if restore := next((restore for restore in self._restores if restore.lost_checkpoint(earlier)), None):
            lost = f"Of the {earlier.size} leaves in {which}, the last {earlier.size - restore.kept}"
            return f"RESTORED: {lost} were lost in {restore}. {HOSTS_WORD}"
        if shown.size < earlier.size:
            raise AuditFailed(
                f"history shrank: the log's size is {shown.size}, but {earlier.size} in {which}", earlier=earlier
            )
        proof = await self._client.archive.consistency(earlier.size, shown.size)
        if not merkle.extends(bytes.fromhex(shown.root), shown.size, bytes.fromhex(earlier.root), earlier.size, proof):
            raise AuditFailed(f"history forked: the log no longer begins with the log in {which}", earlier=earlier)
        return None

    async def seals_of(self, chains: Sequence[Chain]) -> Logged:
        """Reads the whole log: no short proof shows that a leaf is absent, and the host's own index could omit one."""
        logged: Logged = {subject_of(chain.seal.match): [] for chain in chains}
        tree, size = merkle.Frontier(), self._shown.size
        while tree.size < size and (page := await self._client.archive.leaves(tree.size)):
            for leaf in page[: size - tree.size]:
                if (seal := SealLeaf.read(leaf.text)) and seal.subject in logged:
                    logged[seal.subject].append((tree.size, seal))
                tree.append(leaf.text.encode())
        if (tree.size, tree.root.hex()) != (size, self._shown.root):
            raise AuditFailed("the leaves that the host gives are not those under its checkpoint")
        return logged

    async def locate(self, chain: Chain, logged: Logged) -> str:
        """Says where the chain's seal stands in the log."""
        seal, seals = chain.seal, logged[subject_of(chain.seal.match)]
        found = any((leaf.seq, leaf.hash) == (seal.seq, seal.hash) for _, leaf in seals)
        if lost_in := None if found else next((restore for restore in self._restores if restore.lost_seal(seal)), None):
            # The match may have been played on since. What the backup held must still agree.
            seals = [(index, leaf) for index, leaf in seals if index < lost_in.kept]
        later = [leaf for _, leaf in seals if leaf.seq > seal.seq]
        longest = await self._current_chain(chain) if later else None
        if longest is None or not longest.passes_through(seal):
            longest = chain
        for index, leaf in seals:
            if not longest.passes_through(leaf):
                proof = [node.hex() for node in await self._client.archive.inclusion(index, self._shown.size)]
                raise AuditFailed(
                    f"two histories of {chain.name}: leaf {index} seals another than the one in the file",
                    seal=seal,
                    rival={"index": index, "text": leaf.text, "proof": proof},
                )
        if places := [index for index, leaf in seals if (leaf.seq, leaf.hash) == (seal.seq, seal.hash)]:
            extended = "; a later seal extends it, so download it again" if later else ""
            return f"The seal of {chain.name} is leaf {places[0]}, and has no rival{extended}."
        if lost_in:
            return f"RESTORED: The seal of {chain.name} is not in the log: it was lost in {lost_in}. {HOSTS_WORD}"
        if (wait := seal.at + chain.delay + GRACE_MS - self._shown.at) >= 0:
            raise Failure(f"{chain.name} is not due in the log yet; audit it in {wait // 1000 + 1} s", UNREADABLE)
        raise AuditFailed(f"the host sealed {chain.name}, but that seal is not in its log", seal=seal)

    async def _current_chain(self, chain: Chain) -> Chain | None:
        """Only the events in between can show that a later seal extends an earlier one."""
        client, match = self._client, chain.seal.match
        try:
            tournament = client.tournaments[quote(match, safe="")]
            content = await (tournament.bundle() if chain.is_tournament else client.record(match))
            return next((now for now in chains_in(io.BytesIO(content)) if now.seal.match == match), None)
        except UnreadableFile:
            return None
        except Problem as problem:
            if problem.status == 404:
                return None
            raise Failure(f"cannot tell yet whether a later seal extends {chain.name}: {problem}", UNREADABLE) from None
