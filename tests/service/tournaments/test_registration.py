"""Places, approval, the closing time, and the organiser's questions."""

import csv
import io
import json
import logging

import pytest

from fairtable_client import Problem
from fairtable_runtime.asyncutil import now
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.rated import rated_win
from tests.support.roles import PASSWORD, member
from tests.support.tournaments import account, new_tournament, reaches, refusal, verified

EVENTS = ("gateway", "accounts", "tournaments")
SHIRT = {"label": "Shirt", "kind": "choice", "choices": ["S", "M"], "required": True}
PHONE, RULES = {"label": "Phone", "kind": "text"}, {"label": "I accept the rules", "kind": "tick", "required": True}


async def own(player):
    entrant = (await player.tournament.get()).you["entrant"]
    return entrant["status"], entrant["position"]


async def told(player, kind="entry"):
    """The newest first. An inbox catches up before it answers."""
    notices = await player.inbox.notices()
    return [(notice["entry"], notice["state"]) for notice in notices if notice["kind"] == kind]


async def visitor(client, tournament):
    client.tournament = client.tournaments[tournament.id]
    return client


async def ask(tournament, *questions, **more):
    """Their ids."""
    await tournament.set_questions(questions, **more)
    return [question["id"] for question in (await tournament.questions())["questions"]]


async def answers(tournament, entrant=0):
    table = await tournament.answers(entrant)
    labels = {question["id"]: question["label"] for question in table["questions"] + table["earlier"]}
    return {row["number"]: {labels[id]: value for id, value in row["answers"].items()} for row in table["rows"]}


@pytest.mark.services(*EVENTS, "messages", "engine-boop-0")
async def test_those_who_wait_see_their_position_and_are_told_what_becomes_of_them(platform, people):
    admin = await member(platform, people, "Admin", "admin")
    settings = {"max_entrants": 2, "in_person": True, "pacing": "manual", "starts_at": now() + 600_000}
    tournament, (leaves, _, third, banned, fifth, sixth) = await new_tournament(people, 6, **settings)
    state = await tournament.get()
    assert (state.entrants, state.registration["free_places"], state.registration["waiting"]) == (2, 0, 4)
    assert [await own(player) for player in (leaves, third, sixth)] == [("ready", None), ("waiting", 1), ("waiting", 4)]
    assert not await told(third, "event_starting")

    await admin.admin.ban(banned.id, "Spam")
    await reaches(tournament, lambda state: state.registration["waiting"] == 3)
    await leaves.tournament.withdraw(leaves.number), await leaves.tournament.reinstate(leaves.number)
    assert (await leaves.tournament.reinstate(leaves.number)).entrants == 2
    assert [await own(player) for player in (third, fifth, leaves)] == [("ready", None), ("waiting", 1), ("waiting", 3)]
    assert (await told(third), await told(leaves)) == ([("moved_up", "current")], [])
    assert await told(third, "event_starting") == [(None, "current")]

    await tournament.amend(max_entrants=1)
    assert await told(third) == [("waiting", "current"), ("moved_up", "stale")]
    await tournament.amend(max_entrants=2), await tournament.decide("let_in", sixth.number)
    await tournament.announce("The door is at the back."), await tournament.start()
    assert await told(fifth) == [("started_without_you", "current")]
    assert (await told(sixth), len(await told(fifth, "announcement"))) == ([("moved_up", "current")], 1)
    await tournament.unstart()
    assert await told(fifth) == [("started_without_you", "stale")]
    await tournament.start()
    assert (await verified(tournament)).tournament.seeding == [2, 3, 6]


@pytest.mark.services(*EVENTS, "messages")
async def test_a_director_approves_declines_and_thinks_again(people):
    tournament, (first, second, pest) = await new_tournament(people, 3, approval=True, max_entrants=1)
    director = tournament.director
    assert (await (await visitor(await people.guest(), tournament)).tournament.entrants()) == []
    assert [entrant["status"] for entrant in await tournament.entrants()] == ["pending"] * 3
    assert await refusal(first.chat.room(tournament.id).get()) == "not_in_chat"
    await pest.tournament.withdraw(3), await pest.tournament.reinstate(3)
    assert await told(director, "approval_needed") == [(None, "current")]

    assert await refusal(tournament.decide("approve", 1, 9)) == "no_such_entrant"
    await tournament.decide("approve", 2, 1), await tournament.decide("approve", 2, 1)
    await tournament.decide("decline", 3, why="Members only")
    assert [await own(player) for player in (first, second)] == [("ready", None), ("waiting", 1)]
    assert (await told(first), await told(second)) == ([("approved", "current")], [("waiting", "current")])
    assert [(n["entry"], n["text"]) for n in await pest.inbox.notices()] == [("declined", "Members only")]
    await second.chat.room(tournament.id).send("Hello")

    assert (await pest.tournament.enter()).you["entrant"]["status"] == "declined"
    assert await refusal(pest.tournament.withdraw(3)) == await refusal(pest.tournament.reinstate(3)) == "entry_declined"
    assert await refusal(pest.chat.line(tournament.id, 3).send("Why?")) == "not_in_chat"
    assert await told(director, "approval_needed") == [(None, "stale")]
    await tournament.decide("reconsider", 1, 3)
    assert [(await own(player))[0] for player in (first, second, pest)] == ["pending", "ready", "pending"]
    assert await told(pest) == [("pending", "current"), ("declined", "stale")]


