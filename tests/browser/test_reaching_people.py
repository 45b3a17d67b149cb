import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import Demo, look, press
from tests.receiver import Receiver
from tests.server import Server, eventually

# A headless browser has no screen for a notice or a badge, and nobody to tap it.
KEEP_NOTICES = """() => {
  navigator.setAppBadge = async (count) => (self.badge = count);
  self.shown = new Promise((resolve) => {
    registration.showNotification = async (title, options) => resolve({ title, ...options });
  });
}"""
TAP = """async () => {
  const notification = { ...(await self.shown), close() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil() {} }));
  return notification;
}"""
WATCH = """async ([api, campaign, token]) => {
  const headers = { Authorization: `Bearer ${token}` };
  const stream = (await fetch(`${api}${campaign}stream/`, { headers })).body.getReader();
  (async () => {
    while (!(await stream.read()).done) {
      const answer = await fetch(`${api}${campaign}characters/?name=wren`, { headers });
      const cast = await answer.json();
      document.body.textContent = `Stress ${cast.results[0].stress}`;
    }
  })();
}"""


@pytest.fixture
def demo_that_may_push(visitor, tmp_path):
    server = Server(tmp_path / "data", BELLPULL_WEBHOOKS_ALLOW_PRIVATE="1").start("--demo")
    yield Demo(server, {name: server.api(f"demo-{name}") for name in ("gm", "player")}, visitor)
    server.stop()


def test_a_requested_roll_reaches_a_device_and_opens_at_its_prompt(
    demo_that_may_push, push_service
):
    demo = demo_that_may_push
    path = demo.campaign()
    wren = demo.player_api.post(f"{path}characters/", json={"kind": "maid", "name": "Wren"}).json()
    page = demo.sign_in("a player", "/account/notices/", phone=True)
    expect(page.locator("[data-state]:visible")).to_have_count(1)
    look(page, "notices")
    page.evaluate("async () => { await navigator.serviceWorker.ready }")
    page.goto(demo.server.url)  # Now the worker has the page.
    token = {"X-CSRFToken": page.evaluate("document.body.dataset.csrf")}
    address = f"{demo.server.url}/account/notices/device/"
    expect(page.request.post(address, form=push_service.subscription(), headers=token)).to_be_ok()
    roll = {"action": "maid/check", "params": {"attribute": "skill"}, "characters": [wren["id"]]}
    demo.gm_api.post(f"{path}actions/request-roll/", json=roll).raise_for_status()
    sent = eventually(lambda: [n for n in push_service.delivered if n["title"] == "Marrowgate"])

    [worker] = page.context.service_workers
    worker.evaluate(KEEP_NOTICES)
    tools, registered = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: registered.extend(e["registrations"])
    )
    tools.send("ServiceWorker.enable")
    while not registered:
        page.wait_for_timeout(50)
    where = {"origin": demo.server.url, "registrationId": registered[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", where | {"data": json.dumps(sent[0])})
    assert worker.evaluate(TAP)["body"].startswith("Wren")
    expect(page).to_have_url(re.compile(f"{path}waiting/$"))
    with page.expect_request("**/looking/"):
        page.reload()
    expect(page.locator(".prompt")).to_contain_text("Skill")
    page.locator(".prompt button").first.click()
    expect(page.get_by_text("No roll or ruling is waiting.")).to_be_attached()


def test_stress_changes_live_on_another_origin_and_in_an_overlay(demo, visitor):
    path, elsewhere = demo.campaign(), Receiver()
    wren = demo.player_api.post(f"{path}characters/", json={"kind": "maid", "name": "Wren"}).json()
    gm = demo.sign_in("the GM", f"{path}settings/")
    press(gm, "Turn public links on")
    press(gm, "The party's overlay")
    client, overlay = visitor(), visitor()
    overlay.goto(gm.get_by_label("Live overlay", exact=True).input_value())
    elsewhere.answers = [
        (200, {"Content-Type": "text/html"}, b"<link rel=icon href=data:,>Waiting")
    ]
    client.goto(elsewhere.url)
    token = demo.player_api.headers["Authorization"].removeprefix("Bearer ")
    client.evaluate(WATCH, [f"{demo.server.url}/api/v1", path, token])
    elsewhere.stop()
    expect(client.get_by_text("Stress 0")).to_be_visible()
    demo.gm_api.patch(f"characters/{wren['id']}/", json={"stress": 7}).raise_for_status()
    expect(client.get_by_text("Stress 7")).to_be_visible()
    expect(overlay.locator(".card")).to_contain_text("7")
    assert overlay.evaluate("getComputedStyle(document.body).backgroundColor") == "rgba(0, 0, 0, 0)"
    look(overlay, "overlay")
    gm.reload()
    press(gm, "Turn public links off")
    expect(overlay.locator(".card")).to_have_count(0)
