"""A user's program, written for the release and run in its Python: `old_client.py fill|play_on URL FOLDER`.

`fill` leaves in the folder what it made (site.json), and the receipts. It imports nothing from the present tree.
"""

import asyncio
import json
import random
import subprocess
import sys
from contextlib import AsyncExitStack, aclosing
from pathlib import Path

from fairtable_client import Client

PASSWORD = "three cats in a row"
OPTIONS = {"boop": {"max_moves": 6}, "bugrace": {"max_rounds": 2}}
# No clock or deadline may run out between the release and the present code.
HOUR = 3600
CLOCK = {"per_move": HOUR}


async def until(ask):
    while not (answer := await ask()):
        await asyncio.sleep(0.05)
    return answer


async def reaches(desk, condition):
    tournament = await desk.get()
    while not condition(tournament):
        tournament = await desk.get(tournament.tag, 20)
    return tournament


def at_random(frame):
    return random.Random(frame.step).choice(frame.legal)


async def play_out(match, players):
    await asyncio.gather(*(player.play(match, at_random) for player in players))


async def move_once(match, players):
    for player in players:
        if (frame := await player.match(match)).my_turn:
            await player.act(match, frame.step, at_random(frame))


async def take_part(player, tournament):
    async with aclosing(player.tournaments[tournament].my_matches()) as matches:
        async for match in matches:
            await player.sit(match)
            await player.play(match, at_random)


