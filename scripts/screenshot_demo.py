"""Photographs the demo's messages at a phone's width, in the dark and the light theme, side by side.

    uv run python -m scripts.screenshot_demo out.png "/drill topic:bubble" Details Fold

A step is a slash command, a button's label, `@2` for the newest message's second button, or `+30` to let
thirty seconds pass. With no arguments it makes the README's picture.
"""

import argparse
import asyncio
import io
import re
import shutil
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import Any

from discord.app_commands import Command
from PIL import Image
from playwright.async_api import async_playwright

from bot.demo.launch import Demo, started_demo

PHONE_WIDTH, PAGE_HEIGHT, SCALE = 390, 1800, 2
README_PICTURE = Path(__file__).parents[1] / "docs" / "screenshot.png"
README_STEPS = ("/drill topic:bubble level:intermediate", "Fold")
# The simulator has only a dark theme. These colours approximate Discord's light one.
LIGHT_THEME = """
:root { color-scheme: light; --discord-bg: #fff; --discord-surface: #f2f3f5; --discord-text: #313338;
  --discord-muted: #5c5e66; --discord-subtle: #4e5058; --discord-border: #d8d9dc; --code-text: #313338;
  --component-surface: #f2f3f5; --component-border: #d8d9dc; --code-surface: #e9eaee; --code-border: #d8d9dc;
  --embed-field-name: #060607; --link-text: #006ce7; --discord-hover: #fff;
  --discord-control: #f2f3f5; --input-surface: #f2f3f5; }
article.channel-message { background: #fff; }
article.channel-message, .message-content { color: #313338; }
.mention, .command-mention { color: #3c45a5; background: #e6e8fd; }
"""
_READERS: dict[str, Callable[[str], object]] = {
    "integer": int,
    "number": float,
    "boolean": lambda text: text.lower() == "true",
}
_PICTURES_LOADED = "message => [...message.querySelectorAll('img')].every(img => img.naturalWidth)"


def _buttons(message: Any) -> list[str]:
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control["label"] for row in rows for control in row["components"] if control.get("label")]


def _values(name: str, typed: dict[str, str], demo: Demo) -> dict[str, object]:
    """Each option as the type that its command declares: `pot:1000` is text, and `outs:9` a number."""
    for command in demo.bot.tree.walk_commands():
        if command.qualified_name == name and isinstance(command, Command):
            read = {each.display_name: _READERS.get(each.type.name, str) for each in command.parameters}
            return {option: read.get(option, str)(text) for option, text in typed.items()}
    raise SystemExit(f"There is no command /{name}.")


async def _take(step: str, demo: Demo) -> None:
    if step.startswith("/"):
        name, *options = re.split(r" (\w+):", step[1:])
        typed = dict(zip(options[::2], options[1::2], strict=True))
        await demo.you.slash(demo.channel, name, **_values(name, typed, demo))
    elif step.startswith("+"):
        await demo.env.advance_time(int(step))
    else:
        newest_first = [each for each in reversed(demo.channel.history(viewer=demo.you)) if _buttons(each)]
        label = _buttons(newest_first[0])[int(step[1:]) - 1] if step.startswith("@") else step
        message = next((each for each in newest_first if label in _buttons(each)), None)
        if message is None:
            raise SystemExit(f"No message has a button labelled {label!r}.")
        await demo.you.click(message, label=label)
    await demo.bot.catch_up()
    await demo.env.settle()


async def _photographs(url: str, newest: int) -> list[list[Image.Image]]:
    """The newest messages, in each theme."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = await browser.new_page(
            viewport={"width": PHONE_WIDTH, "height": PAGE_HEIGHT}, device_scale_factor=SCALE, bypass_csp=True
        )
        await page.goto(url)
        messages = page.locator("article.channel-message")
        await messages.last.wait_for()
        shown = (await messages.all())[-newest:]
        for message in shown:
            # The page fetches a picture only once it is in view.
            await message.scroll_into_view_if_needed()
            await page.wait_for_function(_PICTURES_LOADED, arg=await message.element_handle())
        themes = []
        for style in ("/* dark */", LIGHT_THEME):
            await page.add_style_tag(content=style)
            shots = [await message.screenshot() for message in shown]
            themes.append([Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots])
        return themes


def _side_by_side(themes: Sequence[Sequence[Image.Image]], tallest: int) -> Image.Image:
    """A column a theme. Messages that would make a column too tall start another pair."""
    width, places, x, y = themes[0][0].width, [], 0, 0
    for shot in themes[0]:
        if y and y + shot.height > tallest:
            x, y = x + width * len(themes), 0
        places.append((x, y, y + shot.height))
        y += shot.height
    sheet = Image.new("RGB", (x + width * len(themes), max(bottom for _, _, bottom in places)), "grey")
    for column, shots in enumerate(themes):
        for shot, (left, top, _) in zip(shots, places, strict=True):
            sheet.paste(shot, (left + column * width, top))
    return sheet


async def photograph(steps: Sequence[str], seed: int, everything: bool) -> Image.Image:
    async with AsyncExitStack() as stack:
        demo = await started_demo(stack, Random(seed))
        before = 0 if everything else len(demo.channel.history(viewer=demo.you))
        for step in steps:
            await _take(step, demo)
        newest = max(1, len(demo.channel.history(viewer=demo.you)) - before)
        preview = await stack.enter_async_context(
            demo.env.preview(
                demo.channel, viewers=[demo.you], layout="channel", width=PHONE_WIDTH, height=PAGE_HEIGHT
            )
        )
        return _side_by_side(await _photographs(preview.url, newest), 1500 * SCALE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("picture", nargs="?", type=Path, default=README_PICTURE)
    parser.add_argument("steps", nargs="*", default=README_STEPS)
    parser.add_argument("--seed", type=int, default=1, help="the same seed deals the same spots")
    parser.add_argument("--everything", action="store_true", help="include the demo's opening messages")
    given = parser.parse_intermixed_args()
    asyncio.run(photograph(given.steps, given.seed, given.everything)).save(given.picture, optimize=True)


if __name__ == "__main__":
    main()
