"""The latest release, installed from the repository's history with its own lock file."""

import fcntl
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

COMMIT = "3603f67"
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fairtable"


def install() -> Path:
    """Returns the folder with the release's `python` and `fairtable`. Only the first call on a machine is slow."""
    folder = _CACHE / f"release-{COMMIT}-{sys.implementation.cache_tag}"
    _CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "installed").exists():
            with tempfile.TemporaryDirectory() as source:
                export(Path(__file__).parent, Path(source))
                venv.create(folder, clear=True, symlinks=True, with_pip=True)
                pip = [str(folder / "bin" / "pip"), "install", "--quiet", "--disable-pip-version-check"]
                subprocess.run([*pip, "--require-hashes", "-r", "locks/run.txt"], cwd=source, check=True)
                subprocess.run([*pip, "--no-deps", "."], cwd=source, check=True)
            (folder / "installed").touch()
    return folder / "bin"


def export(checkout: Path, target: Path) -> None:
    """Writes the release's files to `target`."""
    found = subprocess.run(
        ["git", "rev-parse", "--show-toplevel", f"{COMMIT}^{{tree}}"], cwd=checkout, capture_output=True
    )
    if found.returncode:
        raise RuntimeError(
            f"The release {COMMIT} is not in this checkout's history. In a shallow clone, run `git fetch --unshallow`."
        )
    archive = subprocess.check_output(["git", "archive", COMMIT], cwd=found.stdout.splitlines()[0])
    subprocess.run(["tar", "-x", "-C", target], input=archive, check=True)


if __name__ == "__main__":
    print(install())
