"""Wraps every gRPC method: checks the caller's pass, and turns an `ApiError` into a status."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any
from weakref import WeakSet

import grpc
from grpc import StatusCode, aio

from fairtable_runtime.asyncutil import detach
from fairtable_runtime.observability import metrics, tracing
from fairtable_runtime.rpc.client import ERROR_TRAILER
from fairtable_runtime.rpc.errors import ApiError, unavailable
from fairtable_runtime.rpc.permissions import may_call
from fairtable_runtime.rpc.service_auth import PASS_HEADER, CallerKeys

log = logging.getLogger(__name__)

_STATUS = {
    401: StatusCode.UNAUTHENTICATED,
    403: StatusCode.PERMISSION_DENIED,
    404: StatusCode.NOT_FOUND,
    409: StatusCode.FAILED_PRECONDITION,
    429: StatusCode.RESOURCE_EXHAUSTED,
    500: StatusCode.INTERNAL,
    503: StatusCode.UNAVAILABLE,
}


class AuthInterceptor(aio.ServerInterceptor):
    def __init__(self, callers: CallerKeys) -> None:
        self._callers = callers
        self._calls: WeakSet[asyncio.Task[Any]] = WeakSet()
        self._waiting: set[asyncio.Task[Any]] = set()
        self._refusing = False

    def refuse_waiting_calls(self) -> None:
        """For a server that is stopping. Each gets an answer, so gRPC need not close a connection under one."""
        self._refusing = True
        for task in self._waiting:
            task.cancel()

    async def calls_ended(self) -> None:
        """After the server has stopped. gRPC logs a traceback for a call whose task outlives the event loop."""
        if running := [task for task in self._calls if not task.done()]:
            await asyncio.wait(running, timeout=1)
        await asyncio.sleep(0)

    async def intercept_service(
        self, continuation: Callable[[grpc.HandlerCallDetails], Awaitable[Any]], details: grpc.HandlerCallDetails
    ) -> Any:
        handler = await continuation(details)
        # Health and reflection are open to all.
        if handler is None or details.method.startswith("/grpc."):
            return handler
        headers = dict(details.invocation_metadata)
        credential, trace = headers.get(PASS_HEADER, ""), str(headers.get(tracing.HEADER, ""))
        name = details.method.rpartition(".")[2]
        api = name.partition("Service/")[0].lower()
        caller = self._callers.authenticate(str(credential), api)
        kind = next(kind for kind in ("unary_unary", "unary_stream", "stream_stream") if getattr(handler, kind))
        method = getattr(handler, kind)

        async def guarded(request: Any, context: aio.ServicerContext[Any, Any]) -> Any:
            task = asyncio.current_task()
            assert task
            self._calls.add(task)
            self._waiting.add(task)
            try:
                if caller is None:
                    raise ApiError("bad_pass", f"this service needs a `{PASS_HEADER}` header that it knows")
                if not may_call(caller, name):
                    raise ApiError("forbidden", f"{caller} may not call {name}")
                if kind == "unary_unary":
                    # A caller who hangs up must not stop a command between its commit and its effect.
                    return await asyncio.shield(detach(_timed(name, trace, method(request, context))))
                # This is how gRPC says that the caller left in the middle of a write.
                with suppress(aio.InternalError):
                    async with aclosing(method(request, context)) as responses:
                        async for response in responses:
                            await context.write(response)
                return None
            except ApiError as error:
                refusal = error
            except asyncio.CancelledError:
                if not self._refusing:
                    raise
                refusal = unavailable(f"the {api} service")
            finally:
                self._waiting.discard(task)
            return await _abort(context, refusal)

        handler_of = getattr(grpc, f"{kind}_rpc_method_handler")
        return handler_of(guarded, handler.request_deserializer, handler.response_serializer)


async def _timed(name: str, trace: str, response: Awaitable[Any]) -> Any:
    started, code = time.perf_counter(), "ok"
    try:
        with tracing.span_under(trace, name):
            return await response
    except ApiError as error:
        code = error.code
        raise
    except Exception:
        # gRPC would send the exception's message to the caller, and log them.
        log.exception("%s failed", name)
        code = "internal"
        raise ApiError(code, "a service failed; its log says why") from None
    finally:
        metrics.CALLS.labels(name, code).observe(time.perf_counter() - started)


async def _abort(context: aio.ServicerContext[Any, Any], error: ApiError) -> None:
    status = StatusCode.UNAUTHENTICATED if error.code == "bad_pass" else _STATUS.get(error.status)
    trailers = ((ERROR_TRAILER, error.message().SerializeToString()),)
    with suppress(aio.InternalError):
        await context.abort(status or StatusCode.INVALID_ARGUMENT, error.code, trailers)
