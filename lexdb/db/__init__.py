"""The engine, the tables, bulk insert and migration. No query about the domain."""
