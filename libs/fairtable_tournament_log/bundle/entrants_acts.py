"""Gathers what a bundle puts down to each entrant, across all their games."""

from collections.abc import Collection

from fairtable_record import Event
from fairtable_record.acts_in_name import ActsInName, Place
from fairtable_record.errors import required
from fairtable_record.player_signatures import check_entry_signature
from fairtable_record.players import is_house_bot
from fairtable_record.verifier import Signatures
from fairtable_tournament_log.bundle.expected_matches import ExpectedMatch
from fairtable_tournament_log.bundle.report import Report

_WITH_KEY = ("entered", "claimed", "signed_in", "key_added")
_PUT_OUT = ("withdrew", "disqualified")


class EntrantsActs:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._entry_of: dict[str, int] = {}
        """By player: the entry that they last came to hold."""
        self._entries: list[tuple[int, Event]] = []

    def note_log_event(self, event: Event) -> None:
        """Raises `Unsound` for a false signature. It needs no rules, so it also serves after an unknown log event."""
        number, player = event.data.get("entrant"), event.data.get("player")
        signer = event.data.get("signer") if event.type in _WITH_KEY else None
        if signer is not None:
            check_entry_signature(event.match, required(required(event.data, "by", dict), "player", str), event.data)
        if type(number) is not int:
            return
        acts = self._acts(number, str(event.data.get("name", "")))
        if isinstance(player, str):
            self._entry_of[player] = number
        if signer:
            acts.entry_keys.add(signer)
            self._entries.append((number, event))
        if event.type in _PUT_OUT:
            acts.impose("put_out", Place(None, event.seq))

    def close_log(self, receipted: Collection[str]) -> None:
        """`receipted` are the hashes for which the reader holds a receipt."""
        for number, event in self._entries:
            if event.hash in receipted:
                self._acts(number).receipted_keys.add(event.data["signer"])
        for number, entrant in self._report.tournament.entrants.items() if self._report.tournament else ():
            acts = self._acts(number)
            acts.name = entrant.name
            # An entry that was merged into this one brings its keys.
            acts.entry_keys.update(entrant.keys)

    def note_record(self, signed: Signatures, expected: ExpectedMatch | None) -> None:
        at_table = dict(enumerate(expected.table.players)) if expected and not expected.after_recall else {}
        players = {player.seat: player.player for player in reversed(signed.players)}
        for seat, acts in signed.seats.items():
            player = players.get(seat, "")
            who: int | str = at_table.get(seat) or self._entry_of.get(player) or player
            self._acts(who, acts.name).extend(acts)
            if is_house_bot(player):
                self._report.house_bots.add(who)

    def _acts(self, who: int | str, name: str = "") -> ActsInName:
        return self._report.entrants.setdefault(who, ActsInName(name))
