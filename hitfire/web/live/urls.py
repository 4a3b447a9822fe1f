from django.urls import path

from hitfire.web.live import play, seat, tables

urlpatterns = [
    path("play/", play.play),
    path("matches/<match_id>/join/", play.join),
    path("matches/<match_id>/seat/", seat.seat_page),
    path("tournaments/<tournament_id>/tables/", tables.tables_page),
]
