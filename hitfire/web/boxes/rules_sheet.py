"""A tournament's own rules, on one printed page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine import Rules
from engine.catalog import describe_edition
from hitfire.web.boxes.words import card_lines, sections
from hitfire.web.guard import guard
from hitfire.web.shared import shared
from tournaments.access import Need
from tournaments.core.models import Tournament
from tournaments.matches.models import Match


@shared
@guard(Need.READ)
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rules = Rules(tournament.rules)
    published = tournament.matches.filter(state__in=(Match.State.WAITING, Match.State.RUNNING))
    context = {
        "tournament": tournament,
        "box": rules.box,
        "edition": describe_edition(rules),
        "sections": sections(rules),
        "cards": card_lines(rules),
        "others_in_play": any(
            played != tournament.rules for played in published.values_list("rules", flat=True)
        ),
    }
    return render(request, "boxes/rules_sheet.html", context)