class Site(AsyncExitStack):
    def __init__(self, url, folder):
        super().__init__()
        self.url, self.folder = url, folder
        self.players, self.finished, self.running, self.cases = {}, [], {}, []

    def client(self, token=None):
        client = Client(self.url, token, receipts=self.folder / "receipts", patience=30)
        self.push_async_callback(client.close)
        return client

    async def player(self, name, account=True):
        client = self.players[name] = self.client()
        client.id = (await client.guest(name.title())).id
        if account:
            await client.create_account(name, PASSWORD)
        return client

    async def table(self, game, players, **terms):
        match = await players[0].create_match(game, len(players), options=OPTIONS[game], clock=CLOCK, **terms)
        for player in players:
            await player.sit(match)
        return match

    async def case(self, claimant, match):
        self.cases.append((await claimant.cases.open(match, "result", "That is not what happened."))["id"])
        return self.cases[-1]

    async def fill(self):
        names = ("root", "judge", "orange", "beetle", "moth", "wasp")
        self.root, self.judge, *self.field = await asyncio.gather(*map(self.player, names))
        grant = [
            Path(sys.executable).with_name("fairtable"),
            "admin",
            "grant",
            "root",
            "admin",
            "--data",
            self.folder / "data",
        ]
        subprocess.run(grant, check=True, capture_output=True)
        await until(self._is_admin)
        await self.root.grant_role(self.judge.id, "arbiter")
        await asyncio.gather(self._queues(), self._accounts(), self._matches(), self._tournaments())
        await until(self._is_archived)
        made = {
            "key": await self.root.host_key(),
            "players": {name: {"id": each.id, "token": each.token} for name, each in self.players.items()},
            **{name: getattr(self, name) for name in ("finished", "running", "cases", "tournaments")},
        }
        (self.folder / "site.json").write_text(json.dumps(made))

    async def _is_admin(self):
        return "admin" in (await self.root.session()).roles

    async def _is_archived(self):
        return set(self.finished) <= {match.id async for match in self.root.archive.search()}

    async def _accounts(self):
        names = ("banned", "pardoned", "renamed", "forgetful", "gone", "careful", "leaver")
        banned, pardoned, renamed, forgetful, gone, careful, leaver = await asyncio.gather(*map(self.player, names))
        match = await self.table("boop", [renamed, gone])
        await gone.resign(match)
        self.finished.append(match)
        for player in (banned, pardoned):
            await self.root.admin.ban(player.id, "Rude.")
        await self.root.admin.unban(pardoned.id)
        await self.root.admin.rename(renamed.id, name="Polite", username="polite")
        await self.root.admin.reset_password(forgetful.id)
        await self.root.grant_role(careful.id, "organiser")
        await self.root.revoke_role(careful.id, "organiser")
        await gone.close_account(PASSWORD)
        await careful.change_password(PASSWORD, PASSWORD + "!")
        await self.client(leaver.token).sign_out()
        bot = await careful.bots.create("careful-bot")
        await careful.bots.revoke_token(bot, (await careful.bots.issue_token(bot, "old"))["id"])
        self.players["bot"] = self.client((await careful.bots.issue_token(bot, "new"))["token"])
        self.players["bot"].id = bot

    async def _matches(self):
        pair = ann, bob = await asyncio.gather(self.player("ann"), self.player("bob"))
        rated = []
        for _ in range(2):
            match, _ = await asyncio.gather(*(player.find_match("boop") for player in pair))
            await move_once(match, pair)
            await bob.resign(match)
            rated.append(match)
        await until(lambda: ann.ratings.of(ann.id))
        await self.judge.cases.take(case := await self.case(bob, rated[0]))
        await ann.cases.say(case, "It is.")
        await self.judge.cases.rule(case, "annul", "So the evidence shows.")
        await ann.cases.appeal(case, "Look again.")
        for game in OPTIONS:
            await play_out(match := await self.table(game, pair), pair)
            self.finished.append(match)
            await move_once(match := await self.table(game, pair, private=game == "boop"), pair)
            self.running[match] = ["ann", "bob"]
        await self.judge.cases.evidence(case := await self.case(ann, match), seat=0)
        await self.judge.cases.rule(case, "add_time", "A fire drill.", seats=[0], seconds=60)
        self.finished += rated
        # Its end is not public yet, so it waits in each service.
        await bob.resign(await self.table("boop", pair, spectator_delay=HOUR))

        await self.player("guest", account=False)
        match = await ann.create_match("bugrace", options=OPTIONS["bugrace"])
        await ann.seat_bot(match, "easy", 1)
        await self.players["guest"].sit(match)
        while 1 in (await ann.match(match)).to_act:
            await asyncio.sleep(0.05)
        self.running[match] = ["guest"]
        await ann.create_match("boop", seating=HOUR)

    async def _queues(self):
        waiting, absent, present = [await self.player(name, account=False) for name in ("waiting", "absent", "present")]
        await waiting.join_queue("bugrace")
        await waiting.leave_queue()
        await waiting.join_queue("bugrace", "expert")
        for player in (absent, present):
            await player.join_queue("boop", bots=True)
        while not (match := (await present.ticket(5)).match):
            pass
        await until(present.my_tables)
        await present.sit(match)
        while (await absent.ticket()).status != "missed":
            await asyncio.sleep(0.2)

    async def _tournament(self, game, **terms):
        terms |= {"options": OPTIONS[game], "clock": CLOCK, "rest": 0, "seating": HOUR}
        desk = await self.root.tournaments.create("Club night", game, **terms)
        await desk.appoint("judge", "arbiter")
        for player in self.field:
            await player.tournaments[desk.id].enter()
        return desk

    async def _tournaments(self):
        finished = await self._tournament("bugrace", rounds=1, commentary=True)
        await finished.appoint("judge", "commentator")
        await finished.start()
        await asyncio.gather(*(take_part(player, finished.id) for player in self.field))
        await reaches(finished, lambda tournament: tournament.status == "finished")
        self.finished += [board["match"] for board in (await finished.round(1))["boards"]]
        await finished.sign_off()

        half = await self._tournament("boop", rounds=2)
        await half.amend(name="Club night, again")
        await half.announce("Good luck.")
        await half.start()
        await reaches(half, lambda tournament: tournament.round == 1)
        boards = (await half.round(1))["boards"]
        seated = [[self.field[seat["number"] - 1] for seat in board["seats"]] for board in boards]
        for board, players in zip(boards, seated, strict=True):
            for player in players:
                await reaches(player.tournaments[half.id], lambda tournament: tournament.my_match)
                await player.sit(board["match"])
            await move_once(board["match"], players)
        await seated[0][0].resign(boards[0]["match"])
        await self.judge.cases.rule(
            await self.case(seated[0][0], boards[0]["match"]), "result", "A slip.", places=[1, 2]
        )
        await self.judge.cases.rule(
            await self.case(seated[1][0], boards[1]["match"]), "add_time", "A fire drill.", seats=[0], seconds=60
        )
        self.finished.append(boards[0]["match"])

        cancelled = await self._tournament("boop", format="knockout")
        await cancelled.import_roster(b"Name,Rating\nInvited,1500\n")
        await cancelled.edit(5, "Invited player", 1600)
        await cancelled.renew_link(5)
        await cancelled.withdraw(1)
        await cancelled.reinstate(1)
        await cancelled.disqualify(2, "Late.")
        await cancelled.dismiss(self.judge.id)
        await cancelled.cancel("No room.")
        self.tournaments = {"finished": finished.id, "half": half.id, "cancelled": cancelled.id}

    async def play_on(self):
        """Plays all that was running to its end, and saves every record and bundle."""
        made = json.loads((self.folder / "site.json").read_text())
        players = {name: self.client(each["token"]) for name, each in made["players"].items()}
        assert (await self.client().sign_in("careful", PASSWORD + "!")).id == made["players"]["careful"]["id"]
        assert (await self.client().sign_in("polite", PASSWORD)).id == made["players"]["renamed"]["id"]
        root, half = players["root"], made["tournaments"]["half"]
        await asyncio.gather(
            *(play_out(match, [players[name] for name in names]) for match, names in made["running"].items()),
            *(take_part(players[name], half) for name in ("orange", "beetle", "moth", "wasp")),
        )
        await reaches(root.tournaments[half], lambda tournament: tournament.status == "finished")
        await root.tournaments[half].sign_off()
        (saved := self.folder / "saved").mkdir()
        for match in [*made["finished"], *made["running"]]:
            (saved / match).write_bytes(await root.record(match))
        for name in ("finished", "half"):
            (saved / name).write_bytes(await root.tournaments[made["tournaments"][name]].bundle())


async def main(task, url, folder):
    async with asyncio.timeout(120), Site(url, Path(folder)) as site:
        await getattr(site, task)()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
