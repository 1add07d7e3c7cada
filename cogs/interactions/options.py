"""Command options that several cogs share."""

import gc

import discord
from discord import app_commands

from core.drills.scenario import Level
from core.drills.syllabus import TOPICS
from core.drills.tracks import Track
from core.errors import UserError
from core.features.standings.rules.boards import Measure, Period
from core.messages.report import MENU_SIZE
from core.parsing.decoding import MOST_BYTES

MAX_CHOICE_LENGTH = 100
MAX_FORM_FIELD = 4000

LEVEL_CHOICES = [app_commands.Choice(name=level.value, value=level.value) for level in Level]
TOPIC_CHOICES = [app_commands.Choice(name=topic.title, value=topic.name) for topic in TOPICS.values()]
TRACK_CHOICES = [app_commands.Choice(name=track.value, value=track.value) for track in Track]
PERIOD_CHOICES = [app_commands.Choice(name=period.value, value=period.value) for period in Period]
MEASURE_CHOICES = [app_commands.Choice(name=measure.value, value=measure.value) for measure in Measure]


def suggestions(values: list[str]) -> list[app_commands.Choice[str]]:
    fitting = [value for value in values if len(value) <= MAX_CHOICE_LENGTH]
    return [app_commands.Choice(name=value, value=value) for value in fitting[:MENU_SIZE]]


async def complete_topics(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Completes the last of a list of topics with commas between them."""
    *earlier, last = (part.strip().casefold() for part in typed.split(","))
    names = [name for name in TOPICS if last.replace(" ", "-") in name and name not in earlier]
    everything = ["all"] if not earlier and "all".startswith(last) else []
    return suggestions(everything + [", ".join((*earlier, name)) for name in names])


async def read_upload(file: discord.Attachment) -> bytes:
    if file.size > MOST_BYTES:
        raise UserError("That file is over the limit of 10 MiB. Send a smaller one.")
    if file.size > 2**20:
        # A refusal's traceback holds its file in a reference cycle, and the collector counts objects only.
        gc.collect()
    return await file.read()
