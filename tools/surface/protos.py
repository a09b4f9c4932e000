"""The protos against an image of what they were, by the rules in buf.yaml."""

import subprocess
from pathlib import Path

BUF = Path(__file__).parents[2] / "node_modules" / ".bin" / "buf"


def save(workspace: Path, image: Path) -> None:
    subprocess.run([BUF, "build", "--exclude-source-info", "--output", image], cwd=workspace, check=True)


def breaks(workspace: Path, image: Path) -> list[str]:
    done = subprocess.run([BUF, "breaking", "--against", image], cwd=workspace, capture_output=True, text=True)
    return ((done.stdout + done.stderr).splitlines() or ["buf failed"]) if done.returncode else []
