"""A browser and a system by their names. Nothing else of a User-Agent leaves the gateway."""

from collections.abc import Mapping, Sequence

from starlette.requests import HTTPConnection

from fairtable_proto.v1.accounts_pb2 import DeviceKind

# The first that is found counts: Edge also claims to be Chrome, Chrome to be Safari, and an iPhone to be a Mac.
_BROWSERS = {
    "Edge": ("Edg/", "EdgA/", "EdgiOS/"),
    "Opera": ("OPR/", "OPT/"),
    "Samsung Internet": ("SamsungBrowser/",),
    "Yandex Browser": ("YaBrowser/",),
    "Firefox": ("Firefox/", "FxiOS/"),
    "Chrome": ("Chrome/", "CriOS/"),
    "Safari": ("Safari/",),
    "Python": ("Python/", "python-"),
    "curl": ("curl/",),
}
_SYSTEMS = {
    "iPhone": ("iPhone",),
    "iPad": ("iPad",),
    "Android": ("Android",),
    "ChromeOS": ("CrOS",),
    "Windows": ("Windows",),
    "macOS": ("Macintosh",),
    "Linux": ("Linux",),
}


def device_kind(connection: HTTPConnection) -> DeviceKind:
    agent = connection.headers.get("user-agent", "")
    return DeviceKind(browser=_first_in(agent, _BROWSERS), system=_first_in(agent, _SYSTEMS))


def _first_in(agent: str, names: Mapping[str, Sequence[str]]) -> str:
    return next((name for name, marks in names.items() if any(mark in agent for mark in marks)), "")
