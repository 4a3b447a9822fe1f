"""Submits bots in the test database."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.botplay import trials
from tournaments.bots.programs import Program
from tournaments.bots.uploads import submit_bot

FIRST = "def choose(view, legal):\n    return legal[0]\n"


def upload(client, source=FIRST, name="mine", filename="mine.py", **more):
    data = source.encode() if isinstance(source, str) else source
    fields = {"name": name, "file": SimpleUploadedFile(filename, data), **more}
    return client.post("/api/v1/bots/", fields, format="multipart")


def ready_bot(author, name="mine", source=FIRST, **more):
    """A version that is spared its trial, so that it may also be one that would fail it."""
    program = Program.python(source, f"{name}.py")
    version = submit_bot(author=author, name=name, program=program, **more)
    trials.store_verdict(version=version, reason=None)
    version.refresh_from_db()
    return version
