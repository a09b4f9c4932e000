"""A push service on loopback. It checks each push against the RFCs, and decrypts it as a browser would.

It shares no code with the sender: RFC 8291 and RFC 8292 are written out here over the primitives of `cryptography`.
"""

import asyncio
import base64
import json
import os
import re
import secrets
import time
from collections import deque
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiohttp import web
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.support.platform import until

HANG, CUT = "hang", "cut"


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point_of(private_key):
    return private_key.public_key().public_bytes(
        serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    )


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def decrypt(body, private_key, auth):
    """RFC 8291, sections 3.4 and 4: one record of RFC 8188, whose key id is the sender's public key."""
    salt, record_size, id_length, sender, record = body[:16], body[16:20], body[20], body[21:86], body[86:]
    assert id_length == 65 and len(record) < int.from_bytes(record_size) and len(body) <= 4096
    shared = private_key.exchange(ec.ECDH(), _public_key(sender))
    material = HKDF(hashes.SHA256(), 32, auth, b"WebPush: info\0" + point_of(private_key) + sender).derive(shared)
    key = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def checked_claims(authorization, site_key, origin):
    """RFC 8292, sections 2, 3 and 4.2."""
    signed, signature, key = re.fullmatch(r"vapid t=([\w-]+\.[\w-]+)\.([\w-]+), ?k=([\w-]+)", authorization).groups()
    assert key == site_key, "the subscription was made with another key"
    pair = decoded(signature)
    assert len(pair) == 64
    as_der = encode_dss_signature(int.from_bytes(pair[:32]), int.from_bytes(pair[32:]))
    _public_key(decoded(key)).verify(as_der, signed.encode(), ec.ECDSA(hashes.SHA256()))
    header, claims = (json.loads(decoded(part)) for part in signed.split("."))
    assert header["alg"] == "ES256" and claims["aud"] == origin
    assert 0 < claims["exp"] - time.time() <= 86_400
    assert claims["sub"].startswith(("mailto:", "https://"))
    return claims


class Received(NamedTuple):
    message: dict
    headers: dict
    claims: dict


class Browser:
    """One subscription."""

    def __init__(self, endpoint, site_key):
        self.endpoint, self.site_key = endpoint, site_key
        self.private_key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.keys = {"p256dh": encoded(point_of(self.private_key)), "auth": encoded(self.secret)}
        self.attempts, self.received = [], []
        self.answers, self.usual_answer = deque(), 201
        """Each is a status, a status and headers, `HANG` or `CUT`. The usual one comes after the others."""

    @property
    def bodies(self):
        return [push.message["body"] for push in self.received]

    async def push(self, number):
        """Waits for it. The first is 1."""
        await until(lambda: len(self.received) >= number)
        return self.received[number - 1]

    async def attempt(self, number):
        await until(lambda: len(self.attempts) >= number)


class PushService:
    def __init__(self):
        self.url, self.faults, self.strays = "", [], []
        """`strays` are the paths asked for that are no subscription's."""
        self.closing = asyncio.Event()
        self._browsers = {}

    def browser(self, site_key):
        path = f"/push/{secrets.token_urlsafe()}"
        self._browsers[path] = Browser(self.url + path, site_key)
        return self._browsers[path]

    async def subscribe(self, client):
        browser = self.browser((await client.push.subscriptions())["key"])
        await client.push.subscribe(browser.endpoint, **browser.keys)
        return browser

    async def handle(self, request):
        if not (browser := self._browsers.get(request.path)):
            self.strays.append(request.path)
            return web.Response(status=404)
        body = await request.read()
        try:
            push = self._checked(request, body, browser)
        except Exception as error:
            self.faults.append(error)
            return web.Response(status=400)
        browser.attempts.append(push)
        answer = browser.answers.popleft() if browser.answers else browser.usual_answer
        if answer == HANG:
            await self.closing.wait()
        if answer in (HANG, CUT):
            request.protocol.force_close()
            return web.Response()
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        if status == 201:
            browser.received.append(push)
        return web.Response(status=status, headers=headers)

    def _checked(self, request, body, browser):
        """RFC 8030, sections 5.2 to 5.4."""
        headers = request.headers
        assert request.method == "POST" and headers["Content-Encoding"] == "aes128gcm"
        assert re.fullmatch(r"[0-9]+", headers["TTL"])
        assert headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers.get("Topic", "none"))
        claims = checked_claims(headers["Authorization"], browser.site_key, self.url)
        return Received(json.loads(decrypt(body, browser.private_key, browser.secret)), headers, claims)


@asynccontextmanager
async def push_service():
    """Give its `url` to the site as FAIRTABLE_PUSH_ENDPOINTS. At the end it fails if any push broke a rule."""
    service = PushService()
    runner = web.ServerRunner(web.Server(service.handle, access_log=None))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    service.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield service
    finally:
        service.closing.set()
        await runner.cleanup()
    if service.faults:
        raise service.faults[0]
