"""Turning on pushes in a browser, and the service worker that shows them."""

import json

from playwright.async_api import expect

from tests.support.browsers import assert_accessible, button, in_chromium, link
from tests.support.in_process import InProcessPlatform
from tests.support.people import People
from tests.support.platform import until
from tests.support.push import push_service
from tests.support.tournaments import new_tournament

# A headless browser cannot ask for permission, and a real subscription would be made with Google.
OWN_PUSH_SERVICE = """given => {
  const subscription = {...given, toJSON: () => given, unsubscribe: async () => delete localStorage.subscribed};
  Object.defineProperty(Notification, "permission", {get: () => localStorage.permission ?? "default"});
  Notification.requestPermission = async () => (localStorage.permission = "granted");
  PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? subscription : null);
  PushManager.prototype.subscribe = async (options) => {
    localStorage.subscribed = options.applicationServerKey;
    return subscription;
  };
}"""
RECORD_SHOWN = "() => { registration.showNotification = async (title, options) => (self.shown = {title, ...options}) }"
IPHONE = """
  delete window.PushManager;
  Object.defineProperties(navigator, {userAgent: {value: "iPhone"}, maxTouchPoints: {value: 5}});
"""


async def test_an_entrant_turns_on_pushes_gets_one_and_leaves_none_to_the_next_player(tmp_path):
    async with (
        push_service() as pushes,
        InProcessPlatform(tmp_path, FAIRTABLE_PUSH_ENDPOINTS=pushes.url) as platform,
        People(platform.url) as people,
        in_chromium(platform.url) as visitors,
    ):
        await platform.start("gateway", "accounts", "tournaments", "messages", "matchmaking", "review")
        tournament, (ann, bob) = await new_tournament(people, 2)
        browser = pushes.browser((await ann.push.subscriptions())["key"])
        page = await visitors.open("/manifest.webmanifest", ann, width=360)
        for icon in json.loads(await page.inner_text("body"))["icons"]:
            assert (await people.http("GET", icon["src"])).body.startswith(b"\x89PNG")
        given = json.dumps({"endpoint": browser.endpoint, "expirationTime": None, "keys": browser.keys})
        await page.add_init_script(f"({OWN_PUSH_SERVICE})({given})")

        await page.goto(f"/t/{tournament.id}")
        await expect(page.get_by_text("Get a notification when your table is ready")).to_be_visible()
        assert await page.evaluate("Notification.permission") == "default"
        await button(page, "Turn on notifications").click()
        await link(page, "Choose which").click()
        assert await page.evaluate("localStorage.subscribed") == browser.site_key
        await page.get_by_label("Disputes and rulings: Push").uncheck()
        await button(page, "Send a test").click()
        assert (await browser.push(1)).message["title"] == "Notifications work"
        await assert_accessible(page)
        assert [kind for kind, on in (await ann.push.preferences())["push"].items() if not on] == ["case", "ruling"]

        await tournament.announce("<img src=x>\nLunch")
        (worker,) = page.context.service_workers
        await worker.evaluate(RECORD_SHOWN)
        await deliver(page, (await browser.push(2)).message)
        shown = await until(lambda: worker.evaluate("self.shown"))
        assert (shown["body"], shown["data"]) == ("Club night\n<img src=x>\nLunch", f"/t/{tournament.id}")

        await page.context.add_cookies([{"name": "fairtable", "value": bob.token, "url": platform.url}])
        await page.goto(f"/t/{tournament.id}")
        await until(lambda: page.evaluate("!localStorage.subscribed"))

        await page.add_init_script(IPHONE)
        await page.reload()
        await expect(page.get_by_text("Add to Home Screen")).to_contain_text("create an account here first")
        await button(page, "Hide this").click()
        await page.add_init_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
        await page.reload()
        await expect(button(page, "Withdraw")).to_be_visible()
        await expect(page.get_by_text("plain HTTP")).to_have_count(0)
        await page.goto("/account")
        await expect(page.get_by_text("plain HTTP")).to_be_visible()
    assert visitors.faults == []


async def deliver(page, message):
    """As the browser's push service would, once it is decrypted."""
    devtools, registrations = await page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    await devtools.send("ServiceWorker.enable")
    (registration, *_) = await until(lambda: registrations)
    push = {"origin": registration["scopeURL"], "registrationId": registration["registrationId"]}
    await devtools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(message)})
