"""Secrets kept in the data folder, readable by their owner alone."""

import os
import secrets
import sys
import tempfile
from pathlib import Path


def secret_in(file: Path) -> bytes:
    """The file's 32 bytes, generated now if it is new. Processes that race to make it all get the same ones."""
    if not file.exists():
        _create(file)
    if file.stat().st_mode & 0o077:
        # A copied data folder often loses its modes.
        file.chmod(0o600)
    try:
        secret = bytes.fromhex(file.read_text())
    except ValueError:
        secret = b""
    if len(secret) != 32:
        raise SystemExit(f"{file} is damaged: it must hold 64 hex digits; restore it from a backup")
    return secret


def replace_secret(file: Path, secret: bytes) -> None:
    """The old bytes are overwritten as well as unlinked, but only once the new ones are safe."""
    with file.open("r+b") as old:
        write_durably(file, secret.hex().encode() + b"\n")
        # A file with another name still is somebody's backup, made with hard links.
        if not (status := os.fstat(old.fileno())).st_nlink:
            old.write(bytes(status.st_size))
            old.flush()
            os.fsync(old.fileno())


def write_durably(file: Path, content: bytes, mode: int = 0o600) -> None:
    """After a crash the file is as it was, or wholly new. For one writer at a time."""
    temporary = file.with_name(file.name + ".new")
    with open(temporary, "wb", opener=lambda path, flags: os.open(path, flags, mode)) as written:
        written.write(content)
        written.flush()
        os.fsync(written.fileno())
    temporary.replace(file)
    sync(file.parent)


def _create(file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", dir=file.parent) as temporary:
        temporary.write(secrets.token_hex(32) + "\n")
        temporary.flush()
        os.fsync(temporary.fileno())
        try:
            os.link(temporary.name, file)
        except FileExistsError:
            return
    sync(file.parent)


def sync(*folders: Path) -> None:
    """Until its folder is synced, a crash can lose a new file's name."""
    if sys.platform == "win32":
        # It cannot open a folder as a file.
        return
    for folder in folders:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
