"""Holds each pairing's seed to the secret that is revealed later."""

from fairtable_record import Event, Unsound, commitment_to
from fairtable_record.errors import hex_bytes
from fairtable_tournament_log.bundle.report import Flaw, SeedStatus
from fairtable_tournament_log.seeds import REVEALING, round_seed, seed_key
from fairtable_tournament_log.state import Tournament


class SeedCheck:
    def __init__(self, tournament: Tournament, status: SeedStatus) -> None:
        self._id, self._seeds, self._status = tournament.id, tournament.seeds, status
        self._commitment = tournament.seeds.commitment
        """To the secret that is in force, if one is."""
        self._unchecked: dict[int, list[int]] = {}
        """By round, the `seq` of each `paired` whose secret has yet to be revealed."""
        self._checked: set[int] = set()

    def note(self, event: Event) -> None:
        """After the reducer has entered it."""
        if event.type == "paired":
            self._paired(event.seq, event.data["round"], event.data["seed"])
        elif event.type in REVEALING and self._commitment:
            if event.data.get("secret") is not None:
                self._revealed(hex_bytes(event.data, "secret", 32))
            elif event.type == "finished":
                raise Unsound("the tournament finishes, but the secret behind its pairings' seeds is not revealed")
        status = self._status
        status.nonces, status.why = len(self._seeds.nonces), None
        if status.hosts_word:
            status.why = "no_commitment" if not self._commitment else "not_revealed" if status.nonces else "no_nonce"

    def _paired(self, seq: int, round: int, seed: int) -> None:
        if seed != self._seeds.by_round.get(round, seed):
            raise Unsound(f"round {round} had another seed before: it was drawn again")
        if round in self._checked and self._seeds.nonces:
            self._status.proved += 1
            return
        self._status.hosts_word += 1
        if self._commitment and round not in self._checked:
            if self._seeds.revealed and round not in self._unchecked:
                self._status.after_reopening.append(round)
            self._unchecked.setdefault(round, []).append(seq)

    def _revealed(self, secret: str) -> None:
        if commitment_to(bytes.fromhex(secret)) != self._commitment:
            raise Unsound("the secret is not the one that the host had committed to")
        key = seed_key(bytes.fromhex(secret), self._id, self._seeds.nonces)
        for round, pairings in self._unchecked.items():
            if self._seeds.by_round[round] != round_seed(key, round):
                why = f"the seed of round {round} does not follow from the secret and the entrants' nonces"
                raise Flaw(why, pairings[0])
            # With no nonce the host could have tried secrets until it liked the seeds.
            if self._seeds.nonces:
                self._status.proved += len(pairings)
                self._status.hosts_word -= len(pairings)
        self._checked |= self._unchecked.keys()
        self._unchecked.clear()
        self._commitment = secret if self._seeds.committed else None
