"""A device is one token of a person's. Its id follows from the token, so every token has one, however old."""

import hashlib


def hash_of(secret: str) -> str:
    """For a secret that is long and random, for which a fast hash is as safe as a slow one."""
    return hashlib.sha256(secret.encode()).hexdigest()


def device_id(token_hash: str) -> str:
    """It names the token, and cannot be used in its place."""
    return token_hash[:16]
