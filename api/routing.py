from typing import Any

from django.urls import path, re_path

from api.bots import routing as bots
from api.feeds.consumers import Feed
from api.live import routing as live
from api.sockets import UnknownSocket

urlpatterns: list[Any] = [
    *bots.urlpatterns,
    *live.urlpatterns,
    path("ws/matches/<match_id>/", Feed.as_asgi()),
    path("ws/tournaments/<tournament_id>/", Feed.as_asgi()),
    re_path("", UnknownSocket.as_asgi()),
]
