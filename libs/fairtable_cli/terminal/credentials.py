"""A folder for each name on each server: the guest's token, receipts and records."""

import fcntl
import hashlib
import os
import re
import unicodedata
from pathlib import Path

from fairtable_cli.settings import CommandSettings
from fairtable_client import Client, Problem


def folder_of(url: str, name: str) -> Path:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    # The server is part of the name, so a token is never shown to another one.
    mark = hashlib.sha256(f"{url} {name}".encode()).hexdigest()[:12]
    return CommandSettings.from_environment().home / "guests" / f"{file_name(name)[:20].strip('-') or 'guest'}-{mark}"


def file_name(text: str) -> str:
    return re.sub("[^A-Za-z0-9]", "-", text)


async def token_for(url: str, name: str) -> str:
    """The kept token if the server still knows it, or else that of a new guest."""
    folder = folder_of(url, name)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(folder / "token", "a+b", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        os.fchmod(file.fileno(), 0o600)
        # Two terminals that start together under one name must become one guest.
        fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        kept = file.read(200).strip().decode("latin-1")
        if re.fullmatch("[!-~]+", kept) and await _is_known(url, kept):
            return kept
        async with Client(url) as client:
            await client.guest(name)
        file.truncate(0)
        file.write(f"{client.token}\n".encode())
        return str(client.token)


async def _is_known(url: str, token: str) -> bool:
    async with Client(url, token) as client:
        try:
            await client.me()
        except Problem as problem:
            if problem.status != 401:
                raise
            return False
    return True
