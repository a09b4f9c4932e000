"""Where pushes may go. A player names the endpoint, so without this they could aim the server anywhere."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple
from urllib.parse import unquote

from pydantic import AfterValidator
from yarl import URL

from fairtable_runtime.environment import Words

# Parsers disagree about user names, backslashes, spaces, and escapes or other scripts in a host. None of those fits.
_PLAIN_URL = re.compile(r"https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[1-9][0-9]{0,4})?(/[\w.~%!$&'()*+,;=:@/?-]*)?", re.ASCII)
APPLE = "Apple"
_KNOWN = (
    ("Google", r"fcm\.googleapis\.com", "/"),
    # Some builds of Chromium use this one. The host serves more than push.
    ("Google", r"jmt17\.google\.com", "/fcm/"),
    ("Mozilla", r"updates\.push\.services\.mozilla\.com", "/"),
    (APPLE, r"[a-z0-9-]+\.push\.apple\.com", "/"),
    ("Microsoft", r"[a-z0-9-]+\.notify\.windows\.com", "/"),
)


class Endpoint(NamedTuple):
    url: URL
    """The HTTP client is given this very object, so what was checked is what it connects to."""
    service: str
    """It may be logged, unlike the URL."""


def parse(text: str) -> URL | None:
    if not _PLAIN_URL.fullmatch(text):
        return None
    try:
        url = URL(text, encoded=True)
        climbs = ".." in re.split(r"[/\\;]", unquote(url.raw_path))
        return url if url.port and not climbs else None
    except ValueError:
        return None


def _check_added(added: list[str]) -> list[str]:
    if bad := [text for text in added if not parse(text) or "?" in text]:
        raise ValueError(
            f"each is written like https://push.example.org or http://push:8080/up/, and {bad[0]!r} is not"
        )
    return added


AddedEndpoints = Annotated[Words, AfterValidator(_check_added)]


class AllowList:
    def __init__(self, added: Sequence[str]) -> None:
        """`added` is the operator's: each an origin, or an origin and a folder."""
        self._added = [URL(text, encoded=True) for text in added]

    def find(self, text: str) -> Endpoint | None:
        if not (url := parse(text)):
            return None
        for added in self._added:
            same_origin = (url.scheme, url.raw_host, url.port) == (added.scheme, added.raw_host, added.port)
            if same_origin and f"{url.raw_path}/".startswith(added.raw_path.rstrip("/") + "/"):
                return Endpoint(url, str(added.origin()))
        if url.scheme == "https" and url.port == 443:
            for service, host, folder in _KNOWN:
                if re.fullmatch(host, url.raw_host or "") and url.raw_path.startswith(folder):
                    return Endpoint(url, service)
        return None
