-- Someone who had answered this live posting has erased their data, and may not answer it again.
-- digest is a salted hash of their id. The row is removed once the posting has closed.
CREATE TABLE spent_turns (
    posting_id BIGINT NOT NULL REFERENCES postings (id) ON DELETE CASCADE,
    salt TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (posting_id, digest)
);
