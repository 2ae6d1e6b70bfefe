"""Our own games. Each folder is a plugin, and imports only the API."""
