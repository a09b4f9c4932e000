"""What a bot's token may do. Whatever changes something and is not listed here, no bot may do."""

from starlette.requests import HTTPConnection

from fairtable_gateway.accounts.token_cache import Identity
from fairtable_runtime.rpc import ApiError

_ROUTES = {
    "play": ("sit", "act", "preview", "resign", "abandon", "open_rematch", "follow_my_tables", "raise_case"),
    "tables": ("create_match", "reopen_table", "seat_house_bot"),
    "queue": ("join_queue", "get_ticket", "leave_queue"),
    "tournaments": ("enter", "add_entry_key", "check_in", "withdraw", "reinstate", "ask_for_bye", "drop_bye"),
}
_SCOPE_OF = {route: scope for scope, routes in _ROUTES.items() for route in routes}


def check_scope(connection: HTTPConnection, identity: Identity) -> None:
    if identity.scopes is None:
        return
    if (needed := _SCOPE_OF.get(connection.scope["route"].name)) is None:
        if connection.scope["method"] != "GET":
            raise ApiError("forbidden", "a bot cannot do this", "scope")
    else:
        require_scope(identity, needed)


def require_scope(identity: Identity, needed: str) -> None:
    if identity.scopes is not None and needed not in identity.scopes:
        raise ApiError("forbidden", f"this token lacks the scope `{needed}`", "scope", {"scope": needed})
