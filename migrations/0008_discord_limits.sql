-- Discord limits how fast a bot opens DM channels, so each member's is opened once.
CREATE TABLE dm_channels (
    member_id BIGINT PRIMARY KEY REFERENCES members (id) ON DELETE CASCADE,
    channel_id BIGINT NOT NULL
);

-- What a member has lately had the bot post in public. It names no server or channel.
CREATE TABLE public_posts (
    id BIGINT PRIMARY KEY,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    subject TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX public_posts_by_member ON public_posts (member_id, created_at);
