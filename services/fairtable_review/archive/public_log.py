"""The public log. Each event holds a leaf and the nodes that it completed, so nothing is ever folded again."""

from collections.abc import Iterator, Sequence

import orjson

from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_record import Seal, merkle
from fairtable_record.checkpoint import SealLeaf, restored_leaf
from fairtable_record.keys import Restoration
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventRecord, EventStore, IndexRow

STREAM = "seal log"
LEAF_RECEIVED, LEAF_LOGGED = "leaf_heard", "leaf_logged"
RESTORE_DECLARED = "restore_declared"
DUE, NODES, SUBJECTS = "log_due", "log_nodes", "log_subjects"
PAGE = 200


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic == LEAF_RECEIVED:
        waiting = orjson.loads(entry.body)
        yield IndexRow(
            DUE, f"{waiting['public_at']:015} {waiting['order']:015} {entry.stream}", waiting["leaf"].encode()
        )
    elif entry.topic == LEAF_LOGGED:
        logged, place = orjson.loads(entry.body), entry.version - 1
        yield IndexRow(DUE, logged["due"], None)
        for level, node in enumerate(logged["nodes"]):
            yield IndexRow(NODES, _key(merkle.Node(level, place >> level)), bytes.fromhex(node))
        kind, _, rest = logged["leaf"].partition(" ")
        if kind in ("seal", "restored"):
            yield IndexRow(SUBJECTS, f"{rest[:64]} {place:016}", logged["leaf"].encode())


def received(leaf: str, public_at: int, order: int = 0) -> EventRecord:
    """Commit this to have a leaf of any kind appended at that time. The store refuses the same leaf twice."""
    return EventRecord(
        f"leaf {leaf}", 1, LEAF_RECEIVED, orjson.dumps({"leaf": leaf, "public_at": public_at, "order": order})
    )


class PublicLog:
    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def new_leaves(self, facts: Sequence[Fact]) -> list[EventRecord]:
        """After a rebuild every seal is received again, and must keep the place that it has."""
        entries = (
            received(SealLeaf.of(Seal(**orjson.loads(fact.seal))).text, fact.public_at, fact.position)
            for fact in facts
            if fact.seal
        )
        distinct = {entry.stream: entry for entry in entries}
        return [entry for stream, entry in distinct.items() if not await self._store.read(stream)]

    async def declare(self, restoration: Restoration) -> None:
        """Once, and before any other leaf, so that its index shows how much of the log the backup held."""
        leaf = restored_leaf(restoration)
        if not await self._store.read(stream := f"leaf {leaf}"):
            logged = _logged(await self.frontier(), stream, leaf.encode())
            await self._store.commit([EventRecord(stream, 1, RESTORE_DECLARED, b""), logged])

    async def step(self, at: int) -> bool:
        """Appends some of the leaves that are due at that time, if any is."""
        if not (due := await self._store.scan(DUE, high=f"{at:015} {LAST_KEY}", limit=PAGE)):
            return False
        tree = await self.frontier()
        await self._store.commit([_logged(tree, key, leaf) for key, leaf in due])
        return True

    async def size(self) -> int:
        last = await self._store.read(STREAM, limit=1, desc=True)
        return last[0].version if last else 0

    async def frontier(self) -> merkle.Frontier:
        size = await self.size()
        return merkle.Frontier(size, *await self._peaks([range(size)]))

    async def leaves(self, start: int, count: int, subject: str = "") -> list[tuple[int, str]]:
        if subject:
            rows = await self._store.scan(SUBJECTS, f"{subject} {start:016}", f"{subject} {LAST_KEY}", limit=count)
            return [(int(key.rpartition(" ")[2]), leaf.decode()) for key, leaf in rows]
        entries = await self._store.read(STREAM, after=start, limit=count)
        return [(entry.version - 1, orjson.loads(entry.body)["leaf"]) for entry in entries]

    async def inclusion(self, index: int, size: int) -> list[bytes]:
        if index >= size:
            raise ApiError("invalid", "`index`: leaves count from 0, so it must be less than `size`")
        return await self._proof(merkle.inclusion_spans(index, size), size)

    async def consistency(self, old: int, size: int) -> list[bytes]:
        if old > size:
            raise ApiError("invalid", "`old`: it must be no more than `size`")
        return await self._proof(merkle.consistency_spans(old, size), size)

    async def _proof(self, spans: list[range], size: int) -> list[bytes]:
        if size > (reached := await self.size()):
            raise ApiError("invalid", f"`size`: the log's size is only {reached}")
        return [merkle.root_over(hashes) for hashes in await self._peaks(spans)]

    async def _peaks(self, spans: list[range]) -> list[list[bytes]]:
        wanted = [[_key(node) for node in merkle.peaks(span)] for span in spans]
        found = await self._store.get_many(NODES, [key for keys in wanted for key in keys])
        try:
            return [[found[key] for key in keys] for keys in wanted]
        except KeyError:
            raise ApiError("unavailable", "the log's index is damaged; the host must run `fairtable rebuild`") from None


def _logged(tree: merkle.Frontier, due: str, leaf: bytes) -> EventRecord:
    """Appends the leaf to the tree."""
    logged = {"leaf": leaf.decode(), "due": due, "nodes": [node.hex() for node in tree.append(leaf)]}
    return EventRecord(STREAM, tree.size, LEAF_LOGGED, orjson.dumps(logged))


def _key(node: merkle.Node) -> str:
    return f"{node.level} {node.number}"
