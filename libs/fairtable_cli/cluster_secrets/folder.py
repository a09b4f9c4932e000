"""The folder of a cluster's secrets: one subfolder for each service, which is all that its container is given.

The folder itself is its owner's alone. A subfolder is readable by all, but only a mount reaches it. So a
container can read it whatever user it runs as, and nothing needs root to change owners.
"""

import secrets
from collections.abc import Callable
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_runtime.secret_files import write_durably

_NEVER_MOUNTED = "authority"


class SecretsFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.chmod(0o700)

    def keep(self, name: str, make: Callable[[], bytes]) -> bytes:
        """What the file holds. It is made only if it is missing."""
        if not (file := self.folder / name).exists():
            self.copy(name, make())
        if not (content := file.read_bytes()).strip():
            raise Failure(f"{file} is empty; restore it from a backup, or delete it to have a new one made")
        self._make_readable(file)
        return content

    def password(self, name: str) -> str:
        return self.keep(name, lambda: secrets.token_hex(24).encode()).decode().strip()

    def copy(self, name: str, content: bytes) -> None:
        """For what only repeats a kept file, and must follow it."""
        file = self.folder / name
        file.parent.mkdir(mode=0o700, exist_ok=True)
        if not file.exists() or file.read_bytes() != content:
            write_durably(file, content)
        self._make_readable(file)

    def _make_readable(self, file: Path) -> None:
        if file.parent.name != _NEVER_MOUNTED:
            file.parent.chmod(0o755)
            file.chmod(0o644)