@pytest.mark.services(*EVENTS, "engine-boop-0", "feed")
async def test_entry_closes_on_time_but_for_an_outage_and_goes_by_the_sites_rating(platform, people, clock):
    strong, weak, late = [await account(people, name) for name in ("Strong", "Weak", "Late")]
    await rated_win(platform, strong, weak)
    clock.freeze()
    rules = {"max_rating": 1500, "accounts_only": True, "admit_unrated": True, "pacing": "manual"}
    tournament, _ = await new_tournament(people, 0, entry_closes_at=now() + 3000, **rules)
    guest = await people.guest()
    for client in (strong, weak, late, guest):
        await visitor(client, tournament)
    await platform.kill()
    await clock.jump(3600)
    await platform.start()
    await reaches(tournament, lambda state: state.registration["closes_at"] == now() + 3000)

    assert await refusal(guest.tournament.enter()) == "accounts_only"
    with pytest.raises(Problem, match=r"up to 1500, and yours is 1[5-9]\d\d"):
        await strong.tournament.enter()
    await weak.tournament.enter()
    await clock.advance(3)
    assert await refusal(late.tournament.enter()) == "entry_closed"
    await tournament.import_roster(b"Name\nLatecomer\n")
    assert (await guest.tournament.enter((await tournament.entrants())[1]["link"])).you["entrant"]["status"] == "ready"
    await tournament.start()
    assert [event.data["moves"] for event in (await verified(tournament)).tournament.outages] == ["closing"]


@pytest.mark.services(*EVENTS, "messages", "review", "engine-boop-0")
async def test_answers_are_for_the_staff_and_their_author_and_go_with_the_account(platform, people, caplog):
    caplog.set_level(logging.DEBUG)
    tournament, _ = await new_tournament(people, 0, commentary=True, pacing="manual")
    ann, bob, arbiter, commentator = [await visitor(await account(people, name), tournament) for name in "ABCD"]
    await tournament.appoint(arbiter.id, "arbiter"), await tournament.appoint(commentator.id, "commentator")
    shirt, phone, rules = await ask(tournament, SHIRT, PHONE, RULES, team={"required": True, "choices": ["Café Noir"]})
    given, secret = {shirt: "M", phone: "=7 Secretville", rules: True}, b"Secretville"
    for fault, reason in (
        ({rules: False}, "answer_needed"),
        ({shirt: " "}, "answer_needed"),
        ({shirt: "XL"}, "bad_choice"),
        ({phone: True}, "invalid"),
        ({"gone": "?"}, "questions_changed"),
    ):
        assert await refusal(ann.tournament.enter(team="Café Noir", answers=given | fault)) == reason
    assert await refusal(ann.tournament.enter(team="Another", answers=given)) == "team_needed"
    assert (await ann.tournament.enter(team="café  NOIR", answers=given)).you["entrant"]["team"] == "Café Noir"
    await bob.tournament.enter(team="Café Noir", answers={shirt: "M", rules: True})
    await bob.tournament.correct_answers(2, {shirt: "S", rules: True})

    anns = {"Shirt": "M", "Phone": "=7 Secretville", RULES["label"]: True}
    assert await answers(arbiter.tournament) == {1: anns, 2: {"Shirt": "S", RULES["label"]: True}}
    assert await answers(ann.tournament, 1) == {1: anns}
    for reader in (bob.tournament, commentator.tournament):
        for call in (reader.answers(), reader.answers(1), reader.answers_csv(), reader.correct_answers(1, given)):
            assert await refusal(call) == "forbidden"
    (exported,) = json.loads(await ann.export())["answers"]
    assert {answer["question"]: answer["answer"] for answer in exported["answers"]} == anns

    await ask(tournament, RULES, PHONE | {"label": "Allergies"}, SHIRT | {"choices": ["S", "L"]})
    await ann.tournament.correct_answers(1, {shirt: "M", rules: True})
    await platform.restart("tournaments")
    assert (await tournament.get()).registration["questions"]
    assert list(csv.reader(io.StringIO((await tournament.answers_csv()).decode("utf-8-sig"))))[:2] == [
        [
            *["Number", "Name", "Status", "Rating", "Team", "Category"],
            RULES["label"],
            "Allergies",
            "Shirt",
            "Phone (no longer asked)",
        ],
        ["1", "A", "ready", "", "Café Noir", "", "yes", "", "M", "'=7 Secretville"],
    ]

    await tournament.start(), await verified(tournament)
    views = [await tournament.minutes(), await tournament.entrants(), await tournament.get(), caplog.text]
    public = [
        await tournament.bundle(),
        await bob.export(),
        *[await tournament.export(kind) for kind in ("csv", "json")],
    ]
    public += [repr(views).encode(), repr(platform.sql("tournaments", "SELECT * FROM stored_events")).encode()]
    assert not any(secret in content for content in (*public, *(message for _, message in platform.bus.messages)))
    assert secret in platform.stored_bytes()
    await ann.close_account(PASSWORD)

    async def scrubbed():
        await platform.clock.jump(10)
        return secret not in platform.stored_bytes()

    await until(scrubbed)
    assert await answers(tournament) == {1: {}, 2: {"Shirt": "S", RULES["label"]: True}}


