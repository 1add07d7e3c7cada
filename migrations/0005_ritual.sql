-- A flag with no server is for the bot's host. A dismissed one stays, so that it cannot be raised again.
CREATE TABLE flags (
    id BIGINT PRIMARY KEY,
    scenario_id TEXT NOT NULL REFERENCES scenarios (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    guild_id BIGINT REFERENCES guilds (id) ON DELETE CASCADE,
    reason TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    dismissed INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX flags_by_member ON flags (member_id);
CREATE INDEX flags_by_scenario ON flags (scenario_id);
CREATE INDEX flags_by_guild ON flags (guild_id, dismissed);

-- A void that is not yet shown everywhere: the channel is told at once, and the reveal corrected once it is up.
CREATE TABLE void_notices (
    posting_id BIGINT PRIMARY KEY REFERENCES postings (id) ON DELETE CASCADE,
    voided_at BIGINT NOT NULL,
    told INTEGER NOT NULL DEFAULT 0
);

-- An admin's spot for a coming daily. It enters scenarios only when a day takes it, so that nobody can open
-- it by id before. It waits for as long as no daily has its scenario: a day that is dropped gives it back.
-- One that has been a daily outlives its author, because other admins' scores depend on its insiders.
CREATE TABLE queued_spots (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT REFERENCES members (id) ON DELETE SET NULL,
    turn INTEGER NOT NULL,
    body TEXT NOT NULL,
    scenario_id TEXT REFERENCES scenarios (id) ON DELETE SET NULL
);
CREATE INDEX queued_spots_by_guild ON queued_spots (guild_id, turn);
CREATE INDEX queued_spots_by_member ON queued_spots (member_id);
CREATE INDEX queued_spots_by_scenario ON queued_spots (scenario_id);

-- Who knows a queued spot's answer: its author, and any admin who has looked.
CREATE TABLE spot_insiders (
    queued_spot_id BIGINT NOT NULL REFERENCES queued_spots (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    PRIMARY KEY (queued_spot_id, member_id)
);
CREATE INDEX spot_insiders_by_member ON spot_insiders (member_id);

-- A week that had a daily. It is settled once its recap is posted or given up.
CREATE TABLE recaps (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    last_day TEXT NOT NULL,
    due_at BIGINT NOT NULL,
    settled INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, last_day)
);
CREATE INDEX recaps_unsettled ON recaps (due_at) WHERE settled = 0;

-- state is on, off, dms-closed or left. A row outlives being switched off, and with it the last reminder's time.
CREATE TABLE reminders (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    hours INTEGER NOT NULL,
    state TEXT NOT NULL,
    reminded_day TEXT NOT NULL DEFAULT '',
    reminded_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, member_id)
);
CREATE INDEX reminders_by_member ON reminders (member_id);
