"""The host's signing key, and the successions that led to it."""

import os
import secrets
from collections.abc import Sequence
from pathlib import Path

import orjson

from fairtable_record import HostKey, Succession, UnreadableFile, read_successions
from fairtable_runtime.secret_files import replace_secret, secret_in, write_durably
from fairtable_runtime.settings import seed, signing_key_file, successions_file

RESTORED = "restored-at"
"""A position that a restore leaves in each store: the time of its succession."""


def host_key(data: Path) -> HostKey:
    return HostKey(seed("SIGNING_KEY", signing_key_file(data)))


def key_file(data: Path) -> Path:
    return Path(os.environ.get("FAIRTABLE_SIGNING_KEY_FILE") or signing_key_file(data))


def check_restored(at: int, line: Sequence[Succession]) -> None:
    """With its old key, a restored host would sign a second history and declare nothing."""
    if at and not any(succession.at == at for succession in line):
        raise SystemExit("this store was restored; give it the signing key and successions that the restore wrote")


def listed(line: Sequence[Succession]) -> bytes:
    return orjson.dumps({"successions": line}, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def draw_first_key(data: Path) -> None:
    """Never a service's job: two of them would each draw their own."""
    file = signing_key_file(data)
    if not file.exists() and successions_file(data).exists():
        raise SystemExit(f"{file} is missing; restore it from a backup")
    if not (os.environ.get("FAIRTABLE_SIGNING_KEY") or os.environ.get("FAIRTABLE_SIGNING_KEY_FILE")):
        secret_in(file)


def successions(data: Path) -> list[Succession]:
    """Oldest first. The last leads to the key in use."""
    file = successions_file(data)
    try:
        written = read_successions(file.read_bytes())
    except FileNotFoundError:
        return []
    except UnreadableFile as error:
        raise SystemExit(f"{file} is damaged: {error}; restore it from a backup") from None
    key = host_key(data).public
    if written and written[-1].old == key:
        # A rotation was cut short before the key was replaced, so its heir never signed anything.
        written.pop()
    if written and written[-1].new != key:
        raise SystemExit(f"{file} does not lead to the signing key; restore both from the same backup")
    return written


def rotate(data: Path, at: int) -> Succession:
    """Hold the folder's lock. Replacing the key is the one step that makes it so: until then nothing has changed."""
    heir = secrets.token_bytes(32)
    succession = Succession.between(host_key(data), HostKey(heir), at)
    write_durably(successions_file(data), listed([*successions(data), succession]))
    replace_secret(key_file(data), heir)
    return succession
