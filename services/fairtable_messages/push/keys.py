"""The site's VAPID key, and the check of a browser's keys."""

import base64

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventStore, IndexRow
from fairtable_runtime.storage.recorder import ERASABLE

# Every subscription is bound to the key. Kept beside them, it goes wherever they go: backups, standbys and restores.
TABLE, ROW = ERASABLE + "push key", "vapid"


class SiteKey:
    private: ec.EllipticCurvePrivateKey
    public: str
    """In base64url."""

    def __init__(self, store: EventStore) -> None:
        self._store = store

    async def load_or_make(self) -> None:
        if stored := await self._store.get(TABLE, ROW):
            self.private = ec.derive_private_key(int.from_bytes(stored), ec.SECP256R1())
        else:
            self.private = ec.generate_private_key(ec.SECP256R1())
            secret = self.private.private_numbers().private_value.to_bytes(32)
            await self._store.commit([], erasable=[IndexRow(TABLE, ROW, secret)])
        point = self.private.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        self.public = to_base64url(point)


def to_base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def checked_point(p256dh: str) -> str:
    try:
        if len(point := _from_base64url(p256dh)) == 65 and point[0] == 4:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
            return to_base64url(point)
    except ValueError:
        pass
    raise ApiError("invalid", "keys.p256dh must be an uncompressed point of the curve P-256, in base64url", "push_keys")


def checked_secret(auth: str) -> str:
    try:
        if len(secret := _from_base64url(auth)) == 16:
            return to_base64url(secret)
    except ValueError:
        pass
    raise ApiError("invalid", "keys.auth must be 16 bytes, in base64url", "push_keys")


def _from_base64url(text: str) -> bytes:
    bare = text.rstrip("=")
    return base64.b64decode(bare + "=" * (-len(bare) % 4), altchars="-_", validate=True)
