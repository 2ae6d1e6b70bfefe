"""The permissions that the server itself gives a meaning to."""

ADMIN = "hungergames.admin"
"""The permission for every staff command."""
BYPASS = "hungergames.bypass"
