from django.urls import include, path

from hitfire.web.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/", include("api.urls")),
    path("", include("hitfire.web.public.urls")),
]
