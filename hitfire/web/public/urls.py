from django.urls import path

from hitfire.web.public import views

urlpatterns = [
    path("", views.tournaments, name="tournaments"),
    path("tournaments/<tournament_id>/", views.tournament, name="tournament"),
]
