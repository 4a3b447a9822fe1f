from django.urls import include, path

from hitfire.web.clubs import club, door, evenings, friendlies, members, seasons, staff

_OF_A_CLUB = [
    path("", club.home, name="club"),
    path("delete/", club.delete, name="delete-club"),
    path("door/", door.club_poster, name="club-door"),
    path("friendlies/", friendlies.page, name="friendlies"),
    path("links/", members.links, name="member-links"),
    path("members/", members.listing, name="members"),
    path("members/<member_id>/", members.profile, name="member"),
    path("members/<member_id>/link/", members.renew_link, name="renew-member-link"),
    path("members/<member_id>/merge/", members.merge, name="merge-member"),
    path("seasons/new/", seasons.new, name="new-season"),
    path("settings/", club.settings_page, name="club-settings"),
    path("staff/", staff.listing, name="club-staff"),
    path("tournaments/", club.tournaments, name="club-tournaments"),
]

urlpatterns = [
    path("clubs/", club.listing, name="clubs"),
    path("clubs/<club_id>/", include(_OF_A_CLUB)),
    path("club-invitations/<invitation_key>/", staff.invitation, name="club-invitation"),
    path("door/<door_key>/", door.page, name="door"),
    path("member/<member_key>/", members.own, name="member-link"),
    path("seasons/<season_id>/", seasons.table, name="season"),
    path("seasons/<season_id>/final/", seasons.final, name="seed-final"),
    path("seasons/<season_id>/settings/", seasons.edit, name="season-settings"),
    path("tournaments/<tournament_id>/again/", evenings.again, name="run-again"),
    path("tournaments/<tournament_id>/door/", door.tournament_poster, name="tournament-door"),
    path("tournaments/<tournament_id>/regulars/", evenings.regulars, name="regulars"),
]
