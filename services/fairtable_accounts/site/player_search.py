"""Finds players by a part of a name or a username.

Its rows are only ever added, so older events can be indexed at any time. A row is a hint, and the player decides.
"""

from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing

import orjson

from fairtable_accounts.identity.current_names import BY_NAME
from fairtable_accounts.identity.player import ACCOUNT_OPENED, BANNED, RENAMED, ROLE_GRANTED, ROLES, Player
from fairtable_accounts.identity.players import PlayerRepository
from fairtable_domain.display_names import name_key
from fairtable_record.players import is_bot
from fairtable_runtime.rpc import ApiError
from fairtable_runtime.storage import EventRecord, EventStore, IndexRow

BY_USERNAME, MARKS = "players_by_username", "player_marks"
FILTERS = ("account", "guest", "bot", "banned", *ROLES)
ROWS_AT_ONCE, MOST_ROWS, MOST_READ = 2000, 100_000, 1000
"""The last two bound one request: names that it looks through, and players that it reads."""
_INDEXES = {"u": BY_USERNAME, "n": BY_NAME}
"""In the order of the results, by the letter with which a cursor begins."""


def index(entry: EventRecord) -> Iterator[IndexRow]:
    if entry.topic in (ACCOUNT_OPENED, RENAMED) and (username := orjson.loads(entry.body)["username"]):
        yield IndexRow(BY_USERNAME, f"{name_key(username)}\t{entry.stream}", b"")
        yield IndexRow(MARKS, f"account {entry.stream}", b"")
    elif entry.topic == BANNED:
        yield IndexRow(MARKS, f"banned {entry.stream}", b"")
    elif entry.topic == ROLE_GRANTED:
        yield IndexRow(MARKS, f"{orjson.loads(entry.body)['role']} {entry.stream}", b"")


class PlayerSearch:
    """One request."""

    def __init__(self, store: EventStore, players: PlayerRepository, text: str, only: str) -> None:
        if only and only not in FILTERS:
            raise ApiError("invalid", f"`only`: choose from {', '.join(FILTERS)}")
        self._store, self._players, self._only = store, players, only
        self._text = name_key(text).removeprefix("@")
        self._rows = self._read = 0

    async def page(self, after: str, limit: int) -> tuple[list[Player], str]:
        """The players, and where the next page begins."""
        if player := await self._by_id():
            return [player] if self._passes(player) else [], ""
        found: list[Player] = []
        async with aclosing(self._candidates(after)) as candidates:
            async for cursor, player in candidates:
                if player and len(found) == limit:
                    return found, after
                after = cursor
                found += [player] if player else []
                if self._rows >= MOST_ROWS or self._read >= MOST_READ:
                    return found, after
        return found, ""

    async def _by_id(self) -> Player | None:
        try:
            return await self._players.by_id(self._text)
        except ApiError as error:
            if error.code != "no_such_player":
                raise
            return None

    async def _candidates(self, after: str) -> AsyncGenerator[tuple[str, Player | None], None]:
        """Each place that the search reaches, with the player who is found there, if any."""
        for letter in "n" if after.startswith("n") else "un":
            last = after[1:] if after.startswith(letter) else ""
            # No key ends in a space, so the scan begins just after the last.
            while rows := await self._store.scan(_INDEXES[letter], last and f"{last} ", limit=ROWS_AT_ONCE):
                for key in await self._worth_reading(letter, [key for key, _ in rows]):
                    text, _, id = key.partition("\t")
                    player, self._read = await self._players.by_id(id), self._read + 1
                    yield letter + key, player if self._listed_at(player) == (letter, text) else None
                last, self._rows = rows[-1][0], self._rows + len(rows)
                yield letter + last, None

    async def _worth_reading(self, letter: str, keys: list[str]) -> list[str]:
        ids = {key: id for key in keys for text, _, id in [key.partition("\t")] if self._text in text}
        if self._only == "bot":
            ids = {key: id for key, id in ids.items() if is_bot(id)}
        elif self._only and self._only != "guest":
            ids = await self._marked(ids, self._only)
        # With no text, every account has been found by its username.
        if self._only == "guest" or (letter == "n" and not self._text):
            accounts = await self._marked(ids, "account")
            return [key for key in ids if key not in accounts]
        return list(ids)

    async def _marked(self, ids: dict[str, str], mark: str) -> dict[str, str]:
        marks = await self._store.get_many(MARKS, [f"{mark} {id}" for id in ids.values()]) if ids else {}
        return {key: id for key, id in ids.items() if f"{mark} {id}" in marks}

    def _listed_at(self, player: Player) -> tuple[str, str] | None:
        """The one row that counts for them, so that nobody is listed twice, or by a name that they no longer have."""
        if player.closed or not self._passes(player):
            return None
        username = name_key(player.username)
        return ("u", username) if username and self._text in username else ("n", name_key(player.name))

    def _passes(self, player: Player) -> bool:
        kind = "bot" if is_bot(player.id) else "account" if player.username else "guest"
        return self._only in ("", kind, *player.roles) or (self._only == "banned" and bool(player.ban))
