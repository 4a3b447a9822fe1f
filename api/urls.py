from django.urls import include, path

urlpatterns = [
    path("", include("api.matches")),
    path("", include("api.tournaments")),
    # Last, as it answers every address that is left.
    path("", include("api.about")),
]
