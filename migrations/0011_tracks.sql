-- The part of the syllabus that a server's dailies come from, and that a member asked a drill from.
ALTER TABLE schedules ADD COLUMN track TEXT NOT NULL DEFAULT 'everything';
ALTER TABLE drills ADD COLUMN track TEXT NOT NULL DEFAULT 'everything';
