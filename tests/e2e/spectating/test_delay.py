"""While a delay lasts, every route answers as it did before the games were played."""

import asyncio
from pprint import pformat

from tests.support.people import People, play_out
from tests.support.platform import until
from tests.support.roles import member
from tests.support.route_crawler import crawl, differences
from tests.support.tournaments import SHORT, play_round, reaches, sit_together


class DelayedPlay:
    """A rated Swiss of four whose first round is seated, and a friendly race."""

    async def open(self, platform, people, delay):
        director, voice, stranger, *self.players = await asyncio.gather(
            member(platform, people, "Director", "organiser"),
            *(member(platform, people, f"Player {number}") for number in range(6)),
        )
        settings = {"rounds": 2, "rest": 0, "options": SHORT["boop"], "commentary": True, "late_entry": False}
        self.tournament = await director.tournaments.create("Club night", "boop", spectator_delay=delay, **settings)
        await self.tournament.appoint(voice.username, "commentator")
        # The crawl would accept it otherwise, and so change its own answers.
        await voice.tournaments[self.tournament.id].accept_role()
        for player in self.players:
            player.tournament = player.tournaments[self.tournament.id]
            player.number = (await player.tournament.enter()).my_number
        series = (await self.tournament.run_again())["series"]
        assert (await self.tournament.start()).rated
        await reaches(self.tournament, lambda state: state.round == 1)
        boards = (await self.tournament.round(1))["boards"]
        self.top, other = ([self.players[seat["number"] - 1] for seat in board["seats"]] for board in boards)
        self.match, self.other_match = await sit_together(self.top), await sit_together(other)
        self.race, self.racers = await people.table(
            "bugrace", options=SHORT["bugrace"], spectator_delay=delay, clock={"per_move": 600}
        )
        self.outsiders = {"a visitor": None, "a stranger": stranger, "a commentator": voice}
        self.neighbour = {"an entrant": other[0]}
        self.names = {
            "matches": [self.match, self.race],
            "tournaments": [self.tournament.id],
            "players": [self.top[0].id, self.racers[0].id],
            "entrant": [self.top[0].number],
            "round": [1, 2],
            "kind": ["csv", "json", "trf"],
            "game": ["boop"],
            "role": ["arbiter"],
            "official": [director.id],
            **{noun: ["none"] for noun in ("cases", "bots", "token", "device")},
            "chats": [self.match, f"{self.tournament.id}-{self.top[0].number}"],
            "scope": [self.tournament.id],
            "player": [self.top[0].id],
            "message": [1],
            "series": [series],
            "evening": [self.tournament.id],
            "season": [1],
            "date": ["2030-01-01"],
            "correction": [1],
        }
        return self

    async def warm_up_the_computer(self, people):
        """On a busy machine its first evaluation can outlast a request, which the client sends again."""
        for match in (self.match, self.race):
            await people.onlooker().evaluation(match)

    async def play_the_watched_games(self):
        await asyncio.gather(play_out(self.match, self.top), play_out(self.race, self.racers))
        for room in self.names["chats"]:
            await self.top[0].chat.room(room).send("That was close.")
        await reaches(self.tournament, lambda state: state.playing == 1)

    async def play_the_rest(self):
        for number in (1, 2):
            await play_round(self.tournament, self.players, number)
        await reaches(self.tournament, lambda state: state.status == "finished")
        await self.tournament.sign_off()


def forget_the_clock(answer, match):
    """An outage may come at any time on a busy machine, and a player sees it at their own table."""
    if isinstance(answer, dict):
        if match in (answer.get("id"), answer.get("match")):
            for name in ("at", "cause", "clocks", "deadline", "hash", "seq"):
                answer.pop(name, None)
        answer = list(answer.values())
    for part in answer if isinstance(answer, list | tuple) else ():
        forget_the_clock(part, match)


async def test_no_route_tells_of_delayed_play_even_after_a_restart(own_platform):
    platform = own_platform("--no-limits")
    async with People(platform.url) as people:
        play = await DelayedPlay().open(platform, people, delay=3600)
        everyone = play.outsiders | play.neighbour
        await play.warm_up_the_computer(people)
        before = await crawl(people, everyone, play.names)
        assert not [asked for asked, answer in before.items() if isinstance(answer, tuple) and answer[0] >= 500]
        await play.play_the_watched_games()
        after = await crawl(people, everyone, play.names)
        for answers in (before, after):
            forget_the_clock([answers[asked] for asked in answers if asked[0] in play.neighbour], play.other_match)
        leaks = [differences(before, after)]
        await play.play_the_rest()
        leaks.append(differences(before, await crawl(people, play.outsiders, play.names)))
        platform.kill_everything()
        platform.start()
        await play.warm_up_the_computer(people)
        again = await crawl(people, play.outsiders, play.names)
    # An evaluation is an estimate, and is made afresh after a restart. It must still be of the same frame.
    for answers in (before, again):
        for (_, call, _), answer in answers.items():
            if "/evaluation" in call:
                answer[2].pop("chances", None)
    leaks.append(differences(before, again))
    assert not any(leaks), pformat(leaks, width=200)


async def test_without_a_delay_the_crawl_finds_the_play_everywhere(platform, people):
    play = await DelayedPlay().open(platform, people, delay=0)
    visitor = {"a visitor": None}
    telling = {
        *(f"GET matches/{{id}}{rest}" for rest in ("", "/record", "/feed", "/frames", "/preview.png")),
        *(f"GET tournaments/{{id}}/{rest}" for rest in ("standings", "boards", "export.{kind}", "broadcast")),
        *("GET players/{id}/matches", "GET players/{id}/ratings", "GET archive", "GET log/checkpoint", "GET matches"),
        *("WS matches/{id}/ws", "WS tournaments/{id}/broadcast/ws"),
    }
    before = await crawl(people, visitor, play.names, telling)
    await play.play_the_watched_games()

    async def all_found():
        found = differences(before, await crawl(people, visitor, play.names, telling))
        telling.difference_update(call for _, call, _ in found)
        return not telling

    await until(all_found, 20)
