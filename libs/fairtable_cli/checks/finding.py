from typing import NamedTuple


class Finding(NamedTuple):
    detail: str
    cure: str = ""
    """What to do about it. It is empty if all is well."""
