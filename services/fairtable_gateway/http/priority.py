"""Lets moves pass a crowd of other requests, such as a hall's when its round begins."""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send

_ON_THE_CLOCK = ("/actions", "/preview")


def moves_first(app: ASGIApp) -> ASGIApp:
    """The event loop would start every waiting request before it read a socket again. This starts one at a time.

    A connection has one request waiting at most, so the limit on connections bounds the queue.
    """
    turn = asyncio.Lock()

    async def called(scope: Scope, receive: Receive, send: Send) -> None:
        if not scope["path"].endswith(_ON_THE_CLOCK):
            async with turn:
                await asyncio.sleep(0)
        await app(scope, receive, send)

    return called
