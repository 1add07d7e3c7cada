-- The parts of a closed season's result that name nobody, so that they outlive a member's erasure.

-- How many finished in each of the first three places.
CREATE TABLE podium_steps (
    guild_id BIGINT NOT NULL,
    first_day TEXT NOT NULL,
    place INTEGER NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (guild_id, first_day, place),
    FOREIGN KEY (guild_id, first_day) REFERENCES seasons (guild_id, first_day) ON DELETE CASCADE
);
INSERT INTO podium_steps (guild_id, first_day, place, size)
SELECT guild_id, first_day, place, COUNT(*) FROM placings WHERE place <= 3 GROUP BY guild_id, first_day, place;

-- What each team scored on each daily, which is what voiding that daily takes from team_results.
CREATE TABLE team_days (
    posting_id BIGINT NOT NULL REFERENCES postings (id) ON DELETE CASCADE,
    role_id BIGINT NOT NULL,
    points INTEGER NOT NULL,
    answers INTEGER NOT NULL,
    PRIMARY KEY (posting_id, role_id)
);
INSERT INTO team_days (posting_id, role_id, points, answers)
SELECT t.posting_id, t.role_id, SUM(a.points), COUNT(*)
FROM seasons s
JOIN dailies d ON d.guild_id = s.guild_id AND d.day BETWEEN s.first_day AND s.last_day
JOIN team_answers t ON t.posting_id = d.posting_id
JOIN attempts a ON a.posting_id = t.posting_id AND a.member_id = t.member_id
WHERE s.state <> 'open' AND d.voided = 0
GROUP BY t.posting_id, t.role_id;
