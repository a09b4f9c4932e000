"""Running a tournament again, and the season table of its evenings."""

import asyncio
import json
from datetime import date, datetime, timedelta
from unittest.mock import patch
from zoneinfo import ZoneInfo

from fairtable_api.tournaments.series import MOST_EVENINGS, MOST_PLACES, MOST_POINTS
from fairtable_cli.main import main
from fairtable_runtime.asyncutil import now
from fairtable_runtime.rpc.errors import unavailable
from fairtable_tournaments import site_shares
from fairtable_tournaments.event_page.pages import EventPages
from fairtable_tournaments.series import copier, repository, scheduler, season_commands
from fairtable_tournaments.series.copying import RECENT_EVENINGS
from tests.support.limits import stated
from tests.support.platform import until
from tests.support.roles import PASSWORD, member
from tests.support.series import by_name, evening_of, first_evening, play_evening, season_rows
from tests.support.tournaments import account, beat, new_tournament, reaches, refusal

HOUR, DAY = 3_600_000, 86_400_000
ZONE = "Europe/Berlin"


async def statuses(tournament):
    return {name: entrant["status"] for name, entrant in (await by_name(tournament)).items()}


async def test_a_copy_has_the_terms_staff_page_and_roster_and_pairs_only_those_who_come_back(platform, people):
    start = now() + DAY
    stages = [{"advance": 2, "format": "knockout", "starts_at": start + 2 * HOUR}]
    first = await first_evening(
        people, [], starts_at=start, entry_closes_at=start - HOUR, max_entrants=9, stages=stages
    )
    await first.import_roster(b"Name,Team,Category\nAnn,Cafe,Junior\nBob,Pub,\nCheat,,")
    await first.set_dates({2: (start + HOUR, None)})
    await people.http("PATCH", f"tournaments/{first.id}/page", first.director, {"prizes": "A cake"})
    deputy, unasked, guest = await account(people, "Deputy"), await account(people), await people.guest("Gus")
    await first.appoint(deputy.id, "director"), await first.appoint(unasked.id, "arbiter")
    await deputy.tournaments[first.id].accept_role()
    await guest.tournaments[first.id].enter()
    question = {"label": "Tea?", "kind": "tick", "required": True}
    await people.http("PUT", f"tournaments/{first.id}/questions", first.director, {"questions": [question]})
    await first.disqualify(3, "Cheating")
    await first.amend(max_entrants=3)
    assert await refusal(guest.tournaments[first.id].run_again()) == "forbidden"
    assert await refusal(first.run_again(now() - 1)) == "start_in_past"
    assert (await first.get()).series is None

    # The page is copied after the commit. A failure there makes no second copy, and is made up for at a restart.
    with patch.object(EventPages, "copy", side_effect=unavailable("the store")):
        asked = people.http("POST", f"tournaments/{first.id}/again", first.director, {"starts_at": start + 7 * DAY})
        assert (await asked).status == 503
        await platform.kill("tournaments")
    await platform.start()
    made = (await first.evening())["next"]["id"]
    await until(lambda: _prizes(people, made))
    taps = await asyncio.gather(
        *(who.tournaments[first.id].run_again(start + 7 * DAY) for who in (first.director, deputy))
    )
    assert [tap["evening"] for tap in taps] == [made, made]
    assert await refusal(first.run_again(start + 8 * DAY)) == "next_evening_exists"

    second = evening_of(first, taps[0])
    shown = (await people.http("GET", f"tournaments/{made}", first.director)).body
    times = shown["starts_at"], shown["entry_closes_at"], shown["stages"][0]["starts_at"]
    assert [time - start - 7 * DAY for time in times] == [0, -HOUR, 2 * HOUR]
    assert [row["starts_at"] for row in shown["dates"]["rounds"] if row["round"] == 2] == [start + 7 * DAY + HOUR]
    assert (shown["series"], [member["id"] for member in shown["staff"]]) == (
        taps[0]["series"],
        [first.director.id, deputy.id],
    )
    assert [(e["name"], e["team"], e["category"], e["status"]) for e in await second.entrants()] == [
        ("Ann", "Cafe", "Junior", "invited"),
        ("Bob", "Pub", None, "invited"),
        ("Gus", None, None, "invited"),
    ]

    (asked,) = (await people.http("GET", f"tournaments/{made}/questions")).body["questions"]
    assert (asked["label"], shown["entrants"]) == ("Tea?", 0)
    assert b'"og:title" content="Club night"' in (await people.http("GET", f"/s/{shown['series']}")).body

    # A copied line holds no place: two newcomers and Ann fill the evening, and Gus, who comes late, waits.
    for name in ("New", "Newer"):
        entry = {"answers": {asked["id"]: True}}
        await people.http("POST", f"tournaments/{made}/entrants", await people.guest(name), entry)
    await second.check_in(1)
    await guest.rename("Gustav")
    await until(lambda: _has_notice(guest, "next_evening", "current"))
    assert (await guest.tournaments[made].evening())["yours"]["number"] == 3
    await second.amend(accounts_only=True)
    assert await refusal(guest.tournaments[made].enter()) == "accounts_only"
    await second.amend(accounts_only=False, approval=True)
    assert (await guest.tournaments[made].enter()).my_number == 3
    await until(lambda: _has_notice(guest, "next_evening", "done"))
    await second.start()
    assert await statuses(second) == {
        "Ann": "ready",
        "Bob": "invited",
        "Gustav": "waiting",
        "New": "ready",
        "Newer": "ready",
    }


