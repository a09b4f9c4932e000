"""Slows the guessing of passwords, without letting a stranger keep the owner out."""

from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache

from fairtable_domain.usernames import username_key
from fairtable_gateway.http.rate_limits import CODE_GUESSES, GUESSES, GUESSES_A_USERNAME, PASSWORDS, Rate, RateLimiter
from fairtable_runtime.rpc import ApiError

MOST_FAMILIAR = 50_000
_WRONG = ("wrong_password", "wrong_old_password")


class LoginThrottle:
    def __init__(self, limits: RateLimiter) -> None:
        self._limits = limits
        self._familiar: LRUCache[str, None] = LRUCache(MOST_FAMILIAR)
        """Addresses with the usernames that they have proved. Guesses from elsewhere do not count against them."""

    @contextmanager
    def attempt(self, address: str, username: str, by_code: bool = False) -> Iterator[None]:
        """Charged first, so that guesses sent together all count, and paid back unless the password was wrong."""
        name = _short_key(username)
        pair = f"{address} {name}"
        if by_code:
            # Whoever needs a code has just tried many passwords. It is too long to guess, even from many addresses.
            charges = [(CODE_GUESSES, pair)]
        else:
            # One address runs dry first, and so can never drain a username.
            charges = [(GUESSES, pair)] + ([] if pair in self._familiar else [(GUESSES_A_USERNAME, name)])
        paid: list[tuple[Rate, str]] = []
        try:
            for charge in charges:
                self._limits.spend(*charge)
                paid.append(charge)
            # Last, so that one who keeps trying does not use up the allowance of a shared address.
            self._limits.spend(PASSWORDS.a_player, pair)
            self._limits.spend(PASSWORDS.an_address, address)
            yield
            self.trust(address, username)
        except ApiError as error:
            if error.code in _WRONG:
                paid.clear()
            elif error.code == "full":
                paid += [(PASSWORDS.a_player, pair), (PASSWORDS.an_address, address)]
            raise
        finally:
            for charge in paid:
                self._limits.refund(*charge)

    def trust(self, address: str, username: str) -> None:
        self._familiar[f"{address} {_short_key(username)}"] = None

    def forgive(self, address: str, username: str) -> None:
        """For one who has recovered the account: their wrong guesses no longer count."""
        self.trust(address, username)
        self._limits.refill(GUESSES, f"{address} {_short_key(username)}")


def _short_key(username: str) -> str:
    """What was sent may be as long as a body, and is kept."""
    return username_key(username)[:100]
