"""All the checks of a site. What was never set up is no trouble."""

import shutil
import time
from pathlib import Path

from pydantic import Field

from fairtable_cli.backups import last_backup
from fairtable_cli.checks.address import check_address
from fairtable_cli.checks.finding import Finding
from fairtable_cli.output.format import duration
from fairtable_cli.supervisor import running_site
from fairtable_proto.v1.status_pb2 import GetStatusResponse
from fairtable_runtime.settings import SiteSettings

LEAST_FREE_BYTES = 500_000_000


class CheckSettings(SiteSettings):
    backup_max_age_hours: int | None = Field(default=None, gt=0)


def check_site(data: Path, messages: GetStatusResponse | str | None) -> dict[str, Finding]:
    site = CheckSettings.from_environment(data=data)
    if site.peers:
        # A cluster's disks and its way in cannot be seen from where its operator's commands run.
        return {"mail": check_mail(messages)}
    running = running_site.read(data)
    return check_address("" if running.site_url == running.url else running.site_url, running.url) | {
        "mail": check_mail(messages),
        "disk": check_disk(data),
        "backup": check_backup(data, site.backup_max_age_hours, time.time()),
    }


def check_mail(messages: GetStatusResponse | str | None) -> Finding:
    """The messages service has the password, and tries the server by itself."""
    if not isinstance(messages, GetStatusResponse):
        return Finding("not checked, since the messages service does not answer")
    if messages.mail_trouble:
        return Finding(messages.mail_trouble, "check FAIRTABLE_SMTP_URL and FAIRTABLE_MAIL_FROM, and restart the site")
    if "mails_sent" not in messages.counts:
        return Finding("the site sends none; FAIRTABLE_SMTP_URL names a server")
    return Finding(f"{messages.counts['mails_sent']:,} sent since the site started")


def check_disk(data: Path) -> Finding:
    disk = shutil.disk_usage(data)
    detail = f"{disk.free / 1e9:,.1f} GB of {disk.total / 1e9:,.1f} GB are free"
    if disk.free < LEAST_FREE_BYTES:
        return Finding(detail, "delete old backups or enlarge the disk, since play stops when it is full")
    return Finding(detail)


def check_backup(data: Path, max_age_hours: int | None, now: float) -> Finding:
    cure = (
        "run `fairtable backup`, and see why the regular one failed, as with `sudo journalctl -e -u fairtable-backup`"
    )
    if not (last := last_backup.read(data)):
        return Finding("none has been made", cure) if max_age_hours else Finding("this site asks for no regular backup")
    age = max(0, now - last.at / 1000)
    late = max_age_hours and age > max_age_hours * 3600
    rounded = age // 60 * 60 if age >= 120 else int(age)
    return Finding(f"made {duration(rounded)} ago, in {last.folder}", cure if late else "")
