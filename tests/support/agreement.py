"""Reads a result and a name from every place that shows it, and says where they differ from the record and profile."""

import asyncio
from collections import Counter, defaultdict

from fairtable_accounts.ratings.model import Skill, after_match
from fairtable_record import verify
from tests.support.people import events_of


class Agreement:
    """As the public sees a site with one tournament, the `casual` matches and these players."""

    def __init__(self, platform, people, tournament, players, casual):
        self.platform = platform
        self.people, self.public, self.players, self.casual = people, people.onlooker(), players, casual
        self.tournament = self.public.tournaments[tournament.id]

    async def reached(self, seconds=30):
        """News takes a moment to reach every service, so only a difference that lasts is a fault."""
        give_up = asyncio.get_running_loop().time() + seconds
        while await self.differences() and asyncio.get_running_loop().time() < give_up:
            await asyncio.sleep(0.1)
        assert not self.found, "\n".join(self.found)
        return self.read

    async def differences(self):
        self.found, self.read = [], {}
        self.names = {player.id: (await self.public.profile(player.id)).name for player in self.players}
        # A match that has lost its board is in no answer of the tournament's.
        requests = self.platform.sql(
            "tournaments", "SELECT originator_id FROM stored_events WHERE topic = 'table_requested'"
        )
        official = [stream.removeprefix("request ") for (stream,) in requests]
        replies = {match: await self.people.http("GET", f"matches/{match}") for match in [*official, *self.casual]}
        if unopened := [match for match, reply in replies.items() if reply.status != 200]:
            self.found.append(f"{unopened} have not opened")
            return self.found
        self.frames = {match: reply.body for match, reply in replies.items()}
        self.ended = {match: frame for match, frame in self.frames.items() if frame["complete"]}
        await self._records()
        await self._tournament(official)
        await self._lists()
        await self._ratings()
        return self.found

    def _same(self, what, shown, due):
        self.read[what] = shown
        if shown != due:
            self.found.append(f"{what} is {shown}, not {due}")

    def _named(self, where, players):
        for player in players:
            if player and player["name"] and player["id"] in self.names:
                self._same(f"{player['id']}'s name in {where}", player["name"], self.names[player["id"]])

    async def _get(self, route):
        reply = await self.people.http("GET", route)
        assert reply.status == 200, (route, reply)
        return reply.body

    async def _records(self):
        self.ended_at, self.branches = {}, {}
        for match, frame in self.frames.items():
            self._named(f"the page of {match}", frame["players"])
        for match, frame in self.ended.items():
            events = events_of(record := await self.public.record(match))
            self._same(f"the fault in the record of {match}", verify(record).fault, None)
            decisive = [
                e for e in events if e["type"] == "ended" or e["data"].get("kind") in ("result", "annul", "replay")
            ]
            self._same(f"the page of {match}", frame["places"], decisive[-1]["data"]["places"])
            self.branches[match] = next((e["data"].get("branch") for e in decisive[::-1] if e["type"] == "ruled"), None)
            self.ended_at[match] = next(event["at"] for event in events if event["type"] == "ended")
        for match in self.casual:
            if self.frames[match]["next"]:
                self._same(f"{match}, which has a replay,", self.frames[match]["places"], None)
            wanted = any(frame["next"] == match for frame in self.frames.values())
            if self.casual[match] and not wanted:
                self._same(
                    f"the unwanted replay {match}", (match in self.ended, self.frames[match]["places"]), (True, None)
                )

    def _result(self, match):
        """By player, for those who came."""
        frame = self.frames.get(match) or {"places": None}
        places = zip(frame["players"], frame["places"], strict=True) if frame["places"] else ()
        return {player["id"]: place for player, place in places if player}

    async def _tournament(self, official):
        state, entrants = await self.tournament.get(), await self.tournament.entrants()
        ids = {entrant["number"]: entrant["player"] for entrant in entrants}
        rounds = [await self.tournament.round(number + 1) for number in range(state.round)]
        boards, points = [board for round in rounds for board in round["boards"]], Counter()

        def named(where, seats):
            self._named(where, [{"id": ids[seat["number"]], "name": seat["name"]} for seat in seats if seat])

        named("the entrants", entrants)
        for board in boards:
            where, note, seats = f"board {board['round']}.{board['board']}", board["overruled"], board["seats"]
            named(where, seats)
            places = [seat["place"] for seat in seats] if board["status"] == "over" else None
            if board["match"]:
                shown = zip(seats, (note["places"] if note else places) or (), strict=False)
                shown = {ids[seat["number"]]: place for seat, place in shown if place}
                self._same(f"{where} ({board['match']})", shown, self._result(board["match"]))
            if note:
                self._same(f"whether the note on {where} tells of a change", note["places"] != places, True)
                self._same(f"the branch behind the note on {where}", self.branches.get(board["match"]), "stand")
            for seat in seats if places else ():
                points[seat["number"]] += seat["points"]
        at_boards = {board["match"] for board in boards if board["status"] != "annulled"}
        for match in set(official) - at_boards - {board["match"] for board in boards if board["overruled"]}:
            if not self.frames[match]["next"]:
                self._same(f"{match}, which does not count,", (match in self.ended, self._result(match)), (True, {}))

        for bye in (bye for round in rounds for bye in round["byes"]):
            points[bye["number"]] += bye["points"]
        named("the standings", rows := (await self.tournament.standings())["standings"])
        for row in rows:
            self._same(f"the score of entrant {row['number']}", row["points"], round(points[row["number"]], 4))
        ties = await self.tournament.bracket()
        named("the bracket", [contender["entrant"] for tie in ties for contender in tie["contenders"]])
        notes = {board["match"]: board["overruled"] for board in boards if board["overruled"]}
        self._same("the bracket's notes", {note["match"]: note for tie in ties for note in tie["overruled"]}, notes)
        await self._broadcast(boards)

    async def _broadcast(self, boards):
        address = f"{self.people.url}/api/v1/tournaments/{self.tournament.id}/broadcast/ws"
        async with self.people.session.ws_connect(address) as socket:
            snapshot = await socket.receive_json()
        by_place = {(board["round"], board["board"]): board for board in boards}
        self._same("whether the broadcast has boards", bool(snapshot["boards"]), bool(boards))
        for board in snapshot["boards"]:
            place = board["round"], board["board"]
            self._same(f"board {place} of the broadcast", board, by_place.get(place))
        for match, frame in snapshot["frames"].items():
            if frame["places"] != self.frames.get(match, frame)["places"]:
                self.found.append(f"the broadcast of {match} has {frame['places']}")

    async def _lists(self):
        results = {match: frame["places"] for match, frame in self.ended.items() if frame["places"]}
        archive = (await self._get("archive?limit=100"))["matches"]
        self._same("the archive", {row["id"]: row["places"] for row in archive if row["places"]}, results)
        self._named("the archive", [player for row in archive for player in row["players"]])
        lobby = await self.public.tables()
        self._same("what has ended in the lobby", [table.id for table in lobby if table.id in self.ended], [])
        for id in self.names:
            past = (await self._get(f"players/{id}/matches?limit=100"))["matches"]
            due = {
                m: places for m, places in results.items() if id in self._result(m) and all(self.frames[m]["players"])
            }
            self._same(f"{id}'s past matches", {row["id"]: row["places"] for row in past if row["places"]}, due)
            self._named("past matches", [player for row in past for player in row["players"]])

    async def _ratings(self):
        """They must be what the results that stand would have given from the start."""
        skills, history = defaultdict(Skill), defaultdict(dict)
        for match in sorted(self.ended, key=lambda match: (self.ended_at[match], match)):
            frame, result = self.frames[match], self._result(match)
            if frame["rated"] and result and all(frame["players"]):
                game = frame["game"]
                after = after_match([skills[game, id] for id in result], list(result.values()))
                for id, skill in zip(result, after, strict=True):
                    skills[game, id] = skill
                    history[id][match] = skill.rating
        for id in self.names:
            points = [point for rating in (await self.public.ratings.of(id)).values() for point in rating.history]
            self._same(f"{id}'s rating", {point.match: point.rating for point in points}, history[id])
