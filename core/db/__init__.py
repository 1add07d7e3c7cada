"""The database: drivers for both engines, the schema, and copying between them."""
