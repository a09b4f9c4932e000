"""`fairtable verify` and `replay` where the terminal itself matters."""

import pytest

from tests.support.record_builder import RecordBuilder, boop
from tests.support.terminals import fairtable

HOSTILE = "\x1b[2J\r\nSOUND\x9b\u202e\u2028Жук"


@pytest.mark.parametrize("command", ["verify", "replay"])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_a_record_cannot_steer_or_crash_the_terminal(command, encoding, saved):
    match = RecordBuilder(names=[HOSTILE, "Grey"], id=HOSTILE).play(2).resign()
    match.add("ruled", 2**52, kind="dismiss", places=None, by=HOSTILE, why=HOSTILE)
    done = fairtable(command, saved(match.record()), PYTHONIOENCODING=encoding)
    assert done.returncode == 0
    assert done.stdout.replace("\n", "").isprintable()
    assert "\nSOUND" not in done.stdout
    assert ("Жук" if encoding == "utf-8" else r"\u0416\u0443\u043a") in done.stdout


async def test_replay_steps_with_enter_on_a_terminal(saved, terminals):
    replay = terminals.typed("replay", saved(boop().record()))
    await replay.expect("Enter for the next")
    assert "seq 4 " not in replay.text
    replay.type("\n")
    await replay.expect("(?s)seq 4 .*Enter for the next")
    replay.type("q\n")
    assert await replay.exit_code() == 0
    assert "seq 5 " not in replay.text
