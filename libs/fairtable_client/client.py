"""The client of one person or one bot."""

import inspect
import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlencode

from fairtable_client import bots, schema
from fairtable_client.admin import Admin
from fairtable_client.archive import Archive
from fairtable_client.cases import Cases
from fairtable_client.connection import Connection
from fairtable_client.errors import BadReceipt, Problem
from fairtable_client.ratings import Ratings
from fairtable_client.shapes import (
    Account,
    Answer,
    Frame,
    Json,
    PastMatch,
    Player,
    Preview,
    Profile,
    Replay,
    Table,
    Ticket,
    read,
)
from fairtable_client.tournaments import Tournaments
from fairtable_client.wallet import Wallet, checked, vouched_for
from fairtable_record import Fault

DEFAULT_URL = "http://127.0.0.1:8000"
OVERTAKEN = ("stale", "out_of_turn", "match_over", "paused")
"""The codes that mean the match moved on while an action was being chosen."""

Chooser = Callable[[Frame], str | Awaitable[str]]


class Client:
    def __init__(
        self,
        url: str = DEFAULT_URL,
        token: str | None = None,
        *,
        receipts: Path | str | None = None,
        patience: float = 600,
    ) -> None:
        """`receipts` is a folder to write them to. `patience` is how many seconds of an outage to sit out."""
        self._connection = Connection(url, token, patience)
        self.wallet = Wallet(Path(receipts) if receipts else None)
        self.ratings = Ratings(self._connection)
        self.cases, self.archive = Cases(self._connection), Archive(self._connection)
        self.bots = bots.Bots(self._connection)
        self.tournaments = Tournaments(self._connection)
        self.admin = Admin(self._connection)
        self._host_key = ""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._connection.close()

    @property
    def url(self) -> str:
        return self._connection.url

    @property
    def token(self) -> str | None:
        return self._connection.token

    @property
    def reconnecting(self) -> bool:
        """Whether the last attempt to reach the server failed, and it is being tried again."""
        return self._connection.away

    async def guest(self, name: str) -> Player:
        """Becomes a new guest. Keep `token` to come back as the same one."""
        answer = await self._connection.json("POST", "guests", {"name": name})
        self._connection.token = answer["token"]
        return read(Player, answer)

    async def me(self) -> Player:
        return read(Player, await self._connection.json("GET", "me"))

    async def rename(self, name: str) -> Player:
        """Changes our name everywhere but in the records that are already signed."""
        return read(Player, await self._connection.json("PATCH", "me", {"name": name}, waits=False))

    async def session(self) -> Account | None:
        """Who our token is, or None if we have none that works."""
        player = (await self._connection.json("GET", "session"))["player"]
        return read(Account, player) if player else None

    async def create_account(self, username: str, password: str) -> Account:
        """Our guest becomes the account, and keeps its matches. With no token it is a new player."""
        return await self._sign_in_at("accounts", username, password)

    async def sign_in(self, username: str, password: str) -> Account:
        """If we are a guest, our seats, tournament entries and place in a queue pass to the account."""
        return await self._sign_in_at("sessions", username, password)

    async def sign_out(self) -> None:
        await self._connection.request("DELETE", "sessions")
        self._connection.token = None

    async def change_password(self, old: str, new: str) -> None:
        """Every other token of the account stops working."""
        await self._connection.request("POST", "me/password", {"old": old, "new": new}, waits=False)

    async def export(self) -> bytes:
        """What the server holds about us, as a JSON file."""
        return await self._connection.request("GET", "me/export", waits=False)

    async def close_account(self, password: str = "") -> None:
        """For good, and with our bots. A guest has no password."""
        await self._connection.request("POST", "me/close", {"password": password}, waits=False)
        self._connection.token = None

    async def profile(self, player: str) -> Profile:
        return read(Profile, await self._connection.json("GET", f"players/{quote(player, safe='')}"))

    async def grant_role(self, player: str, role: str) -> list[str]:
        """For admins. Gives the roles that the player then holds."""
        return list((await self._connection.json("PUT", _role_path(player, role)))["roles"])

    async def revoke_role(self, player: str, role: str) -> list[str]:
        return list((await self._connection.json("DELETE", _role_path(player, role)))["roles"])

    async def past_matches(self, player: str, page: int = 50) -> AsyncGenerator[PastMatch, None]:
        """The newest first, fetched `page` at a time."""
        path = f"players/{quote(player, safe='')}/matches"
        async for match in self._connection.pages(path, "matches", "before", limit=page):
            yield read(PastMatch, match)

    async def host_key(self) -> str:
        self._host_key = str((await self._connection.json("GET", "key"))["key"])
        return self._host_key

    async def host_keys(self) -> set[str]:
        """The host's key, and each earlier one that provably led to it."""
        try:
            return vouched_for(await self._connection.json("GET", "keys"))
        except Problem as problem:
            if problem.status != 404:
                raise
            # A server too old to have the route has never changed its key.
            return {await self.host_key()}

    async def tables(
        self, status: str | None = None, game: str | None = None, *, without: str | None = None
    ) -> list[Table]:
        """`without` is a player's id, and leaves out that player's own tables."""
        query = urlencode(
            {name: value for name, value in (("status", status), ("game", game), ("without", without)) if value}
        )
        return [read(Table, table) for table in (await self._connection.json("GET", f"matches?{query}"))["matches"]]

    async def my_tables(self) -> list[Table]:
        return [read(Table, table) for table in (await self._connection.json("GET", "me/matches"))["matches"]]

    async def calls(self) -> list[schema.Call]:
        """Where we are wanted now, the most urgent first."""
        return (await self._connection.typed(schema.MyCalls, "GET", "me/calls"))["calls"]

    async def follow_calls(self) -> AsyncGenerator[list[schema.Call], None]:
        """`calls` at once, and again whenever they change. It raises a `Problem` when our token stops working."""
        given = None
        async with aclosing(self._connection.messages("live/ws", "me/calls")) as messages:
            async for message in messages:
                if message["type"] == "calls" and message["calls"] != given:
                    # The socket admits anyone, but only a player has calls.
                    yield (given := message["calls"] if message["player"] else await self.calls())

    async def create_match(
        self,
        game: str,
        seats: int = 2,
        *,
        options: Json | None = None,
        clock: schema.Clock | Json | None = None,
        spectator_delay: float | None = None,
        private: bool = False,
        reserved: Sequence[str | None] | None = None,
        seating: float | None = None,
        look: str | None = None,
    ) -> str:
        """Opens a table, without sitting at it, and gives the match's id."""
        body = {
            "game": game,
            "seats": seats,
            "options": options,
            "clock": clock,
            "spectator_delay": spectator_delay,
            "private": private,
            "reserved": reserved and list(reserved),
            "seating": seating,
            "look": look,
            "key": secrets.token_hex(12),
        }
        return str((await self._connection.json("POST", "matches", body))["id"])

    async def match(self, match: str) -> Frame:
        return read(Frame, await self._connection.json("GET", _path(match)))

    async def reserved(self, match: str) -> list[Player | None]:
        """Who each seat is held for, with their names."""
        answer = await self._connection.json("GET", f"{_path(match)}/reserved")
        return [player and read(Player, player) for player in answer["players"]]

    async def sit(self, match: str, seat: int | None = None, *, look: str | None = None) -> int:
        """Takes a seat, or finds the one that we have, and gives its number.

        At a table that its tournament has closed, that is the seat which was held for us, and `play` ends at once.
        """
        table = await self.match(match)
        if table.you is not None and seat in (None, table.you):
            return table.you
        # The nonce is drawn only after the commitment is seen, so the host cannot fit its secret to it.
        sent = {"nonce": secrets.token_hex(16), "commitment": table.commitment} | _given(seat=seat, look=look or None)
        try:
            answer = await self._acknowledged(match, "seats", sent, "seated", sent)
        except Problem as problem:
            if problem.code != "match_over" or (held := (await self.match(match)).you) is None:
                raise
            return held
        return int(answer.event.data["seat"])

    async def act(self, match: str, step: int, action: str, key: str | None = None) -> Answer:
        sent = {"step": step, "action": action, "key": key or secrets.token_hex(8)}
        return await self._acknowledged(match, "actions", sent, "acted", sent | {"by": "player"})

    async def preview(self, match: str, action: str) -> Preview:
        return read(Preview, await self._connection.json("POST", f"{_path(match)}/preview", {"action": action}))

    async def resign(self, match: str) -> Answer:
        return await self._acknowledged(match, "resign", None, "resigned", {})

    async def abandon(self, match: str) -> Answer:
        return await self._acknowledged(match, "abandon", None, "ended", {})

    async def record(self, match: str) -> bytes:
        return await self._connection.request("GET", f"{_path(match)}/record")

    async def replay(self, match: str) -> Replay:
        """A finished match's frames, with every hand shown."""
        return _replay(await self._connection.json("GET", f"{_path(match)}/replay"))

    async def replay_file(self, record: bytes) -> Replay:
        return _replay(await self._connection.json("POST", "replays", record))

    async def rematch(self, match: str) -> str:
        """Opens the rematch, or finds it open, without sitting at it. Gives its id."""
        return str((await self._connection.json("POST", f"{_path(match)}/rematch"))["id"])

    async def offered_rematch(self, match: str) -> str | None:
        """The rematch's id, while it is on offer or being played."""
        return (await self.rematch_offer(match))["id"]

    async def rematch_offer(self, match: str) -> schema.Rematch:
        """How the latest offer stands: who made it, the time left, or what became of it."""
        return await self._connection.typed(schema.Rematch, "GET", f"{_path(match)}/rematch")

    async def decline_rematch(self, match: str) -> None:
        """Declines the offer, or withdraws our own. With none standing, it does nothing."""
        if (offer := await self.rematch_offer(match))["status"] == "offered" and offer["id"]:
            await self.abandon(offer["id"])

    async def frames(self, match: str, after: int = 0) -> AsyncGenerator[Frame, None]:
        """Each frame after `after`, once and in order through any outage, until the record is complete.

        After a restore it goes back to the first frame that differs.
        """
        if (newest := await self.match(match)).complete and after >= newest.seq:
            return
        async with aclosing(self._connection.frames(quote(match, safe=""), after)) as stream:
            async for fields in stream:
                yield (frame := read(Frame, fields))
                if frame.cause == "restored":
                    newest = frame
                if frame.complete and frame.seq >= newest.seq:
                    return

    async def play(self, match: str, choose: Chooser) -> Frame:
        """Plays our seat to the end, asking `choose` once for each decision. Gives the last frame."""
        frame, answered = await self.match(match), -1
        async with aclosing(self.frames(match, frame.seq - 1)) as frames:
            async for frame in frames:
                if frame.cause == "restored":
                    # Our later answers were lost.
                    answered = -1
                if frame.my_turn and frame.step > answered:
                    choice = choose(frame)
                    try:
                        await self.act(match, frame.step, await choice if inspect.isawaitable(choice) else choice)
                        answered = frame.step
                    except Problem as problem:
                        if problem.code not in (*OVERTAKEN, "not_seated"):
                            raise
        return frame

    async def serve(self, choose: Chooser, accept: Callable[[Table], bool] = lambda _: True) -> None:
        """Sits wherever a seat is held for us, if we `accept`, and plays all our matches at once. It never returns."""
        await bots.serve(self, self._connection, choose, accept)

    async def seat_bot(self, match: str, level: str, seat: int) -> None:
        """Puts a house bot in that seat of our table."""
        await self._connection.json("POST", f"{_path(match)}/bots", {"level": level, "seat": seat})

    async def evaluation(self, match: str, seq: int = 0) -> schema.Evaluation:
        return await self._connection.typed(schema.Evaluation, "GET", f"{_path(match)}/evaluation?seq={seq}")

    async def analysis(self, match: str) -> schema.MatchAnalysis:
        return await self._connection.typed(schema.MatchAnalysis, "GET", f"{_path(match)}/analysis")

    async def analyse_file(self, record: bytes) -> schema.MatchAnalysis:
        return await self._connection.typed(schema.MatchAnalysis, "POST", "replays/analysis", record)

    async def explore(
        self, game: str, position: str | None = None, moves: Sequence[str] = ()
    ) -> schema.PositionAnalysis:
        return await self._connection.typed(
            schema.PositionAnalysis, "POST", "analysis", {"game": game, "position": position, "moves": [*moves]}
        )

    async def join_queue(
        self, game: str, mode: str | None = None, clock: schema.Clock | Json | None = None, *, bots: bool = False
    ) -> Ticket:
        """With `bots`, the unrated queue that admits bot accounts."""
        body = {"game": game, "mode": mode, "clock": clock, "bots": bots}
        return read(Ticket, await self._connection.json("POST", "queue", body))

    async def ticket(self, wait: float = 0) -> Ticket:
        return read(Ticket, await self._connection.json("GET", f"queue?wait={wait}"))

    async def leave_queue(self) -> None:
        await self._connection.request("DELETE", "queue")

    async def find_match(
        self, game: str, mode: str | None = None, clock: schema.Clock | Json | None = None, *, bots: bool = False
    ) -> str:
        """Queues, and passes each ready check, until a match with us in it has started. Gives its id."""
        while True:
            ticket = await self.join_queue(game, mode, clock, bots=bots)
            while ticket.status == "waiting":
                ticket = await self.ticket(wait=20)
            if ticket.match and await self._starts(ticket.match):
                return ticket.match

    async def _starts(self, match: str) -> bool:
        try:
            await self.sit(match)
        except Problem as problem:
            if problem.code != "match_over":
                raise
            return False
        async with aclosing(self.frames(match)) as frames:
            async for frame in frames:
                if frame.status != "seating":
                    return all(frame.players)
        return False

    async def _sign_in_at(self, path: str, username: str, password: str) -> Account:
        answer = await self._connection.json("POST", path, {"username": username, "password": password}, waits=False)
        self._connection.token = answer["token"]
        return read(Account, answer)

    async def _acknowledged(self, match: str, what: str, body: Json | None, type: str, expected: Json) -> Answer:
        answer = checked(await self._connection.json("POST", f"{_path(match)}/{what}", body), match, type, expected)
        key = answer.receipt.key
        # The host may have changed its key before it signed, or since.
        if key != self._host_key and key != await self.host_key() and key not in await self.host_keys():
            raise BadReceipt("the receipt is signed with a key that is not the host's")
        self.wallet.keep(answer)
        return answer


def _path(match: str) -> str:
    return f"matches/{quote(match, safe='')}"


def _role_path(player: str, role: str) -> str:
    return f"players/{quote(player, safe='')}/roles/{quote(role, safe='')}"


def _replay(answer: Json) -> Replay:
    frames = [read(Frame, frame) for frame in answer["frames"]]
    return Replay(frames, answer["sound"], answer["fault"] and read(Fault, answer["fault"]), answer["key"])


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
