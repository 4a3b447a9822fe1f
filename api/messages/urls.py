from django.urls import include, path

from api.messages import addresses, announcements, outbox
from tournaments.access import Need

_OF_A_TOURNAMENT = [
    path("calendar/", announcements.Calendar.as_view()),
    path("announcement/", announcements.Announcement.as_view()),
    path("email-links/", outbox.EntrantLinks.as_view()),
    *outbox.routes(Need.MANAGE, "tournament"),
]
_OF_A_CLUB = [
    path("email-links/", outbox.MemberLinks.as_view()),
    *outbox.routes(Need.CLUB_STAFF, "club"),
]

urlpatterns = [
    path("tournaments/<str:tournament_id>/", include(_OF_A_TOURNAMENT)),
    path("clubs/<str:club_id>/", include(_OF_A_CLUB)),
    path("account/email/", addresses.Address.as_view()),
    path("account/email/<str:confirmation_key>/", addresses.Confirm.as_view()),
    path("account/forgotten/", addresses.Forgotten.as_view()),
    path("mailboxes/<str:mailbox_key>/", addresses.Mailbox.as_view()),
]
