"""A script that runs the command, or imports modules, without what Windows lacks.

It finds our own use of Unix, and proves no more than that.
"""

import asyncio
import fcntl
import importlib
import os
import select
import signal
import sys
import warnings
from types import SimpleNamespace

# These choose their ways as they are imported, and must go on working here.
for library in ("aiohttp", "chardet", "nacl.signing", "networkx", "pydantic_settings", "rustworkx", "zoneinfo"):
    importlib.import_module(library)

UNIX_ONLY = {
    os: "fchmod fork getuid geteuid killpg mkfifo nice sched_getaffinity setsid",
    signal: "ITIMER_REAL ITIMER_PROF SIGALRM SIGCONT SIGHUP SIGKILL SIGPIPE SIGPROF SIGSTOP alarm setitimer",
}
for module, names in UNIX_ONLY.items():
    for name in names.split():
        vars(module).pop(name, None)
sys.modules |= dict.fromkeys(("fcntl", "grp", "pty", "pwd", "resource", "termios", "tty", "uvloop"))
sys.modules["msvcrt"] = SimpleNamespace(
    kbhit=lambda: bool(select.select([0], [], [], 0)[0]),
    getwch=lambda: os.read(0, 1).decode("latin-1"),
    locking=lambda file, mode, size: fcntl.flock(file, mode),
    LK_LOCK=fcntl.LOCK_EX,
)


def not_implemented(*_):
    raise NotImplementedError


def open_no_folder(path, *more, real=os.open, **named):
    # `shutil.rmtree` has chosen its Unix way already, which names `dir_fd`.
    if os.path.isdir(path) and "dir_fd" not in named:  # noqa: PTH112
        raise PermissionError(13, "Permission denied", path)
    return real(path, *more, **named)


asyncio.SelectorEventLoop.add_reader = asyncio.SelectorEventLoop.add_signal_handler = not_implemented
os.open = open_no_folder
# Text that is read with no encoding would be read in a code page.
warnings.filterwarnings("error", category=EncodingWarning, module="fairtable_")
sys.platform = "win32"

if sys.argv[1] == "--import":
    for name in sys.argv[2:]:
        importlib.import_module(name)
else:
    sys.exit(importlib.import_module("fairtable_cli.main").main())
