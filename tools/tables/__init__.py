"""Writes the tables in `hungergames/*/data/`. docs/development/tables.md says how to run it."""
