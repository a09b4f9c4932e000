"""`fairtable play` asks for each decision once."""

import asyncio
from unittest.mock import AsyncMock, Mock, patch

from fairtable_cli.terminal import player
from fairtable_cli.terminal.keyboard import InputLine


async def test_a_move_that_a_restore_has_lost_is_asked_for_again():
    def our_turn(cause):
        turn = {"step": 3, "you": 0, "my_turn": True, "legal": ["kc3"]}
        return Mock(id="m", complete=False, cause=cause, game="boop", signers=[], **turn)

    async def frames(*_):
        await sent.wait()
        yield our_turn("rekeyed")
        yield our_turn("restored")

    sent, lines, offered = asyncio.Event(), asyncio.Queue(), []
    lines.put_nowait(InputLine("kc3", 3))
    client = Mock(frames=frames, act=AsyncMock(side_effect=lambda *_: sent.set()))
    keyboard = Mock(read_line=lines.get, offer=lambda step, *_: offered.append(step))
    with patch.object(player, "MatchView"), patch.object(player, "menu"):
        await player.TerminalPlayer(client, Mock(), keyboard, our_turn("acted")).play()
    assert offered == [3, None, None, 3, None]