async def _prizes(people, tournament):
    return (await people.http("GET", f"tournaments/{tournament}/page")).body["texts"]["prizes"]


async def _has_notice(player, kind, state):
    return (kind, state) in [(notice["kind"], notice["state"]) for notice in (await player.inbox.page())["notices"]]


async def test_people_keep_their_row_and_corrections_flow_through(platform, people, tmp_path, capsys):
    first = await first_evening(people, ["Ann", "Bob"])
    old_link, phone, guest = (await by_name(first))["Ann"]["link"], await people.guest(), await people.guest("Gus")
    await phone.tournaments[first.id].enter(old_link), await guest.tournaments[first.id].enter()
    await play_evening(first, "Ann", ("Bob", "Gus"))
    await first.sign_off()
    made = await first.run_again()
    second, series = evening_of(first, made), first.director.series[made["series"]]

    # Ann has a new phone and last week's link. Gus has signed in to an account. Bob is entered again as Robert.
    invitation = await people.http("POST", f"tournaments/{first.id}/invitation", None, {"link": old_link})
    assert invitation.body["next_evening"] == second.id
    new_phone, owner = await people.guest(), await account(people, "Gus")
    assert (await new_phone.tournaments[second.id].enter(old_link)).my_number == 1
    await guest.sign_in(owner.id, PASSWORD)
    assert (await guest.tournaments[second.id].enter()).my_number == 3
    await second.import_roster(b"Name\nRobert")
    await play_evening(second, "Robert", "Gus", "Ann")
    assert await season_rows(series) == {
        "Ann": (16, [10, 6]),
        "Gus": (15, [7, 8]),
        "Robert": (10, [10]),
        "Bob": (7, [7]),
    }
    assert [evening["final"] for evening in (await series.table())["evenings"]] == [True, False]
    assert (await guest.series[series.id].get())["yours"] == [{"evening": e.id, "entrant": 3} for e in (first, second)]

    assert await refusal(series.join((first.id, 1), (second.id, 4))) == "played_together"
    assert await refusal(guest.series[series.id].join((first.id, 2), (second.id, 4))) == "forbidden"
    await series.join((first.id, 2), (second.id, 4)), await series.join((first.id, 2), (second.id, 4))
    await series.set_season(1, points=[5, 3, 0], best=1)
    assert await season_rows(series) == {"Ann": (5, [5, 0]), "Robert": (5, [-1.5, 5]), "Gus": (3, [-1.5, 3])}
    (joined,) = (await series.table())["corrections"]
    await series.remove_correction(joined["number"])
    assert (await season_rows(series))["Bob"] == (1.5, [1.5])
    await series.join((first.id, 2), (second.id, 4))

    await second.disqualify(4, "Not who he said")
    admin = await member(platform, people, "Admin", "admin")
    await admin.admin.rename(new_phone.id, name="Beetle")
    await until(lambda: _has_row(series, "Beetle"))
    expected = {"Beetle": (5, [5, -3]), "Gus": (5, [-1.5, 5]), "Robert": (1.5, [1.5, 0])}
    assert await season_rows(series) == expected
    assert (await series.export()).decode("utf-8-sig").splitlines()[
        -1
    ] == "3,Robert,1.5,2,2,1.5,yes,4,disqualified,0,no"

    # A renewed link ends the old link and the old phone, and an old link never takes an account's line.
    await second.renew_link(1)
    third = evening_of(first, await second.run_again())
    assert await refusal(phone.tournaments[third.id].enter(old_link)) == "bad_link"
    assert await refusal(phone.tournaments[third.id].enter((await by_name(second))["Gus"]["link"])) == "bad_link"
    assert (await phone.tournaments[third.id].evening())["yours"] is None

    await series.set_season(2, name="Spring")
    await second.sign_off()
    await platform.restart("tournaments")
    assert [evening["season"] for evening in (await series.get())["evenings"]] == [1, 1, 2]
    await until(lambda: _has_row(series, "Beetle", 1))
    table = await series.table(1)
    assert (table["final"], await season_rows(series, 1), await season_rows(series, 2)) == (True, expected, {})

    bundles = [tmp_path / f"{evening.id}.jsonl" for evening in (first, second)]
    for file, evening in zip(bundles, (first, second), strict=True):
        file.write_bytes(await evening.bundle())

    def checked(table, files=bundles):
        (tmp_path / "season.json").write_text(json.dumps(table))
        return main(["season", str(tmp_path / "season.json"), *map(str, files)]), capsys.readouterr().out

    assert checked(table)[0] == 0
    assert checked(table, bundles[:1])[0] == 2
    assert "is not in the table" in checked(table | {"rows": table["rows"][:2]})[1]
    assert "other points" in checked(table | {"points": [6, 3, 0]})[1]
    table["rows"][2]["results"][0]["place"] = 1
    assert checked(table) == (
        1,
        f"NOT SOUND: Robert has a place in the evening {first.id} that its bundle does not give\n",
    )

    await series.remove_season(2), await series.remove(first.id)
    assert ((await first.get()).series, (await season_rows(series))["Gus"]) == (None, (5, [5]))
    await series.add(first.id)
    assert await season_rows(series) == expected


