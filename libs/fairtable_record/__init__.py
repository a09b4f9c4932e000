"""The record of a match: its hash chain, signatures and shuffle, and the verifier. It needs no server."""

from fairtable_record.errors import CannotCheck, Fault, KeyNotFound, UnreadableFile, Unsound
from fairtable_record.event import Event
from fairtable_record.keys import Succession, linked_keys, read_successions
from fairtable_record.match import Match, Result, Seat
from fairtable_record.player_signatures import PlayerKey
from fairtable_record.proof import Proof
from fairtable_record.record_statements import statements_of
from fairtable_record.referee import advance
from fairtable_record.settings import FORMAT, Clock, MatchSettings
from fairtable_record.shuffle import commitment_to, shuffled
from fairtable_record.signer_runs import PlayerSigning, SignerRun, signing_of
from fairtable_record.signing import HostKey, Receipt, Seal
from fairtable_record.statements import Statement
from fairtable_record.verifier import Finding, Verdict, check_lines, read_receipts, verify

# Earlier names, kept for programs that use them.
Terms, kin = MatchSettings, linked_keys

__all__ = [
    "FORMAT",
    "CannotCheck",
    "Clock",
    "Event",
    "Fault",
    "Finding",
    "HostKey",
    "KeyNotFound",
    "Match",
    "MatchSettings",
    "PlayerKey",
    "PlayerSigning",
    "Proof",
    "Receipt",
    "Result",
    "Seal",
    "Seat",
    "SignerRun",
    "Statement",
    "Succession",
    "Terms",
    "UnreadableFile",
    "Unsound",
    "Verdict",
    "advance",
    "check_lines",
    "commitment_to",
    "kin",
    "linked_keys",
    "read_receipts",
    "read_successions",
    "shuffled",
    "signing_of",
    "statements_of",
    "verify",
]
