"""What installing `fairtable-client` alone gives, made without pip. `.ci/installs` tries the real wheel."""

import runpy
import shutil
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PLATFORM = tomllib.loads((ROOT / "pyproject.toml").read_text())
CLIENT = tomllib.loads((ROOT / "client/pyproject.toml").read_text())
AS_ON_WINDOWS = ["-P", "-X", "warn_default_encoding", str(ROOT / "tests/support/as_on_windows.py")]
"""Python's arguments, in place of `-m fairtable_cli`."""


def files():
    """Each file's path, and its path in the wheel."""
    chosen = CLIENT["tool"]["hatch"]["build"]["targets"]["wheel"]["hooks"]["custom"]
    return runpy.run_path(str(ROOT / "client/hatch_build.py"))["contents"](**chosen)


def install(folder):
    """Gives the words that start a Python which has the package, its dependencies and nothing else."""
    for source, target in files().items():
        (folder / target).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, folder / target)
    project = CLIENT["project"]
    games = "".join(f"{name} = {target}\n" for name, target in project["entry-points"]["fairtable.games"].items())
    (announce(folder, project["name"], project["version"]) / "entry_points.txt").write_text(
        f"[fairtable.games]\n{games}"
    )
    for path in set(_installed_for(project["dependencies"])):
        (folder / path.name).symlink_to(path)
    return ["env", f"PYTHONPATH={folder}", sys.executable, "-S", "-P"]


def announce(folder, name, version):
    (info := folder / f"{name.replace('-', '_')}-{version}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
    return info


def _installed_for(requirements):
    for wanted in map(Requirement, requirements):
        if not wanted.marker or wanted.marker.evaluate({"extra": ""}):
            found = distribution(wanted.name)
            yield from map(found.locate_file, {file.parts[0] for file in found.files} - {"..", "__pycache__"})
            yield from _installed_for(found.requires or ())
