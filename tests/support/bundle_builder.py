"""Holds honest tournaments with no server, and forges their bundles as a host with the signing key could."""

import copy
import io
from dataclasses import replace

from fairtable_pairing.formats import pair
from fairtable_record import Event
from fairtable_rules import rules_for
from fairtable_tournament_log import pairing_codec, reducer, schedule, stages
from fairtable_tournament_log.bundle import header, verify_bundle
from fairtable_tournament_log.events.director import final_standings
from fairtable_tournament_log.events.rounds import written_cut
from fairtable_tournament_log.settings import default_settings
from fairtable_tournaments import seed_secrets
from tests.support.record_builder import HOST, START, RecordBuilder, sealed

ID = "t" + "c" * 24
DIRECTOR = {"player": "director", "name": "Director"}
SHORT = {"boop": {"max_moves": 4}, "bugrace": {"max_rounds": 1}}


def checked(bundle, key=HOST.public, **options):
    return verify_bundle(io.BytesIO(bundle), key, **options)


class BundleBuilder:
    def __init__(
        self, players=4, game="boop", format="swiss", name="Player", first_versions=False, secret=b"", **terms
    ):
        """With a `secret`, the log commits to its seeds."""
        terms = default_settings(rules_for(game), format) | {"name": "Cup", "options": SHORT[game], "rounds": 2} | terms
        if first_versions:
            del terms["versions"]
        created = {"format": 1, "by": DIRECTOR, "approved": False, "terms": terms}
        if secret:
            created |= {"rules_version": 2, "commitment": seed_secrets.first_commitment(secret)}
        self.secret = secret
        self.events = [Event.first(ID, START, created | ({"rules_version": 2} if "stages" in terms else {}))]
        self.tournament = reducer.from_created(self.events[0])
        self.matches = {}
        for number in range(1, players + 1):
            self.enter(name=name, **({"nonce": f"n{number}", "commitment": created["commitment"]} if secret else {}))

    def enter(self, name="Player", **device):
        number = self.tournament.next_number
        by = {"player": f"p{number}", "name": f"{name} {number}"}
        return self.add("entered", by, entrant=number, guest=True, rating=None, **by, **device)

    def add(self, type, by=None, after=100, **data):
        data = seed_secrets.revealed_by(type, self.tournament, self.secret) | data
        event = self.events[-1].next(self.events[-1].at + after, type, {"by": by} | data)
        reducer.apply(self.tournament, event)
        self.events.append(event)
        return self

    def start(self):
        return self.add("started", DIRECTOR, seeding=schedule.seeding(self.tournament))

    def pair(self, seed=None, **changes):
        """Or finishes."""
        tournament, at = self.tournament, self.events[-1].at + 60_000
        seed = seed or (seed_secrets.next_seed(tournament, self.secret) if self.secret else 7)
        call = schedule.pairing_request_at(tournament, at, seed)
        if schedule.time_is_up(tournament, at) or (pairing := pair(stages.next_sheet(tournament), call)) is None:
            return self.add("finished", after=60_000)
        about = {"round": len(tournament.rounds) + 1, "seed": seed, "inputs": schedule.inputs(tournament, call)}
        about |= written_cut(tournament, stages.next_stage(tournament))
        return self.add("paired", after=60_000, **about, **pairing_codec.written(replace(pairing, **changes)))

    def publish(self):
        draft = self.tournament.draft
        ids = [f"m-{draft.number}-{board}" for board in range(1, len(draft.pairing.boards) + 1)]
        return self.add("published", round=draft.number, matches=ids, **written_cut(self.tournament, draft.stage))

    def open(self, id, absent=(), **changes):
        """The match, with its players seated."""
        terms = self.tournament.settings_of(table := self.tournament.by_match[id])
        created = {"options": terms.options, "clock": terms.clock.written(), "seating": terms.seating}
        created |= {"reserved": list(table.players.values()), "tournament": ID, "round": table.game.round} | changes
        match = self.matches[id] = RecordBuilder(terms.game, len(table.players), seated=0, id=id, **created)
        if not table.opened:
            self.add("table_opened", **source(match.events[0]))
        for seat, player in enumerate(created["reserved"]):
            if seat not in absent:
                seated = {"player": player, "name": player, "nonce": player}
                match.add("seated", seat=seat, **seated, commitment=match.match.terms.commitment)
        return match

    def result(self, match):
        ended, table = match.events[match.seq_of("ended") - 1], self.tournament.by_match[match.match.id]
        places = table.places_from([bool(seat) for seat in match.match.seats], ended.data["places"])
        return self.add("result", **source(ended), places=list(places))

    def play(self):
        for id in list(self.tournament.playing):
            self.result(self.open(id).play(seed=len(self.matches)))
        return self

    def rule(self, id, kind, places=None, by=DIRECTOR, wait_for_rulings=True):
        match = self.matches[id].add("ruled", by=by["player"], kind=kind, places=places, why="as seen")
        if wait_for_rulings:
            self.add("ruled", by, **source(match.events[-1]), kind=kind, why="as seen", places=places, branch=None)
        return self

    def finish(self):
        if self.tournament.status == "entry":
            self.start()
        while self.play().pair().tournament.status == "running":
            self.publish()
        return self

    def sign(self):
        return self.add("signed_off", DIRECTOR, standings=final_standings(self.tournament))

    def seq_of(self, type, nth=0):
        return [event.seq for event in self.events if event.type == type][nth]

    def drafts(self):
        return [{"at": event.at, "type": event.type, "data": copy.deepcopy(event.data)} for event in self.events]

    def records(self):
        return {id: match.record() for id, match in self.matches.items()}

    def bundle(self, records=None, events=None, key=HOST):
        records = self.records().values() if records is None else records
        return b"".join([header(ID, self.tournament.rules_version), sealed(events or self.events, key), *records])

    def forged(self, drafts, records=None):
        """Chains the log afresh and seals them."""
        events = [Event.first(ID, drafts[0]["at"], drafts[0]["data"])]
        for draft in drafts[1:]:
            events.append(events[-1].next(**draft))
        return self.bundle(records, events)

    def forged_at(self, seq, **data):
        drafts = self.drafts()
        drafts[seq - 1]["data"] |= data
        return self.forged(drafts)


def source(event):
    return {"match": event.match, "seq": event.seq, "hash": event.hash}
