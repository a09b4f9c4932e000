"""The stated capacities of queues and buffers: each is filled, with its work held back, and then asked for one more."""

import asyncio
import threading
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import AsyncMock, Mock, patch

import pytest

from fairtable_accounts.identity import passwords
from fairtable_bots import worker_process
from fairtable_feed import rpc as feed
from fairtable_gateway.http.rate_limits import CALLER, Caller, CallerLimits, RateLimiter
from fairtable_gateway.http.server import TRANSPORT
from fairtable_gateway.matches.replay_routes import REPLAY_SECONDS
from fairtable_gateway.spectating import broadcast_registry, featured_game, match_spectators, socket_writer
from fairtable_gateway.spectating.broadcast_channel import BroadcastChannel
from fairtable_gateway.spectating.fanout import Fanout
from fairtable_gateway.spectating.socket_writer import Disconnected, Message, SocketWriter
from fairtable_gateway.tournaments import bundle_routes, dependencies, picture_encoder
from fairtable_gateway.webapp import image_cache
from fairtable_gateway.webapp.image_cache import ImageCache, ImageKey
from fairtable_pictures import gif
from fairtable_proto.v1.feed_pb2 import ReplayRequest
from fairtable_runtime.long_poll import HELD_DEADLINE
from fairtable_runtime.messaging import nats
from fairtable_runtime.rpc import ApiError, client
from fairtable_tournaments.event_page import content
from fairtable_tournaments.event_page.pages import EventPages
from tests.support.limits import MIB, capped, memory_to_spare, stated, stated_in_prose

pytestmark = capped

ARCHITECTURE, API = "developers/architecture.md", "reference/api.md"


class HeldWork:
    """Stands for work on a thread, and notes how many threads took part."""

    def __init__(self):
        self.released, self.threads = threading.Event(), set()

    def __call__(self, *_):
        self.threads.add(threading.get_ident())
        self.released.wait(60)
        return b"done"


async def assert_takes(most, ask, release):
    *taken, refused = tasks = [asyncio.ensure_future(ask(number)) for number in range(most + 1)]
    await asyncio.sleep(0)
    refused_at_once = refused.done()
    release()
    await asyncio.wait(tasks)
    assert ([task.exception() for task in taken], refused_at_once) == ([None] * most, True)
    assert refused.exception().code == "full"
    await ask(most + 1)


async def test_passwords(monkeypatch):
    threads, waiting = stated("Passwords being hashed")
    monkeypatch.setattr(passwords, "PasswordHasher", lambda **_: hasher)
    hasher, work = Mock(), HeldWork()
    hashing, hasher.hash = passwords.Passwords(), work
    await assert_takes(threads + waiting, lambda _: hashing.hash("password"), work.released.set)
    assert len(work.threads) <= threads


@pytest.mark.parametrize("uploaded", [False, True])
async def test_replays(monkeypatch, uploaded):
    threads, waiting = stated("Replays being made")[2 * uploaded :][:2]
    monkeypatch.setattr(feed, "gzipped_replay", work := HeldWork())
    rpc = feed.FeedRpc(Mock(), {}, Mock())
    await assert_takes(
        threads + waiting, lambda _: rpc.Replay(ReplayRequest(uploaded=uploaded), None), work.released.set
    )
    assert len(work.threads) == threads


async def test_pages(monkeypatch):
    threads, waiting = stated("Pages being formatted")
    monkeypatch.setattr(content, "formatted", work := HeldWork())
    pages = EventPages(Mock(), Mock(), Mock())
    await assert_takes(threads + waiting, lambda _: pages.preview({}), work.released.set)
    assert len(work.threads) == threads


async def test_uploaded_pictures(monkeypatch):
    most, most_seconds = stated("Uploaded pictures that one gateway")
    encoder, released = picture_encoder.PictureEncoder(), asyncio.Event()

    async def output_of(module, source, seconds):
        assert seconds == most_seconds
        await released.wait()
        return b"{}\njpeg"

    monkeypatch.setattr(picture_encoder, "output_of", output_of)
    await assert_takes(most, lambda _: encoder.encode(b""), released.set)


async def test_positions():
    most, *_ = stated("Positions waiting for analysis")
    worker, released = worker_process.WorkerProcess(worker_process.MOST_POSITIONS_WAITING), asyncio.Event()
    worker._exchange = lambda *_, **__: released.wait()
    await assert_takes(most, lambda _: worker.ask("boop", "chances"), released.set)


@pytest.mark.parametrize(("kind", "most"), [*zip(("png", "gif"), stated("Pictures, and animations"), strict=True)])
async def test_pictures(monkeypatch, kind, most):
    cache, work = ImageCache(), HeldWork()
    monkeypatch.setattr(image_cache, "_draw", lambda *_: asyncio.to_thread(work))
    await assert_takes(most, lambda n: cache.picture(ImageKey(kind, "en", "m", n), AsyncMock()), work.released.set)


