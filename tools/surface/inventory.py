"""What programs can rely on, outside HTTP and the protos, and what a later version has lost of it.

The same code describes the release, in the release's own Python, and the present tree.
"""

import json
import subprocess
from pathlib import Path

from . import command, python_names, services
from .entry import Inventory


def take(names: list[str]) -> Inventory:
    return python_names.describe(names) | command.describe() | services.describe()


def of(python: Path) -> tuple[list[str], Inventory]:
    """The public Python names and the inventory of the fairtable that is installed for another interpreter."""
    root = Path(__file__).parents[__name__.count(".")]
    names, inventory = json.loads(subprocess.check_output([python, "-E", "-m", __name__], cwd=root))
    return names, inventory


def breaks(old: Inventory, new: Inventory) -> list[str]:
    found = []
    for name, was in old.items():
        if (now := new.get(name)) is None:
            found.append(f"{name} is gone")
        else:
            found += [f"{name} no longer {fact}" for fact in was["offers"] if fact not in now["offers"]]
            found += [f"{name} now requires {need}" for need in now["needs"] if need not in was["needs"]]
    return found


if __name__ == "__main__":
    public = python_names.public()
    print(json.dumps([public, take(public)]))
