from django.db import models


class Leftover(models.Model):
    """An erasure whose words SQLite may still hold in the unused parts of its files."""

    # The database is rewritten, and only its write-ahead log is still to be emptied.
    rewritten = models.BooleanField(default=False)
