"""Whose a token is. Answers are remembered, so that running matches do not depend on the accounts service."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import FIFOCache
from grpc import aio

from fairtable_domain.devices import device_id, hash_of
from fairtable_gateway.heartbeats import REST_SECONDS, Heartbeats
from fairtable_proto.v1.accounts_pb2 import AuthenticateRequest, AwaitRecallsRequest
from fairtable_proto.v1.accounts_pb2_grpc import AccountsServiceStub
from fairtable_proto.v1.common_pb2 import Player
from fairtable_runtime.asyncutil import monotonic
from fairtable_runtime.retries import report_if_permanent
from fairtable_runtime.rpc import DEADLINE, ApiError, call

FRESH_SECONDS = 30
MOST_REMEMBERED = 50_000
CHECKED_AT_ONCE = 20
SLOW_CHECK_SECONDS = 1
REJECTED = ("bad_token", "banned")


@dataclass(frozen=True, slots=True)
class Identity:
    player: Player
    username: str
    """Empty for a guest."""
    token: str = field(repr=False)
    roles: frozenset[str] = frozenset()
    """As remembered. Ask the accounts service again before a privileged act."""
    scopes: frozenset[str] | None = None
    """None for a person, whose token has no bounds."""
    token_id: str = ""
    temporary_password: bool = False
    unnamed: bool = False

    @property
    def device(self) -> str:
        """The id that `me/devices` lists, and that the fact `DeviceEnded` names."""
        return device_id(hash_of(self.token))

    @property
    def at_table(self) -> Player | None:
        """A token that may not play is shown no hand either."""
        return self.player if self.scopes is None or "play" in self.scopes else None


class TokenCache:
    def __init__(self, channel: aio.Channel) -> None:
        self._accounts = AccountsServiceStub(channel)
        # Not an LRU, whose order `_drop` would spoil by reading every entry. A token in use is written again anyway.
        self._known: FIFOCache[str, tuple[Identity, float]] = FIFOCache(MOST_REMEMBERED)
        self._sockets: dict[asyncio.Event, Identity] = {}
        self._revocations = 0
        self._to_recheck: set[str] = set()
        """Tokens to ask about again as soon as the accounts service answers."""
        self._unchecked_since: float | None = None
        """When an unknown token came, if the accounts service has answered nothing since."""
        self.reached_accounts = False

    def unchecked_ms(self) -> int:
        """For how long somebody with an unknown token has been kept waiting. 0 for an ordinary wait."""
        waited = monotonic() - self._unchecked_since if self._unchecked_since else 0
        return round(waited * 1000) if waited >= SLOW_CHECK_SECONDS else 0

    async def of(self, token: str, afresh: bool = False) -> Identity:
        while True:
            known = self._known.get(token)
            if known and not afresh and monotonic() < known[1]:
                return known[0]
            revocations = self._revocations
            identity = await self._ask(token, known[0] if known else None)
            # An answer that crossed a revocation may be out of date already.
            if revocations == self._revocations:
                self.remember(identity)
                return identity

    def holder_of(self, token: str) -> str:
        """For counting, so it asks nobody. Empty if the token is not remembered."""
        return known[0].player.id if (known := self._known.get(token)) else ""

    def has_account(self, token: str) -> bool:
        """For counting, as `holder_of` is."""
        return bool((known := self._known.get(token)) and known[0].username)

    def remember(self, identity: Identity) -> None:
        self._known[identity.token] = identity, monotonic() + FRESH_SECONDS

    def forget(self, revoked: Callable[[Identity], bool]) -> None:
        """Their sockets close, and their next call is checked afresh."""
        self._drop(revoked)
        for signal, identity in self._sockets.items():
            if revoked(identity):
                signal.set()

    @contextmanager
    def revoking(self, revoked: Callable[[Identity], bool]) -> Iterator[None]:
        """Around the call that revokes them."""
        try:
            yield
        except ApiError as error:
            # The call may have taken effect all the same.
            if error.code == "unavailable":
                self.forget(revoked)
            raise
        self.forget(revoked)

    def recheck(self, players: Collection[str]) -> None:
        """Their next call is checked afresh, and their sockets close if their tokens no longer work."""
        self._to_recheck.update(self._drop(lambda identity: identity.player.id in players))
        self._to_recheck.update(held.token for held in self._sockets.values() if held.player.id in players)

    @contextmanager
    def revocation_of(self, identity: Identity | None) -> Iterator[asyncio.Event]:
        """For a connection that outlives the check of its token."""
        signal = asyncio.Event()
        if identity:
            self._sockets[signal] = identity
            # A revocation may have come between that check and now.
            if self._known.get(identity.token, (identity, 0))[1] < monotonic():
                self._to_recheck.add(identity.token)
        try:
            yield signal
        finally:
            self._sockets.pop(signal, None)

    async def watch_revocations(self, heartbeats: Heartbeats) -> None:
        """Hears of bans, and of tokens that another gateway or the host's command has revoked."""
        after = ""
        while True:
            try:
                # Each answer also shows that tokens can be checked, so it is not held for long.
                seconds = REST_SECONDS if heartbeats.resting else DEADLINE
                revoked = await call(self._accounts.AwaitRecalls, AwaitRecallsRequest(after=after), seconds)
            except ApiError as error:
                report_if_permanent("watch for revoked tokens", error)
                await asyncio.sleep(0.2)
                continue
            after, self.reached_accounts, self._unchecked_since = revoked.next, True, None
            if revoked.everyone:
                self._recheck_everyone()
            elif revoked.players:
                self.recheck(set(revoked.players))
            tokens, self._to_recheck = list(self._to_recheck), set()
            for start in range(0, len(tokens), CHECKED_AT_ONCE):
                await asyncio.gather(*map(self._check, tokens[start : start + CHECKED_AT_ONCE]))

    def _recheck_everyone(self) -> None:
        """Nobody is forgotten, or matches would stop if the accounts service went away again."""
        self._revocations += 1
        self._known.update({token: (identity, 0) for token, (identity, _) in self._known.items()})
        self._to_recheck.update(identity.token for identity in self._sockets.values())

    async def _check(self, token: str) -> None:
        try:
            await self.of(token, afresh=True)
        except ApiError as error:
            if error.code not in REJECTED:
                self._to_recheck.add(token)
                return
            for signal, identity in self._sockets.items():
                if identity.token == token:
                    signal.set()

    def _drop(self, which: Callable[[Identity], bool]) -> list[str]:
        self._revocations += 1
        tokens = [token for token, (identity, _) in self._known.items() if which(identity)]
        for token in tokens:
            del self._known[token]
        return tokens

    async def _ask(self, token: str, known: Identity | None) -> Identity:
        if not known:
            self._unchecked_since = self._unchecked_since or monotonic()
        try:
            owner = await call(self._accounts.Authenticate, AuthenticateRequest(token=token), 0.5 if known else 5)
        except ApiError as error:
            if error.code != "unavailable":
                self._unchecked_since = None
            elif known:
                self._to_recheck.add(token)
                return known
            self._known.pop(token, None)
            raise
        self._unchecked_since = None
        scopes = frozenset(owner.bot_token.scopes) if owner.HasField("bot_token") else None
        roles, temporary = frozenset(owner.roles), owner.temporary_password
        return Identity(
            owner.player, owner.username, token, roles, scopes, owner.bot_token.id, temporary, owner.unnamed
        )
