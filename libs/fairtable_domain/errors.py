"""Errors about matches that several services give."""

from fairtable_rules import Illegal, RulesError
from fairtable_runtime.rpc import ApiError


def no_such_match() -> ApiError:
    return ApiError("no_such_match", "there is no match with that id")


def refused_by_rules(code: str, error: RulesError) -> ApiError:
    return ApiError(code, str(error), error.reason, error.params)


def refused_action(error: RulesError) -> ApiError:
    return refused_by_rules("illegal" if isinstance(error, Illegal) else "unreadable", error)


def result_appealed() -> ApiError:
    detail = "this result has gone to appeal; only whoever decides that appeal, or a site admin, can change it"
    return ApiError("forbidden", detail, "result_appealed")
