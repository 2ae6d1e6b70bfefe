"""What an unmodified client could have done, however poor its connection.

See docs/development/fair-play.md.
"""
