"""What an unmodified client could have done, however poor its connection.

See docs/hosting/reference/fair-play.md.
"""
