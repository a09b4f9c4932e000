"""Watching a match."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from fairtable_cli.output.format import duration
from fairtable_cli.output.printing import say
from fairtable_cli.terminal.match_view import MatchView, result_of
from fairtable_cli.terminal.screen import Screen
from fairtable_client import Client, Frame


async def spectate(client: Client, match: str) -> Frame:
    """Follows it, or the table that replaces it, to the end. Gives the last frame."""
    with Screen(lambda: client.reconnecting) as screen:
        while True:
            view = MatchView(screen)
            screen.status = view.clocks
            async with aclosing(_from_now(client, match)) as frames:
                async for frame in frames:
                    delay = [f"Shown {duration(frame.spectator_delay)} late."] if frame.spectator_delay else []
                    view.show(frame, ["Waiting for players."] if frame.status == "seating" else delay)
            if not frame.next:
                break
            screen.tell("Not everyone came. Those who did move to a new table.")
            match = frame.next
    say("", result_of(frame))
    return frame


async def _from_now(client: Client, match: str) -> AsyncGenerator[Frame, None]:
    """The match as it stands, and then each frame until its record is complete."""
    yield (frame := await client.match(match))
    if not frame.complete:
        async with aclosing(client.frames(match, frame.seq)) as frames:
            async for frame in frames:
                yield frame
