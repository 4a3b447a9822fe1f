from typing import Any

from django.urls import path, re_path

from api.bots.consumers import BotSocket
from api.feeds.announcements import Announcements
from api.feeds.consumers import Feed
from api.sockets import UnknownSocket

urlpatterns: list[Any] = [
    path("ws/bots/<name>/", BotSocket.as_asgi()),
    path("ws/matches/<match_id>/", Feed.as_asgi(), name="match"),
    path("ws/matches/<match_id>/announcements/", Announcements.as_asgi(), name="announcements"),
    path("ws/tournaments/<tournament_id>/", Feed.as_asgi(), name="tournament"),
    re_path("", UnknownSocket.as_asgi()),
]
