"""The statements of the verdict on a match record, and those that a tournament's verdict shares with it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from fairtable_record.acts_in_name import NOUNS, ActsInName, Place
from fairtable_record.errors import CannotCheck
from fairtable_record.fingerprints import fingerprint
from fairtable_record.players import is_house_bot
from fairtable_record.proof import Proof
from fairtable_record.signer_runs import PlayerSigning
from fairtable_record.statements import Statement, statement
from fairtable_record.verifier import Verdict

MOST_NAMED = 5


def statements_of(verdict: Verdict, key_given: bool, own_keys: Collection[str] = ()) -> list[Statement]:
    """For a record that is sound, or that cannot be checked in full. `own_keys` add to those of a proof file."""
    signed, history = verdict.signatures, verdict.history
    assert signed
    said = [statement("chain", count=signed.seal.seq)]
    said += about_the_host(signed.seal.key, signed.host_keys, key_given, verdict.proof)
    if isinstance(verdict.fault, CannotCheck):
        said.append(about_the_unknown(verdict.fault, f"seq {verdict.fault.seq}"))
    else:
        said.append(statement("rules"))
        if history[-1].shuffles:
            said += [statement("shuffles", count=history[-1].shuffles), statement("hidden_cards")]
    said.append(statement("receipts", count=verdict.receipts) if verdict.receipts else statement("no_receipts"))
    for player in (players := _by_seat(signed.players)):
        said += _about_the_player(player, _name(player, players))
    for acts in signed.seats.values():
        said += about_own_acts(acts, [*own_keys, *verdict.proof.player_keys], lambda place: f"seq {place.seq}")
        said += [
            statement(code, name=acts.name, seq=tally.first.seq, count=tally.total)
            for code, tally in acts.imposed.items()
            if code != "rulings"
        ]
    if rulings := [match.last.seq for match in history if match.last.type == "ruled"]:
        said.append(statement("rulings", count=len(rulings), seq=rulings[0]))
    if verdict.lost or any(match.last.type == "restored" for match in history):
        said.append(statement("restored"))
    return [*said, *about_any_file()]


def about_the_host(key: str, host_keys: Collection[str], key_given: bool, proof: Proof) -> Iterator[Statement]:
    if key_given:
        yield statement("host_key_given", fingerprint=fingerprint(key))
        return
    if proof.host_key in host_keys:
        yield statement("host_key_kept")
    elif proof.host_key:
        yield statement("host_key_changed", fingerprint=fingerprint(proof.host_key))
    yield statement("host_key", fingerprint=fingerprint(key))


def about_the_unknown(unknown: CannotCheck, where: str) -> Statement:
    return statement(f"unknown_{unknown.kind}", name=unknown.name, where=where)


def about_own_acts(acts: ActsInName, own_keys: Collection[str], where: Callable[[Place], str]) -> Iterator[Statement]:
    """Nothing, unless the reader's keys or receipts show that these acts are in the reader's name."""
    if not (keys := acts.used(own_keys) | acts.receipted_keys):
        return
    if others := acts.not_signed_by(keys):
        places = [
            f"the {NOUNS[type]}{' at' if total == 1 else 's from'} {where(first)}" for type, (first, total) in others
        ]
        yield statement("not_own", name=acts.name, count=sum(tally.total for _, tally in others), where=named(places))
    elif acts.moves:
        yield statement("own_signed", name=acts.name, count=sum(tally.total for tally in acts.moves.values()))


def about_any_file() -> list[Statement]:
    return [statement(code) for code in ("times", "names", "latest", "fair_play")]


def named(items: Sequence[str]) -> str:
    more = len(items) - MOST_NAMED
    return ", ".join(items[:MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _by_seat(holders: Sequence[PlayerSigning]) -> list[PlayerSigning]:
    """A seat's later holders count as its first, or the host could hide a change of key behind a change of id."""
    seats: dict[int, PlayerSigning] = {}
    for holder in holders:
        player = seats.setdefault(holder.seat, replace(holder, runs=[]))
        player.runs = sorted([*player.runs, *holder.runs], key=lambda run: run.seq)
    return list(seats.values())


def _about_the_player(player: PlayerSigning, name: str) -> Iterator[Statement]:
    if is_house_bot(player.player):
        yield statement("house_bot", name=name)
        return
    if len(player.keys) == 1 and not player.unsigned:
        yield statement("signed", name=name, fingerprint=fingerprint(player.keys[0]))
    for run in player.key_changes[:MOST_NAMED]:
        yield statement("key_changed", name=name, seq=run.seq)
    if runs := player.unsigned:
        moves = sum(run.last_move - run.move + (run.type == "acted") + (run.last_type == "resigned") for run in runs)
        yield statement("unsigned", name=name, seq=runs[0].seq, count=moves)


def _name(player: PlayerSigning, everyone: Sequence[PlayerSigning]) -> str:
    """Guests choose their names freely, so two may share one."""
    shared = any(other.name == player.name and other.seat != player.seat for other in everyone)
    return f"{player.name} (seat {player.seat})" if shared else player.name
