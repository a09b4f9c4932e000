"""What each part of the service holds about a player, to be exported or erased as a whole."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from contextvars import ContextVar
from typing import Any, Protocol

from grpc import aio
from pydantic import BaseModel

from fairtable_domain.barred import CLOSED, barred_among
from fairtable_proto.v1 import privacy_pb2 as pb
from fairtable_proto.v1.facts_pb2 import Fact
from fairtable_proto.v1.privacy_pb2_grpc import PrivacyServiceServicer, add_PrivacyServiceServicer_to_server
from fairtable_runtime.asyncutil import Notifier
from fairtable_runtime.messaging.consumer import Consumer
from fairtable_runtime.retries import attempt
from fairtable_runtime.service import Service
from fairtable_runtime.settings import ServiceSettings
from fairtable_runtime.storage import EventStore, IndexRow, Tracking
from fairtable_runtime.storage.recorder import ERASABLE
from fairtable_runtime.storage.scrubber import scrub

CLOSED_ACCOUNTS = ERASABLE + "closed accounts"
"""By id: whether there may still be something to erase."""
DUE, DONE = b"due", b""
RETRY_SECONDS = 1
_PLAYER_ID = re.compile(rb"[pb][0-9a-f]{20}")
_erasing = ContextVar("erasing", default=False)

SignInHook = Callable[[str, str], Awaitable[None]]
"""Takes the guest's id, then the account's. It may be called again after a crash."""


class Holder(Protocol):
    async def export(self, player: str) -> BaseModel: ...

    async def erase(self, player: str) -> None:
        """The account was closed. It is called again after a crash, and if a later row has the player's id in it."""


class PersonalData:
    def __init__(self, store: EventStore, accounts: aio.Channel) -> None:
        self._store, self._accounts = store, accounts
        self._holders: dict[str, Holder] = {}
        self._sign_in_hooks: list[SignInHook] = []
        self._closed, self._due = set[str](), set[str]()
        self._fell_due, self._one_at_a_time = Notifier(), asyncio.Lock()

    def add(self, part: str, holder: Holder) -> None:
        """`part` is its field in the export."""
        self._holders[part] = holder

    def on_sign_in(self, hook: SignInHook) -> None:
        """For a guest who signs in to an account. The sign-in does not wait for it."""
        self._sign_in_hooks.append(hook)

    async def export(self, player: str) -> dict[str, BaseModel]:
        return {part: await holder.export(player) for part, holder in self._holders.items()}

    async def load(self) -> None:
        rows = await self._store.scan(CLOSED_ACCOUNTS)
        self._closed = {player for player, _ in rows}
        self._due = {player for player, state in rows if state == DUE}

    def wants(self, fact: Fact) -> bool:
        return fact.HasField("account_barred") or fact.HasField("guest_signed_in")

    async def react(self, facts: Sequence[Fact], position: Tracking) -> None:
        for signed_in in (fact.guest_signed_in for fact in facts if fact.HasField("guest_signed_in")):
            for hook in self._sign_in_hooks:
                await hook(signed_in.guest, signed_in.account.id)
        # The fact is the same for a ban, which erases nothing.
        barred = await barred_among(self._accounts, {id for fact in facts for id in fact.account_barred.players})
        closed = {player for player, barring in barred.items() if barring.why == CLOSED}
        self._closed |= closed
        self._due |= closed
        await self._store.commit([], position, [IndexRow(CLOSED_ACCOUNTS, player, DUE) for player in closed])
        await self._erase_due()

    def mark_late_writes(self, rows: Sequence[IndexRow]) -> list[IndexRow]:
        """A call or a delivery may outlast the erasure. Its commit then also says, on disk, to erase again."""
        if not self._closed or _erasing.get():
            return []
        written = b" ".join(row.key.encode() + b" " + row.value for row in rows if row.value is not None)
        late = self._closed.intersection(id.decode() for id in _PLAYER_ID.findall(written))
        if late:
            self._due |= late
            self._fell_due.notify()
        return [IndexRow(CLOSED_ACCOUNTS, player, DUE) for player in late]

    async def run(self) -> None:
        while True:
            await self._erase_due()
            await self._fell_due.wait(RETRY_SECONDS if self._due else None)

    async def _erase_due(self) -> None:
        async with self._one_at_a_time:
            for player in sorted(self._due):
                with attempt("erase a closed account's messages"):
                    await self._erase(player)

    async def _erase(self, player: str) -> None:
        self._due.remove(player)
        ours = _erasing.set(True)
        try:
            # Commits keep their order, so after this one the parts can read whatever made the erasure due.
            await self._store.commit([], erasable=[IndexRow(CLOSED_ACCOUNTS, player, DUE)])
            for holder in self._holders.values():
                await holder.erase(player)
            if player not in self._due:
                await self._store.commit([], erasable=[IndexRow(CLOSED_ACCOUNTS, player, DONE)])
        except BaseException:
            self._due.add(player)
            self._fell_due.notify()
            raise
        finally:
            _erasing.reset(ours)


class PrivacyRpc(PrivacyServiceServicer):
    def __init__(self, personal_data: PersonalData, accounts: Consumer) -> None:
        self._personal_data, self._accounts = personal_data, accounts

    async def ExportParts(self, request: pb.ExportPartsRequest, context: Any) -> pb.ExportPartsResponse:
        parts = await self._personal_data.export(request.player)
        return pb.ExportPartsResponse(parts={name: part.model_dump_json().encode() for name, part in parts.items()})

    async def AwaitErasure(self, request: pb.AwaitErasureRequest, context: Any) -> pb.AwaitErasureResponse:
        await self._accounts.catch_up()
        return pb.AwaitErasureResponse()


async def wire_personal_data(service: Service[ServiceSettings], store: EventStore) -> PersonalData:
    personal_data = PersonalData(store, service.channel("accounts"))
    await personal_data.load()
    store.along_with_erasable = personal_data.mark_late_writes
    accounts = service.consume("accounts", store, personal_data.wants, personal_data.react, group="personal_data")
    service.add_task(personal_data.run)
    service.add_task(lambda: scrub(store))
    service.add_servicer(add_PrivacyServiceServicer_to_server, PrivacyRpc(personal_data, accounts))
    return personal_data
