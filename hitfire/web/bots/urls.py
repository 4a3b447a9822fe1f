from django.urls import path

from hitfire.web.bots import (
    challenges,
    competition_setup,
    competitions,
    ladder,
    profile,
    submissions,
    upkeep,
)

_ONE = "competitions/<competition_id>/"

urlpatterns = [
    path("bots/", submissions.home, name="bots"),
    path("bots/mybot.py", submissions.starter, name="bot-starter"),
    path("bots/submit/", submissions.submit, name="bot-submit"),
    path("bots/challenge/", challenges.new, name="new-challenge"),
    path("bots/<author>/<name>/", profile.bot, name="bot"),
    path("bots/<author>/<name>/ladder/", upkeep.toggle_ladder, name="bot-ladder"),
    path("bots/<author>/<name>/restore/", upkeep.restore, name="bot-restore"),
    path("bots/<author>/<name>/rename/", upkeep.rename, name="bot-rename"),
    path("bots/<author>/<name>/delete/", upkeep.delete, name="bot-delete"),
    path("bots/<author>/<name>/challenges/<challenge_id>/", challenges.page, name="challenge"),
    path("bots/<author>/<name>/versions/<int:number>/", profile.source, name="bot-source"),
    path("bots/<author>/<name>/logs/<played>/", profile.log, name="bot-log"),
    path("competitions/new/", competition_setup.new, name="new-competition"),
    path("competitions/join/", competitions.join, name="competition-join"),
    path(_ONE, competitions.page, name="competition"),
    path(_ONE + "settings/", competition_setup.settings, name="competition-settings"),
    path(_ONE + "act/", competition_setup.act, name="competition-act"),
    path(_ONE + "delete/", competition_setup.delete, name="competition-delete"),
    path("ladder/", ladder.ladder, name="ladder"),
    path("ladder/<edition>/", ladder.ladder, name="ladder"),
    path("tournaments/<tournament_id>/enter-bot/", submissions.enter, name="enter-bot"),
]
