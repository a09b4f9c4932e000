"""Players and onlookers for tests: the typed client, and plain HTTP where the wire itself matters."""

import asyncio
import json
import random
from typing import NamedTuple

import aiohttp

from fairtable_client import Client


class Reply(NamedTuple):
    status: int
    body: object
    headers: object

    @property
    def refusal(self):
        assert self.headers["Content-Type"] == "application/problem+json", self
        return self.status, self.body["code"]


class People:
    def __init__(self, url):
        self.url, self._clients = url, []
        self.session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(force_close=True, limit=0), cookie_jar=aiohttp.DummyCookieJar()
        )

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(self.session.close(), *(client.close() for client in self._clients))

    def onlooker(self, token=None, **settings):
        self._clients.append(Client(self.url, token, **{"patience": 90} | settings))
        return self._clients[-1]

    async def guest(self, name="Guest", **settings):
        client = self.onlooker(**settings)
        client.id = (await client.guest(name)).id
        return client

    async def guests(self, count):
        return [await self.guest(f"Seat {number}") for number in range(count)]

    async def table(self, game="boop", seats=2, **settings):
        """A match that has started, and its players by seat."""
        players = await self.guests(seats)
        match = await players[0].create_match(game, seats, **settings)
        for player in players:
            await player.sit(match)
        return match, players

    async def http(self, method, path, who=None, body=None, *, data=None, headers=None):
        address = self.url + (path if path.startswith("/") else f"/api/v1/{path}")
        async with self.session.request(
            method, address, json=body, data=data, headers=bearer(who) | (headers or {})
        ) as reply:
            content = await reply.read()
            is_json = reply.content_type in ("application/json", "application/problem+json") and content
            return Reply(reply.status, json.loads(content) if is_json else content, reply.headers)

    def socket(self, match, who=None, after=0):
        return self.session.ws_connect(f"{self.url}/api/v1/matches/{match}/ws?after={after}", headers=bearer(who))

    async def feed(self, match, last_event_id=None):
        """The (id, frame) of each server-sent event, until the server ends the stream."""
        headers = {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
        async with self.session.get(f"{self.url}/api/v1/matches/{match}/feed", headers=headers) as reply:
            assert (reply.status, reply.content_type) == (200, "text/event-stream")
            async for line in reply.content:
                if line.startswith(b"id: "):
                    number = int(line[4:])
                elif line.startswith(b"data: "):
                    yield number, json.loads(line[6:])


def bearer(who):
    return {"Authorization": f"Bearer {who.token}"} if who else {}


def at_random(seed):
    dice = random.Random(seed)
    return lambda frame: dice.choice(frame.legal)


async def play_out(match, players, seed=1):
    """Plays every seat at random to the end, and gives seat 0's last frame."""
    plays = (player.play(match, at_random(seed * 10 + seat)) for seat, player in enumerate(players))
    return (await asyncio.gather(*plays))[0]


async def play_against_the_clock(match, player, clock):
    """To the end, while the other seats let their time run out. Gives the last frame."""
    clock.freeze()
    async for frame in player.frames(match):
        if frame.status == "playing" and frame.seq == (await player.match(match)).seq:
            if frame.legal:
                await player.act(match, frame.step, frame.legal[-1])
            elif frame.to_act:
                await clock.advance(max(frame.clocks[seat] for seat in frame.to_act) / 1000 + 0.1)
    return frame


def events_of(record):
    return [json.loads(line) for line in record.splitlines()[:-1]]
