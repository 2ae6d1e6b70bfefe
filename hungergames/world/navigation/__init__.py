"""Finding a way on foot, for mobs and practice bots."""
