from django.urls import include, path

from hitfire.web.messages import addresses, announcements, outbox

_OF_A_TOURNAMENT = [
    path("calendar.ics", announcements.calendar, name="calendar"),
    path("messages/", announcements.page, name="messages"),
    path("messages/take-down/", announcements.take_down, name="take-down"),
    path("messages/outbox/", outbox.of_tournament, name="outbox"),
]

urlpatterns = [
    path("tournaments/<tournament_id>/", include(_OF_A_TOURNAMENT)),
    path("clubs/<club_id>/messages/", outbox.of_club, name="club-outbox"),
    path("account/email/", addresses.address, name="account-email"),
    path("account/email/<confirmation_key>/", addresses.confirm, name="confirm-email"),
    path("forgotten/", addresses.forgotten, name="forgotten"),
    path("stop/<mailbox_key>/", addresses.mailbox, name="mailbox"),
]
