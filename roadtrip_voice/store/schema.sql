-- Format 3. Ids of players, notes and moves come from one counter. No date is stored: a Pi may not know it.

-- `board` is what undo restores, and `cabin` what it leaves alone. Both are JSON, and name things by id.
CREATE TABLE IF NOT EXISTS state (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    revision INTEGER NOT NULL,
    board TEXT NOT NULL,
    cabin TEXT NOT NULL
);
INSERT OR IGNORE INTO state VALUES (1, 0, '{}', '{}');

-- The board before each of the last hundred moves.
CREATE TABLE IF NOT EXISTS history (number INTEGER PRIMARY KEY, move TEXT NOT NULL);

-- `voice` lists the notes whose clips the player enrolled with.
CREATE TABLE IF NOT EXISTS players (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    voice TEXT NOT NULL,
    nicknames TEXT NOT NULL DEFAULT '[]',
    grown_up INTEGER NOT NULL DEFAULT 0,
    sounds_like TEXT NOT NULL DEFAULT ''
);

-- What a voiceprint has learnt since: a hash of its model and enrolment, then embeddings as 16-bit floats.
CREATE TABLE IF NOT EXISTS learnt_voices (player INTEGER PRIMARY KEY, embeddings BLOB NOT NULL);

-- Enrolment lines, suggestions, titles, pacts and house rules. A clip is 16 kHz mono FLAC.
CREATE TABLE IF NOT EXISTS notes (id INTEGER PRIMARY KEY, text TEXT NOT NULL, author INTEGER);
CREATE TABLE IF NOT EXISTS clips (note INTEGER PRIMARY KEY, flac BLOB NOT NULL);

-- The log: one row a move, with the points after it of everyone aboard. Undo deletes the row.
CREATE TABLE IF NOT EXISTS moves (
    number INTEGER PRIMARY KEY,
    trip INTEGER NOT NULL,
    maker INTEGER,
    intent TEXT NOT NULL,
    game_number INTEGER,
    game TEXT,
    points TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS finished_games (
    number INTEGER PRIMARY KEY,
    trip INTEGER NOT NULL,
    move INTEGER NOT NULL,
    game TEXT NOT NULL,
    points TEXT NOT NULL,
    winners TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS movies (
    title INTEGER PRIMARY KEY,
    trip INTEGER NOT NULL,
    move INTEGER NOT NULL,
    game_number INTEGER NOT NULL,
    producer INTEGER NOT NULL,
    points INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS movie_assets (note INTEGER PRIMARY KEY, movie INTEGER NOT NULL, asset TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS places (player INTEGER PRIMARY KEY, place BLOB NOT NULL);

-- A line about a game for the souvenir page, such as a quest that was finished. Undo deletes it with its move.
CREATE TABLE IF NOT EXISTS highlights (move INTEGER PRIMARY KEY, game_number INTEGER NOT NULL, text TEXT NOT NULL);

CREATE INDEX IF NOT EXISTS finished_games_by_move ON finished_games (move);
CREATE INDEX IF NOT EXISTS movies_by_move ON movies (move);
CREATE INDEX IF NOT EXISTS movie_assets_by_movie ON movie_assets (movie);
