"""The client of one person or one bot."""

import inspect
import math
import secrets
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote, urlencode

from fairtable_client import bots, proofs, schema
from fairtable_client.admin import Admin
from fairtable_client.archive import Archive
from fairtable_client.cases import Cases
from fairtable_client.chat import Chat
from fairtable_client.connection import Connection
from fairtable_client.device import Device, Place
from fairtable_client.devices import Devices
from fairtable_client.email import Email
from fairtable_client.entries import Entries
from fairtable_client.errors import BadReceipt, Problem
from fairtable_client.inbox import Inbox
from fairtable_client.key_file import KEY_FILE
from fairtable_client.other_signers import OtherSigner, log_other_signer
from fairtable_client.push import Push
from fairtable_client.ratings import Ratings
from fairtable_client.recovery import Recovery
from fairtable_client.series import AllSeries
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
from fairtable_record import Fault, PlayerKey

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
        key: PlayerKey | Path | str | None = None,
        on_other_signer: Callable[[OtherSigner], None] = log_other_signer,
    ) -> None:
        """`receipts` is a folder to write them to. `patience` is how many seconds of an outage to sit out.

        `key` signs our moves. If it is a file that does not exist, it is made. By default it is kept beside the
        receipts, or else lasts only as long as this client. `on_other_signer` is told when a frame shows that
        something was done for our seat by another key or by none.
        """
        self._connection = Connection(url, token, patience)
        key = key or (Path(receipts, KEY_FILE) if receipts else PlayerKey.generate())
        self._device = Device(self._connection, Path(key) if isinstance(key, str) else key, on_other_signer)
        self.wallet = Wallet(Path(receipts) if receipts else None)
        self.ratings = Ratings(self._connection)
        self.email = Email(self._connection)
        self.cases, self.archive = Cases(self._connection), Archive(self._connection)
        self.push = Push(self._connection)
        self.bots = bots.Bots(self._connection)
        self.chat = Chat(self._connection)
        entries = Entries(self._connection, self._device, self.wallet)
        self.tournaments, self.series = Tournaments(self._connection, entries), AllSeries(self._connection)
        self.inbox = Inbox(self._connection)
        self.admin = Admin(self._connection)
        self.devices, self.recovery = Devices(self._connection), Recovery(self._connection)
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
    def signer(self) -> str:
        """The public key that signs our moves, for `fairtable verify --signer`."""
        return self._device.key.public

    @property
    def reconnecting(self) -> bool:
        """Whether the last attempt to reach the server failed, and it is being tried again."""
        return self._connection.away

    async def guest(self, name: str, *, personal_link: schema.PersonalLink | None = None) -> Player:
        """Becomes a new guest. Keep `token` to come back as the same one. A closed site may ask for the link."""
        answer = await self._connection.json("POST", "guests", {"name": name, "personal_link": personal_link})
        self._device.signed_in(answer["token"], answer["id"])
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

    async def create_account(self, username: str, password: str, *, invitation: str | None = None) -> Account:
        """Our guest becomes the account, and keeps its matches. With no token it is a new player.

        `invitation` is an admin's link, or the first admin's, or what follows its `#`.
        """
        secret = invitation and invitation.rpartition("#")[2]
        return await self._sign_in_at("accounts", username, password, invitation=secret)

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

    async def site(self) -> schema.Site:
        """Its name, contact and privacy notice, and whether guests and sign-ups are open."""
        return await self._connection.typed(schema.Site, "GET", "site")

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

    async def all_tables(self, *, mine: bool = False) -> AsyncGenerator[Table, None]:
        """Every page of `tables`, or of `my_tables`. One that comes or goes meanwhile may move another past us."""
        path = "me/matches" if mine else "matches"
        async for table in self._connection.pages(path, "matches", "offset", offset=0):
            yield read(Table, table)

    async def calls(self) -> list[schema.Call]:
        """Where we are wanted now, the most urgent first."""
        return (await self._connection.typed(schema.MyCalls, "GET", "me/calls"))["calls"]

    async def my_moves(self) -> list[schema.Call]:
        """The games in which it is our move, the one whose `deadline` is nearest first."""
        turns = (call for call in await self.calls() if call["kind"] == "your_turn")
        return sorted(turns, key=lambda call: call["deadline"] or math.inf)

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
        return self._device.see(read(Frame, await self._connection.json("GET", _path(match))))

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
        nonce = secrets.token_hex(16)
        sent = {"nonce": nonce, "commitment": table.commitment} | _given(seat=seat, look=look or None)
        signature = self._device.key.sit(match, await self._device.player(), nonce)
        try:
            answer = await self._acknowledged(match, "seats", sent, "seated", sent, signature)
        except Problem as problem:
            if problem.code != "match_over" or (held := (await self.match(match)).you) is None:
                raise
            return held
        return int(answer.event.data["seat"])

    async def act(self, match: str, step: int, action: str, key: str | None = None) -> Answer:
        """Signs and plays it. `key` names this attempt: with the same one, it gives the first answer again."""
        sent = {"step": step, "action": action, "key": key or secrets.token_hex(8)}

        def sign(place: Place) -> Json:
            return self._device.key.act(match, place.seat, step, place.hash, action)

        return await self._signed(match, "actions", sent, "acted", sent | {"by": "player"}, sign)

    async def preview(self, match: str, action: str) -> Preview:
        return read(Preview, await self._connection.json("POST", f"{_path(match)}/preview", {"action": action}))

    async def resign(self, match: str) -> Answer:
        # The match is read afresh, so that a resignation made earlier is known for one.
        self._device.forget(match)
        return await self._signed(
            match, "resign", {}, "resigned", {}, lambda place: self._device.key.resign(match, place.seat, place.hash)
        )

    async def abandon(self, match: str) -> Answer:
        return await self._acknowledged(match, "abandon", None, "ended", {})

    async def reopen(self, match: str) -> str:
        """Opens our table again without a stranger who never moved, and gives its id. We have yet to sit at it."""
        return str((await self._connection.json("POST", f"{_path(match)}/reopen"))["id"])

    async def record(self, match: str) -> bytes:
        return await self._connection.request("GET", f"{_path(match)}/record")

    async def proof(self, match: str) -> bytes:
        """A finished match's record with our receipts and public key: one file for `fairtable verify`."""
        return await self._with_proof(await self.record(match), [match])

    async def tournament_proof(self, tournament: str) -> bytes:
        """As `proof`, with the tournament's bundle."""
        bundle = await self.tournaments[tournament].bundle()
        return await self._with_proof(bundle, proofs.ids_in(bundle))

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
                yield (frame := self._device.see(read(Frame, fields)))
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
        await bots.serve(self, self._connection, choose, accept, self._device.see)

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

    async def _with_proof(self, record: bytes, ids: list[str]) -> bytes:
        return proofs.kept_for(ids, self.wallet, self.signer, await self._connection.json("GET", "keys")).before(record)

    async def _sign_in_at(self, path: str, username: str, password: str, **more: str | None) -> Account:
        body = {"username": username, "password": password, **more}
        answer = await self._connection.json("POST", path, body, waits=False)
        self._device.signed_in(answer["token"], answer["id"])
        return read(Account, answer)

    async def _signed(
        self, match: str, what: str, body: Json, type: str, expected: Json, sign: Callable[[Place], Json]
    ) -> Answer:
        if place := self._device.place_in(match):
            try:
                return await self._acknowledged(match, what, body, type, expected, sign(place), place.seq)
            except Problem as problem:
                if problem.reason != "unknown_seen":
                    raise
                # A restore has lost the event that we knew.
                self._device.forget(match)
        table = await self.match(match)
        # We have no place if we have no seat, or if the server is from before signatures.
        place = self._device.place_in(match)
        signature = sign(place) if place else None
        return await self._acknowledged(match, what, body, type, expected, signature, table.seq)

    async def _acknowledged(
        self,
        match: str,
        what: str,
        body: Json | None,
        type: str,
        expected: Json,
        signature: Json | None = None,
        known_seq: int = 0,
    ) -> Answer:
        try:
            reply = await self._connection.json("POST", f"{_path(match)}/{what}", (body or {}) | (signature or {}))
        except Problem as problem:
            if not signature or "`signer`: no such field" not in problem.detail:
                raise
            # The server is from before signatures.
            return await self._acknowledged(match, what, body, type, expected)
        event = (answer := checked(reply, match, type, expected)).event
        if signature:
            self._device.check_stored(event, known_seq)
        key = answer.receipt.key
        # The host may have changed its key before it signed, or since.
        if key != self._host_key and key != await self.host_key() and key not in await self.host_keys():
            raise BadReceipt("the receipt is signed with a key that is not the host's")
        # The verifier takes a key in our receipts for ours, so another key's first answer is not kept.
        if event.data.get("signer") is None or event.data["signer"] == self.signer:
            self.wallet.keep(answer)
        if signature:
            self._device.reach(match, Place(event.data["seat"], event.seq, event.hash))
        return answer


def _path(match: str) -> str:
    return f"matches/{quote(match, safe='')}"


def _role_path(player: str, role: str) -> str:
    return f"players/{quote(player, safe='')}/roles/{quote(role, safe='')}"


def _replay(answer: Json) -> Replay:
    frames = [read(Frame, frame) for frame in answer["frames"]]
    fault = answer["fault"] and read(Fault, answer["fault"])
    return Replay(frames, answer["sound"], fault, answer["key"], answer.get("cannot_check", False))


def _given(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
