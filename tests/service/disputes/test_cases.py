"""Opening a case, ruling on it, and who may."""

import json
from dataclasses import replace

from fairtable_api.disputes import responses as answers
from fairtable_cli.output.record_report import intervention
from fairtable_cli.terminal.match_view import names_at, ruling_of
from fairtable_record import verify
from tests.support.cases import ruled
from tests.support.people import events_of, play_against_the_clock, play_out
from tests.support.platform import until
from tests.support.roles import member
from tests.support.tournaments import account, beat, new_tournament, refusal, sit_together, verified


async def running(people, game="boop", count=2, **settings):
    tournament, players = await new_tournament(people, count, game, **settings)
    await tournament.start()
    return tournament, players, await sit_together(players)


async def test_calling_the_arbiter_stops_the_clocks_until_the_arbiter_resumes_them(people):
    tournament, players, match = await running(people)
    orange, grey = sorted(players, key=lambda player: player.number)
    case = await orange.cases.open(match, "clock", "My clock jumped.")
    stopped = await grey.match(match)
    assert (case["clocks_stopped"], stopped.status, stopped.to_act) == (True, "paused", [])
    assert await refusal(orange.act(match, 0, "kc3")) == "paused"
    assert [waiting["id"] for waiting in await tournament.director.cases.queue()] == [case["id"]]
    assert (await grey.cases.get(case["id"]))["steps"][0]["text"] is None
    assert await refusal(orange.cases.open(match, "other", "And another thing.")) == "case_open"
    await tournament.director.cases.take(case["id"])

    ruling = {"seats": [0], "seconds": 60}
    heard = await tournament.director.cases.rule(case["id"], "add_time", "The clock did jump.", **ruling)
    assert heard == await tournament.director.cases.rule(case["id"], "add_time", "The clock did jump.", **ruling)
    other = tournament.director.cases.rule(case["id"], "add_time", "The clock did jump.", seats=[0], seconds=5)
    assert await refusal(other) == "case_decided"
    assert [step["type"] for step in heard["steps"]] == ["raised", "stopped", "taken", "ruled"]
    assert json.dumps([step["seconds"] for step in heard["steps"]]) == "[null, null, null, 60]"
    assert await tournament.director.cases.queue() == []
    await play_out(match, players)
    history = verify(await orange.record(match)).history
    resumed = next(step for step in history if step.last.type == "resumed")
    assert resumed.clocks == (stopped.clocks[0] + 60_000, stopped.clocks[1])
    assert history[-1].complete
    assert (await grey.cases.get(case["id"]))["steps"][0]["text"] == "My clock jumped."


async def test_nobody_can_stall_by_calling_again_and_again(people):
    tournament, (caller, other), match = await running(people, format="arena")
    outcomes = []
    for _ in range(4):
        match = await sit_together([caller, other])
        for _ in range(2):
            case = await caller.cases.open(match, "other", "A moment, please.")
            outcomes.append(case["not_stopped"] or case["match_status"])
            await tournament.director.cases.rule(case["id"], "dismiss", "Play on.")
        await beat(other, caller)
    assert outcomes == ["paused", "limit"] * 3 + ["limit"] * 2
    await tournament.cancel("Enough")


async def test_the_clocks_start_again_if_no_arbiter_comes_even_across_a_restart(platform, people, clock):
    tournament, players, match = await running(people)
    case = (await players[0].cases.open(match, "clock", "Is anyone there?"))["id"]
    await platform.restart("review")
    await clock.jump(15 * 60)

    async def lapsed():
        return (await players[0].cases.get(case))["steps"][-1]["type"] == "lapsed"

    await until(lapsed)
    assert (await players[0].match(match)).status == "playing"
    assert [waiting["id"] for waiting in await tournament.director.cases.queue()] == [case]


async def test_the_clocks_start_again_if_the_arbiter_takes_the_case_and_leaves(people, clock):
    tournament, players, match = await running(people)
    case, cases = (await players[0].cases.open(match, "clock", "Is anyone there?"))["id"], tournament.director.cases
    for attend in (cases.take, cases.take, lambda case: cases.say(case, "I am looking into it.")):
        await clock.jump(10 * 60)
        attended = await attend(case)
        assert attended["lapses_at"] == attended["steps"][-1]["at"] + 15 * 60_000
    assert (await players[0].cases.say(case, "Take your time."))["lapses_at"] == attended["lapses_at"]
    await clock.jump(15 * 60)

    async def lapsed():
        return not (await cases.get(case))["clocks_stopped"]

    await until(lapsed)
    assert ((await players[0].match(match)).status, (await cases.get(case))["arbiter"]) == ("playing", None)
    assert (await cases.rule(case, "dismiss", "Sorry, I was away."))["status"] == "ruled"


