"""How a limit that everyone shares is divided, so that no one person and no crowd of guests takes it all."""

from typing import NamedTuple

from fairtable_runtime.rpc import ApiError


class Ceiling(NamedTuple):
    """How many may be in use, by anybody, when one kind of caller is turned away. The rest is for other kinds."""

    holding_many: int
    holding_few: int
    """It is higher, so a handful of people who each take all that they may still leave room for their own kind."""

    def is_reached(self, in_use: int, holds_many: bool) -> bool:
        return in_use >= (self.holding_many if holds_many else self.holding_few)


def no_room(what: str, has_account: bool) -> ApiError:
    if has_account:
        return ApiError("full", f"the site has no room for another {what}; try again later")
    detail = f"the site has no room for another {what} for a guest; sign in, or try again later"
    return ApiError("full", detail, "full_for_guests")
