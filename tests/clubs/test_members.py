from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.clubs import (
    call,
    listed,
    make_club,
    make_evening,
    make_season,
    play_evening,
    ratings,
    table,
)
from tests.support.tables import fresh, next_tables
from tests.support.tournaments import api_client, make_user
from tournaments.core.models import Role
from tournaments.outbox.mail import address_of
from tournaments.rounds.course import start_tournament


def mailed(name, box):
    return {"name": name, "email": f"{box}@example.org"}


def members_in(evening):
    return [entrant.member and entrant.member.name for entrant in evening.entrants.all()]


@pytest.mark.parametrize(
    ("entered", "recognized"),
    [
        (["ADA ", "bo"], ["Ada", "Bo"]),
        ([mailed("A. Lovelace", "ada"), "Ed"], ["Ada", "Ed"]),
        ([mailed("Ada", "another"), mailed("Bo", "bo")], ["Ada (2)", "Bo"]),
        ([mailed("Junior", "ada"), mailed("Ada", "ada")], ["Junior", "Ada"]),
    ],
)
def test_people_are_matched_by_email_or_else_by_name(olga, season, entered, recognized):
    make_evening(olga, season, mailed("Ada", "ada"), "Bo")
    assert members_in(make_evening(olga, season, *entered)) == recognized


def test_a_roster_and_the_desk_recognize_members_and_a_typo_leaves_nobody(api, olga, club, season):
    make_evening(olga, season, "Ada", "Bo", "Cy")
    evening = make_evening(olga, season)
    path = f"tournaments/{evening.id}/"
    assert api.post(f"/api/v1/{path}roster/", {"text": "ada\nDi"}, format="json").status_code < 300
    for name in ("Bo", "Cyy", "Eddd", "Nobody"):
        call(api, "post", f"{path}entrants/", {"name": name}, 201)
    link = club.members.get(name="Eddd").key
    call(api, "patch", f"{path}entrants/4/", {"name": "Cy"})
    call(api, "patch", f"{path}entrants/5/", {"name": "Ed"})
    call(api, "delete", f"{path}entrants/6/", status=204)
    assert members_in(evening) == ["Ada", "Di", "Bo", "Cy", "Ed"]
    assert sorted(ratings(club)) == ["Ada", "Bo", "Cy", "Di", "Ed"]
    assert club.members.get(name="Ed").key == link


def test_registering_under_a_members_name_shows_and_changes_nothing_of_theirs(olga, club, season):
    make_evening(olga, season, "Ada", "Bo")
    evening, ada = make_evening(olga, season, registration=True), club.members.get(name="Ada")
    path, stranger = f"tournaments/{evening.id}/join/", api_client()
    own = call(stranger, "post", path, mailed("Ada", "thief"), 201)
    call(stranger, "post", path, {"name": "Never came"}, 201)
    assert ada.key not in str(own) + stranger.get(f"/me/{own['key']}/").text
    assert (fresh(ada).email, club.members.count()) == ("", 2)


def test_one_link_shows_the_next_table_week_after_week_until_it_is_replaced(
    api, olga, club, season, client
):
    play_evening(make_evening(olga, season, "Ada", "Bo"))
    ada = club.members.get(name="Ada")
    assert "You have no table now" in client.get(ada.path).text
    make_evening(olga, season, "Ada", "Bo", name="Next week")
    [match] = next_tables(start_tournament(tournament=make_evening(olga, season, "Bo", "Ada")))
    entry = call(api_client(), "get", f"member/{ada.key}/")["entry"]
    assert entry["match"]["id"] == match.id and "Table 1, seat" in client.get(ada.path).text
    new = call(api, "post", f"clubs/{club.id}/members/{ada.id}/link/")["key"]
    ended = (ada.path, f"/me/{entry['key']}/", f"/api/v1/member/{ada.key}/")
    assert [client.get(path).status_code for path in ended] == [404] * 3
    assert call(api_client(), "get", f"member/{new}/")["entry"]["match"]["id"] == match.id


