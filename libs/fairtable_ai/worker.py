"""`python -m fairtable_ai.worker`: answers one question a line, in JSON, until its input closes."""

import json
import os
import sys
from typing import Any

from fairtable_ai.registry import Json, ai_for


def answer(question: Json) -> Any:
    """None if this game's AI has no such function."""
    function = getattr(ai_for(question["game"]), question["function"], None)
    return function(*question["arguments"]) if function else None


if __name__ == "__main__":
    # People's moves come before any thinking.
    os.nice(10)
    for line in sys.stdin.buffer:
        print(json.dumps(answer(json.loads(line))), flush=True)
