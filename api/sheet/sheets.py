"""Routes that score a table with real cards."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request

from api.base import Endpoint, route
from api.sheet import shapes
from api.sheet.shapes import Shape
from tournaments import rates
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.matches.models import Match
from tournaments.matches.words import Actor
from tournaments.sheet import codes
from tournaments.sheet.changes import Addition, Change, Correction, Return, Undo
from tournaments.sheet.codes import admit_scorer
from tournaments.sheet.corrections import Terms, make_change, preview_change, retract_entry
from tournaments.sheet.games import record_game, set_up_table
from tournaments.sheet.view import show_sheet
from tournaments.venues.calls import call_for_help

_KEY = OpenApiParameter(
    "key", str, description="The table's key, in place of a scorekeeper's role."
)


def _described(name: str, request: Any = None, responses: Any = shapes.SheetSerializer) -> Any:
    return route(Need.KEY, responses, operation_id=name, request=request, parameters=[_KEY])


class _AtTable(Endpoint):
    """A scorekeeper or an organizer may call these, and so may whoever has the table's key."""

    scorer: Actor

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        match = self.kwargs["match"]
        self.scorer = admit_scorer(match, self.visitor, request.query_params.get("key", ""))
        if isinstance(self.scorer, str) and request.method != "GET":
            rates.limit("entries from one table", match.id, most=60, per="minute")

    def change(self, data: dict[str, Any]) -> dict[str, Any]:
        change: Change
        if data["do"] == "undo":
            change = Undo(data["number"])
        elif data["do"] in ("correct", "add"):
            kind = Correction if data["do"] == "correct" else Addition
            change = kind(data["number"], data["hands"], data.get("winner"), data["insist"])
        else:
            change = Return(data["seat"])
        terms = Terms(data.get("version", ""), data["stand"], data["redraw"])
        return {"change": change, "terms": terms, "by": self.scorer}


class OneSheet(_AtTable):
    @_described("sheet_read")
    def get(self, request: Request, match: Match) -> object:
        """What was entered at a table, its totals and who deals next."""
        return show_sheet(match, self.scorer)

    @_described("sheet_set_up", shapes.TableSetUpSerializer)
    def patch(self, request: Request, match: Match) -> object:
        """Name the first dealer, or the box that this table plays with."""
        given = self.body(shapes.TableSetUpSerializer)
        return show_sheet(set_up_table(match=match, by=self.scorer, **given), self.scorer)


class Games(_AtTable):
    @_described("sheet_enter_game", shapes.GameEntrySerializer)
    def post(self, request: Request, match: Match) -> object:
        """Enter the next game's score. A repeat changes nothing, and a different score is 409."""
        given = self.body(shapes.GameEntrySerializer)
        return show_sheet(record_game(match=match, by=self.scorer, **given), self.scorer)


class Retractions(_AtTable):
    @_described("sheet_retract", shapes.RetractionSerializer)
    def post(self, request: Request, match: Match) -> object:
        """Take back a score that got no answer. It is undone, or refused if it arrives later."""
        given = self.body(shapes.RetractionSerializer)
        return show_sheet(retract_entry(match=match, by=self.scorer, **given), self.scorer)


class ChangePreview(_AtTable):
    @_described("sheet_preview", shapes.SheetChangeSerializer, shapes.ChangePreviewSerializer)
    def post(self, request: Request, match: Match) -> object:
        """Preview what a change to a score sheet would do. Nothing is stored."""
        return preview_change(match=match, **self.change(self.body(shapes.SheetChangeSerializer)))


class Changes(_AtTable):
    @_described("sheet_change", shapes.SheetChangeSerializer, shapes.ChangePreviewSerializer)
    def post(self, request: Request, match: Match) -> object:
        """Undo or correct a game, or take back a forfeit.

        Once a later round is published, this needs an organizer and the preview's `confirm`.
        """
        given = self.body(shapes.SheetChangeSerializer)
        return make_change(match=match, confirm=given.get("confirm", ""), **self.change(given))


class Call(_AtTable):
    @_described("sheet_call_staff")
    def post(self, request: Request, match: Match) -> object:
        """Call the venue's staff to this table."""
        call_for_help(match=match)
        return show_sheet(match, self.scorer)


class SelfScoringSerializer(Shape):
    allowed = serializers.BooleanField()


class TableLinkSerializer(Shape):
    key = serializers.CharField(allow_blank=True, help_text="Blank unless self-scoring is allowed.")
    path = serializers.CharField(allow_blank=True)


class SelfScoring(Endpoint):
    @route(Need.SCORE, SelfScoringSerializer, operation_id="self_scoring_read")
    def get(self, request: Request, tournament: Tournament) -> object:
        """Whether players may score their own table."""
        return {"allowed": codes.is_allowed(tournament)}

    @route(
        Need.MANAGE,
        SelfScoringSerializer,
        operation_id="self_scoring_set",
        request=SelfScoringSerializer,
    )
    def put(self, request: Request, tournament: Tournament) -> object:
        """Allow or forbid players to score their own table with the key in its QR code."""
        given = self.body(SelfScoringSerializer)
        codes.allow_self_scoring(tournament=tournament, by=self.member, **given)
        return given


class TableLink(Endpoint):
    @route(Need.SCORE, TableLinkSerializer, operation_id="table_link")
    def get(self, request: Request, match: Match) -> object:
        """The link to a table's score sheet, as its QR code holds it."""
        key, path = codes.table_key(match), codes.table_path(match)
        return {"key": key, "path": path}