async def _has_row(series, name, season=None):
    return name in await season_rows(series, season)


async def test_a_ruling_after_the_sign_off_flows_through_and_old_visitors_leave_the_roster(people):
    first, (winner, loser) = await new_tournament(people, 2, rounds=1)
    await first.start()
    match = await beat(winner, loser)
    await reaches(first, lambda state: state.over)
    case = await loser.cases.open(match, "result", "It was the other way round.")
    await people.http("POST", f"tournaments/{first.id}/sign-off", first.director, {"despite_cases": True})
    evening = evening_of(first, made := await first.run_again())
    series = first.director.series[made["series"]]
    assert (await first.get()).status == "final"
    assert await season_rows(series) == {"Player 1": (10, [10]), "Player 2": (8, [8])}
    places = (await loser.match(match)).places[::-1]
    await first.director.cases.rule(case["id"], "result", "So it was.", places=places)

    async def is_corrected():
        return await season_rows(series) == {"Player 1": (8, [8]), "Player 2": (10, [10])}

    await until(is_corrected)
    await evening.import_roster(b"Name\nMember")
    await winner.tournaments[evening.id].enter()
    rosters = []
    for _ in range(RECENT_EVENINGS):
        evening = evening_of(first, await evening.run_again())
        rosters.append(list(await by_name(evening)))
    assert rosters[-2:] == [["Player 1", "Player 2", "Member"], ["Player 1", "Member"]]


