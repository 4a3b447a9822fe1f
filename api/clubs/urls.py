from django.urls import path

from api.clubs import clubs, evenings, members, seasons, staff

_MEMBER = "clubs/<str:club_id>/members/<str:member_id>/"

urlpatterns = [
    path("clubs/", clubs.Clubs.as_view()),
    path("clubs/<str:club_id>/", clubs.OneClub.as_view()),
    path("clubs/<str:club_id>/door/", evenings.ClubDoor.as_view()),
    path("clubs/<str:club_id>/friendlies/", members.Friendlies.as_view()),
    path("clubs/<str:club_id>/friendlies/<str:friendly_id>/", members.OneFriendly.as_view()),
    path("clubs/<str:club_id>/invitation/", staff.Invitation.as_view()),
    path(
        "clubs/<str:club_id>/members.<str:kind>", members.MembersFile.as_view(), name="members-file"
    ),
    path("clubs/<str:club_id>/members/", members.Members.as_view()),
    path(_MEMBER, members.OneMember.as_view()),
    path(f"{_MEMBER}head-to-head/", members.HeadToHead.as_view()),
    path(f"{_MEMBER}link/", members.Link.as_view()),
    path(f"{_MEMBER}merge/", members.Merge.as_view()),
    path(f"{_MEMBER}ratings/", members.Ratings.as_view()),
    path(f"{_MEMBER}tournaments/", members.Evenings.as_view()),
    path("clubs/<str:club_id>/seasons/", seasons.Seasons.as_view()),
    path("clubs/<str:club_id>/staff/", staff.Staff.as_view()),
    path("clubs/<str:club_id>/staff/<int:number>/", staff.OneRole.as_view()),
    path("clubs/<str:club_id>/tournaments/", clubs.Tournaments.as_view()),
    path("clubs/<str:club_id>/tournaments/<str:evening>/", clubs.OneTournament.as_view()),
    path("club-invitations/<str:invitation_key>/accept/", staff.Accept.as_view()),
    path("door/<str:door_key>/", evenings.Door.as_view()),
    path("member/<str:member_key>/", members.OwnPage.as_view()),
    path("seasons/<str:season_id>/", seasons.OneSeason.as_view()),
    path("seasons/<str:season_id>/final/", seasons.Final.as_view()),
    path(
        "seasons/<str:season_id>/standings.<str:kind>",
        seasons.StandingsFile.as_view(),
        name="season-file",
    ),
    path("seasons/<str:season_id>/standings/", seasons.Standings.as_view()),
    path("tournaments/<str:tournament_id>/copy/", evenings.Copy.as_view()),
    path("tournaments/<str:tournament_id>/door/", evenings.TournamentDoor.as_view()),
    path("tournaments/<str:tournament_id>/regulars/", evenings.Regulars.as_view()),
]
