from typing import Any

from django.urls import path

from api.bots.consumers import BotSocket

urlpatterns: list[Any] = [path("ws/bots/<name>/", BotSocket.as_asgi())]
