"""The layout that travels beside a view."""

import logging
from typing import Any

import orjson

from fairtable_rules import Json, Rules
from fairtable_rules.layout_json import layout_json

log = logging.getLogger(__name__)

_reported: set[str] = set()


def with_layout(fields: Json, rules: Rules[Any], seats: int) -> bytes:
    """The fields as JSON, and the layout of their `view` if the game gives one. A faulty layout is left out."""
    # Written first, so that a layout that changes its view changes nothing that is sent.
    written = orjson.dumps(fields)
    if (layout := getattr(rules, "layout", None)) is None:
        return written
    try:
        return b'%b,"layout":%b}' % (written[:-1], orjson.dumps(layout_json(layout(fields["view"]), seats)))
    except Exception:
        if rules.id not in _reported:
            _reported.add(rules.id)
            log.exception("the layout of %s failed, so its plain table is shown; run `fairtable check-game`", rules.id)
        return written
