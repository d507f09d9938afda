"""Projects on disk: one SQLite file, changed only in transactions."""
