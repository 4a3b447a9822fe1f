from django.urls import path

from api.bots import challenges, competitions, entries, ladder, uploads

_ONE = "competitions/<str:competition_id>/"

urlpatterns = [
    path("bots/", uploads.Bots.as_view()),
    path("bots/<str:bot_id>/", uploads.OneBot.as_view()),
    path("bots/<str:bot_id>/versions/", uploads.Versions.as_view()),
    path("bots/<str:bot_id>/versions/<int:number>/", uploads.OneVersion.as_view()),
    path(
        "bots/<str:bot_id>/versions/<int:number>/source/",
        uploads.Source.as_view(),
        name="api-bot-source",
    ),
    path(
        "bots/<str:bot_id>/versions/<int:number>/ratings/<str:edition>/", ladder.OneRating.as_view()
    ),
    path("bots/<str:bot_id>/ratings/", ladder.Ratings.as_view()),
    path("bots/<str:bot_id>/matches/", entries.Matches.as_view()),
    path("bots/<str:bot_id>/matches/<str:played>/logs/", entries.Logs.as_view()),
    path("bots/<str:bot_id>/challenges/", challenges.Challenges.as_view()),
    path("bots/<str:bot_id>/challenges/<str:challenge_id>/", challenges.OneChallenge.as_view()),
    path("codes/", competitions.Codes.as_view()),
    path("competitions/", competitions.Competitions.as_view()),
    path("competitions/join/", competitions.Join.as_view()),
    path(_ONE, competitions.OneCompetition.as_view()),
    path(_ONE + "close/", competitions.Close.as_view()),
    path(_ONE + "code/", competitions.Code.as_view()),
    path(_ONE + "entrants/", competitions.Entrants.as_view()),
    path(_ONE + "entrants/<str:username>/", competitions.OneEntrant.as_view()),
    path(_ONE + "ladder/", competitions.Ladder.as_view()),
    path(_ONE + "marks.<str:kind>", competitions.Marks.as_view(), name="api-marks"),
    path(_ONE + "sources.zip", competitions.Sources.as_view(), name="api-sources"),
    path("ladder/<str:edition>/", ladder.Ladder.as_view()),
    path("tournaments/<str:tournament_id>/bots/", entries.Entries.as_view()),
    path("tournaments/<str:tournament_id>/bots/<int:number>/", entries.OneEntry.as_view()),
]
