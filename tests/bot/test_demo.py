"""`railbird demo`, as a visitor uses it, in Chromium."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE_MS = 60_000

pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")


@pytest.fixture
def demo_url():
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            yield demo.stdout.readline().rpartition(" ")[2].strip()
        finally:
            demo.terminate()
        assert (demo.communicate(timeout=30)[1], demo.returncode) == ("", 0)


@pytest.fixture
def page(demo_url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 390, "height": 900})
        page.goto(demo_url)
        yield page


def saying(page, text):
    return page.locator("article.channel-message").filter(has_text=text)


def seen(page, text):
    message = saying(page, text).last
    expect(message).to_be_visible(timeout=PATIENCE_MS)
    return message


def press(page, label, until, on=None):
    (on or page).get_by_role("button", name=label).last.click()
    return seen(page, until)


def run(page, command):
    page.locator("#channel-composer-input").fill(command, timeout=PATIENCE_MS)
    page.locator(".command-entry").filter(has_text=command).first.click()
    page.locator("#send-message").click()


def test_a_visitor_answers_skips_a_day_and_sees_the_streak_the_teams_and_a_reminder(page):
    first = seen(page, "Daily #1 ·")
    expect(first.locator("img").last).to_be_visible()
    press(page, "Fold", on=first, until="Streak: 1 day")
    press(page, "Skip to the next day", until="Daily #1: the answer")
    expect(press(page, "Fold", on=seen(page, "Daily #2 ·"), until="Streak: 2 days")).to_be_in_viewport()

    run(page, "/quiz stop")
    seen(page, "No quiz is running")
    run(page, "/leaderboard")
    seen(page, "Daily #2 counts when it closes")
    expect(press(page, "Teams", until="You play for Sharks")).to_contain_text("Whales")
    press(page, "See a reminder", until="You asked for a reminder")


@pytest.mark.slow
def test_no_click_is_dropped_and_a_long_channel_keeps_the_newest_reply_in_view(page):
    """The page holds fifty messages, and sends one action at a time."""
    button = seen(page, "Demo.").get_by_role("button", name="See a reminder")
    button.evaluate("button => { for (let n = 0; n < 50; n++) button.click(); }")
    expect(saying(page, "You asked for a reminder")).to_have_count(50, timeout=2 * PATIENCE_MS)
    for command, reply in (("/streak", "Your streak"), ("/profile", "Your profile")):
        run(page, command)
        expect(seen(page, reply)).to_be_in_viewport(ratio=0.9)
