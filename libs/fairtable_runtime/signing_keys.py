"""The host's signing key, and the successions that led to it."""

import secrets
from collections.abc import Sequence
from pathlib import Path

import orjson

from fairtable_record import HostKey, Succession, UnreadableFile, read_successions
from fairtable_runtime.secret_files import replace_secret, secret_in, write_durably
from fairtable_runtime.settings import SiteSettings

RESTORED = "restored-at"
"""A position that a restore leaves in each store: the time of its succession."""


def key_file(site: SiteSettings) -> Path:
    return site.signing_key_file or _usual_key_file(site)


def successions_file(site: SiteSettings) -> Path:
    return site.successions_file or site.data / "keys" / "successions.json"


def key_seed(site: SiteSettings) -> bytes:
    return site.seed("signing_key", _usual_key_file(site))


def host_key(site: SiteSettings) -> HostKey:
    return HostKey(key_seed(site))


def check_restored(at: int, chain: Sequence[Succession]) -> None:
    """With its old key, a restored host would sign a second history and declare nothing."""
    if at and not any(succession.at == at for succession in chain):
        raise SystemExit("this store was restored; give it the signing key and successions that the restore wrote")


def listed(chain: Sequence[Succession]) -> bytes:
    return orjson.dumps({"successions": chain}, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def draw_first_key(site: SiteSettings) -> None:
    """Never a service's job: two of them would each draw their own."""
    file = _usual_key_file(site)
    if not file.exists() and successions_file(site).exists():
        raise SystemExit(f"{file} is missing; restore it from a backup")
    if not (site.signing_key or site.signing_key_file):
        secret_in(file)


def successions(site: SiteSettings) -> list[Succession]:
    """Oldest first. The last leads to the key in use."""
    file = successions_file(site)
    try:
        written = read_successions(file.read_bytes())
    except FileNotFoundError:
        return []
    except UnreadableFile as error:
        raise SystemExit(f"{file} is damaged: {error}; restore it from a backup") from None
    key = host_key(site).public
    if written and written[-1].old == key:
        # A rotation was cut short before the key was replaced, so its new key never signed anything.
        written.pop()
    if written and written[-1].new != key:
        raise SystemExit(f"{file} does not lead to the signing key; restore both from the same backup")
    return written


def rotate(site: SiteSettings, at: int) -> Succession:
    """Hold the folder's lock. Nothing has changed until the last step replaces the key."""
    seed = secrets.token_bytes(32)
    succession = Succession.between(host_key(site), HostKey(seed), at)
    write_durably(successions_file(site), listed([*successions(site), succession]))
    replace_secret(key_file(site), seed)
    return succession


def _usual_key_file(site: SiteSettings) -> Path:
    return site.data / "keys" / "signing.key"
