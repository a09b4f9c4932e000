"""Trains a Zstandard dictionary for match events, on random games of every installed game.

It made `fairtable_runtime/storage/matches.zdict`. Stored rows need that file as it is.
A better one would need another name, and a new store format.
"""

import random
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from zstandard import train_dictionary

from fairtable_domain.match_ids import engine_name, new_match_id
from fairtable_engine.match_setup import created_data
from fairtable_engine.storage import entries_of
from fairtable_proto.v1.common_pb2 import Clock, Player, TableTerms
from fairtable_record import Event, Match, advance
from fairtable_rules import Over, Shuffle, games, rules_for
from fairtable_runtime.storage.entries import packed

BYTES, GAMES, SAMPLES_A_GAME = 48 * 1024, 1000, 4


def random_match(game: str) -> Iterator[Match]:
    rules, signed, seconds = rules_for(game), random.random() < 0.7, random.choice([30, 60, 180, 300, 600])
    players = [Player(id=f"p{secrets.token_hex(10)}", name=secrets.token_urlsafe(6)) for _ in rules.seat_counts * 2]
    seats, keys = random.choice(rules.seat_counts), [secrets.token_hex(32) for _ in players]
    has_bank = getattr(rules, "time_bank", False)
    clock = Clock(initial_ms=seconds * 1000, increment_ms=3000) if has_bank else Clock(per_move_ms=seconds * 1000)
    created = created_data(TableTerms(game=game, seats=seats, clock=clock), players[0])
    commitment = created["commitment"] = secrets.token_hex(32) if rules.chance else None
    at = random.randrange(1_790_000_000_000, 1_900_000_000_000)
    yield (match := advance(None, Event.first(new_match_id(engine_name(game)), at, created)))

    def after(type: str, **data: Any) -> Match:
        if signed and "seat" in data:
            data |= {"signer": keys[data["seat"]], "signature": secrets.token_hex(64), "seen": match.last.hash}
        return advance(match, match.last.next(match.last.at + random.randrange(500), type, data), trusted=True)

    for seat, player in enumerate(players[:seats]):
        nonce = secrets.token_hex(16)
        match = after("seated", seat=seat, player=player.id, name=player.name, nonce=nonce, commitment=commitment)
        yield match
    while not isinstance(awaited := match.awaiting, Over):
        if isinstance(awaited, Shuffle):
            match = after("shuffled", cards=random.sample(awaited.cards, len(awaited.cards)))
        else:
            seat = random.choice(awaited.seats)
            action = rules.play(match.state, seat, random.choice(rules.legal(match.state, seat))).action
            match = after("acted", seat=seat, step=match.step, action=action, by="player", key=secrets.token_hex(8))
        yield match
    yield after("ended", places=list(awaited.places), reason=awaited.reason)


def samples(game: str) -> Iterator[bytes]:
    for _ in range(GAMES):
        for match in random.sample(list(random_match(game)), SAMPLES_A_GAME):
            entry = next(entries_of(match))
            assert entry.fact
            # As the engine stores it, and as the feed does. The platform names no game.
            for state in packed(entry.body, entry.fact, False), packed(entry.fact.SerializeToString(), None, False):
                yield state.replace(game.encode(), secrets.token_hex(len(game))[: len(game)].encode())


if __name__ == "__main__":
    found: list[Any] = [sample for game in games() for sample in samples(game)]
    random.shuffle(found)
    with Path(sys.argv[1]).open("xb") as file:
        file.write(train_dictionary(BYTES, found).as_bytes())
