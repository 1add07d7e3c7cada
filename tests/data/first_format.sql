-- A dump of a database that the bot wrote in format 1: two dailies, a drill and a calculation. Never edit it.
BEGIN TRANSACTION;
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
INSERT INTO "attempts" VALUES(3699794560238578400,1456074443980800008,1,'best',100,0.0,NULL,1772442000000);
INSERT INTO "attempts" VALUES(3699794560238578400,1456074443980800009,0,'mistake',10,2.28723404255319173739e-01,'overfolding',1772442000000);
INSERT INTO "attempts" VALUES(543804029693342781,1456074443980800008,1,'best',100,0.0,NULL,1772528400000);
INSERT INTO "attempts" VALUES(543804029693342781,1456074443980800009,1,'best',100,0.0,NULL,1772528400000);
INSERT INTO "attempts" VALUES(2177846766610798756,1456074443980800008,3,'best',100,NULL,NULL,1772528400000);
CREATE TABLE calculations (
    id BIGINT PRIMARY KEY,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    calculator TEXT NOT NULL,
    options TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
INSERT INTO "calculations" VALUES(1750666214957304860,1456074443980800008,'mratio','{"stack": "5000", "blinds": "100/200", "players": 9}',1772528400000);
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
INSERT INTO "dailies" VALUES(1456074443980800002,'2026-03-02',1,3699794560238578400,'d54f20fcce8a4e80','revealed',1456074443980800005,1477953611366400000,0,0);
INSERT INTO "dailies" VALUES(1456074443980800002,'2026-03-03',2,543804029693342781,'4087703e4ff76445','posted',1456074443980800005,1478315999232000003,0,0);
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
INSERT INTO "deliveries" VALUES(1456074443980800002,'daily:2026-03-02',1456074443980800005,'Daily #1 · Mon 2 Mar',1772442000000,1772442045000,1477953611366400000);
INSERT INTO "deliveries" VALUES(1456074443980800002,'reveal:2026-03-02',1456074443980800005,'Daily #1: the answer',1772528400000,1772528445000,1478315999232000000);
INSERT INTO "deliveries" VALUES(1456074443980800002,'daily:2026-03-03',1456074443980800005,'Daily #2 · Tue 3 Mar',1772528400000,1772528445000,1478315999232000003);
CREATE TABLE guilds (
    id BIGINT PRIMARY KEY,
    removed_at BIGINT
);
INSERT INTO "guilds" VALUES(1456074443980800002,NULL);
CREATE TABLE members (
    id BIGINT PRIMARY KEY,
    hidden INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "members" VALUES(1456074443980800008,0);
INSERT INTO "members" VALUES(1456074443980800009,0);
CREATE TABLE memberships (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    departed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, member_id)
);
INSERT INTO "memberships" VALUES(1456074443980800002,1456074443980800008,'Ann',0);
INSERT INTO "memberships" VALUES(1456074443980800002,1456074443980800009,'Bob',0);
CREATE TABLE postings (
    id BIGINT PRIMARY KEY,
    kind TEXT NOT NULL,
    scenario_id TEXT NOT NULL REFERENCES scenarios (id) ON DELETE CASCADE,
    guild_id BIGINT REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT REFERENCES members (id) ON DELETE CASCADE,
    created_at BIGINT NOT NULL,
    closes_at BIGINT
);
INSERT INTO "postings" VALUES(3699794560238578400,'daily','PO-3TYSQ9J7',1456074443980800002,NULL,1772442000000,1772528400000);
INSERT INTO "postings" VALUES(543804029693342781,'daily','PO-R2QQGDVP',1456074443980800002,NULL,1772528400000,1772614800000);
INSERT INTO "postings" VALUES(2177846766610798756,'drill','MR-9V8MMHST',NULL,1456074443980800008,1772528400000,NULL);
CREATE TABLE process_state (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "process_state" VALUES('commands:1456074443980800000','da63e671c3e37ee93652499a655d44d2b6df4f2c1a2642f3f5c1e6ee8d8ab0ce');
INSERT INTO "process_state" VALUES('heartbeat:all','2026-03-03T09:00:00+00:00');
CREATE TABLE scenarios (
    id TEXT PRIMARY KEY,
    topic TEXT NOT NULL,
    level TEXT NOT NULL,
    concept TEXT NOT NULL,
    body TEXT NOT NULL,
    guild_id BIGINT REFERENCES guilds (id) ON DELETE CASCADE,
    member_id BIGINT REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "scenarios" VALUES('PO-3TYSQ9J7','pot-odds','beginner','one-card','{"id":"PO-3TYSQ9J7","topic":"pot-odds","level":"beginner","concept":"one-card","question":"You hold **Q♥︎ T♥︎** on the flop, **J♥︎ 9♥︎ 3♦︎**: a flush draw and an open-ended straight draw, with 15 outs.\nThe pot is **1,000** and villain bets **250**. Call or fold?","assumptions":["An out is an unseen card that completes your hand.","You win if you complete a straight or a flush, and lose if you do not.","If the turn misses, villain bets again and you fold.","When you hit, villain puts in nothing more."],"ev_unit":"chips","spot":{"pot":1000,"bet":250,"outs":15,"street":"flop","stack":4600,"hand":["Qh","Th"],"board":["Jh","9h","3d"],"draw":"combo"},"options":[{"label":"Fold","ev":0.0,"loss":0.22872340425531917,"grade":"mistake","explanation":"Folding gives up a profit. You hit 31.9% of the time on the next card, and the call needs 16.7%.","mistake":"overfolding"},{"label":"Call 250","ev":228.72340425531917,"loss":0.0,"grade":"best","explanation":"The price is right. You hit 31.9% of the time on the next card, and the call needs 16.7%.","mistake":null}],"working":["**Outs:** 15, from a flush draw and an open-ended straight draw.","**Price:** you put in 250 of a final pot of 1,000 + 250 + 250 = 1,500, which is 16.7%.","**Chance:** 15/47 = 31.9%. The rule of 2 says about 15 × 2 = 30%.","**Call:** 31.91% × 1,500 − 250 ≈ +228.7."],"figure":{"kind":"table","seats":[{"name":"You","stack":"4,600","bet":"","action":"","cards":["Qh","Th"],"hero":true,"button":true,"folded":false},{"name":"Villain","stack":"4,350","bet":"250","action":"bets","cards":["??","??"],"hero":false,"button":false,"folded":false}],"board":["Jh","9h","3d"],"pot":"1,000","captions":[]},"answer_figure":null}',NULL,NULL);
INSERT INTO "scenarios" VALUES('PO-R2QQGDVP','pot-odds','beginner','all-in','{"id":"PO-R2QQGDVP","topic":"pot-odds","level":"beginner","concept":"all-in","question":"You hold **A♠︎ 6♠︎** on the flop, **K♠︎ Q♠︎ J♥︎**: a flush draw and a gutshot straight draw, with 12 outs.\nThe pot is **2,000** and villain is all-in for **1,500**. Call or fold?","assumptions":["An out is an unseen card that completes your hand.","You win if you complete a straight or a flush, and lose if you do not.","Ignore draws that need both the turn and the river.","There can be no more betting."],"ev_unit":"chips","spot":{"pot":2000,"bet":1500,"outs":12,"street":"flop","stack":1500,"hand":["As","6s"],"board":["Ks","Qs","Jh"],"draw":"combo"},"options":[{"label":"Fold","ev":0.0,"loss":0.37395929694727126,"grade":"mistake","explanation":"Folding gives up a profit. You hit 45% of the time by the river, and the call needs 30%. One card would not be enough, but an all-in buys both.","mistake":"one-card-for-two"},{"label":"Call 1,500","ev":747.9185938945425,"loss":0.0,"grade":"best","explanation":"The price is right. You hit 45% of the time by the river, and the call needs 30%.","mistake":null}],"working":["**Outs:** 12, from a flush draw and a gutshot straight draw.","**Price:** you put in 1,500 of a final pot of 2,000 + 1,500 + 1,500 = 5,000, which is 30%.","**Chance:** 1 − (35/47 × 34/46) = 45%. The rule of 4 says about 12 × 4 = 48%.","**Call:** 44.96% × 5,000 − 1,500 ≈ +747.9."],"figure":{"kind":"table","seats":[{"name":"You","stack":"1,500","bet":"","action":"","cards":["As","6s"],"hero":true,"button":true,"folded":false},{"name":"Villain","stack":"0","bet":"1,500","action":"all-in","cards":["??","??"],"hero":false,"button":false,"folded":false}],"board":["Ks","Qs","Jh"],"pot":"2,000","captions":[]},"answer_figure":null}',NULL,NULL);
INSERT INTO "scenarios" VALUES('MR-9V8MMHST','m-ratio','beginner','m','{"id":"MR-9V8MMHST","topic":"m-ratio","level":"beginner","concept":"m","question":"You have **38,400** chips at a table of 9. The blinds are **500/1,000, ante 100**. What is your M?","assumptions":["M is how many laps of the table your stack lasts if you fold every hand.","Every player posts the ante on every hand."],"ev_unit":"chips","spot":{"stack":38400,"blinds":"500/1,000, ante 100","players":9,"stacks":[58200,38400,51000,28900,23500,39100,30800,59300,34500],"hero":1},"options":[{"label":"38.4","ev":null,"loss":null,"grade":"mistake","explanation":"That is your stack in big blinds.","mistake":"counts-big-blinds"},{"label":"14.4","ev":null,"loss":null,"grade":"mistake","explanation":"That is effective M, which is scaled for table size.","mistake":"confuses-effective-m"},{"label":"25.6","ev":null,"loss":null,"grade":"mistake","explanation":"That leaves out the antes.","mistake":"ignores-antes"},{"label":"16","ev":null,"loss":null,"grade":"best","explanation":"A lap costs 2,400, so 38,400 chips last 16 laps.","mistake":null}],"working":["A lap costs 500 + 1,000 + 9 × 100 = 2,400.","M = 38,400 ÷ 2,400 = **16**: the yellow zone, with 38.4 big blinds."],"figure":{"kind":"table","seats":[{"name":"UTG","stack":"58,200","bet":"","action":"","cards":[],"hero":false,"button":false,"folded":false},{"name":"You (UTG+1)","stack":"38,400","bet":"","action":"","cards":[],"hero":true,"button":false,"folded":false},{"name":"UTG+2","stack":"51,000","bet":"","action":"","cards":[],"hero":false,"button":false,"folded":false},{"name":"LJ","stack":"28,900","bet":"","action":"","cards":[],"hero":false,"button":false,"folded":false},{"name":"HJ","stack":"23,500","bet":"","action":"","cards":[],"hero":false,"button":false,"folded":false},{"name":"CO","stack":"39,100","bet":"","action":"","cards":[],"hero":false,"button":false,"folded":false},{"name":"BTN","stack":"30,800","bet":"","action":"","cards":[],"hero":false,"button":true,"folded":false},{"name":"SB","stack":"59,300","bet":"","action":"","cards":[],"hero":false,"button":false,"folded":false},{"name":"BB","stack":"34,500","bet":"","action":"","cards":[],"hero":false,"button":false,"folded":false}],"board":[],"pot":"","captions":["Blinds 500/1,000, ante 100","9 players"]},"answer_figure":null}',NULL,NULL);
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
INSERT INTO "schedules" VALUES(1456074443980800002,1456074443980800005,'09:00','UTC','pot-odds',NULL,NULL,'2026-03-04',1772614800000,NULL);
CREATE TABLE schema_migrations (version INTEGER PRIMARY KEY);
INSERT INTO "schema_migrations" VALUES(1);
CREATE TABLE scores (
    guild_id BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    period TEXT NOT NULL,
    member_id BIGINT NOT NULL REFERENCES members (id) ON DELETE CASCADE,
    points INTEGER NOT NULL,
    answers INTEGER NOT NULL,
    right_answers INTEGER NOT NULL,
    PRIMARY KEY (guild_id, period, member_id)
);
INSERT INTO "scores" VALUES(1456074443980800002,'2026-W10',1456074443980800008,200,2,2);
INSERT INTO "scores" VALUES(1456074443980800002,'2026-03',1456074443980800008,200,2,2);
INSERT INTO "scores" VALUES(1456074443980800002,'all',1456074443980800008,200,2,2);
INSERT INTO "scores" VALUES(1456074443980800002,'2026-W10',1456074443980800009,110,2,1);
INSERT INTO "scores" VALUES(1456074443980800002,'2026-03',1456074443980800009,110,2,1);
INSERT INTO "scores" VALUES(1456074443980800002,'all',1456074443980800009,110,2,1);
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
INSERT INTO "streaks" VALUES(1456074443980800002,1456074443980800008,2,2,0,2,'2026-03-03');
INSERT INTO "streaks" VALUES(1456074443980800002,1456074443980800009,2,2,0,2,'2026-03-03');
CREATE INDEX memberships_by_member ON memberships (member_id);
CREATE INDEX scenarios_by_guild ON scenarios (guild_id) WHERE guild_id IS NOT NULL;
CREATE INDEX scenarios_by_member ON scenarios (member_id) WHERE member_id IS NOT NULL;
CREATE INDEX postings_by_scenario ON postings (scenario_id);
CREATE INDEX postings_by_guild ON postings (guild_id) WHERE guild_id IS NOT NULL;
CREATE INDEX postings_by_member ON postings (member_id) WHERE member_id IS NOT NULL;
CREATE INDEX attempts_by_member ON attempts (member_id, answered_at);
CREATE INDEX schedules_by_due ON schedules (due_at);
CREATE INDEX dailies_unfinished ON dailies (guild_id) WHERE state <> 'revealed';
CREATE INDEX streaks_by_member ON streaks (member_id);
CREATE INDEX scores_by_member ON scores (member_id);
CREATE INDEX calculations_by_member ON calculations (member_id);
CREATE INDEX calculations_by_age ON calculations (created_at);
COMMIT;
