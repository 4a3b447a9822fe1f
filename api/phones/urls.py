from django.urls import path

from api.phones import seat, tables

urlpatterns = [
    path("play/", tables.Play.as_view()),
    path("matches/<str:match_id>/join/", tables.Join.as_view()),
    path("matches/<str:match_id>/pause/", tables.PauseOne.as_view()),
    path("tournaments/<str:tournament_id>/tables/pause/", tables.PauseAll.as_view()),
    path("matches/<str:match_id>/seat/", seat.State.as_view()),
    path("matches/<str:match_id>/seat/moves/", seat.Moves.as_view()),
    path("matches/<str:match_id>/seat/return/", seat.Return.as_view()),
    path("matches/<str:match_id>/seat/ready/", seat.Ready.as_view()),
    path("matches/<str:match_id>/seat/resign/", seat.Resign.as_view()),
    path("matches/<str:match_id>/seat/call-staff/", seat.CallStaff.as_view()),
    path("matches/<str:match_id>/seat/vacate/", seat.Vacate.as_view()),
    path("matches/<str:match_id>/seat/start/", seat.Start.as_view()),
    path("matches/<str:match_id>/seat/leave/", seat.Leave.as_view()),
    path("matches/<str:match_id>/seat/pause/", seat.Pause.as_view()),
    path("matches/<str:match_id>/seat/resume/", seat.Resume.as_view()),
    path("matches/<str:match_id>/seat/rematch/", seat.Rematch.as_view()),
]
