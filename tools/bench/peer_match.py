"""A table at boardgame.io, spoken to in Socket.IO. It marks the squares of the script, and has no rules."""

from collections.abc import Callable, Sequence

import aiohttp
import orjson

from tools.bench.scripted_match import Guest, ScriptedMatch
from tools.bench.websocket import WebSocket

_EVENT = b"42/squares,"
_MOVE = b'["update",{"type":"MAKE_MOVE","payload":{"type":"mark","args":[%d],"playerID":"%d","credentials":"%b"}},'


class PeerMatch(ScriptedMatch):
    async def create(self, http: aiohttp.ClientSession, pair: Sequence[Guest]) -> None:
        games, settings = (
            f"{self.server.url}/games/squares",
            {"numPlayers": 2, "setupData": {"moves": len(self.actions)}},
        )
        async with http.post(f"{games}/create", json=settings, raise_for_status=True) as opened:
            self.id = (await opened.json())["matchID"]
        self._credentials: list[str] = []
        for seat, name in enumerate(("Orange", "Grey")):
            join_request = {"playerID": str(seat), "playerName": name}
            async with http.post(f"{games}/{self.id}/join", json=join_request, raise_for_status=True) as seated:
                self._credentials.append((await seated.json())["playerCredentials"])

    def socket(self, seat: int | None, joined: Callable[[], None], saw_move: Callable[[], None]) -> WebSocket:
        who = [None, None] if seat is None else [str(seat), self._credentials[seat]]
        moves = 0

        def on_message(message: bytes) -> None:
            nonlocal moves
            if message.startswith(_EVENT + b'["update"'):
                moves += 1
                if b'"left":%d}' % (len(self.actions) - moves) not in message:
                    raise SystemExit(f"{self.id}: an update is missing, repeated or out of order at {moves}")
                # The mover's own update is the only acknowledgement that there is.
                if (moves - 1) % 2 == seat:
                    self.acknowledged()
                saw_move()
            elif message.startswith(_EVENT + b'["sync"'):
                joined()
            elif message.startswith(b"0{"):
                socket.send(b"40/squares,")
            elif message.startswith(b"40/squares,"):
                socket.send(_EVENT + orjson.dumps(["sync", self.id, *who]))
            elif message == b"2":
                socket.send(b"3")

        socket = WebSocket("/socket.io/?EIO=4&transport=websocket", "", on_message)
        return socket

    def message(self, step: int) -> bytes:
        seat, file, rank = step % 2, self.actions[step][1], self.actions[step][2]
        move = _MOVE % (6 * "abcdef".index(file) + int(rank) - 1, seat, self._credentials[seat].encode())
        return b'%b%b%d,"%b","%d"]' % (_EVENT, move, step, self.id.encode(), seat)
