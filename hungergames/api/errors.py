"""What the API raises."""


class NeedsBuiltInWorld(Exception):
    """A plugin that says `behind_proxy=True` has used something that only our own world has."""

    def __str__(self) -> str:
        return "this needs the built-in world, and the server is a proxy"
