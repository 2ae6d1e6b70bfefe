"""Blocks that turn items into others, each with its window."""
