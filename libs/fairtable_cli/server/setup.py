"""Sets a server up, shows what that would do, and undoes it."""

from dotenv import dotenv_values

from fairtable_cli.backups import last_backup
from fairtable_cli.failure import Failure
from fairtable_cli.output.printing import say
from fairtable_cli.server import caddy, requirements
from fairtable_cli.server.files import File, generated_files, settings_file
from fairtable_cli.server.machine import BACKUP, SEE_THE_LOG, SITE, TIMER, USER, Machine, run

USUAL_PORT = 8000
_CADDY_CURE = "`sudo journalctl -e -u caddy` says why; no other web server may hold ports 80 and 443"


def set_up(machine: Machine, domain: str | None, port: int | None, dry_run: bool) -> None:
    earlier = dotenv_values(machine.defaults)
    if (domain := earlier.get("SETUP_DOMAIN") if domain is None else domain) is None:
        raise Failure("name the site's domain, as in `fairtable server setup play.example.org`", 2)
    domain = requirements.checked_domain(domain)
    earlier_port = int(earlier.get("SETUP_PORT") or 0)
    port = (earlier_port or USUAL_PORT) if port is None else port
    files = generated_files(machine, domain, port)
    if dry_run:
        _show(machine, files)
    else:
        machine.must_be_root()
    obstacles = requirements.what_is_missing(machine)
    obstacles += [f"{file.path} is not this command's; move it away" for file in files if file.is_foreign]
    if obstacles:
        raise Failure(". Also, ".join(obstacles), 2)
    if not earlier_port or port != earlier_port:
        requirements.port_must_be_free(port)
    if not dry_run:
        changed = _write(machine, files, domain)
        _start(machine, changed)
        _say_what_is_next(machine, domain)


def remove(machine: Machine) -> None:
    machine.must_be_root()
    files = [file.path for file in generated_files(machine, "", 0) if file.path.exists() and not file.is_foreign]
    for unit in (TIMER, SITE):
        if machine.units / unit in files:
            machine.systemctl("disable", "--now", unit)
    if imported := caddy.is_imported(machine):
        caddy.remove_site(machine)
        say(f"Took the site out of {machine.caddyfile}")
    for file in files:
        file.unlink()
        say(f"Removed {file}")
    if not (files or imported):
        say("No site is set up on this server, so there is nothing to remove.")
        return
    machine.systemctl("daemon-reload")
    machine.systemctl("try-reload-or-restart", "caddy", cure=_CADDY_CURE)
    say(
        f"Kept the data in {machine.home}, the backups in {machine.backups}, {machine.settings} and the user {USER}.",
        f"To bring the site back: sudo {machine.program}/bin/fairtable server setup DOMAIN",
    )


def start_site(machine: Machine, verb: str = "start") -> None:
    """Returns once it is ready, and has a backup."""
    machine.systemctl(verb, SITE, cure=f"the site does not start, and {SEE_THE_LOG}")
    if not last_backup.read(machine.data):
        machine.systemctl("start", BACKUP, cure="the site runs, and `sudo journalctl -e -u fairtable-backup` says why")


def _show(machine: Machine, files: list[File]) -> None:
    settings = [] if machine.settings.exists() else [settings_file(machine)]
    for file in files + settings:
        if file in files and file.is_current:
            say(f"Would keep {file.path}")
        else:
            print(f"Would write {file.path}, which {file.purpose}:")
            print("".join(f"    {line}\n" if line else "\n" for line in file.text.splitlines()))
    if not caddy.is_imported(machine):
        say(f"Would add one line to {machine.caddyfile}: {caddy.import_line(machine)}")
    say("Would start the site and its backups, and reload Caddy. Nothing was changed.")


def _write(machine: Machine, files: list[File], domain: str) -> bool:
    """Whether any file changed."""
    stale = [file for file in files if not file.is_current]
    imported = caddy.is_imported(machine)
    # First, since it is what may be refused.
    caddy.add_site(machine, next(file for file in files if file.path == machine.proxy_file), domain)
    if not imported:
        say(f"Added one line to {machine.caddyfile}: {caddy.import_line(machine)}")
    settings = settings_file(machine)
    for file in (*files, settings):
        if needed := file in stale or not file.path.exists():
            file.write()
        say(f"{'Wrote' if needed else 'Kept'} {file.path}, which {file.purpose}")
    run(["systemd-sysusers", f"--root={machine.root}", machine.user_file.name])
    for folder in (machine.home, machine.cache, machine.backups):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # With any data folder that the operator has brought.
        machine.give_to_site(folder)
    return bool(stale)


def _start(machine: Machine, changed: bool) -> None:
    if machine.has_systemd:
        say("Starting the site, which can take a minute…")
    machine.systemctl("daemon-reload")
    machine.systemctl("enable", SITE, TIMER, "caddy")
    start_site(machine, "restart" if changed else "start")
    machine.systemctl("start", TIMER)
    machine.systemctl("reload-or-restart", "caddy", cure=_CADDY_CURE)


def _say_what_is_next(machine: Machine, domain: str) -> None:
    if not machine.has_systemd:
        say("", "systemd is not running here, so nothing was started. Run this again once it is.")
        return
    say(
        "",
        f"The site runs at https://{domain}, and starts with the server. Its data is in {machine.data}.",
        f"Caddy gets its certificate once {domain} leads to this server, and ports 80 and 443 are open.",
        "",
        *_first_admins_link(machine),
        "Check the site:    sudo fairtable status",
        f"Set up mail:       sudoedit {machine.settings}",
        "Copy a backup out: sudo fairtable backup FOLDER",
    )


def _first_admins_link(machine: Machine) -> list[str]:
    """The site prints one too, but only into its log."""
    try:
        return [*machine.fairtable("admin", "link").splitlines(), "If you lose it: sudo fairtable admin link", ""]
    except Failure as failure:
        if "has an admin" in str(failure):
            return []
        return ["If the site has no admin yet, `sudo fairtable admin link` gives a link that makes the first.", ""]
