"""Passwords. They are kept as argon2id hashes, and never quoted in an error."""

import secrets
import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from fairtable_runtime.rpc import ApiError
from fairtable_runtime.thread_pool import BoundedExecutor

SHORTEST, LONGEST = 8, 200
# No two of these look alike.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def readable_secret() -> str:
    """For one that is read aloud, or copied from paper."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(4))


def check_new_password(password: str) -> None:
    if not SHORTEST <= len(_normalised(password)) <= LONGEST:
        detail = f"a password has {SHORTEST} to {LONGEST} characters"
        raise ApiError("bad_password", detail, "password_length", {"least": str(SHORTEST), "most": str(LONGEST)})


class Passwords:
    def __init__(self) -> None:
        # Modest, because the cores are shared with running matches.
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
        self._executor = BoundedExecutor("passwords", threads=2, queue=64)
        self._dummy_hash = self._hasher.hash(secrets.token_hex(16))

    async def hash(self, password: str) -> str:
        return await self._executor.run(self._hasher.hash, _normalised(password))

    async def matches(self, hashed: str, password: str) -> bool:
        """With no hash it takes as long to say no, so the time does not tell which usernames exist."""
        try:
            return await self._executor.run(self._hasher.verify, hashed or self._dummy_hash, _normalised(password))
        except VerifyMismatchError:
            return False


def _normalised(password: str) -> str:
    """Keyboards differ in how they compose the same letter."""
    return unicodedata.normalize("NFKC", password)