def test_a_merge_gives_what_one_name_would_have_and_keeps_both_links(api, olga, club, season):
    twin = make_season(make_club(olga, "Twin"))
    for name in ("Bob", "Robert", "Bob"):
        play_evening(make_evening(olga, season, name, "Ada", "Cy"))
        play_evening(make_evening(olga, twin, "Robert", "Ada", "Cy"))
    robert, bob, ada = (club.members.get(name=name) for name in ("Robert", "Bob", "Ada"))
    path = f"clubs/{club.id}/members/{robert.id}/"
    assert "two people" in call(api, "post", f"{path}merge/", {"duplicate": ada.id}, 409)["detail"]
    call(api, "post", f"{path}merge/", {"duplicate": twin.club.members.first().id}, 404)
    call(api, "post", f"{path}merge/", {"duplicate": bob.id})
    call(api, "post", f"{path}merge/", {"duplicate": bob.id}, 404)
    assert (ratings(club), table(api, season)) == (ratings(twin.club), table(api, twin))
    assert call(api_client(), "get", f"member/{bob.key}/")["name"] == "Robert"
    assert members_in(make_evening(olga, season, "bob", "Ada")) == ["Robert", "Ada"]
    call(api, "post", f"{path}link/")
    call(api_client(), "get", f"member/{bob.key}/", status=404)


def test_members_record_friendlies_that_move_ratings_and_head_to_head(api, olga, club, season):
    play_evening(make_evening(olga, season, "Ada", "Bo", "Cy"))
    ada, bo, cy = club.members.order_by("name")
    before, phone = (table(api, season), ratings(club)), api_client()
    path = f"clubs/{club.id}/friendlies/"
    for players in ([bo.id], [bo.id, bo.id], [ada.id, cy.id]):
        call(phone, "post", f"{path}?key={bo.key}", {"players": players}, 400)
    made = call(phone, "post", f"{path}?key={bo.key}", {"players": [bo.id, ada.id]}, 201)["id"]
    assert ratings(club)["Bo"][0] > before[1]["Bo"][0] and table(api, season) == before[0]
    of_bo = f"clubs/{club.id}/members/{bo.id}/"
    rivals = listed(phone, f"{of_bo}head-to-head/?key={cy.key}", "name", "ahead", "behind")
    assert rivals == [("Ada", 1, 1), ("Cy", 1, 0)]
    assert listed(api, f"{of_bo}ratings/", "rating")[1:] == [fresh(bo).rating]
    call(phone, "delete", f"{path}{made}/?key={cy.key}", status=403)
    club.friendlies.update(at=(at := club.friendlies.get().at) - timedelta(days=8))
    call(phone, "delete", f"{path}{made}/?key={ada.key}", status=403)
    club.friendlies.update(at=at)
    call(phone, "delete", f"{path}{made}/?key={ada.key}", status=204)
    assert ratings(club) == before[1]


def test_one_club_never_sees_anothers_members(olga, club, season):
    evening = play_evening(make_evening(olga, season, mailed("Ada", "ada"), "Bo"))
    rita, ada = make_user("rita", organizer=True), club.members.get(name="Ada")
    theirs = make_season(make_club(rita, "Rivals"))
    spy = make_evening(rita, theirs, mailed("Ada", "ada"), "Zed").entrants.first().member
    assert spy != ada
    # Not even as an organizer of one of its evenings.
    Role.objects.create(tournament=evening, user=rita, kind=Role.Kind.ORGANIZER)
    api = api_client(rita)
    for rest in ("members/", "members.csv", f"members/{ada.id}/ratings/", "friendlies/"):
        call(api, "get", f"clubs/{club.id}/{rest}?key={spy.key}", status=403)
    call(api, "get", f"clubs/{theirs.club_id}/members/{ada.id}/", status=404)
    call(api, "get", f"tournaments/{evening.id}/regulars/", status=403)
    call(api, "post", f"tournaments/{evening.id}/copy/", {}, 403)


