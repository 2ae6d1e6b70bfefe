"""Where each player is, which arenas run, and the life cycle of a round."""
