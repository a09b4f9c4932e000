"""Whose words each player does not want to see. The one who is blocked is not told."""

import asyncio
from collections.abc import Collection

from fairtable_api.common import Player
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import LAST_KEY, EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

MOST_BLOCKS = 500
BLOCKS = ERASABLE + "blocks"
"""By the player, then the one whom they block: that one's name."""
BLOCKERS = ERASABLE + "blockers"
"""The same keys, the other way round."""


def _rows(player: str, other: str, name: bytes | None) -> list[IndexRow]:
    reverse = None if name is None else b""
    return [IndexRow(BLOCKS, f"{player} {other}", name), IndexRow(BLOCKERS, f"{other} {player}", reverse)]


class BlockStore:
    def __init__(self, store: EventStore) -> None:
        self._store, self._changing = store, asyncio.Lock()

    async def of(self, player: str) -> list[Player]:
        return [Player(id=id, name=name.decode()) for id, name in (await self._under(BLOCKS, player)).items()]

    async def blocked_by(self, player: str) -> Collection[str]:
        return (await self._under(BLOCKS, player)).keys()

    async def blockers_of(self, player: str) -> Collection[str]:
        return (await self._under(BLOCKERS, player)).keys()

    async def add(self, player: str, other: Player) -> None:
        if other.id == player:
            raise ApiError("invalid", "you cannot block yourself")
        async with self._changing:
            if len({*await self.blocked_by(player), other.id}) > MOST_BLOCKS:
                detail = f"you may block {MOST_BLOCKS} players; unblock one first"
                raise ApiError("not_now", detail, "too_many_blocks", {"most": str(MOST_BLOCKS)})
            await self._store.commit([], erasable=_rows(player, other.id, other.name.encode()))

    async def remove(self, player: str, other: str) -> None:
        if other in await self.blocked_by(player):
            await self._store.commit([], erasable=_rows(player, other, None))

    async def hand_over(self, player: str, account: Player | None) -> None:
        """Passes the player's blocks, and the blocks against them, to the account. With none they are erased."""
        async with self._changing:
            own, against = await self._under(BLOCKS, player), await self.blockers_of(player)
            rows = [row for other in own for row in _rows(player, other, None)]
            rows += [row for other in against for row in _rows(other, player, None)]
            if account:
                room = MOST_BLOCKS - len(await self.blocked_by(account.id))
                for other in [other for other in own if other != account.id][:room]:
                    rows += _rows(account.id, other, own[other])
                for other in set(against) - {account.id}:
                    rows += _rows(other, account.id, account.name.encode())
            if rows:
                await self._store.commit([], erasable=rows)

    async def _under(self, table: str, player: str) -> dict[str, bytes]:
        rows = await self._store.scan(table, f"{player} ", f"{player} {LAST_KEY}")
        return {key.split()[1]: value for key, value in rows}
