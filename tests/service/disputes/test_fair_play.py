"""Fair-play evidence: what it shows, to whom, and when its notes are incomplete."""

import pytest

from fairtable_bots.fair_play import position_notes, report
from fairtable_review.disputes import fair_play
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import refusal

pytestmark = pytest.mark.services("gateway", "accounts", "matchmaking", "engine-boop-0", "feed", "review", "bots")
WON = "gg.gg./....../....../....../....../OO.... o 5,1 4,0"
OPENING = ["kb2", "ke5", "kb4", "ke2"]


async def play(match, players, *moves):
    """Gives the position that they lead to."""
    for move in moves:
        frame = await players[0].match(match)
        await players[frame.to_act[0]].act(match, frame.step, move)
    return (await players[0].match(match)).view["position"]


def mirrored_and_swapped(position):
    bed, mover, orange, grey = position.translate(str.maketrans("oOgG", "gGoO")).split()
    return f"{'/'.join(rank[::-1] for rank in bed.split('/'))} {mover} {grey} {orange}"


def mirrored(move):
    return move[0] + move[1:].translate(str.maketrans("abcdef", "fedcba"))


async def test_a_player_who_asks_signed_out_leaves_a_trace_for_the_arbiter_alone(platform, people, clock):
    arbiter, anonymous = await member(platform, people, "Arbiter", "arbiter"), people.onlooker()
    players = cheat, rival = await member(platform, people, "Cheat", "arbiter"), await people.guest("Rival")

    clock.freeze()

    async def table(**settings):
        match = await cheat.create_match("boop", 2, clock={"per_move": 600}, **settings)
        for player in players:
            await player.sit(match)
        return match

    for private in False, True:
        await play(earlier := await table(private=private), players, *OPENING[::-1], "ka6", "kf1")
        await rival.resign(earlier)
    await until(lambda: found_in_archive(people, cheat))
    await clock.jump(1)
    match = await table()
    await anonymous.explore("boop")
    position = await play(match, players, *OPENING)
    assert await refusal(cheat.explore("boop", position)) == "own_match"
    advice = mirrored((await anonymous.explore("boop", mirrored_and_swapped(position)))["best"])
    await clock.advance(1)
    # An outage, which is not thinking time.
    await clock.jump(20)
    too_late = await play(match, players, advice)
    # Its own spectators' chances are no trace.
    await until(lambda: shown_to(anonymous, match, too_late))
    await anonymous.evaluation(match)
    position = await play(match, players, (await rival.match(match)).legal[0])
    await clock.jump(1)
    await anonymous.explore("boop", too_late)
    copy, helpers = await people.table(options={"position": position}, private=True)
    await helpers[0].resign(copy)
    await anonymous.analyse_file(await helpers[0].record(copy))
    other = await people.guest("Other")
    against_house = await other.create_match("boop", 2, options={"position": position})
    await other.sit(against_house, seat=1)
    await other.seat_bot(against_house, "easy", 0)
    await until(lambda: has_moved(other, against_house))

    case = (await rival.cases.open(match, "conduct", "Too good."))["id"]
    assert await refusal(arbiter.cases.fair_play(case)) == "not_over"
    await rival.resign(match)
    assert [await refusal(who.cases.fair_play(case)) for who in players] == ["own_match"] * 2
    assert (await people.http("GET", f"cases/{case}/fair-play", other)).status == 404

    async def with_the_bots_note():
        found = await arbiter.cases.fair_play(case)
        return "computer" in found["seats"][0]["asked"][-1]["routes"] and found

    found = await until(with_the_bots_note)
    orange, grey = found["seats"]
    opening, helped, last = orange["asked"]
    assert (opening["move"], opening["common"]) == (1, True)
    expected = {"move": 5, "routes": ["board"], "advice": [advice], "played": advice, "followed": True, "common": False}
    assert helped.items() >= expected.items()
    assert (last["routes"], last["played"], last["followed"]) == (["computer", "replay"], None, False)
    assert (grey["asked"], grey["followed"], found["incomplete"]) == ([], None, [])
    assert (orange["turns"], orange["followed"]["value"], orange["followed"]["moves"]) == (2, 1, 1)
    this_game, before = orange["this_game"], orange["earlier_games"]
    assert (this_game["moves"], this_game["agreement"]["moves"], before["games"]) == (3, 1, 1)
    assert (this_game["seconds"]["value"], before["seconds"]["value"]) == (1, 0)
    assert before["agreement"]["value"] == 0 < before["given_away"]["value"]

    await platform.restart("bots")
    assert await arbiter.cases.fair_play(case) == found


async def found_in_archive(people, player):
    return (await people.http("GET", f"archive?player={player.id}")).body["matches"]


async def shown_to(spectator, match, position):
    return (await spectator.match(match)).view["position"] == position


async def has_moved(player, match):
    return (await player.match(match)).view["moves"]


async def test_a_flood_or_age_takes_only_the_oldest_notes_and_the_report_says_so(platform, people, clock, monkeypatch):
    assert stated("Notes of analysed positions") == [position_notes.MOST_NOTES, position_notes.KEPT_DAYS]
    assert stated("Earlier games in a player") == [fair_play.EARLIER_GAMES, report.MAX_ASSESSED]
    monkeypatch.setattr(position_notes, "MOST_NOTES", 2)
    arbiter, anonymous = await member(platform, people, "Arbiter", "arbiter"), people.onlooker()
    match, players = await people.table(options={"position": WON}, spectator_delay=3600)
    await anonymous.explore("boop", WON)
    await play(match, players, "cc1")
    case = (await players[1].cases.open(match, "conduct", "Too good."))["id"]
    await clock.jump(1)

    async def shows(positions, incomplete):
        found = await arbiter.cases.fair_play(case)
        return (len(found["seats"][0]["asked"]), found["incomplete"]) == (positions, incomplete)

    await anonymous.explore("boop", WON)
    assert await shows(1, [])
    assert (await arbiter.cases.fair_play(case))["seats"][0]["asked"][0]["before_public"]
    await anonymous.explore("boop", WON)
    await until(lambda: shows(0, ["board"]))
    await platform.restart("bots")
    assert await shows(0, ["board"])

    def kept():
        return [key for (key,) in platform.sql("bots", "SELECT key FROM erasable") if key.startswith("board ")]

    assert kept()
    await platform.kill()
    await clock.jump(position_notes.KEPT_DAYS * 86_400 + 1)
    await platform.start("bots")
    await until(lambda: not kept())
