from django.urls import include, path

urlpatterns = [
    # First, as most requests of an evening are heartbeats and moves.
    path("devices/", include("api.venues.devices")),
    path("", include("api.phones.urls")),
    path("", include("api.accounts")),
    path("", include("api.staff")),
    path("", include("api.bots.urls")),
    path("", include("api.clubs.urls")),
    path("", include("api.editions")),
    path("", include("api.files")),
    path("", include("api.keys")),
    path("", include("api.messages.urls")),
    path("", include("api.operated")),
    path("", include("api.privacy")),
    path("", include("api.sheet.urls")),
    path("", include("api.setup.urls")),
    path("", include("api.venues.urls")),
    # After the others, whose fixed words their ids would match.
    path("", include("api.matches")),
    path("", include("api.tournaments")),
    path("", include("api.standings")),
    # Last, as it answers every address that is left.
    path("", include("api.about")),
]
