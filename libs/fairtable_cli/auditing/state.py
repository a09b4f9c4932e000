"""What an auditor keeps of one host: its checkpoints and keys, and the evidence against it."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

import orjson

from fairtable_cli.record_files import reading, successions_in
from fairtable_cli.settings import CommandSettings
from fairtable_record import UnreadableFile
from fairtable_record.checkpoint import Checkpoint
from fairtable_record.errors import Unsound
from fairtable_record.keys import Succession
from fairtable_record.reading import json_document, json_lines, read_file
from fairtable_runtime.secret_files import write_durably

MAX_CHECKPOINTS = 1000


def checkpoint_in(file: Path) -> Checkpoint:
    with reading(file, "a checkpoint"):
        try:
            return Checkpoint.checked(json_document(read_file(file)))
        except Unsound as error:
            raise UnreadableFile(str(error)) from None


class AuditState:
    def __init__(self, url: str) -> None:
        self._folder = (
            CommandSettings.from_environment().home / "audits" / quote(url.partition("://")[2].lower(), safe="")
        )
        self.file = self._folder / "checkpoint.json"
        self._earlier, self._keys = self._folder / "earlier.jsonl", self._folder / "keys.json"

    def last(self) -> Checkpoint | None:
        return checkpoint_in(self.file) if self.file.exists() else None

    def earlier(self) -> list[Checkpoint]:
        """Oldest first. If a restore loses the last one, the host is still held to these."""
        if not (self.file.exists() and self._earlier.exists()):
            return []
        with reading(self._earlier, "checkpoints"):
            return [Checkpoint(**line) for line in json_lines(read_file(self._earlier))]

    def successions(self) -> list[Succession]:
        """A restore can lose these too."""
        return successions_in(self._keys) if self._keys.exists() else []

    def remember(self, checkpoint: Checkpoint, successions: Sequence[Succession] = ()) -> None:
        by_root = {kept.root: kept for kept in reversed([*self.earlier(), checkpoint])}
        kept = sorted(by_root.values(), key=lambda kept: kept.at)[-MAX_CHECKPOINTS:]
        _write(self._keys, {"successions": list(dict.fromkeys(successions))})
        write_durably(self._earlier, b"".join(orjson.dumps(one) + b"\n" for one in kept))
        _write(self.file, checkpoint)

    def keep_evidence(self, shown: Checkpoint, **others: object) -> Path:
        folder = self._folder / f"evidence-{shown.at}-{shown.signature[:8]}"
        for name, value in {"shown": shown, **others}.items():
            if value:
                _write(folder / f"{name}.json", value)
        return folder


def _write(file: Path, value: object) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_durably(file, orjson.dumps(value) + b"\n")
