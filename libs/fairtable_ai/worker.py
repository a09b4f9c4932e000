"""`python -m fairtable_ai.worker`: answers one question a line, in JSON, until its input closes."""

import ctypes
import json
import os
import signal
import sys
from typing import Any

from pydantic import TypeAdapter

from fairtable_ai.registry import ai_for
from fairtable_rules import Json
from fairtable_rules.optional_parts import optional_module

_PR_SET_PDEATHSIG = 1
_ANSWERS: dict[str, TypeAdapter[Any]] = {
    "choose": TypeAdapter(str),
    "chances": TypeAdapter(list[float] | None),
    "appraise": TypeAdapter(Json),
    "remark": TypeAdapter(Json | None),
    "assess": TypeAdapter(list[float | None]),
}


def answer(question: Json) -> Any:
    """None if this game's AI has no such function."""
    game, name = question["game"], question["function"]
    if not (function := getattr(ai_for(game) if name == "choose" else optional_module(game, "ai"), name, None)):
        return None
    answered = function(*question["arguments"])
    if name not in _ANSWERS:
        return None
    _ANSWERS[name].validate_python(answered, strict=True)
    return answered


def reply(line: bytes) -> str:
    """One game's fault must not end the process, since the other games would have to warm up again."""
    try:
        return json.dumps({"answer": answer(json.loads(line))}, allow_nan=False)
    except Exception as error:
        return json.dumps({"error": f"{type(error).__name__}: {error}"[:500]})


if __name__ == "__main__":
    # People's moves come before any thinking.
    os.nice(10)
    if sys.platform == "linux":
        # A search that hangs never reads on, so it would outlive a service that was killed.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # What a game prints must not be taken for a reply.
    replies, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin.buffer:
        print(reply(line), file=replies, flush=True)
