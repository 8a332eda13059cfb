-- A history file in format 1. Every later release must open it whole, so never edit this.
PRAGMA application_id = 1145652037;
PRAGMA user_version = 1;
CREATE TABLE records (
    id INTEGER PRIMARY KEY, shelf TEXT NOT NULL, identity TEXT NOT NULL, since TEXT NOT NULL,
    name TEXT NOT NULL, sides INTEGER NOT NULL, recent BLOB NOT NULL, UNIQUE (shelf, identity)
) STRICT;
CREATE TABLE counts (
    record INTEGER NOT NULL REFERENCES records, outcome INTEGER NOT NULL,
    count INTEGER NOT NULL CHECK (count > 0), PRIMARY KEY (record, outcome)
) STRICT, WITHOUT ROWID;
INSERT INTO records VALUES
    (1, 'simulated', '2d6', '2027-01-02', '', 0, x''),
    (2, 'simulated', '4d6kh3', '2027-01-02', '', 0, x''),
    (3, 'real', '0f3c', '2027-01-02', 'Red d20', 20, x'140314');
INSERT INTO counts VALUES (1, 2, 5), (1, 7, 1000000000000), (2, 18, 1), (3, 3, 1), (3, 20, 2);
