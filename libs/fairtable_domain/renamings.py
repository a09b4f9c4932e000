"""A service's copy of the names that have changed, so that showing a name costs no call and outlasts an outage."""

import asyncio
from collections.abc import Callable, Collection

from grpc import aio

from fairtable_proto.v1.accounts_pb2 import AwaitRenamingsRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_runtime.asyncutil import Notifier, monotonic
from fairtable_runtime.long_poll import HELD_DEADLINE
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc import ApiError, call
from fairtable_tournament_log.names import Renaming

CATCH_UP_SECONDS = 1


class Renamings:
    def __init__(self, accounts: aio.Channel) -> None:
        self._accounts = AccountsServiceStub(accounts)
        self.by_player: dict[str, Renaming] = {}
        self.loaded = False
        self._heard = Notifier()

    async def follow(self, on_change: Callable[[Collection[str]], None]) -> None:
        after = ""
        while True:
            try:
                page = await call(self._accounts.AwaitRenamings, AwaitRenamingsRequest(after=after), HELD_DEADLINE)
            except ApiError as error:
                report_if_permanent("follow the players' names", error)
                await asyncio.sleep(0.2)
                continue
            heard = {each.player: Renaming(each.name, each.imposed_at) for each in page.renamings}
            if changed := {player: new for player, new in heard.items() if new != self.by_player.get(player)}:
                self.by_player.update(changed)
                on_change(changed.keys())
            after, self.loaded = page.next, self.loaded or not page.more
            self._heard.notify()

    async def catch_up(self, player: str, name: str) -> None:
        """After a renaming, so that whoever made it is not shown the old name next."""
        until = monotonic() + CATCH_UP_SECONDS
        while self.by_player.get(player, Renaming("")).name != name and (left := until - monotonic()) > 0:
            await self._heard.wait(left)
