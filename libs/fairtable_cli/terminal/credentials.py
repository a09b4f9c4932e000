"""A folder for each name on each server: the guest's token, key, receipts and records."""

import hashlib
import os
import re
import sys
import unicodedata
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.settings import CommandSettings
from fairtable_client import Client, Problem

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


def folder_of(url: str, name: str) -> Path:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    # The server is part of the name, so a token is never shown to another one.
    mark = hashlib.sha256(f"{url} {name}".encode()).hexdigest()[:12]
    return CommandSettings.from_environment().home / "guests" / f"{file_name(name)[:20].strip('-') or 'guest'}-{mark}"


def file_name(text: str) -> str:
    return re.sub("[^A-Za-z0-9]", "-", text)


async def token_for(url: str, name: str, password: str | None = None) -> str:
    """The kept token if the server still knows it, or else that of a new guest. With a password, the account's."""
    folder = folder_of(url, name)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(folder / "token", "a+b", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        (folder / "token").chmod(0o600)
        file.seek(0)
        # Two terminals that start together under one name must become one guest.
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX)
        kept = file.read(200).strip().decode("latin-1")
        known = re.fullmatch("[!-~]+", kept) and await _is_known(url, kept)
        if known and password is None:
            return kept
        async with Client(url, kept if known else None) as client:
            await (_become_guest(client, name) if password is None else client.sign_in(name, password))
        file.truncate(0)
        file.write(f"{client.token}\n".encode())
        return str(client.token)


async def _become_guest(client: Client, name: str) -> None:
    try:
        await client.guest(name)
    except Problem as problem:
        if problem.reason != "guests_closed":
            raise
        raise Failure("this site takes no guests; play with your account, by --name USERNAME --sign-in") from None


async def _is_known(url: str, token: str) -> bool:
    async with Client(url, token) as client:
        try:
            await client.me()
        except Problem as problem:
            if problem.status != 401:
                raise
            return False
    return True
