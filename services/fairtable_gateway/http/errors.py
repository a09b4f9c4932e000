"""Every error as an RFC 9457 problem with a stable `code`."""

from http import HTTPStatus
from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from fairtable_api.errors import Problem
from fairtable_runtime.rpc import ApiError

MEDIA_TYPE = "application/problem+json"


def problem(error: ApiError) -> dict[str, Any]:
    """The body of an HTTP answer, or the fields of a WebSocket message."""
    title = HTTPStatus(error.status).phrase
    body = Problem(type="about:blank", title=title, status=error.status, code=error.code, detail=error.detail)
    if error.reason:
        body.reason, body.params = error.reason, error.params
    return body.model_dump(exclude_unset=True)


def problem_response(error: ApiError) -> Response:
    wait = {"Retry-After": error.params.get("seconds", "1")}
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: wait, 503: wait}.get(error.status)
    return Response(orjson.dumps(problem(error)), error.status, headers, MEDIA_TYPE)


def invalid(errors: Any) -> ApiError:
    """From pydantic's errors. It names each field but repeats no value, which could be huge or secret."""
    faults = []
    for error in errors[:3]:
        path = [str(part)[:40] for part in error["loc"]]
        field = ".".join(path[1:] if path[1:] and path[0] in ("body", "query", "header", "path") else path)
        said = {
            "extra_forbidden": "no such field here",
            "model_type": "it must be a JSON object",
            "model_attributes_type": "it must be a JSON object",
        }.get(error["type"], error["msg"].removeprefix("Value error, "))
        faults.append(f"`{field or 'body'}`: {said[0].lower()}{said[1:]}")
    return ApiError("invalid", "; ".join(faults))


def answer_with_problems(app: FastAPI) -> None:
    async def answer(request: Request, error: Exception) -> Response:
        if isinstance(error, ApiError):
            return problem_response(error)
        if isinstance(error, RequestValidationError):
            return problem_response(invalid(error.errors()))
        if not isinstance(error, HTTPException):
            return problem_response(ApiError("internal", "the gateway failed; its log says why"))
        code = {404: "not_found", 405: "wrong_method"}.get(error.status_code, "bad_request")
        response = problem_response(ApiError(code, f"{error.detail}; /openapi.json lists the routes"))
        response.headers.update(error.headers or {})
        return response

    for kind in (ApiError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, answer)
