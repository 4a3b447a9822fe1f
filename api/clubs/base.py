"""What the routes of clubs share."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter

from api.base import Endpoint
from tournaments.clubs.history import Viewer
from tournaments.files.spreadsheets import KINDS
from tournaments.members.models import Club

MEMBER_KEY = OpenApiParameter("key", description="From a member's private link.")
AS_SPREADSHEET: dict[str, Any] = {
    "parameters": [OpenApiParameter("kind", str, "path", enum=list(KINDS))],
    "responses": {(200, kind.split(";")[0]): OpenApiTypes.BINARY for _, kind in KINDS.values()},
}


class ClubEndpoint(Endpoint):
    def viewer(self, club: Club) -> Viewer:
        return Viewer.of(club, self.visitor, self.request.query_params.get("key", ""))
