CREATE TABLE rummoli.version (number integer NOT NULL);
INSERT INTO rummoli.version VALUES (0);

CREATE TABLE rummoli.tables (
    id text COLLATE "C" PRIMARY KEY,
    code text COLLATE "C" NOT NULL UNIQUE,
    finished boolean NOT NULL,
    at bigint NOT NULL,
    next_seq integer NOT NULL,
    number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    -- Indexed in place of `at`, so that most appends change no index of this table.
    minute bigint GENERATED ALWAYS AS (at / 60) STORED
) WITH (fillfactor = 70);
CREATE INDEX tables_latest ON rummoli.tables (finished, minute);

CREATE TABLE rummoli.log (
    table_id text COLLATE "C" NOT NULL REFERENCES rummoli.tables ON DELETE CASCADE,
    seq integer NOT NULL,
    kind text COLLATE "C" NOT NULL,
    body text NOT NULL,
    command_id text COLLATE "C",
    at bigint NOT NULL,
    PRIMARY KEY (table_id, seq)
);
CREATE INDEX log_kinds ON rummoli.log (table_id, kind, seq);
CREATE UNIQUE INDEX log_commands ON rummoli.log (command_id, table_id)
    WHERE command_id IS NOT NULL;

CREATE TABLE rummoli.owners (
    key text PRIMARY KEY,
    number bigint GENERATED ALWAYS AS IDENTITY
);

-- Who is where. The servers put these back if a crash empties them.
CREATE UNLOGGED TABLE rummoli.servers (
    id text COLLATE "C" PRIMARY KEY,
    alive_until timestamptz NOT NULL
);
CREATE UNLOGGED TABLE rummoli.notes (
    table_id text COLLATE "C" NOT NULL,
    server text COLLATE "C" NOT NULL REFERENCES rummoli.servers ON DELETE CASCADE,
    body text NOT NULL,
    PRIMARY KEY (table_id, server)
);
CREATE VIEW rummoli.live_notes AS
    SELECT table_id, server, body FROM rummoli.notes JOIN rummoli.servers ON id = server
    WHERE alive_until > now();

-- A batch of appends in one round trip. Each is [table, rows, finished, code], and a row is
-- [seq, kind, body, command_id]. Gives the places in the batch, from 0, of those that conflict.
CREATE FUNCTION rummoli.append(batch jsonb, written bigint) RETURNS SETOF integer
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    item record;
BEGIN
    IF current_setting('synchronous_commit') = 'off' THEN
        SET LOCAL synchronous_commit = on;
    END IF;
    -- Every server locks tables in the same order, so that none can deadlock.
    FOR item IN
        SELECT place - 1 AS place, a ->> 0 AS id, a -> 1 AS added, (a ->> 2)::boolean AS finished,
            a ->> 3 AS code, (a -> 1 -> 0 ->> 0)::integer AS seq
        FROM jsonb_array_elements(batch) WITH ORDINALITY AS appends (a, place)
        ORDER BY (a ->> 0) COLLATE "C", place
    LOOP
        IF item.seq = 0 THEN
            INSERT INTO rummoli.tables (id, code, finished, at, next_seq)
            VALUES (item.id, item.code, FALSE, written, 0) ON CONFLICT (id) DO NOTHING;
        END IF;
        UPDATE rummoli.tables
        SET next_seq = next_seq + jsonb_array_length(item.added), at = written,
            finished = coalesce(item.finished, finished)
        WHERE id = item.id AND next_seq = item.seq AND NOT EXISTS (
            SELECT FROM jsonb_array_elements(item.added) AS r
            WHERE (SELECT TRUE FROM rummoli.log WHERE command_id = r ->> 3 AND table_id = item.id));
        IF FOUND THEN
            INSERT INTO rummoli.log
            SELECT item.id, (r ->> 0)::integer, r ->> 1, r ->> 2, r ->> 3, written
            FROM jsonb_array_elements(item.added) AS r;
        ELSE
            RETURN NEXT item.place;
        END IF;
    END LOOP;
END $$;