async def test_a_series_shows_nothing_of_a_private_evening_or_of_delayed_results(people, clock):
    final = [{"advance": 2, "format": "knockout"}]
    first = await first_evening(people, ["Ann", "Bob"], spectator_delay=600, stages=final)
    regular = await people.guest("Gus")
    await regular.tournaments[first.id].enter()
    made = await first.run_again()
    second, series = evening_of(first, made), people.onlooker().series[made["series"]]
    await second.amend(private=True, name="Secret", spectator_delay=0)
    await second.import_roster(b"Name\nHidden")
    await play_evening(first, "Ann", "Bob", "Gus")
    assert (await season_rows(series), (await series.get())["evenings"][0]["winners"]) == ({}, [])
    await clock.jump(601)
    assert (await people.onlooker().tournaments[first.id].evening())["next"] is None
    assert (await regular.tournaments[first.id].evening())["next"]["id"] == second.id

    await play_evening(second, "Hidden", "Bob")
    own = first.director.series[series.id]
    await own.join((first.id, 1), (second.id, 4))
    assert await season_rows(series) == {"Ann": (10, [10]), "Bob": (8, [8]), "Gus": (6, [6])}
    told = json.dumps([await series.get(), await series.table(), (await series.export()).decode()])
    assert [secret for secret in (second.id, "Secret", "Hidden") if secret in told] == []
    assert [evening["hidden"] for evening in (await own.get())["evenings"]] == [False, True]

    # A private series shows its private evenings, so its public ones do not lead to it.
    await own.remove(second.id)
    made = await second.run_again()
    third, private = evening_of(first, made), first.director.series[made["series"]]
    assert await refusal(own.add(second.id)) == "in_a_series"
    await third.amend(private=False)
    assert (await people.onlooker().tournaments[third.id].get()).series is None
    assert list(await season_rows(private)) == ["Hidden", "Bob"]
    await private.make_public()
    assert ((await people.onlooker().tournaments[third.id].get()).series, await season_rows(private)) == (
        private.id,
        {},
    )


async def test_weekly_evenings_are_made_one_at_a_time_until_the_series_stops(platform, people, clock, monkeypatch):
    # A jump of the clock times out any read that the scheduler has under way, and it must try again.
    monkeypatch.setattr(scheduler, "RETRY_MS", 100)
    first = await first_evening(people, ["Ann", "Bob"])
    await play_evening(first, "Ann", "Bob")
    today = datetime.fromtimestamp(now() / 1000, ZoneInfo(ZONE)).date()
    # Tuesdays at first, and then Thursdays, from the week after next.
    monday = today + timedelta(days=14 - today.weekday())
    await clock.jump((at(monday, "12:00") - now()) / 1000)
    assert await refusal(first.run_weekly(2, "19:00", "Mars/Olympus")) == "bad_zone"
    made, again = [await first.run_weekly(2, "19:00", ZONE) for _ in range(2)]
    series = first.director.series[made["series"]]
    thursdays = [monday + timedelta(days=3, weeks=weeks) for weeks in range(12)]

    async def evenings():
        return [(evening["at"], evening["status"]) for evening in (await series.get())["evenings"][1:]]

    async def made_for(week):
        async def is_latest():
            return (await evenings())[-1] == (at(thursdays[week], "20:00"), "entry")

        await until(is_latest)

    async def go_to(week, days):
        await clock.jump((at(thursdays[week], "20:00") + days * DAY - now()) / 1000)

    assert (made, await evenings()) == (again, [(at(monday + timedelta(days=1), "19:00"), "entry")])
    await series.set_weekly(4, "20:00", ZONE), await series.set_season(1, length=2)
    await series.skip(thursdays[1])
    weeks = [(week["date"], week["made"], week["skipped"]) for week in (await series.get())["weeks"][:3]]
    assert weeks == [(str(day), at == 0, at == 1) for at, day in enumerate(thursdays[:3])]
    await play_evening(evening_of(first, made), "Bob", "Ann")

    await go_to(2, -5)
    await made_for(2)
    assert [evening["season"] for evening in (await series.get())["evenings"]] == [1, 1, 2]
    await series.skip(thursdays[2])
    assert (await evenings())[-1][1] == "cancelled"
    await series.skip(thursdays[2], False)
    await made_for(2)

    # Three weeks of downtime leave one evening to come, and cancel the one that never started.
    await platform.stop("tournaments")
    await go_to(6, -3)
    await platform.start()
    await made_for(6)
    assert [status for _, status in await evenings()] == ["finished", "cancelled", "cancelled", "entry"]
    unattended = first.director.tournaments[(await series.get())["evenings"][-2]["id"]]
    assert [event["by"] for event in await unattended.minutes() if event["type"] == "cancelled"] == [None]
    await go_to(7, -5)
    await made_for(7)
    await go_to(8, -5)
    assert await stop_reason(series) == "unattended"
    await until(lambda: _has_notice(first.director, "series_stopped", "current"))

    await series.set_weekly(4, "20:00", ZONE)
    await made_for(8)
    with patch.object(site_shares, "MOST_OPEN", 2):
        await go_to(9, -5)
        assert await stop_reason(series) == "too_many_open"
    await series.set_weekly(4, "20:00", ZONE)
    await (await member(platform, people, "Admin", "admin")).admin.ban(first.director.id, "Spam")
    await go_to(10, -5)
    assert await stop_reason(people.onlooker().series[series.id]) == "organiser_gone"


