"""Finds plugins, and loads them together with the settings."""