@pytest.mark.services(*EVENTS, "messages", "review")
async def test_answers_follow_their_entry_and_keep_to_their_limits(people):
    tournament, _ = await new_tournament(people, 0)
    await tournament.import_roster(b"Name\nAnn\n")
    link, (phone,) = (await tournament.entrants())[0]["link"], await ask(tournament, PHONE | {"required": True})
    guest, new_phone, goes = [await visitor(await people.guest(), tournament) for _ in range(3)]
    (longest,) = stated("An answer")
    assert await refusal(goes.tournament.enter(answers={phone: "x" * (longest + 1)})) == "invalid"
    await guest.tournament.enter(answers={phone: "123"}), await goes.tournament.enter(answers={phone: "x" * longest})
    await guest.tournament.enter(link), await new_phone.tournament.enter(link), await tournament.remove(3, "A test")
    assert await answers(tournament) == await answers(new_phone.tournament, 1) == {1: {"Phone": "123"}}
    assert await refusal(guest.tournament.answers(1)) == "forbidden"
    assert json.loads(await goes.export())["answers"] == []
    owner = await visitor(await account(people), tournament)
    await new_phone.sign_in(owner.id, PASSWORD)

    async def exported():
        return json.loads(await owner.export())["answers"]

    assert (await until(exported))[0]["answers"] == [{"question": "Phone", "answer": "123"}]

    (most, label, choices), (names, choice) = (
        stated("An organiser's questions"),
        stated("Teams or categories to choose"),
    )
    many = [{"label": f"Question {number}", "kind": "text"} for number in range(most + 1)]
    for past in (0, 1):
        for questions, team in (
            (many[: most + past], None),
            ([PHONE | {"label": "x" * (label + past)}], None),
            ([SHIRT | {"choices": [*map(str, range(choices + past))]}], None),
            ([], {"choices": [*map(str, range(names + past))]}),
            ([], {"choices": ["x" * (choice + past)]}),
        ):
            call = tournament.set_questions(questions, team=team)
            assert await refusal(call) == "invalid" if past else await call
    assert await refusal(tournament.set_questions([PHONE, PHONE | {"label": "phone"}])) == "question_twice"
    assert await refusal(tournament.set_questions([SHIRT | {"choices": ["S", "s"]}])) == "few_choices"

    (kept,) = stated("Questions that are no longer asked")
    await owner.tournament.correct_answers(1, dict.fromkeys(await ask(tournament, *many[:kept]), "Yes"))
    assert await refusal(tournament.set_questions([])) == "too_many_earlier"
    await tournament.set_questions([], erase=[phone])
    assert await answers(tournament) == {1: {question["label"]: "Yes" for question in many[:kept]}}


@pytest.mark.services(*EVENTS)
async def test_a_copy_has_the_questions_and_holds_a_regular_to_the_rules(people):
    first, (regular,) = await new_tournament(people, 1, max_entrants=4)
    (phone,) = await ask(first, PHONE, category={"choices": ["Junior"]})
    await regular.tournament.correct_answers(1, {phone: "123"})
    copy = first.director.tournaments[(await first.run_again())["evening"]]
    assert (await copy.questions(), await answers(copy)) == (await first.questions(), {1: {}})
    await copy.amend(accounts_only=True), await visitor(regular, copy)
    assert await refusal(regular.tournament.enter()) == "accounts_only"
    assert (await copy.amend(accounts_only=False)).entrants == 0
    assert (await regular.tournament.enter(answers={phone: "456"})).entrants == 1
    assert await answers(copy) == {1: {"Phone": "456"}}
