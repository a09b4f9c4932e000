"""A cluster whose settings are older than the messages service names none. Its routes then answer 503 at once."""

from typing import Any, NoReturn, cast

from grpc import aio

from fairtable_runtime.rpc import ApiError


async def _refuse(*_: Any, **__: Any) -> NoReturn:
    raise ApiError("unavailable", "this site runs no messages service; its host can add one")


class _AbsentChannel:
    def unary_unary(self, *_: Any, **__: Any) -> Any:
        return _refuse


ABSENT = cast(aio.Channel, _AbsentChannel())
