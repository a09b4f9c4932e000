"""Every JSON answer gets present names here, so that no route can forget them."""

import re

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fairtable_gateway.names.present_names import PresentNames

# These show accounts' own names, fresh from the accounts service. An uploaded record is shown as it was signed.
_LEFT_ALONE = re.compile("/api/v1/(me|me/export|sessions?|accounts|players/.*|archive.*|replays)")
_JSON = (b"content-type", b"application/json")


def with_names(app: ASGIApp, names: PresentNames) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        start: Message | None = None

        async def sending(message: Message) -> None:
            nonlocal start
            if message["type"] == "http.response.start" and _is_plain_json(message):
                start = message
                return
            if start:
                body = message.get("body", b"")
                if not message.get("more_body") and (renamed := await names.apply(body)) is not body:
                    MutableHeaders(scope=start)["content-length"] = str(len(renamed))
                    message = {**message, "body": renamed}
                await send(start)
                start = None
            await send(message)

        wanted = scope["type"] == "http" and not _LEFT_ALONE.fullmatch(scope["path"])
        await app(scope, receive, sending if wanted else send)

    return serve


def _is_plain_json(start: Message) -> bool:
    return _JSON in start["headers"] and all(name != b"content-encoding" for name, _ in start["headers"])
