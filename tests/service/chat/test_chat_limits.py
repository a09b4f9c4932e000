"""What bounds chat's size, and its cost to a hall."""

from collections import Counter
from contextlib import AsyncExitStack

import pytest

from fairtable_messages.chat import blocks, moderation, writing
from fairtable_messages.chat.directory import Directory
from fairtable_messages.chat.reading import ChatReading
from tests.support.chat import SERVICES, texts, watching
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.tournaments import new_tournament, refusal

pytestmark = pytest.mark.services(*SERVICES)


def test_the_code_holds_the_figures_that_the_next_test_lowers():
    assert stated("Messages that a room keeps")[0] == writing.MOST_IN_A_ROOM
    assert stated("Messages to one room") == [writing.MOST_IN_A_BURST, writing.BURST_MS / 1000]
    assert stated("Reports that wait") == [moderation.MOST_REPORTS, moderation.MOST_REPORTS_BY_ONE]
    assert stated("Players whom one player has blocked") == [blocks.MOST_BLOCKS]


async def test_rooms_reports_and_blocks_are_bounded(people, clock, monkeypatch):
    lowered = {
        writing: {"MOST_IN_A_ROOM": 4, "MOST_IN_A_BURST": 4},
        moderation: {"MOST_REPORTS": 3, "MOST_REPORTS_BY_ONE": 2},
        blocks: {"MOST_BLOCKS": 1},
    }
    for module, figures in lowered.items():
        for name, figure in figures.items():
            monkeypatch.setattr(module, name, figure)
    monkeypatch.setattr("fairtable_messages.chat.reading.PAGE", 5)
    clock.freeze()
    tournament, (ann, bob, cat) = await new_tournament(people, 3)
    anns, bobs, cats, directors = (each.chat.room(tournament.id) for each in (ann, bob, cat, tournament.director))
    ids = [(await anns.send(text))["id"] for text in "abcd"]
    crowded = await people.http("POST", f"chats/{tournament.id}/messages", bob, {"text": "e"})
    assert crowded.refusal == (429, "too_fast")

    await bobs.report(ids[0])
    await bobs.report(ids[1])
    assert await refusal(bobs.report(ids[2])) == "too_many_reports"
    await cats.report(ids[2])
    assert await refusal(cats.report(ids[3])) == "too_many_reports"

    await directors.send("e")
    await clock.jump(writing.BURST_MS / 1000)
    for text in "fgh":
        await bobs.send(text)
    assert await texts(cat, tournament.id) == [*"cefgh"]
    following = cats.follow()
    assert [(await anext(following))["text"] for _ in range(7)] == [*"abcefgh"]
    await following.aclose()

    await ann.chat.block(bob.id)
    await ann.chat.block(bob.id)
    assert await refusal(ann.chat.block(cat.id)) == "too_many_blocks"
    assert await refusal(bob.chat.block(bob.id)) == "invalid"
    assert await refusal(bob.chat.block("nobody")) == "no_such_player"


async def test_a_message_costs_the_same_calls_however_many_watch(people, monkeypatch):
    calls = Counter()

    def count(owner, name):
        original = getattr(owner, name)

        async def counted(*args, **named):
            result = await original(*args, **named)
            calls[name] += 1
            calls["watchers"] += len(args[1]) if name == "unread" else 0
            return result

        monkeypatch.setattr(owner, name, counted)

    count(Directory, "membership")
    count(ChatReading, "unread")
    tournament, players = await new_tournament(people, 8)
    async with AsyncExitStack() as stack:
        watchers = [await stack.enter_async_context(watching(people, each, tournament.id)) for each in players]
        await until(lambda: calls["watchers"] >= len(players))
        assert calls["membership"] == 0
        before = calls.copy()
        await tournament.director.chat.room(tournament.id).send("Welcome.")
        assert {(await watcher.next("chat_message"))["message"]["text"] for watcher in watchers} == {"Welcome."}
        assert calls - before == {"membership": 1}
