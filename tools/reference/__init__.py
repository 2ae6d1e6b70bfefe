"""Writes the manual's tables of keys and commands. docs/development/adding.md says how."""
