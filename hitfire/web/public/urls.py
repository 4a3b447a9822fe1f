from django.urls import path

from hitfire.web.public import bracket, ratings, rules, search, views

urlpatterns = [
    path("", views.tournaments, name="tournaments"),
    path("rules/", rules.rules, name="rules"),
    path("tournaments/<tournament_id>/", views.tournament, name="tournament"),
    path("tournaments/<tournament_id>/standings/<int:number>/", views.working, name="working"),
    path("tournaments/<tournament_id>/rounds/", views.rounds, name="rounds"),
    path("tournaments/<tournament_id>/bracket/", bracket.bracket, name="bracket"),
    path("tournaments/<tournament_id>/ratings/", ratings.ratings, name="ratings"),
    path("tournaments/<tournament_id>/find/", search.find, name="find"),
]
