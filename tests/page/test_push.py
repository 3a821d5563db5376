"""A real relay, a push service on loopback, and the real service worker."""

import json
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.support.letters import follow_letters, kept_letter
from tests.support.pages import PHONE, player
from tests.support.processes import until
from tests.support.push_service import push_service
from tests.support.servers import Service, running

SHOWN = """async () => (await registration.getNotifications()).map(
  ({ title, body, tag }) => ({ title, body, tag }))"""
NOTE_SHOWING = """() => {
  const { showNotification } = ServiceWorkerRegistration.prototype;
  self.hasShown = false;
  ServiceWorkerRegistration.prototype.showNotification = function (...args) {
    return showNotification.apply(this, args).then(() => (self.hasShown = true));
  };
}"""
# Only a real click lets a worker open or focus a window, and no test can make one.
PRESS = """async () => {
  const [notification] = await registration.getNotifications();
  return new Promise((resolve) => {
    clients.openWindow = async (address) => resolve(address);
    WindowClient.prototype.focus = async () => resolve("focus");
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
  });
}"""


async def stand_in_for_push_manager(person, subscription):
    """So that the browser contacts no push service. Ours comes last, whatever the order."""
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    fields = json.dumps({"endpoint": subscription.endpoint, "keys": keys})
    await person.page.context.add_init_script(f"""addEventListener("DOMContentLoaded", () => {{
      if (!window.PushManager) return;
      PushManager.prototype.getSubscription = async () => localStorage.key65 ? {{
        options: {{ applicationServerKey: new Uint8Array(JSON.parse(localStorage.key65)).buffer }},
        unsubscribe: async () => (localStorage.unsubscribed = true),
      }} : null;
      PushManager.prototype.subscribe = async ({{ applicationServerKey }}) => {{
        localStorage.key65 = JSON.stringify([...applicationServerKey]);
        return {fields};
      }};
    }})""")


async def deliverer(person):
    """Returns a function that hands a push to the service worker, as the browser would."""
    context = person.page.context
    devtools, found = await context.new_cdp_session(await context.new_page()), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    await devtools.send("ServiceWorker.enable")
    await until(lambda: found, "the service worker")

    async def deliver(payload):
        to = {"origin": person.site, "registrationId": found[0]["registrationId"]}
        await devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(payload)})

    return deliver


@asynccontextmanager
async def notifying(page_or_worker):
    """Chromium forgets a notification if it is asked for the list while that is on its way."""
    await page_or_worker.evaluate(NOTE_SHOWING)
    yield
    await until(lambda: page_or_worker.evaluate("hasShown"), "a notification")


@pytest.mark.slow
async def test_a_push_leads_back_to_the_table(chromium):
    async with (
        push_service() as service,
        running(Service("serve", "--push-services", service.origin)) as site,
        player(chromium, site, permissions=["notifications"], **PHONE) as ann,
        player(chromium, site) as bea,
    ):
        await stand_in_for_push_manager(ann, service.subscription())
        await follow_letters(ann)
        await ann.visit()
        await ann.create("By post", side="Yellow")
        await expect(ann.button("Notify me")).to_be_hidden()
        await ann.type_move("4")
        await ann.click("Notify me")
        await ann.was_told("You will be notified")
        link, deliver = await ann.invite(), await deliverer(ann)
        (worker,) = ann.page.context.service_workers
        await kept_letter(ann)
        await ann.page.close()

        await bea.open_invite(link)
        await bea.type_move("5")
        (push, *_) = await until(lambda: service.pushes, "a push")
        async with notifying(worker):
            await deliver(push.payload)
        text = {"title": "Four in a Row", "body": "“By post” is waiting for you."}
        assert await worker.evaluate(SHOWN) == [text | {"tag": push.payload["room"]}]

        async def is_gone():
            return not await worker.evaluate(SHOWN)

        address = await worker.evaluate(PRESS)
        await until(is_gone, "the notification to go")
        async with notifying(worker):
            await deliver(push.payload)
        tab = await ann.another_tab()
        await tab.page.goto(address)
        await tab.sees("Your turn")
        await expect(tab.moves).to_have_text(["4", "5"])
        await until(is_gone, "the table to close its notification")

        await worker.evaluate("room => notify(room)", push.payload["room"])
        assert await is_gone(), "somebody who is looking was notified"
        await tab.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
        await tab.type_move("6")
        async with notifying(tab.page):
            await bea.type_move("7")
        assert await worker.evaluate(PRESS) == "focus"
        assert not await tab.page.evaluate("localStorage.unsubscribed")
        await tab.click("More actions")
        await tab.page.get_by_role("checkbox", name="Notify me when it is my turn").uncheck()
        await until(lambda: tab.page.evaluate("localStorage.unsubscribed"), "the end of pushes")
