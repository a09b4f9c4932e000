"""Who may enter by the public link."""

from fairtable_tournament_log.settings import TournamentSettings
from fairtable_tournament_log.state import InvalidTransition


def check_eligible(settings: TournamentSettings, guest: bool, rating: int | None) -> None:
    if guest and settings.accounts_only:
        raise InvalidTransition("accounts_only", "this tournament is for players with an account; sign up or sign in")
    least, most = settings.min_rating, settings.max_rating
    if not (least or most):
        return
    span = f"from {least} to {most}" if least and most else f"of {least} or more" if least else f"up to {most}"
    limits = {"least": str(least), "most": str(most)}
    limits["range"] = f"{least}–{most}" if least and most else f"≥ {least}" if least else f"≤ {most}"
    if rating is None:
        if not settings.admit_unrated:
            raise InvalidTransition("unrated", f"this tournament is for ratings {span}, and you have none", **limits)
    elif not least <= rating <= (most or rating):
        detail = f"this tournament is for ratings {span}, and yours is {rating}"
        raise InvalidTransition("rating_out_of_range", detail, **limits, rating=str(rating))
