"""Every route of the service, for the tests that walk them all."""

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, prefix + str(entry.pattern))
        else:
            yield f"/{prefix}{entry.pattern}", entry.callback


def needs_of(view):
    """What a view declares for each method that it answers."""
    if kind := getattr(view, "cls", None):
        methods = [m for m in ("get", "post", "put", "patch", "delete") if hasattr(kind, m)]
        return {method: getattr(kind, "needs", {}).get(method) for method in methods}
    return dict.fromkeys(("get", "post"), getattr(view, "need", None))


def page_routes():
    return {route: view for route, view in routes() if not route.startswith(("/api/", "/metrics"))}
