-- A leaderboards file as its first migration leaves it. Never change this.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    leaderboard TEXT NOT NULL,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    merit INTEGER NOT NULL,
    posted_at INTEGER NOT NULL,
    fingerprint TEXT NOT NULL,
    replay BLOB NOT NULL,
    UNIQUE (leaderboard, fingerprint)
) STRICT;
CREATE INDEX entries_by_merit ON entries (leaderboard, merit DESC, id);
INSERT INTO entries VALUES (7, 'modern/sprint', 'Zoë', 61250, -61250, 1800000000000, '1-2', x'00');
PRAGMA user_version = 1;
