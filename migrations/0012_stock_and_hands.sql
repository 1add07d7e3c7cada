-- Solved postflop spots. Those of one seed are a flop and its turns and rivers. uses lists, between spaces,
-- what each can be dealt for. body is Base64, and is read only by a release of the same version of the format.
CREATE TABLE stock (
    id TEXT PRIMARY KEY,
    seed BIGINT NOT NULL,
    version INTEGER NOT NULL,
    for_daily INTEGER NOT NULL,
    format TEXT NOT NULL,
    uses TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX stock_by_use ON stock (version, for_daily, format, uses, id);

-- One decision of a hand of /play. hand is the id of the hand's first posting, and body, in JSON, is the
-- cards and the moves up to the decision.
CREATE TABLE play_turns (
    posting_id BIGINT PRIMARY KEY REFERENCES postings (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    hand BIGINT NOT NULL,
    turn INTEGER NOT NULL,
    track TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (member_id, hand, turn)
);

-- A quiz of one hand, while it runs. body is its questions in JSON, and null until they are dealt.
CREATE TABLE quiz_hands (
    quiz_id BIGINT PRIMARY KEY REFERENCES quizzes (id) ON DELETE CASCADE,
    body TEXT
);
