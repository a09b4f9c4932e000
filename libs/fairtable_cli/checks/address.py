"""Whether the site's public address leads to this site, under a certificate that is being renewed."""

import json
import socket
import ssl
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from fairtable_cli.checks.finding import Finding
from fairtable_cli.output.format import moment

SECONDS = 10
LAST_SHARE = 1 / 6
"""Of a certificate's life. Caddy renews it when a third is left, so by now it has been failing for a while."""
_PROXY_LOG = "read the proxy's log, as with `sudo journalctl -e -u caddy`"
_OPEN_PORTS = "see that the domain's A and AAAA records name this server, and that ports 80 and 443 are open"


def check_address(site_url: str, gateway_url: str) -> dict[str, Finding]:
    if not site_url:
        return {
            "address": Finding("no public address is set; FAIRTABLE_SITE_URL sets one"),
            "certificate": Finding("none is needed without a public address"),
        }
    found = {
        "address": Finding(f"{site_url} has not answered in {SECONDS} s", _OPEN_PORTS),
        "certificate": Finding("not checked, since the address does not answer"),
    }
    # Only a thread can be given up on while it looks up a name.
    visit = threading.Thread(target=_visit, args=(site_url, gateway_url, found), daemon=True)
    visit.start()
    visit.join(SECONDS)
    return dict(found)


def judge_certificate(certificate: dict[str, Any], now: float) -> Finding:
    begins, ends = (ssl.cert_time_to_seconds(certificate[field]) for field in ("notBefore", "notAfter"))
    if ends - now < (ends - begins) * LAST_SHARE:
        return Finding(f"it ends at {moment(ends * 1000)}, and has not been renewed", _PROXY_LOG)
    return Finding(f"good until {moment(ends * 1000)}")


def _visit(site_url: str, gateway_url: str, found: dict[str, Finding]) -> None:
    try:
        with closing(_connection(site_url)) as connection:
            connection.connect()
            if isinstance(connection.sock, ssl.SSLSocket):
                found["certificate"] = judge_certificate(connection.sock.getpeercert() or {}, time.time())
            else:
                found["certificate"] = Finding("none, since the address is plain HTTP")
            status, key = _ask_for_key(connection)
    except socket.gaierror:
        found["address"] = Finding(f"the name in {site_url} is not found", "give it an A record with this server's IP")
    except ssl.SSLError as error:
        refused = isinstance(error, ssl.SSLCertVerificationError) and f"it is not trusted: {error.verify_message}"
        found["certificate"] = Finding(refused or "the server offers none", f"{_OPEN_PORTS}; then {_PROXY_LOG}")
        found["address"] = Finding(f"browsers will refuse {site_url}", "mend the certificate")
    except TimeoutError:
        pass
    except (OSError, HTTPException) as error:
        why = getattr(error, "strerror", None) or "the answer is not HTTP"
        cure = f"start the proxy, as with `sudo systemctl start caddy`, and {_OPEN_PORTS}"
        found["address"] = Finding(f"{site_url} cannot be reached: {why}", cure)
    else:
        found["address"] = _judge_answer(site_url, gateway_url, status, key)


def _judge_answer(site_url: str, gateway_url: str, status: int, key: object) -> Finding:
    cure = f"see that the domain names this server, and that the proxy passes it on to {gateway_url}"
    if not key:
        return Finding(f"{site_url} answers {status}, and not as a fairtable site does", cure)
    try:
        with closing(_connection(gateway_url)) as connection:
            own = _ask_for_key(connection)[1]
    except (OSError, HTTPException):
        own = None
    if not own:
        return Finding(f"{site_url} answers, but this site's own gateway does not", "read the site's log")
    return Finding(f"{site_url} leads here") if key == own else Finding(f"{site_url} leads to another site", cure)


def _connection(url: str) -> HTTPConnection:
    parts = urlsplit(url)
    return (HTTPSConnection if parts.scheme == "https" else HTTPConnection)(parts.netloc, timeout=SECONDS)


def _ask_for_key(connection: HTTPConnection) -> tuple[int, object]:
    connection.request("GET", "/api/v1/key")
    answer = connection.getresponse()
    with suppress(ValueError, LookupError, TypeError):
        return answer.status, json.loads(answer.read(1000))["key"]
    return answer.status, None
