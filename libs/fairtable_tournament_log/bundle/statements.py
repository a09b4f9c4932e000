"""The statements of the verdict on a bundle. There are few, however many played."""

from collections.abc import Collection, Iterator

from fairtable_record.acts_in_name import ActsInName, Place
from fairtable_record.record_statements import about_any_file, about_own_acts, about_the_host, about_the_unknown, named
from fairtable_record.statements import Statement, statement
from fairtable_tournament_log.bundle.report import Report, Unchecked


def statements_of(report: Report, key_given: bool, own_keys: Collection[str] = ()) -> list[Statement]:
    """For a bundle that is sound, or that cannot be checked in full. `own_keys` add to those of a proof file."""
    assert report.seal
    said = [statement("chain", count=report.seal.seq + report.events)]
    said += about_the_host(report.seal.key, report.host_keys, key_given, report.proof)
    if isinstance(flaw := report.flaw, Unchecked):
        said.append(about_the_unknown(flaw.unknown, _where(Place(flaw.match, flaw.seq))))
    else:
        said += _about_the_play(report)
    said.append(statement("receipts", count=len(report.receipts)) if report.receipts else statement("no_receipts"))
    said += _about_the_signing(report)
    for acts in report.entrants.values():
        if keys := [*acts.used([*own_keys, *report.proof.player_keys]), *acts.receipted_keys]:
            said += about_own_acts(acts, keys, _where)
            if imposed := [f"{total} from {_where(first)}" for first, total in acts.imposed.values()]:
                said.append(statement("own_imposed", name=acts.name, where=named(imposed)))
    if report.restores or report.lost:
        said.append(statement("restored"))
    return [*said, statement("manual_acts"), *about_any_file()]


def _about_the_play(report: Report) -> Iterator[Statement]:
    assert report.tournament
    counts = {
        "records": report.records,
        "shuffles": report.shuffles,
        "pairings": report.recomputed,
        "seeds": report.seeds.proved,
        "seeds_unproved": report.seeds.hosts_word,
        "not_recomputed": len(report.not_recomputed),
        "entered_results": sum(1 for table in report.tournament.tables if table.entered),
    }
    yield from (statement(code, count=count) for code, count in counts.items() if count)
    if report.standings:
        yield statement("standings")
    if report.shuffles:
        yield statement("hidden_cards")


def _about_the_signing(report: Report) -> Iterator[Statement]:
    played = {who: acts for who, acts in report.entrants.items() if acts.moves and who not in report.house_bots}
    changes = [(acts, _key_change(acts)) for acts in played.values()]
    gaps = [(acts, acts.first_unsigned) for acts in played.values()]
    if throughout := {who for who, acts in played.items() if not _key_change(acts) and not acts.first_unsigned}:
        yield statement("entrants_signed", count=len(throughout), total=len(played))
    if tied := sum(bool(played[who].entry_keys) for who in throughout):
        yield statement("entry_keys", count=tied)
    for code, found in ("entrants_changed_key", changes), ("entrants_unsigned", gaps):
        if who := [f"{acts.name[:40]} ({_where(place)})" for acts, place in found if place]:
            yield statement(code, count=len(who), who=named(who))
    if report.house_bots:
        yield statement("house_bots", count=len(report.house_bots))


def _key_change(acts: ActsInName) -> Place | None:
    """Where they first signed with a second key, or with one that the log does not have for their entry."""
    for number, (key, place) in enumerate(acts.keys.items()):
        if number or (acts.entry_keys and key not in acts.entry_keys):
            return place
    return None


def _where(place: Place) -> str:
    return f"log event {place.seq}" if place.match is None else f"match {place.match[:70]} seq {place.seq}"
