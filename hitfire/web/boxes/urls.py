from django.urls import path

from hitfire.web.boxes import own, rules_sheet

urlpatterns = [
    path("tournaments/<tournament_id>/box/", own.page, name="own-box"),
    path("tournaments/<tournament_id>/rules/", rules_sheet.page, name="rules-sheet"),
]
