"""Makes a page or an answer from one state of the database, whatever is saved meanwhile."""

from contextlib import ExitStack
from typing import Any, TypeVar

from django.http.response import HttpResponseBase

from hitfire.web.guard import visitor
from hitfire.web.throttle import Handler
from tournaments.snapshot import snapshot

V = TypeVar("V")


def no_snapshot(view: V) -> V:
    """For a view that may write on GET, or must answer with no database."""
    view.in_snapshot = False  # type: ignore[attr-defined]
    return view


class SteadyReads:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: Any) -> HttpResponseBase:
        with ExitStack() as request.reading:
            return self.get_response(request)

    def process_view(self, request: Any, view: Any, *route: Any) -> None:
        wanted = getattr(getattr(view, "cls", view), "in_snapshot", True)
        if wanted and request.method in ("GET", "HEAD"):
            # This may write: it ends a session whose password has changed.
            visitor(request)
            request.reading.enter_context(snapshot())
