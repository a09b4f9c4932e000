"""Installs a new release beside the running one, and changes over after a backup. The old one stays, to go back to."""

import os
import shutil
import subprocess
from pathlib import Path

from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.server.backups import must_be_confirmed, one_at_a_time, replace_data, site_stopped, take_backup
from fairtable_cli.server.machine import COMMAND_SECONDS, Machine, command_in, run
from fairtable_cli.server.requirements import why_site_cannot_run

LAST_BACKUP = "last-backup"
"""In the release that was replaced: a link to the last backup that it wrote."""
_GO_BACK = "`sudo fairtable server rollback` goes back to the earlier release and that backup"


def upgrade(machine: Machine, source: str) -> None:
    _must_be_the_sites_program(machine)
    new, previous = _beside(machine, "new"), _beside(machine, "previous")
    with one_at_a_time(machine):
        try:
            say("Installing the new release, while the site runs on…")
            _install(machine, source, new)
            if differs := _contents(new) != _contents(machine.program):
                with site_stopped(machine):
                    backup = take_backup(machine, "upgrade")
                    say(f"Stopped the site, and backed it up into {backup}.")
                    shutil.rmtree(previous, ignore_errors=True)
                    _change_over(machine, to=new, keeping=previous)
                    (previous / LAST_BACKUP).symlink_to(backup)
        finally:
            shutil.rmtree(new, ignore_errors=True)
        # Even for the same release, since the last upgrade may have been cut short here.
        if not _set_up_again(machine):
            raise Failure(f"the new release is installed, but its set-up failed; {_GO_BACK}")
    say("", f"Upgraded. If something is wrong, {_GO_BACK}." if differs else "The site had that release already.")


def roll_back(machine: Machine, confirmed: bool) -> None:
    _must_be_the_sites_program(machine)
    new, previous = _beside(machine, "new"), _beside(machine, "previous")
    if not (previous / LAST_BACKUP).is_symlink():
        raise Failure("there is no upgrade to go back from", 2)
    must_be_confirmed(backup := (previous / LAST_BACKUP).readlink(), confirmed)
    with one_at_a_time(machine):
        shutil.rmtree(new, ignore_errors=True)
        with site_stopped(machine):
            _change_over(machine, to=previous, keeping=new)
            try:
                replace_data(machine, backup)
            except BaseException:
                _change_over(machine, to=new, keeping=previous)
                raise
        (machine.program / LAST_BACKUP).unlink()
        shutil.rmtree(new)
        if not _set_up_again(machine):
            raise Failure("the earlier release and its data are back, but its set-up failed; the lines above say why")


def _must_be_the_sites_program(machine: Machine) -> None:
    machine.must_be_set_up()
    if f" {machine.program}/bin/python " not in machine.launcher.read_text():
        raise Failure(f"the site does not run from {machine.program}; run this as `sudo {machine.launcher} server …`")


def _beside(machine: Machine, name: str) -> Path:
    return machine.program.with_name(f"{machine.program.name}.{name}")


def _install(machine: Machine, source: str, new: Path) -> None:
    """Into a copy, which so has the games that were added. pip replaces files, so the copy can be hard links."""
    shutil.rmtree(new, ignore_errors=True)
    shutil.copytree(machine.program, new, symlinks=True, copy_function=os.link)
    pip: list[str | Path] = [new / "bin/python", "-P", "-m", "pip", "--disable-pip-version-check", "--quiet"]
    # Two commits may have one version number, and pip would then keep what it has.
    run([*pip, "uninstall", "--yes", "fairtable"])
    if subprocess.run([*pip, "install", "--prefer-binary", "--", source], timeout=COMMAND_SECONDS).returncode:
        raise Failure(f"pip could not install {source}, and says why above; the site was not touched")
    if why := why_site_cannot_run(machine, new) if _contents(new) else "it is not fairtable":
        raise Failure(f"{source} cannot be used: {why}; the site was not touched")
    for script in (new / "bin").iterdir():
        if script.is_file() and not script.is_symlink() and bytes(new) in (text := script.read_bytes()):
            script.write_bytes(text.replace(bytes(new), bytes(machine.program)))


def _contents(program: Path) -> set[str]:
    """The name and hash of each file that fairtable's wheel brought."""
    records = program.glob("lib/*/site-packages/fairtable-*.dist-info/RECORD")
    rows = [row for record in records for row in record.read_text().splitlines()]
    return {row for row in rows if (row.startswith("fairtable_") and "sha256=" in row) or "/METADATA," in row}


def _change_over(machine: Machine, to: Path, keeping: Path) -> None:
    machine.program.rename(keeping)
    to.rename(machine.program)


def _set_up_again(machine: Machine) -> bool:
    """By the release that is now in place, whose units may differ from this one's."""
    command = [*command_in(machine.program), "server", "--root", str(machine.root), "setup"]
    return subprocess.run(command, timeout=COMMAND_SECONDS).returncode == 0
