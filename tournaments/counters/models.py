from django.db import models


class Counter(models.Model):
    name = models.CharField(primary_key=True, max_length=60)
    value = models.PositiveBigIntegerField(default=0)
