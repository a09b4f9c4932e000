"""A verdict's statements on the terminal: in three parts, and as warnings where the reader must not miss them."""

from collections.abc import Iterator, Sequence

from fairtable_record.statements import TITLES, Statement

_ADVICE = {
    "not_own": "Unless that was you on another device, raise a case. With --signer KEY it is a fault, and exits 1.",
    "host_key_changed": "Unless the site was set up afresh, this is another host. Check with --key.",
}


def parts(statements: Sequence[Statement]) -> Iterator[str]:
    for part, title in TITLES.items():
        yield from ("", title, *(f"  - {each}" for each in statements if each.part == part))


def warnings(statements: Sequence[Statement]) -> Iterator[str]:
    for code, advice in _ADVICE.items():
        if found := [f"WARNING: {each}" for each in statements if each.code == code]:
            yield from (*found, f"  {advice}")
