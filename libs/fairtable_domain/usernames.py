"""When two usernames are one. The accounts service and the gateway's login throttle must agree."""

import unicodedata


def username_key(username: str) -> str:
    # Folding can undo a normal form, so it is taken again.
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", username).strip().casefold())
