"""Personal links. One's code follows from the tournament's secret, so a director can show it again."""

import hmac

from fairtable_runtime.rpc.errors import ApiError
from fairtable_tournament_log.state import Entrant
from fairtable_tournaments.live_tournament import LiveTournament


def code_of(loaded: LiveTournament, entrant: Entrant) -> str | None:
    proof = hmac.digest(loaded.secret, f"{entrant.number} {entrant.link}".encode(), "sha256")
    return f"{entrant.number}-{proof[:12].hex()}" if entrant.link else None


def invited_by(loaded: LiveTournament, code: str) -> Entrant:
    number = code.partition("-")[0]
    tournament, named = loaded.live, int(number) if number.isascii() and number.isdigit() else 0
    entrant = (tournament.removed if named in tournament.merged_into else tournament.entrants).get(named)
    if entrant is None or not hmac.compare_digest((code_of(loaded, entrant) or "").encode(), code.encode()):
        raise ApiError("not_now", "this personal link does not work; ask a director for a new one", "bad_link")
    return tournament.entrants[tournament.merged_into.get(named, named)]
