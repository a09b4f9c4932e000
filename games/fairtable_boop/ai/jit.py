"""Compiles the search to machine code, and keeps that on disk where it can."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])

# numba notices a change in a function's own file, but not in the files of those that it calls.
_SOURCE_HASH = crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
# Nothing compiled here allocates, and counting references to its arrays would cost more than a move does.
_OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: _Function) -> _Function:
    """Cached beside the source, or else in the user's cache folder, or else not at all."""
    function.__qualname__ += f"_{_SOURCE_HASH:08x}"
    try:
        return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(_Function, numba.njit(**_OPTIONS)(function))


def inner(function: _Function) -> _Function:
    """For what only compiled code calls. It is cached as part of its callers."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(_Function, numba.njit(**options)(function))
