from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    # A digest of the caller and of the id that they gave the write.
    id = models.CharField(primary_key=True, max_length=64)
    # Encrypted with a key that only the same request gives, as an answer may hold a secret.
    answer = models.BinaryField()
    at = models.DateTimeField(default=timezone.now, db_index=True)
    # The id of the route's tournament, match, club or season. Blank if it names something else.
    about = models.CharField(max_length=12, blank=True)
