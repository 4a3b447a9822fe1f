"""The route that reads a tournament's audit log."""

from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, Rows, paged
from api.sheet.shapes import Shape, optional_text
from tournaments.access import Need
from tournaments.audit.log import entries
from tournaments.core.models import Tournament


class AuditQuery(Shape):
    text = optional_text(200, "Looked for in `who` and `what`.")
    action = optional_text(30, "Only entries of this kind.")


class AuditEntrySerializer(Shape):
    at = serializers.DateTimeField()
    who = serializers.CharField()
    action = serializers.CharField()
    what = serializers.CharField()


class Audit(Endpoint):
    @paged(Need.MANAGE, AuditEntrySerializer, operation_id="audit_list", parameters=[AuditQuery])
    def get(self, request: Request, tournament: Tournament) -> Rows:
        """The tournament's log of who did what and when, newest first."""
        return entries(tournament, **self.query(AuditQuery))
