"""House bots and analysis, for games that the platform does not ship."""

import asyncio
import secrets
from types import SimpleNamespace

import pytest

from fairtable_bots import house_players
from fairtable_bots.worker_process import WorkerProcess
from tests.support.bots import against
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import refusal

NAMING_THE_MATCH = ("id", "hash", "at", "commitment", "seating_deadline")


def services(game):
    return pytest.mark.services("gateway", "accounts", "matchmaking", "dealer", "feed", "bots", f"engine-{game}-0")


@pytest.mark.games("high-card")
@services("high-card")
async def test_what_a_bot_may_not_know_changes_neither_what_it_is_given_nor_its_choice(platform, people, monkeypatch):
    asked, ask, deck = asyncio.Queue(), WorkerProcess.ask, []

    async def overheard(worker, game, function, frames, level, seconds, seed):
        choice = await ask(worker, game, function, frames, level, seconds, seed)
        asked.put_nowait((frames, choice))
        return choice

    monkeypatch.setattr(WorkerProcess, "ask", overheard)
    monkeypatch.setattr(house_players, "secrets", SimpleNamespace(randbits=lambda _: 1, token_hex=secrets.token_hex))
    monkeypatch.setattr("fairtable_dealer.rpc.shuffled", lambda *given: [given[-1][index] for index in deck])
    person, seen, hands = await people.guest("Person"), [], []
    # The second three cards are the bot's.
    for deck[:] in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], [11, 10, 9, 3, 4, 5, 8, 7, 6, 2, 1, 0]:
        match = await person.create_match("high-card", 2)
        await person.sit(match, 0)
        await person.seat_bot(match, "hard", 1)
        frames, choice = await asked.get()
        seen.append(([frame | dict.fromkeys(NAMING_THE_MATCH) for frame in frames], choice))
        hands.append((await person.match(match)).view["hand"])
        assert not any(card in repr(frames) for card in hands[-1])
    assert hands[0] != hands[1]
    assert seen[0] == seen[1]
    assert seen[0][1] in ("04-toad", "05-vole", "06-stoat")


@pytest.mark.games("last-stick = tests.support.games.small_games:LastStick")
@services("last-stick")
async def test_house_bots_fill_the_largest_table_and_a_game_with_no_ai_has_no_analysis(platform, people):
    match, person = await against(people, "last-stick", ["medium"] * 11)
    await person.play(match, lambda frame: frame.legal[0])
    assert (await person.match(match)).reason == "rules"

    async def analysed():
        return (await people.http("GET", f"matches/{match}/analysis")).body.get("points")

    assert [sum(point["chances"]) for point in await until(analysed)] == [1]
    assert await refusal(person.explore("last-stick")) == "bad_table"


@pytest.mark.games("odd-sticks = tests.support.games.odd_sticks:OddSticks")
@pytest.mark.services("gateway", "accounts", "matchmaking", "feed", "review", "bots", "engine-odd-sticks-0")
async def test_a_games_own_ai_gives_advice_and_evidence_and_its_faults_stop_nothing(platform, people, caplog, clock):
    match, person = await against(people, "odd-sticks", ["hard"])
    # The bot is left an odd number of sticks first, and an even number next.
    await person.play(match, lambda frame: "take 1" if frame.step and frame.view["sticks"] % 2 else "take 2")
    assert "the AI failed at odd-sticks choose: KeyError" in caplog.text
    assert "the AI of odd-sticks chose 'take all', which is not legal" in caplog.text

    arbiter, anonymous = await member(platform, people, "Arbiter", "arbiter"), people.onlooker()
    players = [await people.guest(name) for name in ("Cheat", "Rival")]
    match = await players[0].create_match("odd-sticks", 2)
    for player in players:
        await player.sit(match)
    for step in range(4):
        await players[step % 2].act(match, step, "take 3")
    await clock.advance(1)
    advice = (await anonymous.explore("odd-sticks", "9 sticks"))["best"]
    await clock.advance(1)
    await players[0].act(match, 4, advice)
    await players[1].resign(match)
    case = (await players[1].cases.open(match, "conduct", "They asked the computer."))["id"]
    cheat, _ = (await arbiter.cases.fair_play(case))["seats"]
    assert [(asked["move"], asked["advice"], asked["followed"]) for asked in cheat["asked"]] == [(5, ["take 1"], True)]
    assert cheat["this_game"]["agreement"]["value"] == 1
