"""Rounds of the built-in world, recorded to be watched again."""
