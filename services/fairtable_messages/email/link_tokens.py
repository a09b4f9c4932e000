"""Signs the links in mail, and gives a mailbox a name that does not show it."""

import hmac
import secrets

from fairtable_messages.email.addresses import mailbox_of
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

_TABLE = ERASABLE + "mail secret"


class LinkTokens:
    """The secret is in the store, so that a link in an old mail still works after a restore or new passes."""

    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def load(self) -> None:
        stored = await self._store.get(_TABLE, "")
        self._secret = stored or secrets.token_bytes(32)
        if not stored:
            await self._store.commit([], erasable=[IndexRow(_TABLE, "", self._secret)])

    def issue(self, subject: str, *bound_to: str) -> str:
        """It shows its `subject`, and stops working when anything that it is bound to changes."""
        return f"{subject}.{self._digest(subject, *bound_to)}"

    def holds(self, token: str, *bound_to: str) -> bool:
        return hmac.compare_digest(token.encode(), self.issue(subject_of(token), *bound_to).encode())

    def mailbox(self, address: str) -> str:
        return "m" + self._digest("mailbox", mailbox_of(address))

    def _digest(self, *parts: str) -> str:
        return hmac.digest(self._secret, "\n".join(parts).encode(), "sha256")[:16].hex()


def subject_of(token: str) -> str:
    return token.partition(".")[0]
