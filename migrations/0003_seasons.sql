-- A server's seasons never overlap. One without a name is a month, or what other seasons leave of it, and
-- gets its row with its first answer. state moves open, closed, announced, and back to closed when a void
-- changes the result. players and voided_days are as of the last time that the places were worked out.
CREATE TABLE seasons (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    name TEXT,
    topics TEXT NOT NULL DEFAULT '',
    state TEXT NOT NULL DEFAULT 'open',
    players INTEGER NOT NULL DEFAULT 0,
    voided_days INTEGER NOT NULL DEFAULT 0,
    channel_id BIGINT,
    message_id BIGINT,
    PRIMARY KEY (guild_id, first_day)
);
CREATE INDEX seasons_unfinished ON seasons (last_day) WHERE state <> 'announced';

-- Where everyone finished. An erased member leaves a gap: nobody moves up into it.
CREATE TABLE placings (
    guild_id BIGINT NOT NULL,
    first_day TEXT NOT NULL,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (guild_id, first_day, member_id),
    FOREIGN KEY (guild_id, first_day) REFERENCES seasons (guild_id, first_day) ON DELETE CASCADE
);
CREATE INDEX placings_by_member ON placings (member_id);
CREATE INDEX placings_on_podium ON placings (guild_id, first_day, place) WHERE place <= 3;

-- A retired team keeps its answers, so that it can come back and past seasons can be recounted.
CREATE TABLE teams (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    role_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    number INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, role_id)
);

-- The team that an answer was given for. It never changes.
CREATE TABLE team_answers (
    posting_id BIGINT NOT NULL REFERENCES postings (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    role_id BIGINT NOT NULL,
    PRIMARY KEY (posting_id, member_id)
);
CREATE INDEX team_answers_by_member ON team_answers (member_id);

CREATE TABLE team_results (
    guild_id BIGINT NOT NULL,
    first_day TEXT NOT NULL,
    role_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    players INTEGER NOT NULL,
    points INTEGER NOT NULL,
    answers INTEGER NOT NULL,
    PRIMARY KEY (guild_id, first_day, role_id),
    FOREIGN KEY (guild_id, first_day) REFERENCES seasons (guild_id, first_day) ON DELETE CASCADE
);

-- A role for reaching a streak of so many days or, with no streak, for the reigning champion.
CREATE TABLE reward_roles (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    role_id BIGINT NOT NULL,
    streak INTEGER,
    problem TEXT,
    retry_at BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, role_id)
);

CREATE TABLE granted_roles (
    guild_id BIGINT NOT NULL,
    role_id BIGINT NOT NULL,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    PRIMARY KEY (guild_id, role_id, member_id),
    FOREIGN KEY (guild_id, role_id) REFERENCES reward_roles (guild_id, role_id) ON DELETE CASCADE
);
CREATE INDEX granted_roles_by_member ON granted_roles (member_id);

-- When we last asked Discord whether the member is still in the server, and whether to ask again.
ALTER TABLE memberships ADD COLUMN checked_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE memberships ADD COLUMN check_wanted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX memberships_to_check ON memberships (guild_id) WHERE check_wanted = 1;

-- Boards leave these few out, which is quicker than looking everyone else up.
CREATE INDEX memberships_departed ON memberships (guild_id, member_id) WHERE departed = 1;
CREATE INDEX members_hidden ON members (id) WHERE hidden = 1;
