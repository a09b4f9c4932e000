"""Errors that several services give."""

from fairtable_rules import Illegal, RulesError
from fairtable_runtime.rpc import ApiError


def no_such_match() -> ApiError:
    return ApiError("no_such_match", "there is no match with that id")


def game_not_installed(game: str) -> ApiError:
    """For what was played here before the game was taken away. `game` is a name, or the id of a version."""
    detail = f"the game {game} is not installed on this site; its data is kept until the host installs it again"
    return ApiError("game_not_installed", detail, "game_not_installed", {"game": game})


def refused_by_rules(code: str, error: RulesError) -> ApiError:
    return ApiError(code, str(error), error.reason, error.params)


def refused_action(error: RulesError) -> ApiError:
    return refused_by_rules("illegal" if isinstance(error, Illegal) else "unreadable", error)


def dead_password_link() -> ApiError:
    return ApiError("not_now", "this link is used up or has expired; ask for a new one", "dead_password_link")


def result_appealed() -> ApiError:
    detail = "this result has gone to appeal; only whoever decides that appeal, or a site admin, can change it"
    return ApiError("forbidden", detail, "result_appealed")
