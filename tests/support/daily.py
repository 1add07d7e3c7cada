"""Steps that the tests of flags, voids, queued spots, recaps and reminders share."""

from datetime import timedelta

from tests.support.server import reply_of, text_of

HOUR = timedelta(hours=1)
MINUTE = timedelta(minutes=1)


async def choose(member, message, index=0):
    """Picks from the message's menu."""
    value = message.components[0]["components"][0]["options"][index]["value"]
    return reply_of(await member.select(message, [value]))


async def flag(member, message, reason=""):
    form = await member.click(message, label="This looks wrong")
    return reply_of(await member.submit_modal(form, {"reason": reason}) if form.modal else form)


async def void(server, number):
    asked = await server.slash(server.admin, "daily void", number=number)
    return await server.click(server.admin, asked, f"Void Daily #{number}")


async def write_question(server, question="Who posts first?", **fields):
    form = await server.admin.slash(server.channel, "daily question")
    fields = {"question": question, "right": "Small blind", "wrong": "Big blind\nButton", **fields}
    return reply_of(await server.admin.submit_modal(form, fields))


async def streak_of(server, member):
    return int(text_of(await server.slash(member, "streak")).split("Streak: **")[1].split()[0])


async def points(server):
    """All-time points by name."""
    sql = """SELECT ms.name, s.points FROM scores s
             JOIN memberships ms ON ms.guild_id = s.guild_id AND ms.member_id = s.member_id
             WHERE s.period = 'all' AND s.guild_id = ?"""
    return dict(await server.rows(sql, server.guild.id))


async def hide(server, member):
    await server.slash(member, "privacy hide")
