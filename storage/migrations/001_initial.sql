-- Times are seconds since the epoch. A table whose ids go into buttons has AUTOINCREMENT,
-- so that an old button can never reach a new row.

CREATE TABLE installation (
    pseudonym_key BLOB NOT NULL,
    answers INTEGER NOT NULL DEFAULT 0,  -- opinions ever given, in reviews since deleted too
    is_backup INTEGER NOT NULL DEFAULT 0  -- until a bot is started on it
);
INSERT INTO installation (pseudonym_key) VALUES (randomblob(32));

-- Updates, from the moment they arrive. Once handled, a row is only a guard against repeats.
CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    update_id INTEGER NOT NULL UNIQUE,
    chat_id INTEGER,
    event BLOB,
    album TEXT,
    has_text INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
);
CREATE INDEX inbox_waiting ON inbox (chat_id) WHERE chat_id IS NOT NULL;
CREATE INDEX inbox_album ON inbox (album) WHERE album IS NOT NULL;

-- Bot API calls that are yet to be made.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat_id INTEGER NOT NULL,
    urgent INTEGER NOT NULL,
    user_id INTEGER,
    method TEXT NOT NULL,
    parameters BLOB NOT NULL,
    file TEXT,
    subject TEXT UNIQUE,
    created_at INTEGER NOT NULL
);
CREATE INDEX outbox_lane ON outbox (chat_id, urgent);
CREATE INDEX outbox_user ON outbox (user_id) WHERE NOT urgent;

CREATE TABLE users (
    id INTEGER PRIMARY KEY,
    simplified INTEGER NOT NULL DEFAULT 0,
    collection_id INTEGER REFERENCES collections ON DELETE SET NULL,
    prompt BLOB,
    flooding INTEGER NOT NULL DEFAULT 0,
    -- Kept by the triggers below, so that a quota is checked without counting.
    reviews INTEGER NOT NULL DEFAULT 0,
    characters INTEGER NOT NULL DEFAULT 0,
    votes INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX users_collection ON users (collection_id) WHERE collection_id IS NOT NULL;

-- Apart from users, so that erasing a user does not lift a block.
CREATE TABLE blocks (
    user_id INTEGER PRIMARY KEY
);

CREATE TABLE collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    name TEXT NOT NULL,
    size INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    UNIQUE (user_id, name)
);

-- Files of reviews. Telegram keeps the content.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY,  -- the inbox row that brought the file
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    file_id TEXT NOT NULL,
    name TEXT NOT NULL,
    columns BLOB,  -- the choice put to the user
    chosen_column TEXT,
    collection_id INTEGER REFERENCES collections ON DELETE CASCADE,
    finished INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
);
CREATE INDEX uploads_user ON uploads (user_id);
CREATE INDEX uploads_collection ON uploads (collection_id);

CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    chat_id INTEGER NOT NULL,
    message_id INTEGER,
    upload_id INTEGER,
    collection_id INTEGER REFERENCES collections ON DELETE CASCADE,
    characters INTEGER NOT NULL,
    opinions INTEGER NOT NULL,
    data_version TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    analysis BLOB NOT NULL  -- the text and the answer that was given, as JSON under zlib
);
CREATE INDEX reviews_user ON reviews (user_id);
CREATE INDEX reviews_message ON reviews (chat_id, message_id) WHERE message_id IS NOT NULL;
CREATE INDEX reviews_upload ON reviews (upload_id) WHERE upload_id IS NOT NULL;
CREATE INDEX reviews_collection ON reviews (collection_id, created_at);

CREATE TRIGGER review_added AFTER INSERT ON reviews BEGIN
    UPDATE users SET reviews = reviews + 1, characters = characters + new.characters WHERE id = new.user_id;
    UPDATE collections SET size = size + 1 WHERE id = new.collection_id;
    UPDATE installation SET answers = answers + new.opinions;
END;
CREATE TRIGGER review_deleted AFTER DELETE ON reviews BEGIN
    UPDATE users SET reviews = reviews - 1, characters = characters - old.characters WHERE id = old.user_id;
    UPDATE collections SET size = size - 1 WHERE id = old.collection_id;
