"""The host's side of the pairings' seeds. Only the last of a tournament's secrets is stored: the others follow."""

import secrets

from fairtable_record import commitment_to
from fairtable_tournament_log.seeds import REVEALING, round_seed, secret_at, seed_key
from fairtable_tournament_log.state import Tournament


def first_commitment(last_secret: bytes) -> str:
    return commitment_to(secret_at(last_secret, 0))


def next_seed(tournament: Tournament, last_secret: bytes) -> int:
    """Of the round that is to be paired."""
    seeds, round = tournament.seeds, len(tournament.rounds) + 1
    if round in seeds.by_round:
        return seeds.by_round[round]
    if not seeds.committed:
        return secrets.randbits(48)
    return round_seed(seed_key(secret_at(last_secret, seeds.revealed), tournament.id, seeds.nonces), round)


def revealed_by(type: str, tournament: Tournament, last_secret: bytes) -> dict[str, str]:
    """What an event of that type adds to its data."""
    if type in REVEALING and tournament.seeds.committed:
        return {"secret": secret_at(last_secret, tournament.seeds.revealed).hex()}
    return {}
