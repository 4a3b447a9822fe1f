"""What the pages' forms share."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.forms import BaseForm

from tournaments.errors import Refused


@contextmanager
def errors_in(form: BaseForm) -> Iterator[None]:
    """Put a refusal next to the field that it names, and go on after the block."""
    try:
        yield
    except Refused as error:
        form.add_error(error.key if error.key in form.fields else None, str(error))
