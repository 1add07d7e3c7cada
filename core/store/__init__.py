"""SQL: one repository a concept, for SQLite and PostgreSQL alike."""