END;
CREATE TRIGGER review_moved AFTER UPDATE OF collection_id ON reviews BEGIN
    UPDATE collections SET size = size - 1 WHERE id = old.collection_id;
    UPDATE collections SET size = size + 1 WHERE id = new.collection_id;
END;

-- One question about one word of one sentence, whoever sent the sentence.
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL,  -- of text
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    question TEXT NOT NULL,  -- meaning or polarity
    rank INTEGER,  -- its place in the admins' queue, lowest first; NULL when no vote waits
    word TEXT NOT NULL,
    predicted TEXT,
    predicted_polarity INTEGER,
    confidence REAL NOT NULL,
    text TEXT NOT NULL,
    candidates BLOB NOT NULL,
    UNIQUE (digest, start, "end", question)
);
CREATE INDEX items_queue ON items (rank) WHERE rank IS NOT NULL;

CREATE TABLE votes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER NOT NULL REFERENCES items,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    review_id INTEGER REFERENCES reviews ON DELETE SET NULL,
    kind TEXT NOT NULL,
    sense TEXT,
    chosen TEXT,
    polarity INTEGER,
    predicted TEXT,
    predicted_polarity INTEGER,
    confirmation INTEGER NOT NULL,
    status TEXT NOT NULL DEFAULT 'pending',  -- then reviewed
    data_version TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    UNIQUE (item_id, user_id)
);
CREATE INDEX votes_user ON votes (user_id);
CREATE INDEX votes_review ON votes (review_id);

CREATE TRIGGER vote_added AFTER INSERT ON votes BEGIN
    UPDATE users SET votes = votes + 1 WHERE id = new.user_id;
END;
CREATE TRIGGER vote_deleted AFTER DELETE ON votes BEGIN
    UPDATE users SET votes = votes - 1 WHERE id = old.user_id;
END;

-- A decision that was changed stays, with current = 0, since earlier lessons may have learned from it.
CREATE TABLE decisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item_id INTEGER NOT NULL REFERENCES items,
    current INTEGER NOT NULL DEFAULT 1,
    admin_id INTEGER REFERENCES users ON DELETE SET NULL,
    status TEXT NOT NULL,  -- approved or rejected
    kind TEXT NOT NULL,
    sense TEXT,
    chosen TEXT,
    polarity INTEGER,
    created_at INTEGER NOT NULL
);
CREATE UNIQUE INDEX decisions_current ON decisions (item_id) WHERE current;
CREATE INDEX decisions_item ON decisions (item_id);
CREATE INDEX decisions_admin ON decisions (admin_id);

-- The users whose votes a decision rests on. It is erased with the last of them.
CREATE TABLE decision_sources (
    decision_id INTEGER NOT NULL REFERENCES decisions ON DELETE CASCADE,
    user_id INTEGER NOT NULL REFERENCES users ON DELETE CASCADE,
    PRIMARY KEY (decision_id, user_id)
) WITHOUT ROWID;
CREATE INDEX decision_sources_user ON decision_sources (user_id);

CREATE TRIGGER source_deleted AFTER DELETE ON decision_sources BEGIN
    DELETE FROM decisions WHERE id = old.decision_id
        AND NOT EXISTS (SELECT 1 FROM decision_sources WHERE decision_id = old.decision_id);
END;

-- What each `learn` left. The newest is in force.
CREATE TABLE lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    revision INTEGER NOT NULL DEFAULT 0,  -- rises whenever examples are erased
    data_version TEXT,  -- of the shipped data that it was fitted to; NULL when it must be fitted again
    created_at INTEGER NOT NULL,
    fitted BLOB
);

CREATE TABLE examples (
    id INTEGER PRIMARY KEY,
    lesson_id INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    decision_id INTEGER REFERENCES decisions ON DELETE CASCADE,  -- NULL when it came from a gold file
    example TEXT NOT NULL  -- JSON
);
CREATE INDEX examples_lesson ON examples (lesson_id);
CREATE INDEX examples_decision ON examples (decision_id) WHERE decision_id IS NOT NULL;

CREATE TRIGGER example_deleted AFTER DELETE ON examples BEGIN
    UPDATE lessons SET revision = revision + 1, data_version = NULL, fitted = NULL WHERE id = old.lesson_id;
END;
