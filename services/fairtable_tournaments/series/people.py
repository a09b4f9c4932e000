"""Which entries, in different evenings, are one person's."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence

from fairtable_domain.display_names import name_key
from fairtable_tournament_log.names import GivenName, Holder
from fairtable_tournaments.series.snapshots import EntrySnapshot, Snapshot
from fairtable_tournaments.series.state import Entry, Series


class People:
    """Entries are joined by the surest signs first: the roster line, a director's word, the player, the name.

    A sign is passed over if it would make one person of two who played in the same evening.
    """

    def __init__(self, series: Series, evenings: Sequence[Snapshot], accounts: Mapping[str, str]) -> None:
        self._accounts = accounts
        self.evenings = {evening.id: evening for evening in evenings}
        self._copied = {id: series.lines_by_number(id) for id in series.lines}
        self._parents: dict[Hashable, Hashable] = {}
        self._played: dict[Hashable, int] = {
            Entry(evening.id, number): 1 << index
            for index, evening in enumerate(evenings)
            for number in evening.finishes
        }
        """By person, a bit for each evening that they played in."""
        entries = [Entry(evening.id, number) for evening in evenings for number in evening.entries]
        joins = {number: each.entries for number, each in series.corrections.items() if len(each.entries) == 2}
        self._parted = {each.entries[0] for each in series.corrections.values() if len(each.entries) == 1}
        self._join_by_line([*entries, *(entry for pair in joins.values() for entry in pair)])
        self.void_joins = {number for number, pair in joins.items() if not self._join(*pair)}
        self._join_by_player_and_name(entries)
        self._entries: dict[Hashable, list[Entry]] = defaultdict(list)
        self._latest: dict[str, Entry] = {}
        for entry in entries:
            self._entries[self.person(entry)].append(entry)
            if player := self.player_of(entry):
                self._latest[player] = entry
        followed = (name.player for entry in entries if isinstance(name := self[entry].name, Holder))
        self.named = {*followed, *filter(None, (self[entry].player for entry in entries))}
        """The players whose renamings can show in an entry's name."""

    def __getitem__(self, entry: Entry) -> EntrySnapshot:
        return self.evenings[entry.evening].entries[entry.entrant]

    def __contains__(self, entry: Entry) -> bool:
        return entry.evening in self.evenings and entry.entrant in self.evenings[entry.evening].entries

    def person(self, sign: Hashable) -> Hashable:
        """The same for all of one person's entries."""
        while (parent := self._parents.get(sign)) is not None:
            self._parents[sign] = self._parents.get(parent, parent)
            sign = parent
        return sign

    def entries_with(self, entry: Entry) -> list[Entry]:
        """All of that person's, the earliest first."""
        return self._entries.get(self.person(entry), [])

    def latest_entry_of(self, player: str) -> Entry | None:
        return self._latest.get(player)

    def player_of(self, entry: Entry) -> str | None:
        """A guest who has signed in since is that account."""
        player = self[entry].player
        return player and self._accounts.get(player, player)

    def account_of(self, entry: Entry) -> str | None:
        """None if it is a guest's, or nobody's."""
        player = self.player_of(entry)
        return None if self[entry].guest and player == self[entry].player else player

    def last_holder(self, entry: Entry) -> Entry | None:
        """That person's latest entry that a player held."""
        return next((each for each in reversed(self.entries_with(entry)) if self[each].player), None)

    def line_of(self, entry: Entry) -> str:
        return self._copied.get(entry.evening, {}).get(entry.entrant, entry.own_line)

    def evenings_of_both(self, first: Entry, second: Entry) -> Iterator[Snapshot]:
        both = self._played.get(self.person(first), 0) & self._played.get(self.person(second), 0)
        return (evening for index, evening in enumerate(self.evenings.values()) if both >> index & 1)

    def _join_by_line(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            self._join_sign(entry, ("line", self.line_of(entry)))
        for evening in self.evenings.values():
            for kept, duplicate in evening.merges:
                self._join(*(("line", self.line_of(Entry(evening.id, number))) for number in (kept, duplicate)))

    def _join_by_player_and_name(self, entries: Sequence[Entry]) -> None:
        # The latest first, so that a phone that has changed hands stands for whoever has it now.
        for entry in reversed(entries):
            if player := self.player_of(entry):
                self._join_sign(entry, ("player", player))
        for entry in reversed(entries):
            # Anybody can call themselves anything, so only a name that a director gave tells who it is.
            if isinstance(name := self[entry].name, GivenName):
                self._join_sign(entry, ("name", name_key(name.name)))

    def _join_sign(self, entry: Entry, sign: Hashable) -> None:
        if entry not in self._parted:
            self._join(sign, entry)

    def _join(self, *signs: Hashable) -> bool:
        first, second = map(self.person, signs)
        if first != second:
            if self._played.get(first, 0) & self._played.get(second, 0):
                return False
            self._parents[second] = first
            self._played[first] = self._played.get(first, 0) | self._played.pop(second, 0)
        return True
