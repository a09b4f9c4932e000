"""Personal links. One's code follows from the tournament's secret, so a director can show it again."""

import hmac

from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Entrant
from fairtable_tournaments.live_tournament import LiveTournament


def code_of(loaded: LiveTournament, entrant: Entrant) -> str | None:
    return _code(loaded.secret, entrant.number, entrant.link) if entrant.link else None


def is_code(code: str, secret: bytes, number: int, link: int) -> bool:
    return link > 0 and hmac.compare_digest(_code(secret, number, link).encode(), code.encode())


def number_in(code: str) -> int:
    number = code.partition("-")[0]
    return int(number) if number.isascii() and number.isdigit() else 0


def entrant_for(loaded: LiveTournament, code: str) -> Entrant | None:
    tournament, named = loaded.live, number_in(code)
    entrant = (tournament.removed if named in tournament.merged_into else tournament.entrants).get(named)
    if entrant is None or not is_code(code, loaded.secret, named, entrant.link):
        return None
    return tournament.entrants[tournament.merged_into.get(named, named)]


def invited_by(loaded: LiveTournament, code: str) -> Entrant:
    if entrant := entrant_for(loaded, code):
        return entrant
    raise ApiError("not_now", "this personal link does not work; ask a director for a new one", "bad_link")


def _code(secret: bytes, number: int, link: int) -> str:
    return f"{number}-{hmac.digest(secret, f'{number} {link}'.encode(), 'sha256')[:12].hex()}"
