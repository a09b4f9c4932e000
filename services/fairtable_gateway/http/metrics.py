"""Times and traces each HTTP request under its route's name. The path itself may be a private match's invitation."""

import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fairtable_runtime.observability import metrics, tracing


def metered(app: ASGIApp) -> ASGIApp:
    async def called(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app(scope, receive, send)
            return
        started = time.perf_counter()

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "name", "none")
                metrics.REQUESTS.labels(route, message["status"]).observe(time.perf_counter() - started)
                tracing.rename(route)
            await send(message)

        with tracing.span("request"):
            await app(scope, receive, sending)

    return called
