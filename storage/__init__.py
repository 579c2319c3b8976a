"""The SQLite database. Queries are plain functions of a connection; `storage.database` runs them for the async bot."""
