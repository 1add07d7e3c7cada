-- A member's Glicko-2 rating in each topic that they have met. The topic 'overall' covers them all.
CREATE TABLE ratings (
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    topic TEXT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    deviation DOUBLE PRECISION NOT NULL,
    volatility DOUBLE PRECISION NOT NULL DEFAULT 0.06,
    answers INTEGER NOT NULL DEFAULT 0,
    rated_at BIGINT,
    PRIMARY KEY (member_id, topic)
);

-- The attempts that were rated, in order, each with the two ratings as they stood before it, so that the
-- ratings can be wound back to any answer. Written with the attempts and rebuilt from them.
-- traps lists the mistake behind each wrong option. A sealed answer is not explained until its posting closes.
CREATE TABLE rated_answers (
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    posting_id BIGINT NOT NULL REFERENCES postings (id) ON DELETE CASCADE,
    topic TEXT NOT NULL,
    concept TEXT NOT NULL,
    level TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    loss DOUBLE PRECISION,
    mistake TEXT,
    traps TEXT NOT NULL,
    sealed INTEGER NOT NULL,
    answered_at BIGINT NOT NULL,
    topic_rating DOUBLE PRECISION NOT NULL,
    topic_deviation DOUBLE PRECISION NOT NULL,
    topic_volatility DOUBLE PRECISION NOT NULL,
    topic_answers INTEGER NOT NULL,
    topic_rated_at BIGINT,
    overall_rating DOUBLE PRECISION NOT NULL,
    overall_deviation DOUBLE PRECISION NOT NULL,
    overall_volatility DOUBLE PRECISION NOT NULL,
    overall_answers INTEGER NOT NULL,
    overall_rated_at BIGINT,
    PRIMARY KEY (member_id, turn)
);
CREATE UNIQUE INDEX rated_answers_by_posting ON rated_answers (posting_id, member_id);
CREATE INDEX rated_answers_sealed ON rated_answers (member_id, posting_id) WHERE sealed = 1;
CREATE INDEX postings_sealed ON postings (closes_at) WHERE closes_at IS NOT NULL AND kind <> 'daily';

-- The review queue, on an FSRS schedule: a missed concept, or with scenario_id a spot from the member's hands.
CREATE TABLE review_cards (
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    topic TEXT NOT NULL,
    concept TEXT NOT NULL,
    scenario_id TEXT REFERENCES scenarios (id) ON DELETE CASCADE,
    state INTEGER NOT NULL,
    step INTEGER,
    stability DOUBLE PRECISION,
    difficulty DOUBLE PRECISION,
    due_at BIGINT NOT NULL,
    reviewed_at BIGINT,
    PRIMARY KEY (member_id, subject)
);
CREATE INDEX review_cards_by_scenario ON review_cards (scenario_id) WHERE scenario_id IS NOT NULL;

-- A dealt drill. topic and level are what the member asked for, or empty where the coach chose.
-- Once it is answered, turn counts the member's drills, place is its place in a run of ten, and gain is
-- the change in their overall rating.
CREATE TABLE drills (
    posting_id BIGINT PRIMARY KEY REFERENCES postings (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    topic TEXT NOT NULL,
    level TEXT NOT NULL,
    is_review INTEGER NOT NULL,
    turn INTEGER,
    place INTEGER,
    gain DOUBLE PRECISION
);
CREATE INDEX drills_by_member ON drills (member_id, turn);
