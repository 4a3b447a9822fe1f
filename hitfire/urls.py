from django.urls import include, path

from api.metrics import Metrics
from hitfire.web.health import healthz, server_error

handler500 = server_error

urlpatterns = [
    path("healthz", healthz, name="health"),
    path("metrics", Metrics.as_view()),
    path("api/v1/", include("api.urls")),
    path("", include("hitfire.web.accounts.urls")),
    path("", include("hitfire.web.bots.urls")),
    path("", include("hitfire.web.boxes.urls")),
    path("", include("hitfire.web.clubs.urls")),
    path("", include("hitfire.web.files")),
    path("", include("hitfire.web.keys")),
    path("", include("hitfire.web.languages")),
    path("", include("hitfire.web.messages.urls")),
    path("", include("hitfire.web.phones.urls")),
    path("", include("hitfire.web.operated")),
    path("", include("hitfire.web.privacy")),
    path("", include("hitfire.web.sheet.urls")),
    path("", include("hitfire.web.setup.urls")),
    path("", include("hitfire.web.venues.urls")),
    path("", include("hitfire.web.watch.urls")),
    # After the others, whose fixed words its ids would match.
    path("", include("hitfire.web.public.urls")),
]
