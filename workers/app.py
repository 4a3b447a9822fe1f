"""The Celery app."""

from celery import Celery
from django.conf import settings
from kombu.transport.sqlalchemy import Transport

# The embedded broker hands its options to SQLAlchemy, so this one can only be set on the class.
Transport.polling_interval = 0.05

app = Celery("hitfire", include=["workers.tasks"], fixups=[])
app.conf.update(settings.CELERY)
