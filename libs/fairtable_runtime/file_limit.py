"""The process's limit on open files, which each connection counts against."""

import resource

WANTED = 65_536


def allow_many_connections() -> int:
    """The usual soft limit of 1,024 open files is one busy evening. Gives how many may now be open."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = WANTED if hard == resource.RLIM_INFINITY else min(hard, WANTED)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return max(soft, wanted)
