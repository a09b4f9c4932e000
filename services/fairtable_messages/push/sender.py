"""Posts one push to a push service.

pywebpush encrypts it. Its own sending is not used, because that follows redirects and reads any length of answer.
"""

import hashlib
import time
from email.utils import parsedate_to_datetime

import aiohttp
from cachetools import TTLCache
from py_vapid import Vapid02
from pywebpush import WebPusher

from fairtable_messages.delivery.send_queue import TryLater, Undeliverable
from fairtable_messages.push.allow_list import APPLE, Endpoint
from fairtable_messages.push.keys import SiteKey, to_base64url
from fairtable_messages.push.payload import Push
from fairtable_messages.push.subscriptions import Subscription

TOKEN_SECONDS = 12 * 3600


class Sender:
    def __init__(self, key: SiteKey, subject: str) -> None:
        # Its strict check of the subject refuses a port.
        self._vapid, self._subject = Vapid02(key.private, {"no-strict": True}), subject
        # The push service checks a token by its wall clock, so site time is of no use here.
        self._tokens: TTLCache[str, str] = TTLCache(1000, TOKEN_SECONDS / 2, time.time)
        # The queue bounds the connections. No proxy is taken from the environment.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            trust_env=False,
        )

    async def close(self) -> None:
        await self._session.close()

    async def send(self, endpoint: Endpoint, subscription: Subscription, push: Push) -> bool:
        """False if the push service no longer knows the subscription. The caller sets the deadline."""
        keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
        body = WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(push.payload())["body"]
        headers = {
            "Authorization": self._token_for(str(endpoint.url.origin())),
            "Content-Encoding": "aes128gcm",
            "TTL": str(push.ttl),
            "Urgency": push.urgency,
        }
        # Apple is reported to refuse valid topics. The service worker replaces by tag all the same.
        if endpoint.service != APPLE:
            # The push service can read this header, so it must not tell which match it is.
            headers["Topic"] = to_base64url(hashlib.sha256(f"{subscription.auth} {push.tag}".encode()).digest()[:24])
        try:
            # The answer's body is never read.
            async with self._session.post(endpoint.url, data=body, headers=headers, allow_redirects=False) as answer:
                status, retry_after = answer.status, answer.headers.get("Retry-After", "")
        except aiohttp.ClientError as error:
            # Its text may quote the URL.
            raise TryLater(f"{endpoint.service} cannot be reached ({type(error).__name__})") from None
        if status in (408, 429) or status >= 500:
            raise TryLater(f"{endpoint.service} answered {status}", seconds_in(retry_after))
        if status >= 300 and status not in (404, 410):
            raise Undeliverable(f"{endpoint.service} answered {status}")
        return status < 300

    def _token_for(self, origin: str) -> str:
        if (token := self._tokens.get(origin)) is None:
            claims = {"aud": origin, "sub": self._subject, "exp": int(time.time()) + TOKEN_SECONDS}
            token = self._tokens[origin] = self._vapid.sign(claims)["Authorization"]
        return token


def seconds_in(retry_after: str) -> int:
    """It is a number of seconds or a date. Anything else is 0."""
    try:
        if retry_after.isdecimal():
            return int(retry_after)
        return max(0, round(parsedate_to_datetime(retry_after).timestamp() - time.time()))
    except (ValueError, OverflowError):
        return 0
