"""Nobody is sent what they may not know."""

import asyncio
import json
import re

import pytest

from tests.support.people import events_of, play_out

CARD = re.compile(r"(?:[LR][123]){2,4}")


async def test_no_byte_sent_holds_an_unseen_card_or_the_secret(people):
    # Cards that are all different, and too few rounds to deal any twice, let each card be traced.
    legs = ["L1", "L2", "L3", "R1", "R2", "R3"]
    sets = ("".join(leg for bit, leg in enumerate(legs) if mask >> bit & 1) for mask in range(64))
    deck = [card for card in sets if 4 <= len(card) <= 8]
    match, players = await people.table("bugrace", 3, options={"deck": deck, "max_rounds": 5})

    async def overhear(who):
        async with people.socket(match, who) as socket:
            heard = [await socket.receive_json()]
            while not heard[-1]["complete"]:
                heard.append(await socket.receive_json())
            return heard

    viewers = [*players, None]
    *live, _ = await asyncio.gather(*map(overhear, viewers), play_out(match, players))
    assert [await overhear(who) for who in viewers] == live, "history must say no more than was said live"
    assert [frame async for _, frame in people.feed(match)] == live[-1]

    events = events_of(await players[0].record(match))
    pile = next(event["data"]["cards"] for event in events if event["type"] == "shuffled")
    for seat, frames in zip([0, 1, 2, None], live, strict=True):
        known, rounds, keeps, runs = set(), 0, {}, 0
        for event, frame in zip(events, frames, strict=True):
            dealt = pile[6 * rounds : 6 * rounds + 6]
            verb, _, cards = event["data"].get("action", "").partition(" ")
            if verb == "keep":
                keeps[event["data"]["seat"]] = cards
            if verb == "keep" and len(keeps) == 3 and seat is not None:
                giver = (seat + (1 if rounds % 2 else -1)) % 3
                known |= set(dealt[2 * giver : 2 * giver + 2]) - {keeps[giver]}
            if verb == "run" and (runs := runs + 1) == 3:
                known, rounds, keeps, runs = known | set(dealt), rounds + 1, {}, 0
            if seat is not None and event["seq"] > 4 and rounds < 5:
                known |= set(pile[6 * rounds + 2 * seat :][:2])
            text = json.dumps(frame | {"options": None})
            assert set(CARD.findall(text)) <= known, (seat, event["seq"])
            assert events[-1]["data"]["secret"] not in text
            assert event["salt"] not in text
        assert known


async def test_two_races_that_differ_only_in_secrets_look_the_same(people):
    viewer, rival = await people.guests(2)
    plain, twins = "L1R1", {}
    for _ in range(400):
        match = await viewer.create_match("bugrace", 2, options={"deck": [plain] * 4 + ["L2R2", "L1L2R1"]})
        await viewer.sit(match), await rival.sit(match)
        own, other = (await viewer.match(match)).legal, (await rival.match(match)).legal
        if own == [f"keep {plain}"] and len(other) == 2 and f"keep {plain}" in other:
            twins[next(keep for keep in other if keep != f"keep {plain}")] = match
        else:
            await viewer.resign(match)
        if len(twins) == 2:
            break
    else:
        pytest.fail("400 shuffles gave no twins")

    async def all_that_is_sent(match, secret_keep):
        await rival.act(match, 0, secret_keep)
        await viewer.act(match, 0, f"keep {plain}")
        await rival.act(match, 1, (await rival.match(match)).legal[0])
        sent = []
        for who in (viewer, None):
            sent.append((await people.http("GET", f"matches/{match}", who)).body)
            sent.append((await people.http("GET", f"matches/{match}/record", who)).body)
            async with people.socket(match, who) as socket:
                sent += [await socket.receive_json() for _ in range(7)]
            for guess in ("keep L2R2", "run L1R1 L2R2", "run L1L2R1 L1R1", "run L1R1"):
                wrong = {"step": 1, "action": guess, "key": "guess"}
                sent.append((await people.http("POST", f"matches/{match}/actions", who, wrong)).body)
            sent.append((await people.http("POST", f"matches/{match}/preview", who, {"action": "run L1R1 L1R1"})).body)
        return [
            {k: v for k, v in message.items() if k not in ("id", "at", "hash", "commitment", "seating_deadline")}
            for message in sent
        ]

    first, second = [await all_that_is_sent(match, keep) for keep, match in twins.items()]
    assert first == second
    assert len({json.dumps((await rival.match(match)).view) for match in twins.values()}) == 2


async def test_a_token_is_kept_only_as_a_hash(platform, people):
    player = await people.guest("Findable name")
    stored = platform.stored_bytes()
    assert b"Findable name" in stored
    assert player.token.encode() not in stored
