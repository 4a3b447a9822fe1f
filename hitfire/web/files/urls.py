from django.urls import path

from hitfire.web.files import views

urlpatterns = [
    path("tournaments/import/", views.import_page, name="import"),
    path("tournaments/<tournament_id>/files/", views.files, name="files"),
    path("tournaments/<tournament_id>/files/seatings/", views.seatings, name="seatings"),
    path("tournaments/<tournament_id>/files/sheets/", views.score_sheets, name="score-sheets"),
    path("players/<player_id>/", views.player, name="player"),
]