async def test_the_size_of_an_animation():
    stills, largest = stated("Pictures, and animations", column=0)
    assert stills == gif.MAX_STILLS

    async def drawn(size):
        with patch("subprocess.Popen", return_value=Mock(returncode=0, communicate=lambda *_: (bytes(size), b""))):
            return await ImageCache().picture(ImageKey("gif", "en", "m", 0), AsyncMock())

    assert len(await drawn(largest)) == largest
    with pytest.raises(ApiError, match="more than"):
        await drawn(largest + 1)


async def test_downloads_of_tournament_records():
    (most,) = stated("Tournament records being downloaded")
    limiter = RateLimiter(lifted=False)

    def download(address):
        return asynccontextmanager(bundle_routes._hold_place)(
            CallerLimits(limiter, {CALLER: Caller(address, has_account=True)})
        )

    async with AsyncExitStack() as held:
        for address, late, words in (
            ("one hall", "one hall", "for one address"),
            ("another", "home", "being downloaded"),
        ):
            for _ in range(most // 2):
                await held.enter_async_context(download(address))
            with pytest.raises(ApiError, match=words):
                await held.enter_async_context(download(late))


async def test_the_messages_kept_for_viewers():
    (of_a_match,) = stated_in_prose("the match's newest {} of frames", page=ARCHITECTURE)
    of_all, of_one = stated_in_prose("A gateway keeps {} of messages, or {} with", page=API)
    for fanout, most in (
        (Fanout(match_spectators.CAPACITY), of_a_match),
        (BroadcastChannel("").fanout, of_all),
        (BroadcastChannel("featured").fanout, of_one),
    ):
        fanout.publish([Message(bytes(1024))] * (most // 1024))
        assert fanout.dropped == 0
        fanout.publish([Message(b"1")])
        assert fanout.dropped == 1
        fanout.close()


def test_the_boards_of_a_broadcast():
    (most,) = stated_in_prose("The round's first {}", page=API)
    boards = [{"match": f"m{number}", "board": number} for number in range(most + 1)]
    assert [len(featured_game.followed("", given, None, [])) for given in (boards[:-1], boards)] == [most, most]


async def test_a_broadcast_outlasts_its_last_viewer(monkeypatch):
    (seconds,) = stated_in_prose("until {} after the last viewer", page=API)
    broadcast = Mock(channels={"": Mock()}, channel=lambda _: Mock(viewers=0, serve=AsyncMock()))
    monkeypatch.setattr(broadcast_registry, "TournamentBroadcast", lambda *_: broadcast)
    loop = asyncio.get_running_loop()
    with patch.object(loop, "time", return_value=0) as clock:
        await broadcast_registry.BroadcastRegistry(Mock(), Mock()).serve({"tournament": {"id": "t"}}, "", "", Mock())
        for clock.return_value, closed in (seconds - 0.1, False), (seconds + 0.1, True):
            await asyncio.sleep(0), await asyncio.sleep(0)
            assert broadcast.closing.close.called == closed


async def test_a_viewer_whose_socket_stays_full(monkeypatch):
    buffer, seconds = stated_in_prose("set to {}. If the socket is full and takes nothing for {} s", page=ARCHITECTURE)

    async def full_for(stalled):
        transport = Mock(is_closing=lambda: False, **{"get_write_buffer_size.side_effect": [1, 1, 0]})
        monkeypatch.setattr(socket_writer, "monotonic", Mock(side_effect=[0, stalled]))
        await SocketWriter({"type": "websocket", TRANSPORT: transport}).emptied()
        return transport.get_extra_info().setsockopt.call_args.args[-1]

    assert await full_for(seconds) == buffer
    with pytest.raises(Disconnected):
        await full_for(seconds + 0.001)


def test_what_grpc_and_jetstream_are_told_to_enforce():
    deadlines = stated_in_prose("a deadline of {} s, {} s for a replay, or {} s for a tournament")
    assert deadlines == [client.DEADLINE, REPLAY_SECONDS, dependencies.SECONDS]
    assert stated_in_prose("such as the next fact, has {}") == [HELD_DEADLINE]
    for stream, words in (
        (nats._IN_MEMORY, "in memory for {} seconds, up to {}"),
        (nats._ON_DISK, "{} of them on disk, up to {}"),
    ):
        assert [stream.max_age, stream.max_bytes] == stated_in_prose(words)


@pytest.mark.skipif("sys.platform != 'linux'")
def test_a_runaway_fails_under_the_cap_on_memory():
    with memory_to_spare(64 * MIB), pytest.raises(MemoryError):
        bytes(512 * MIB)
