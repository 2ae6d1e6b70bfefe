"""A whole server without sockets, for plugins' tests. `api.testing` is its public face."""
