"""The errors that callers see. Each keeps its code from the service that raises it to the HTTP problem."""

from __future__ import annotations

from collections.abc import Mapping

from fairtable_proto.v1.common_pb2 import Refusal

HTTP_STATUS = {
    "bad_request": 400,
    "no_token": 401,
    "bad_token": 401,
    "wrong_password": 401,
    "wrong_old_password": 403,
    "cross_origin": 403,
    "not_seated": 403,
    "seat_reserved": 403,
    "kept_out": 403,
    "forbidden": 403,
    "banned": 403,
    "not_found": 404,
    "no_such_match": 404,
    "game_not_installed": 404,
    "no_such_player": 404,
    "no_such_tournament": 404,
    "no_such_case": 404,
    "no_such_entrant": 404,
    "wrong_method": 405,
    "too_slow": 408,
    "stale": 409,
    "out_of_turn": 409,
    "key_reused": 409,
    "not_started": 409,
    "started": 409,
    "paused": 409,
    "match_over": 409,
    "not_over": 409,
    "table_full": 409,
    "seat_taken": 409,
    "already_seated": 409,
    "wrong_commitment": 409,
    "username_taken": 409,
    "too_many_invitations": 409,
    "invitations_declined": 409,
    "has_account": 409,
    "no_account": 409,
    "game_failed": 409,
    "not_now": 409,
    "ambiguous": 409,
    "too_many_tables": 409,
    "too_many_cases": 409,
    "too_large": 413,
    "invalid": 422,
    "not_json": 422,
    "too_deep": 422,
    "bad_name": 422,
    "bad_username": 422,
    "bad_password": 422,
    "bad_record": 422,
    "bad_roster": 422,
    "bad_tournament": 422,
    "bad_table": 422,
    "bad_signature": 422,
    "illegal": 422,
    "unreadable": 422,
    "too_fast": 429,
    "head_too_large": 431,
    "internal": 500,
    "unavailable": 503,
    "bad_pass": 503,
    "full": 503,
}
_PASSING = (408, 429, 500, 503)


class ApiError(Exception):
    """Permanent, unless it is a `Retryable`: the same request to the same state fails again."""

    def __new__(cls, code: str, *args: object, **kwargs: object) -> ApiError:
        # The code picks the class, as an errno does for `OSError`, so both ends of a call agree on it.
        return super().__new__(Retryable if HTTP_STATUS.get(code, 500) in _PASSING else cls)

    def __init__(self, code: str, detail: str, reason: str = "", params: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.code, self.detail, self.reason, self.params = code, detail, reason, dict(params or {})

    @classmethod
    def from_message(cls, message: Refusal) -> ApiError:
        return cls(message.code, message.detail, message.reason, message.params)

    def message(self) -> Refusal:
        return Refusal(code=self.code, detail=self.detail, reason=self.reason, params=self.params)

    @property
    def status(self) -> int:
        return HTTP_STATUS.get(self.code, 500)


class Retryable(ApiError):
    """A passing trouble, which is no fault of the request: a store or a peer is away, busy or failing."""


def unavailable(what: str) -> Retryable:
    return Retryable("unavailable", f"{what} is not answering; try again in a moment")
