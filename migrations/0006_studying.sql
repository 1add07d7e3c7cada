-- A member's private record of one opponent's comparable bets. name_key is the name without its case.
-- places counts every bet ever added, so that an old button never reaches a newer bet.
CREATE TABLE bet_records (
    id BIGINT PRIMARY KEY,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    bettor TEXT NOT NULL,
    format TEXT NOT NULL,
    positions TEXT NOT NULL,
    stacks TEXT NOT NULL,
    action TEXT NOT NULL,
    sizing TEXT NOT NULL,
    period TEXT NOT NULL,
    complete INTEGER NOT NULL,
    places INTEGER NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    UNIQUE (member_id, name_key)
);

-- An unknown bet has why. A bluff or a value bet has seen.
CREATE TABLE logged_bets (
    record_id BIGINT NOT NULL REFERENCES bet_records (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    bet_id TEXT NOT NULL,
    label TEXT NOT NULL,
    why TEXT,
    seen TEXT,
    cards TEXT NOT NULL,
    note TEXT NOT NULL,
    PRIMARY KEY (record_id, place),
    UNIQUE (record_id, bet_id)
);

-- What the buttons under a review need, for a day. The upload itself is never stored.
-- complete is 0 if anything in the upload could not be read.
CREATE TABLE hand_reviews (
    id BIGINT PRIMARY KEY,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    errors INTEGER NOT NULL,
    complete INTEGER NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX hand_reviews_by_member ON hand_reviews (member_id, created_at);
CREATE INDEX hand_reviews_by_age ON hand_reviews (created_at);

-- body is a scenario, with no names and no result.
CREATE TABLE hand_review_spots (
    review_id BIGINT NOT NULL REFERENCES hand_reviews (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    title TEXT NOT NULL,
    is_mistake INTEGER NOT NULL,
    body TEXT NOT NULL,
    asked_at BIGINT,
    PRIMARY KEY (review_id, place)
);

-- body lists the opponent's river bets, as a record would hold them.
CREATE TABLE hand_review_opponents (
    review_id BIGINT NOT NULL REFERENCES hand_reviews (id) ON DELETE CASCADE,
    place INTEGER NOT NULL,
    name TEXT NOT NULL,
    site TEXT NOT NULL,
    bets INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (review_id, place)
);
