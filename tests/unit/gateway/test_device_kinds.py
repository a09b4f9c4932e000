import pytest
from starlette.requests import HTTPConnection

from fairtable_gateway.accounts.device_kinds import device_kind

WEBKIT = "Mozilla/5.0 ({}) AppleWebKit/537.36 (KHTML, like Gecko) {} Safari/537.36"
IPHONE = "iPhone; CPU iPhone OS 17_5 like Mac OS X"


@pytest.mark.parametrize(
    ("agent", "browser", "system"),
    [
        (WEBKIT.format("Windows NT 10.0; Win64; x64", "Chrome/126.0.0.0 Edg/126.0.0.0"), "Edge", "Windows"),
        (WEBKIT.format("Linux; Android 10; K", "Chrome/126.0.0.0 Mobile"), "Chrome", "Android"),
        (WEBKIT.format(IPHONE, "Version/17.5 Mobile/15E148"), "Safari", "iPhone"),
        (WEBKIT.format(IPHONE, "CriOS/126.0.6478.54 Mobile/15E148"), "Chrome", "iPhone"),
        (WEBKIT.format("Macintosh; Intel Mac OS X 10_15_7", "Version/17.5"), "Safari", "macOS"),
        ("Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0", "Firefox", "Linux"),
        ("<b>my own words</b>", "", ""),
    ],
)
def test_a_user_agent_is_reduced_to_two_known_names(agent, browser, system):
    kind = device_kind(HTTPConnection({"type": "http", "headers": [(b"user-agent", agent.encode())]}))
    assert (kind.browser, kind.system) == (browser, system)
