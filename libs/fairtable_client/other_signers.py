"""Tells a player what was done for their seat by another key, or by none."""

import logging
from dataclasses import dataclass

from fairtable_client import schema
from fairtable_client.shapes import Frame
from fairtable_record.fingerprints import fingerprint

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class OtherSigner:
    match: str
    run: schema.SignerRun
    ordinary: bool
    """Another device played, and this one has merely come after it."""

    def __str__(self) -> str:
        if not (signer := self.run["signer"]):
            return f"{self._what} with no signature. If that was not you, tell the organiser or raise a case."
        done = f"{self._what} from another device (key {fingerprint(signer)})."
        if self.ordinary:
            return f"{done} This device signs with its own key, which is normal."
        return f"{done} If that was you, all is well. If not, tell the organiser or raise a case."

    @property
    def _what(self) -> str:
        run = self.run
        if run["last_type"] == "resigned":
            return "The game was resigned in your name"
        first, last = run["move"] + (run["type"] == "seated"), run["last_move"]
        if first > last:
            return "Your seat was taken"
        return f"Your move {last} was played" if first == last else f"Your moves {first} to {last} were played"


def other_signers(frame: Frame, own_key: str) -> list[OtherSigner]:
    found, used = [], False
    for run in frame.signers:
        if run["signer"] == own_key:
            used = True
        else:
            ordinary = not used and run["signer"] is not None and run["last_type"] != "resigned"
            found.append(OtherSigner(frame.id, run, ordinary))
    return found


def log_other_signer(other: OtherSigner) -> None:
    log.log(logging.INFO if other.ordinary else logging.WARNING, "%s: %s", other.match, other)
