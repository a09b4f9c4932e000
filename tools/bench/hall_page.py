"""A player in a hall, whose requests are those of the page. A browser test compares the two."""

import asyncio
import random
import secrets
import time
from dataclasses import dataclass, field
from typing import Any

import orjson

from fairtable_record import PlayerKey
from fairtable_runtime.asyncutil import Notifier
from tools.bench.browser import Browser


@dataclass
class Hall:
    tournament: str
    think: tuple[float, float]
    """The least and most seconds that a player takes for a move, or to leave a game that is over."""
    moves: tuple[int, int]
    """The least and most moves after which a game is resigned."""
    sent: dict[tuple[str, int], float] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)
    """For each move, the seconds from its being sent until the opponent had it."""


class PlayersPage:
    def __init__(self, hall: Hall, browser: Browser, tab: str, seed: int) -> None:
        self._hall, self._browser, self._tab, self._random = hall, browser, tab, random.Random(seed)
        self._route = f"tournaments/{hall.tournament}"
        self._summary: Any = None
        self._frame: Any = None
        self._changed, self._connected = Notifier(), asyncio.Event()
        self._games, self._key = 0, PlayerKey.generate()

    async def open(self) -> None:
        await self._browser.fetch("GET", "games")
        self._player = (await self._browser.fetch("GET", "session"))["player"]["id"]
        self._live = await self._browser.socket("live/ws", self._hear)
        await self._connected.wait()
        await self._watch()
        await self._browser.fetch("GET", f"{self._route}/entrants?entrant={self._summary['you']['entrant']['number']}")

    async def take_part(self) -> None:
        """Until the tournament is over."""
        try:
            match = None
            while match := await self._browse(match):
                await self._play(match)
        finally:
            self._live.close()
            self._browser.close()

    async def _browse(self, last: str | None) -> str | None:
        """Keeps a tab of the tournament fresh until the player is called to another table."""
        shown = None
        while True:
            summary = self._summary
            if (table := summary["you"]["table"]) and table["match"] != last:
                return str(table["match"])
            if shown != (version := (summary["seq"], summary["names"])):
                shown = version
                await self._browser.fetch("GET", f"{self._route}/{self._route_of_tab()}")
            elif summary["status"] == "finished":
                return None
            else:
                await self._changed.wait()

    def _route_of_tab(self) -> str:
        if self._summary["status"] == "entry":
            return "entrants?limit=100"
        if self._tab == "pairings" and self._summary["round"]:
            return f"rounds/{self._summary['round']}?limit=100"
        return "standings/page?offset=0&limit=50&name=&cells=false"

    async def _play(self, match: str) -> None:
        fetch, route = self._browser.fetch, f"matches/{match}"
        table, nonce = await fetch("GET", route), secrets.token_hex(16)
        signature = self._key.sit(match, self._player, nonce)
        await fetch("POST", f"{route}/seats", {"nonce": nonce, "commitment": table["commitment"]} | signature)
        if not self._games:
            await fetch("GET", "keys")
        self._games += 1
        self._send_watch(None)
        self._frame = await fetch("GET", route)
        waits_for_opponent = not all(self._frame["players"])
        socket = await self._browser.socket(f"{route}/ws?after=0&viewers=true&names=true", self._hear)
        await fetch("GET", f"{self._route}/labels?match={match}")
        if waits_for_opponent:
            await fetch("GET", f"{route}/reserved")
        await fetch("GET", f"{route}/cases")
        await self._move_until_over(match)
        # The result's card follows the tournament, and so does the page that its button leads back to.
        await self._watch()
        await self._think()
        socket.close()
        self._send_watch(None)
        await self._watch()

    async def _move_until_over(self, match: str) -> None:
        fetch, route, moved = self._browser.fetch, f"matches/{match}", -1
        length = random.Random(match).randint(*self._hall.moves)
        while (frame := self._frame)["status"] not in ("over", "abandoned"):
            if frame["you"] not in frame["to_act"] or frame["step"] == moved:
                await self._changed.wait()
                continue
            moved = frame["step"]
            await self._think()
            if moved >= length:
                await fetch("POST", f"{route}/resign", self._key.resign(match, frame["you"], frame["hash"]))
                continue
            action = self._random.choice(frame["legal"])
            await fetch("POST", f"{route}/preview", {"action": action})
            move = {"step": moved, "action": action, "key": secrets.token_hex(16)}
            move |= self._key.act(match, frame["you"], moved, frame["hash"], action)
            self._hall.sent[match, moved + 1] = time.perf_counter()
            await fetch("POST", f"{route}/actions", move)

    async def _think(self) -> None:
        await asyncio.sleep(self._random.uniform(*self._hall.think))

    async def _watch(self) -> None:
        self._send_watch(self._hall.tournament)
        self._show(await self._browser.fetch("GET", self._route))

    def _send_watch(self, tournament: str | None) -> None:
        self._live.send(orjson.dumps({"type": "watch", "tournament": tournament, "waiting_cases": False}))

    def _show(self, summary: Any) -> None:
        if not self._summary or summary["seq"] >= self._summary["seq"]:
            self._summary = summary
            self._changed.notify()

    def _hear(self, message: Any) -> None:
        self._connected.set()
        if message["type"] == "tournament":
            self._show(message["tournament"])
        elif message["type"] == "frame" and message["seq"] >= self._frame["seq"]:
            self._frame, hall = message, self._hall
            if message["you"] in message["to_act"] and (sent := hall.sent.pop((message["id"], message["step"]), None)):
                hall.waits.append(time.perf_counter() - sent)
            self._changed.notify()
