-- Times are milliseconds since the epoch, days are ISO dates, and flags are 0 or 1.
-- Whatever belongs to a server or a member references it ON DELETE CASCADE, so that erasing is one DELETE.

CREATE TABLE process_state (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE guilds (
    id BIGINT PRIMARY KEY,
    removed_at BIGINT
);

CREATE TABLE members (
    id BIGINT PRIMARY KEY,
    hidden INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE memberships (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    departed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, member_id)
);
CREATE INDEX memberships_by_member ON memberships (member_id);

-- A scenario with a server or a member is theirs alone. Anyone may open the others by id.
CREATE TABLE scenarios (
    id TEXT PRIMARY KEY,
    topic TEXT NOT NULL,
    level TEXT NOT NULL,
    concept TEXT NOT NULL,
    body TEXT NOT NULL,
    guild_id BIGINT REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT REFERENCES members (id) ON DELETE CASCADE
);
CREATE INDEX scenarios_by_guild ON scenarios (guild_id) WHERE guild_id IS NOT NULL;
CREATE INDEX scenarios_by_member ON scenarios (member_id) WHERE member_id IS NOT NULL;

-- One showing of a scenario, to a server or to one member. Until closes_at, its answer is secret.
CREATE TABLE postings (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    scenario_id TEXT NOT NULL REFERENCES scenarios (id) ON DELETE CASCADE,
    guild_id BIGINT REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT REFERENCES members (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    closes_at BIGINT
);
CREATE INDEX postings_by_scenario ON postings (scenario_id);
CREATE INDEX postings_by_guild ON postings (guild_id) WHERE guild_id IS NOT NULL;
CREATE INDEX postings_by_member ON postings (member_id) WHERE member_id IS NOT NULL;

CREATE TABLE attempts (
    posting_id BIGINT NOT NULL REFERENCES postings (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    choice INTEGER NOT NULL,
    grade TEXT NOT NULL,
    points INTEGER NOT NULL,
    loss DOUBLE PRECISION,
    mistake TEXT,
    answered_at BIGINT NOT NULL,
    PRIMARY KEY (posting_id, member_id)
);
CREATE INDEX attempts_by_member ON attempts (member_id, answered_at);

-- next_day is the first day not yet claimed. due_at is when to claim it, and null while paused.
CREATE TABLE schedules (
    guild_id BIGINT PRIMARY KEY REFERENCES guilds (id) ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    post_time TEXT NOT NULL,
    zone TEXT NOT NULL,
    topics TEXT NOT NULL,
    level TEXT,
    role_id BIGINT,
    next_day TEXT NOT NULL,
    due_at BIGINT,
    problem TEXT
);
CREATE INDEX schedules_by_due ON schedules (due_at);

-- state moves claimed, posted, revealed. Missing an excused day breaks no streak.
CREATE TABLE dailies (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    day TEXT NOT NULL,
    number INTEGER NOT NULL,
    posting_id BIGINT NOT NULL UNIQUE REFERENCES postings (id) ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    state TEXT NOT NULL,
    channel_id BIGINT,
    message_id BIGINT,
    excused INTEGER NOT NULL DEFAULT 0,
    voided INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, day)
);
CREATE INDEX dailies_unfinished ON dailies (guild_id) WHERE state <> 'revealed';

-- A message that must appear exactly once.
CREATE TABLE deliveries (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    channel_id BIGINT NOT NULL,
    title TEXT NOT NULL,
    first_tried_at BIGINT NOT NULL,
    leased_until BIGINT NOT NULL,
    message_id BIGINT,
    PRIMARY KEY (guild_id, subject)
);

-- Streaks and scores are totals of attempts, written with them and rebuilt from them.
CREATE TABLE streaks (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    length INTEGER NOT NULL,
    best INTEGER NOT NULL,
    freezes INTEGER NOT NULL,
    played INTEGER NOT NULL,
    last_day TEXT NOT NULL,
    PRIMARY KEY (guild_id, member_id)
);
CREATE INDEX streaks_by_member ON streaks (member_id);

CREATE TABLE scores (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    period TEXT NOT NULL,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    points INTEGER NOT NULL,
    answers INTEGER NOT NULL,
    right_answers INTEGER NOT NULL,
    PRIMARY KEY (guild_id, period, member_id)
);
CREATE INDEX scores_by_member ON scores (member_id);

-- What a calculator was asked, so that the buttons under its reply outlive a restart.
CREATE TABLE calculations (
    id BIGINT PRIMARY KEY,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    calculator TEXT NOT NULL,
    options TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX calculations_by_member ON calculations (member_id);
CREATE INDEX calculations_by_age ON calculations (created_at);