def test_public_pages_show_no_email_no_link_and_no_hidden_tournament(olga, club, season, client):
    play_evening(make_evening(olga, season, mailed("Ada", "ada"), "Bo", name="Open night"))
    unlisted = make_evening(olga, season, "Bo", "Ada", name="Quiet night", visibility="unlisted")
    play_evening(unlisted)
    ada = club.members.get(name="Ada")
    paths = [f"/clubs/{club.id}/", f"/seasons/{season.id}/"]
    paths += [f"/api/v1{paths[0]}tournaments/", f"/api/v1{paths[1]}standings.csv"]
    for shown in (client.get(path).text for path in paths):
        assert "Open night" in shown
        assert not [one for one in ("@example", "Quiet", unlisted.id, ada.key) if one in shown]
    play_evening(make_evening(olga, season, "Hermit", "Bo", name="Secret", visibility="private"))
    assert "Hermit" not in client.get(paths[0]).text
    assert client.get(paths[1]).status_code == 404
    for path in (*paths, f"{paths[0]}members/{club.members.get(name='Bo').id}/"):
        shown = client.get(f"{path}?key={ada.key}").text
        assert "Quiet night" in shown and "Secret" not in shown and "@example" not in shown


def test_staff_run_all_the_clubs_tournaments_until_they_are_removed(api, olga, club, season):
    earlier = make_evening(olga, season, "Ada", "Bo", visibility="private")
    sam = make_user("sam")
    key = call(api, "post", f"clubs/{club.id}/invitation/", status=201)["key"]
    door = call(api, "post", f"clubs/{club.id}/door/")["key"]
    role = call(helper := api_client(sam), "post", f"club-invitations/{key}/accept/")["id"]
    later = call(helper, "post", f"tournaments/{earlier.id}/copy/", {}, 201)["id"]
    seen = [f"/door/{door}/", f"/club-invitations/{key}/", club.members.first().path]
    seen.append(f"/me/{earlier.entrants.first().key}/")
    assert {Client().get(path).status_code for path in seen} == {200}
    call(
        api,
        "delete",
        f"tournaments/{earlier.id}/team/{sam.roles.get(tournament=earlier).id}/",
        status=409,
    )
    call(api, "delete", f"clubs/{club.id}/staff/{role}/", status=204)
    assert {Client().get(path).status_code for path in seen} == {404}
    for tournament in (earlier.id, later):
        call(helper, "get", f"tournaments/{tournament}/", status=404)
    call(api, "delete", f"clubs/{club.id}/staff/{club.roles.get().id}/", status=409)


def test_an_invitation_expires(api, club):
    key = call(api, "post", f"clubs/{club.id}/invitation/", status=201)["key"]
    type(club).objects.update(invitation_expires_at=timezone.now())
    call(api_client(make_user("sam")), "post", f"club-invitations/{key}/accept/", status=404)


def test_deleting_a_club_keeps_its_tournaments(api, olga, club, season):
    evening = play_evening(make_evening(olga, season, "Ada", "Bo"))
    call(api, "delete", f"clubs/{club.id}/", status=204)
    assert listed(api, f"tournaments/{evening.id}/standings/", "name") == ["Ada", "Bo"]
    assert members_in(evening) == [None, None]


@pytest.mark.parametrize("email", ["right@example.org", ""])
def test_no_link_goes_to_an_address_that_the_club_has_corrected(api, olga, club, season, email):
    last = play_evening(make_evening(olga, season, mailed("Ada", "wrong"), "Bo"))
    coming = make_evening(olga, season, mailed("Ada", "wrong"), "Bo")
    ada = club.members.get(name="Ada")
    call(api, "patch", f"clubs/{club.id}/members/{ada.id}/", {"email": email})
    copy = call(api, "post", f"tournaments/{last.id}/copy/", {"entrants": True}, 201)
    entries = fresh(ada).entries.filter(tournament__in=[coming.id, copy["id"]])
    assert [address_of(entrant) for entrant in entries] == [email, email]
