"""The `hungergames` shell command."""

import gc

# Loading makes many objects and little garbage. Looking for it would take a fifth of the start.
gc.set_threshold(100_000)
