"""`python -m fairtable_ai.worker`: answers one question a line, in JSON, until its input closes."""

import json
import os
import sys
from typing import Any

from fairtable_ai.registry import Json, ai_for


def answer(question: Json) -> Any:
    """None if this game's mind has no such faculty."""
    faculty = getattr(ai_for(question["game"]), question["faculty"], None)
    return faculty(*question["arguments"]) if faculty else None


if __name__ == "__main__":
    # People's moves come before any thinking.
    os.nice(10)
    for line in sys.stdin.buffer:
        print(json.dumps(answer(json.loads(line))), flush=True)
