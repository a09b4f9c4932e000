"""What a verdict says, as statements with stable codes. The page words the same codes from its catalogues."""

from dataclasses import dataclass
from typing import Literal

Part = Literal["proved", "word", "unchecked"]

TITLES: dict[Part, str] = {
    "proved": "Proved",
    "word": "Only the host's or a director's word",
    "unchecked": "Could not be checked",
}

# `{count:move}` is "1 move" or "2 moves". A `seq` is that of the first such event, and a resignation counts as a move.
WORDS: dict[Part, dict[str, str]] = {
    "proved": {
        "chain": "Nothing was changed, added or taken out since the file was sealed ({count:event}).",
        "host_key_given": "It was sealed by the host whose key you gave: {fingerprint}.",
        "host_key_kept": "The seal's key is the one that your device first saw, if this proof file is as you saved it.",
        "rules": "The moves, the clocks and the result follow the rules.",
        "shuffles": "The cards follow from a secret that was fixed before anyone sat down ({count:shuffle}).",
        "receipts": "The host has rewritten nothing that your receipts cover ({count:receipt}).",
        "signed": "{name} signed throughout, with the key {fingerprint}.",
        "own_signed": "Every move in the name of {name} was signed by a key of yours ({count:move}).",
        "records": "Every game follows the rules and agrees with the tournament's log ({count:record}).",
        "pairings": "The pairings are those that the results and the seeds give ({count:pairing}).",
        "standings": "The standings follow from the results.",
        "seeds": "The host could not draw the seed of {count:pairing} again, if one entrant's nonce is genuine.",
        "entrants_signed": "{count} of the {total} who played signed throughout, each with one key.",
        "entry_keys": "For {count} of those, it is the key that the log has for their entry.",
    },
    "word": {
        "key_changed": "{name} changed key at seq {seq}, as on a new device. The file cannot show whose key it is.",
        "unsigned": "{name}: not signed at seq {seq} ({count:move} unsigned in all).",
        "house_bot": "{name} is a house bot: the host made its moves.",
        "not_own": "No key of yours signed this in the name of {name}: {where} ({count:move} in all).",
        "by_clock": "The clock played {count:move} for {name}, from seq {seq}.",
        "timed_out": "{name} ran out of time at seq {seq}.",
        "put_out": "{name} was put out by the host or a director at seq {seq}.",
        "absent": "{name} did not come to the table.",
        "reassigned": "The seat of {name} passed to another player or device at seq {seq}.",
        "rulings": "An arbiter or the host made {count:ruling}, from seq {seq}.",
        "restored": "The host restored a backup, and says that it lost what came later.",
        "host_key_changed": "That this is the same host: your device first saw another key, {fingerprint}.",
        "times": "All times, and so each outage and each loss on time.",
        "names": "Who is behind each name and each key. Only a player can say that a key is theirs.",
        "entrants_changed_key": "{count:player} changed key, as on a new device: {who}.",
        "entrants_unsigned": "{count:player} did not sign every move: {who}.",
        "house_bots": "The host made the moves of {count:house bot}.",
        "own_imposed": "What no player signs, but was done to {name}: {where}.",
        "seeds_unproved": "The seed of {count:pairing}. The host could have drawn it again.",
        "entered_results": "{count:result} entered by hand, with no record.",
        "manual_acts": "Entries, withdrawals, rulings and all else that the log puts down to a person.",
    },
    "unchecked": {
        "unknown_event": "The rules and the result from {where}: this release does not know the event type {name}.",
        "unknown_game": "The rules and the result from {where}: the game {name} is not installed here.",
        "unknown_outcome": "The rules and the result from {where}: the code of the game {name} failed there.",
        "unknown_version": "The rules and the result from {where}: this release does not know {name}.",
        "host_key": "Who sealed it. The key {fingerprint} comes from the file itself, and anyone can make a key.",
        "no_receipts": "Whether signed moves were dropped from the end of a game. Only a receipt shows that.",
        "not_recomputed": "{count:pairing} by an algorithm that this release lacks. Each is legal, but may be chosen.",
        "hidden_cards": "Whether hidden cards stayed secret. The host sees them all.",
        "latest": "Whether a ruling was made after this copy was sealed.",
        "fair_play": "Whether anyone had help or lost on purpose. A pass does not show that nobody cheated.",
    },
}
_PARTS = {code: part for part, words in WORDS.items() for code in words}


@dataclass(frozen=True, slots=True)
class Statement:
    part: Part
    code: str
    parameters: dict[str, int | str]

    def __str__(self) -> str:
        values = {name: _Count(value) if isinstance(value, int) else value for name, value in self.parameters.items()}
        return WORDS[self.part][self.code].format_map(values)


def statement(code: str, **parameters: int | str) -> Statement:
    return Statement(_PARTS[code], code, parameters)


class _Count(int):
    def __format__(self, noun: str) -> str:
        return f"{int(self)} {noun}{'' if self == 1 else 's'}" if noun else str(int(self))