async def test_time_added_to_a_racer_who_has_chosen_is_there_for_their_next_decision(platform, people, clock):
    settings = {"rounds": 1, "clock": {"per_move": 30}, "options": {"max_rounds": 2}}
    tournament, players, match = await running(people, "bugrace", **settings)
    clock.freeze()
    quick, slow = sorted(players, key=lambda player: player.number)
    seat = (await quick.match(match)).you

    async def choose(player):
        frame = await player.match(match)
        await player.act(match, frame.step, frame.legal[0])
        clocks = (await player.match(match)).clocks
        return clocks[seat], clocks[1 - seat]

    await choose(quick)
    await ruled(tournament.director, quick, match, "add_time", seats=[0, 1], seconds=60)
    await platform.restart("engine-bugrace-0")
    assert await choose(slow) == (90_000, 30_000)
    await choose(quick)
    assert await choose(slow) == (30_000, 30_000)
    await beat(quick, slow)
    await verified(tournament)


async def test_an_entrant_neither_looks_nor_rules_anywhere_in_their_tournament(platform, people):
    director = await member(platform, people, "Playing director", "arbiter", "admin")
    tournament, players = await new_tournament(people, 2, director=director)
    await tournament.enter()
    await tournament.start()
    match = await sit_together(players)
    case = await players[0].cases.open(match, "conduct", "They are whistling.")
    assert (case["not_stopped"], case["match_status"]) == ("no_arbiter", "playing")
    site_arbiter, appointed = await member(platform, people, "Site", "arbiter"), await account(people)
    for who, why in [(director, "entrant"), (players[1], "own_match"), (site_arbiter, "no_such_case")]:
        cases = who.cases
        assert case["id"] not in [waiting["id"] for waiting in await cases.queue()]
        for attempt in (cases.evidence, cases.take):
            assert await refusal(attempt(case["id"])) == why
        assert await refusal(cases.consequences(case["id"], "annul")) == why
        assert await refusal(cases.rule(case["id"], "annul", "Because.")) == why
    assert await refusal(director.cases.get(case["id"])) == "no_such_case"
    assert await refusal(director.cases.open(match, "other", "Not mine.")) == "not_seated"

    await tournament.appoint(appointed.id, "arbiter")
    await appointed.cases.evidence(case["id"], 0)

    async def barred():
        return any(logged["type"] == "ruled" for logged in await tournament.minutes())

    await until(barred)
    assert await refusal(appointed.tournaments[tournament.id].enter()) == "judged"


async def test_a_look_at_a_hand_is_on_record_and_shows_only_that_seat(platform, people):
    arbiter = await member(platform, people, "Arbiter", "arbiter")
    match, players = await people.table("bugrace", 2, options={"max_rounds": 1})
    own = [await player.match(match) for player in players]
    case = await players[0].cases.open(match, "deck", "The deck was rigged.")
    assert not case["clocks_stopped"]

    public = await arbiter.cases.evidence(case["id"])
    assert (await players[0].match(match)).seq == own[0].seq
    assert public["frames"][-1]["view"] == (await people.onlooker().match(match)).view
    looked = await arbiter.cases.evidence(case["id"], 1)
    assert looked["frames"][-1]["view"] == own[1].view
    assert looked["findings"] == {"whole": False, "fault": None, "receipts": []}
    assert (await players[0].match(match)).ruling["kind"] == "look"
    await play_out(match, players)
    events = events_of(await players[0].record(match))
    assert [(e["data"]["by"], e["data"]["seats"]) for e in events if e["type"] == "ruled"] == [(arbiter.id, [1])]
    pile = next(e for e in events if e["type"] == "shuffled")["data"]["cards"]
    packs = set(pile[2:4])
    assert not [card for card in set(pile) - packs if f'"{card}"' in json.dumps(looked)]

    await arbiter.cases.evidence(case["id"], 0)
    assert events_of(await players[0].record(match)) == events


