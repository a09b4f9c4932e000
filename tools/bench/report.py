"""How figures are printed."""

import statistics
from collections.abc import Sequence


def spread(values: Sequence[float], digits: int = 0) -> str:
    """The median, and the range."""
    return f"{statistics.median(values):,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


def against(met: bool, target: str) -> str:
    return f"[target {target}: {'met' if met else 'MISSED'}]"


def row(name: str, *cells: str) -> None:
    print(f"  {name:<44}", *(f"{cell:<30}" for cell in cells[:-1]), cells[-1], flush=True)
