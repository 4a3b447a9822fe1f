from django.urls import path

from api.clubs import clubs

urlpatterns = [
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<str:club_id>/", clubs.OneClub.as_view()),
]