async def test_the_evidence_has_times_absences_the_clocks_moves_and_a_verdict_on_each_receipt(platform, people, clock):
    arbiter = await member(platform, people, "Arbiter", "arbiter")
    clock.freeze()
    match, (player, rival) = await people.table("bugrace", 2, options={"max_rounds": 1}, clock={"per_move": 3})
    elsewhere, others = await people.table()
    async with people.socket(match, rival) as socket:
        await socket.receive()
    await play_against_the_clock(match, player, clock)
    true = player.wallet.receipts(match)[0]
    receipts = [true, replace(true, seq=true.seq + 1), others[0].wallet.receipts(elsewhere)[0]]
    case = await player.cases.open(match, "clock", "Look at the times.", seq=5, receipts=receipts)

    evidence = await arbiter.cases.evidence(case["id"], 1)
    assert [receipt["verdict"] for receipt in evidence["findings"]["receipts"]] == [
        "holds",
        "not_genuine",
        "other_match",
    ]
    assert (evidence["findings"]["whole"], evidence["findings"]["fault"]) == (True, None)
    by_clock = [moment for moment in evidence["moments"] if moment["by"] == "clock"]
    assert by_clock and all(moment["seat"] == 1 and moment["took"] >= 3000 for moment in by_clock)
    assert (1, None) in [(gap["seat"], gap["end"]) for gap in evidence["gaps"] if gap["kind"] == "disconnected"]
    for model, answer in [
        (answers.Evidence, evidence),
        (answers.Case, case),
        (answers.Cases, {"cases": await player.cases.mine()}),
        (answers.Consequences, await arbiter.cases.consequences(case["id"], "annul")),
    ]:
        assert model.model_validate(answer).model_dump(mode="json", exclude_unset=True) == answer


async def test_a_ruling_extends_the_record_and_an_admin_decides_the_appeal(platform, people):
    arbiter, admin = (
        await member(platform, people, "Arbiter", "arbiter", "admin"),
        await member(platform, people, "Admin", "admin"),
    )
    match, (orange, grey) = await people.table()
    await grey.resign(match)
    before = await orange.record(match)
    case = (await ruled(arbiter, grey, match, "result", places=[2, 1]))["id"]
    assert (await people.onlooker().match(match)).places == [2, 1]
    assert await refusal(arbiter.cases.rule(case, "annul", "On second thoughts.")) == "case_decided"

    assert (await orange.cases.appeal(case, "They did resign."))["status"] == "appealed"
    assert await refusal(arbiter.cases.rule(case, "dismiss", "I was right.")) == "forbidden"
    assert (await admin.cases.rule(case, "result", "A resignation stands.", places=[1, 2]))["status"] == "closed"
    assert await refusal(grey.cases.appeal(case, "Once more.")) == "no_appeal"
    after = await orange.record(match)
    assert events_of(after)[: len(events_of(before))] == events_of(before)
    assert verify(before).sound
    assert ((verdict := verify(after)).sound, verdict.history[-1].result.places) == (True, (1, 2))


async def test_the_terminal_says_what_a_ruling_sets_the_result_to(people):
    tournament, players, match = await running(people)
    winner = (await players[0].match(match)).players[1].name
    await ruled(tournament.director, players[0], match, "result", places=[2, 1])
    (frame,) = [frame for frame in (await players[0].replay(match)).frames if frame.ruling]
    (state,) = [state for state in verify(await players[0].record(match)).history if state.last.type == "ruled"]
    assert (frame.places, frame.ruling["places"]) == (None, [2, 1])
    for line in (ruling_of(frame), intervention(state, names_at(frame))):
        assert f"the result is set: {winner} beats" in line


async def test_a_replay_outside_a_tournament_is_a_new_table_for_the_same_seats(platform, people):
    arbiter = await member(platform, people, "Arbiter", "arbiter")
    match, players = await people.table("bugrace", 2)
    case = await ruled(arbiter, players[1], match, "replay")
    ended = await players[0].match(match)
    assert (ended.status, ended.places, ended.next) == ("over", None, case["steps"][-1]["next"])
    assert verify(await players[0].record(match)).sound
    again = await players[0].match(ended.next)
    assert again.reserved == [player.id for player in players]
    assert again.commitment != ended.commitment


async def test_a_ruling_that_does_not_fit_is_refused_and_leaves_the_case_open(platform, people):
    arbiter = await member(platform, people, "Arbiter", "arbiter")
    match, players = await people.table()
    case = (await players[0].cases.open(match, "other", "Hm."))["id"]
    for kind, why, details, refused in [
        ("add_time", "More time.", {"seats": [0], "seconds": 5}, "no_clock"),
        ("result", "Both lose.", {"places": [2, 2]}, "invalid"),
        ("result", "Three play.", {"places": [1, 2, 3]}, "invalid"),
        ("annul", " \u202e ", {}, "text_empty"),
    ]:
        assert await refusal(arbiter.cases.rule(case, kind, why, **details)) == refused
    assert ((await arbiter.cases.get(case))["status"], (await players[0].match(match)).cause) == ("open", "seated")