def at(day: date, time):
    return round(datetime.fromisoformat(f"{day} {time}").replace(tzinfo=ZoneInfo(ZONE)).timestamp() * 1000)


async def stop_reason(series):
    async def stopped():
        return (await series.get())["stopped"]

    return (await until(stopped))["reason"]


async def test_a_series_is_held_to_its_limits_and_only_its_directors_change_it(people):
    limits = [MOST_EVENINGS, copier.MOST_ENTRIES, season_commands.MOST_SEASONS, season_commands.MOST_CORRECTIONS]
    assert stated("A series") == [*limits, repository.MOST_CHANGES]
    assert stated("A season's points") == [MOST_PLACES, MOST_POINTS]
    first, other = await first_evening(people, ["Ann", "Bob"]), await first_evening(people, [])
    await play_evening(first, "Ann", "Bob")
    made = await first.run_again()
    second, series = evening_of(first, made), first.director.series[made["series"]]
    await series.set_season(1, points=[MOST_POINTS] * MOST_PLACES)
    for points in ([1] * (MOST_PLACES + 1), [MOST_POINTS + 1]):
        assert await refusal(series.set_season(1, points=points)) == "invalid"
    assert await refusal(series.set_season(1, points=[1, 2])) == "points_rise"
    for module, name, full, command in [
        (copier, "MOST_EVENINGS", 2, second.run_again),
        (copier, "MOST_ENTRIES", 5, second.run_again),
        (season_commands, "MOST_SEASONS", 1, lambda: series.set_season(2)),
        (season_commands, "MOST_CORRECTIONS", 0, lambda: series.part((first.id, 1))),
        (repository, "MOST_CHANGES", 5, lambda: series.rename("Another")),
    ]:
        with patch.object(module, name, full):
            assert await refusal(command()) == "series_full", name
    with patch.object(copier, "MOST_EVENINGS", 3), patch.object(copier, "MOST_ENTRIES", 6):
        await second.run_again()

    theirs = other.director.series[series.id]
    commands = [theirs.rename("Mine"), theirs.set_weekly(1, "10:00", "UTC"), theirs.stop(), theirs.skip(date.max)]
    commands += [theirs.add(other.id), theirs.remove(first.id), theirs.set_season(2), theirs.remove_season(2)]
    commands += [theirs.part((first.id, 1)), theirs.remove_correction(1), series.add(other.id)]
    assert {await refusal(command) for command in commands} == {"forbidden"}
    assert await refusal(first.director.series["s" + "0" * 24].get()) == "no_such_series"
