-- phase says what is done at due_at, which is null once the quiz is over. ending is why it is ending.
-- After a failure, retry_at holds the next try back. topics is empty for all, and level null for rising.
CREATE TABLE quizzes (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    host_id BIGINT REFERENCES members (id) ON DELETE SET NULL,
    topics TEXT NOT NULL,
    level TEXT,
    length INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    phase TEXT NOT NULL,
    turn INTEGER NOT NULL,
    ending TEXT,
    due_at BIGINT,
    retry_at BIGINT NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX quizzes_by_guild ON quizzes (guild_id, number);
CREATE UNIQUE INDEX quizzes_running ON quizzes (channel_id) WHERE due_at IS NOT NULL;
CREATE INDEX quizzes_by_due ON quizzes (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX quizzes_by_host ON quizzes (host_id) WHERE host_id IS NOT NULL;

-- A question enters the standings, as scored, only once it has closed.
CREATE TABLE quiz_questions (
    quiz_id BIGINT NOT NULL REFERENCES quizzes (id) ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    posting_id BIGINT NOT NULL UNIQUE REFERENCES postings (id) ON DELETE CASCADE,
    message_id BIGINT,
    opened_at BIGINT,
    scored INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (quiz_id, turn)
);

-- outcome is null while the duel is open. due_at is when it next needs us, and null once it is reported.
-- A player who erases their data leaves a null, so that the other keeps their own answers.
CREATE TABLE duels (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    channel_id BIGINT NOT NULL,
    number INTEGER NOT NULL,
    challenger_id BIGINT REFERENCES members (id) ON DELETE SET NULL,
    opponent_id BIGINT REFERENCES members (id) ON DELETE SET NULL,
    topics TEXT NOT NULL,
    level TEXT,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    message_id BIGINT,
    outcome TEXT,
    closed_at BIGINT,
    due_at BIGINT
);
CREATE UNIQUE INDEX duels_by_guild ON duels (guild_id, number);
CREATE INDEX duels_by_due ON duels (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX duels_by_challenger ON duels (challenger_id) WHERE challenger_id IS NOT NULL;
CREATE INDEX duels_by_opponent ON duels (opponent_id) WHERE opponent_id IS NOT NULL;

CREATE TABLE duel_spots (
    duel_id BIGINT NOT NULL REFERENCES duels (id) ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    posting_id BIGINT NOT NULL UNIQUE REFERENCES postings (id) ON DELETE CASCADE,
    PRIMARY KEY (duel_id, turn)
);
