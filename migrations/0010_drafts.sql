-- A form that a member opened or must correct, or a change that waits for them to confirm it. body is JSON.
-- A new draft replaces the member's last on the same subject.
CREATE TABLE drafts (
    id BIGINT PRIMARY KEY,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    body TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (member_id, subject)
);
