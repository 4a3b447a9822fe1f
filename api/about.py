"""Routes about the API itself."""

from typing import Any

from django.urls import path, re_path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response

from api.base import Endpoint
from tournaments.access import Need
from tournaments.errors import NotFound


class Schema(Endpoint, SpectacularAPIView):
    needs = {"get": Need.ANYONE}
    # JSON unless YAML is asked for.
    renderer_classes = list(reversed(SpectacularAPIView.renderer_classes))


class Browser(Endpoint, SpectacularSwaggerSplitView):
    needs = {"get": Need.ANYONE}


@extend_schema(exclude=True)
class Unknown(Endpoint):
    needs = dict.fromkeys(("get", "post", "put", "patch", "delete"), Need.ANYONE)
    # A token is not to blame for a wrong address.
    authentication_classes = []

    def get(self, request: Request, **route: Any) -> Response:
        if request.path.endswith("/"):
            raise NotFound(_("There is no such route: see /api/v1/docs/."))
        raise NotFound(_("There is no such route: routes end with a slash."))

    post = put = patch = delete = get


urlpatterns = [
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", Browser.as_view(url_name="schema"), name="api-docs"),
    re_path("", Unknown.as_view()),
]
