"""The link that makes a site's first admin.

`fairtable up` asks for it in a process of its own: gRPC's threads would make it unsafe to fork a service afterwards.
"""

import asyncio
import subprocess
import sys
from pathlib import Path

from fairtable_cli.supervisor import admin_client
from fairtable_proto.v1.site_pb2 import CreateFirstAdminLinkRequest
from fairtable_proto.v1.site_pb2_grpc import SiteServiceStub
from fairtable_runtime.rpc import call

MOST_SECONDS = 60


async def new_path(data: Path) -> str:
    """Empty if the site has an admin."""
    async with admin_client.channel(data, "accounts") as channel:
        return (await call(SiteServiceStub(channel).CreateFirstAdminLink, CreateFirstAdminLinkRequest())).path


def lines_for(link: str) -> list[str]:
    return ["This site has no admin yet. Whoever opens this link becomes its first. It works once, for a week:", link]


def announcement(data: Path, site_url: str) -> list[str]:
    """What `fairtable up` says. No failure here may keep a site from running."""
    command = [sys.executable, "-P", "-m", __name__, str(data)]
    try:
        path = subprocess.run(command, capture_output=True, text=True, timeout=MOST_SECONDS, check=True).stdout.strip()
    except (subprocess.SubprocessError, OSError):
        return ["If this site has no admin yet, `fairtable admin link` gives a link that makes the first."]
    return lines_for(site_url + path) if path else []


if __name__ == "__main__":
    print(asyncio.run(new_path(Path(sys.argv[1]))))
