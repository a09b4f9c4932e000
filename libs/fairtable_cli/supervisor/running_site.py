"""`running.json`: what `fairtable up` tells the other commands, for as long as it runs on a data folder."""

from pathlib import Path

from pydantic import BaseModel

from fairtable_cli.failure import Failure
from fairtable_cli.supervisor import RUNNING_FILE


class RunningProcess(BaseModel):
    pid: int | None
    address: str


class RunningSite(BaseModel):
    url: str
    site_url: str = ""
    """An earlier release did not write it."""
    pid: int
    processes: dict[str, RunningProcess]


def write(data: Path, site: RunningSite) -> None:
    """Not synced, since it means nothing after the machine has stopped."""
    temporary = data / f"{RUNNING_FILE}.new"
    temporary.write_text(site.model_dump_json(indent=2), "utf-8")
    temporary.replace(data / RUNNING_FILE)


def read(data: Path) -> RunningSite:
    try:
        return RunningSite.model_validate_json((data / RUNNING_FILE).read_bytes())
    except PermissionError:
        raise Failure(f"{data} cannot be read; run this as the user who runs `fairtable up`") from None
    except (OSError, ValueError):
        raise not_running(data) from None


def not_running(data: Path) -> Failure:
    return Failure(f"no platform is running on {data}; start it with `fairtable up`, or name its folder with --data")
