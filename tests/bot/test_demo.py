"""`railbird demo`, as a visitor uses it, in Chromium."""

import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
PATIENCE_MS = 60_000


@pytest.fixture
def demo_url():
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            yield demo.stdout.readline().rpartition(" ")[2].strip()
        finally:
            demo.terminate()
        assert (demo.communicate(timeout=30)[1], demo.returncode) == ("", 0)


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="Chromium is not installed")
def test_a_visitor_answers_skips_a_day_and_sees_the_streak_grow(demo_url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 420, "height": 900})
        page.goto(demo_url)
        messages = page.locator("article.channel-message")

        def seen(text):
            message = messages.filter(has_text=text).last
            expect(message).to_be_visible(timeout=PATIENCE_MS)
            return message

        def press(button, until):
            button.click()
            seen(until)

        first = seen("Daily #1 ·")
        expect(first.locator("img").last).to_be_visible()
        press(first.get_by_role("button", name="Fold"), until="Streak: 1 day")
        press(page.get_by_role("button", name="Skip to the next day"), until="Daily #1: the answer")
        press(seen("Daily #2 ·").get_by_role("button", name="Fold"), until="Streak: 2 days")
        expect(seen("Streak: 2 days")).to_be_in_viewport()

        def run(command):
            page.locator("#channel-composer-input").fill(command, timeout=PATIENCE_MS)
            page.locator(".command-entry").filter(has_text=command).first.click()
            page.locator("#send-message").click()

        run("/quiz stop")
        seen("No quiz is running")
        run("/leaderboard")
        seen("Visitor (you)")
