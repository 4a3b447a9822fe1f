from django.urls import path

from api.bots import views

urlpatterns = [
    path("bots/", views.Bots.as_view()),
    path("bots/<bot_id>/", views.OneBot.as_view()),
    path("bots/<bot_id>/versions/", views.Versions.as_view()),
    path("bots/<bot_id>/versions/<int:number>/", views.OneVersion.as_view()),
    path("bots/<bot_id>/versions/<int:number>/source/", views.Source.as_view()),
]
