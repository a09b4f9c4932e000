"""Events that change entrants' teams and categories. Rounds that stand were paired with the teams of their time."""

from fairtable_pairing.teams import members
from fairtable_record import Event
from fairtable_record.errors import optional, required
from fairtable_tournament_log import drafts
from fairtable_tournament_log.events.entries import entrant_in
from fairtable_tournament_log.events.field import seed_again
from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.state import InvalidTransition, Tournament
from fairtable_tournament_log.team_names import Spellings, categories_in, key_of


def team_set(tournament: Tournament, event: Event) -> None:
    entrant, team = entrant_in(tournament, event.data), optional(event.data, "team", str)
    before, entrant.team = kept_apart(tournament), None
    _forget_unused_spellings(tournament)
    entrant.team = tournament.team_spellings.of(team)
    if kept_apart(tournament) != before:
        _seed_bracket_again(tournament)
        drafts.adjust(tournament, event, entrant.number)


def category_set(tournament: Tournament, event: Event) -> None:
    entrant, category = entrant_in(tournament, event.data), optional(event.data, "category", str)
    entrant.category = None
    _forget_unused_spellings(tournament)
    entrant.category = tournament.category_spellings.of_all(categories_in(category))


def team_renamed(tournament: Tournament, event: Event) -> None:
    """Another team's name makes one team of the two, and no name dissolves it."""
    old, new = key_of(required(event.data, "old", str)), optional(event.data, "new", str)
    before = kept_apart(tournament)
    renamed = [entrant for entrant in tournament.entrants.values() if entrant.team and key_of(entrant.team) == old]
    for entrant in renamed:
        entrant.team = None
    _forget_unused_spellings(tournament)
    for entrant in renamed:
        entrant.team = tournament.team_spellings.of(new)
    pair_afresh_unless(tournament, before)


def category_renamed(tournament: Tournament, event: Event) -> None:
    old, new = key_of(required(event.data, "old", str)), categories_in(optional(event.data, "new", str))
    if len(new) > 1:
        raise InvalidTransition(
            "one_category", "a category's name has no comma or semicolon; those separate categories"
        )
    _forget_unused_spellings(tournament)
    tournament.category_spellings.pop(old, None)
    for entrant in tournament.entrants.values():
        names = (name for own in entrant.categories for name in (new if key_of(own) == old else (own,)))
        entrant.category = tournament.category_spellings.of_all(names)


def check_amendment(tournament: Tournament, settings: TournamentSettings) -> None:
    """`settings` are to be the present stage's."""
    if settings.teams != tournament.settings.teams and tournament.rounds and not tournament.traits.open_field:
        raise InvalidTransition("fixed_term", "`teams` cannot be changed while a round of a fixed schedule stands")


def kept_apart(tournament: Tournament) -> object:
    """All that the next round's pairing takes from teams, to compare before and after a change."""
    stage = tournament.draft.stage if tournament.draft else tournament.stage
    teams = tournament.teams_apart(stage)
    return teams and (stage.settings.format, list(members(stage.entrants, teams).values()))


def pair_afresh_unless(tournament: Tournament, before: object) -> None:
    """Unless the same players are still kept apart."""
    if kept_apart(tournament) != before:
        _seed_bracket_again(tournament)
        tournament.drop_draft()


def _seed_bracket_again(tournament: Tournament) -> None:
    if tournament.traits.bracket and not tournament.rounds:
        seed_again(tournament)


def _forget_unused_spellings(tournament: Tournament) -> None:
    entrants = tournament.entrants.values()
    tournament.team_spellings = Spellings({key_of(one.team): one.team for one in entrants if one.team})
    tournament.category_spellings = Spellings({key_of(name): name for one in entrants for name in one.categories})
