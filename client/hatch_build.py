"""Fills the wheel from the repository. Hatchling's own patterns cannot reach above the folder of a pyproject.toml."""

from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[1]


def contents(include: list[str], exclude: list[str]) -> dict[str, str]:
    """Each file's path, and its path in the wheel."""
    files = sorted(_files(include) - _files(exclude))
    return {str(file): "/".join(file.relative_to(REPOSITORY).parts[1:]) for file in files}


def _files(patterns: list[str]) -> set[Path]:
    found = (path for pattern in patterns for top in REPOSITORY.glob(pattern) for path in (top, *top.rglob("*")))
    return {path for path in found if path.is_file() and path.parent.name != "__pycache__"}


def get_build_hook() -> type:
    # Hatchling is there only during a build, and the tests use `contents` without it.
    from hatchling.builders.hooks.plugin.interface import BuildHookInterface

    class FromRepository(BuildHookInterface):
        def initialize(self, version: str, build_data: dict[str, Any]) -> None:
            build_data["force_include"] |= contents(self.config["include"], self.config["exclude"])
            build_data["extra_metadata"][str(REPOSITORY / "LICENSE")] = "LICENSE"

    return FromRepository
