"""The accounts that guests have signed in to. An evening that is over keeps the guest's id, so a series asks here."""

import orjson

from fairtable_runtime.storage.event_store import LAST_KEY, EventRecord, EventStore
from fairtable_tournaments.repository import INVOLVED
from fairtable_tournaments.series.index import ACCOUNTS, GUEST_SIGNED_IN


class GuestAccounts:
    def __init__(self, store: EventStore) -> None:
        self._store = store
        self.by_guest: dict[str, str] = {}

    async def load(self) -> None:
        self.by_guest |= {guest: account.decode() for guest, account in await self._store.scan(ACCOUNTS)}

    async def note(self, guest: str, account: str) -> None:
        """Only a guest who has been in a tournament is kept."""
        if guest not in self.by_guest and await self._store.scan(INVOLVED, f"{guest} ", f"{guest} {LAST_KEY}", limit=1):
            body = orjson.dumps({"guest": guest, "account": account})
            await self._store.commit([EventRecord(f"account of {guest}", 1, GUEST_SIGNED_IN, body)])
            self.by_guest[guest] = account
