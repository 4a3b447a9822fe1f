from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.clubs import call, listed, make_evening, play_evening
from tests.support.specs import DRAGONS, bots
from tests.support.tables import fresh
from tests.support.tournaments import api_client, make_tournament, make_user
from tests.support.venues import make_venue
from tournaments.clubs.reruns import next_name
from tournaments.core.models import Role, Tournament
from tournaments.rounds.course import start_tournament
from tournaments.venues.hosting import host


def copy_of(api, tournament, **body):
    made = call(api, "post", f"tournaments/{tournament.id}/copy/", body, 201)
    return Tournament.objects.get(id=made["id"])


def field(tournament):
    return list(tournament.entrants.values_list("name", "status", "checked_in"))


def test_a_copy_has_the_settings_staff_venue_and_season_and_deals_of_its_own(api, olga, season):
    rules = {"edition": DRAGONS, "target": 150}
    last = make_evening(olga, season, "Ada", "Bo", name="Night 9", cap=30, rules=rules)
    Role.objects.create(tournament=last, user=make_user("sam"), kind="scorekeeper")
    host(tournament=last, venue=(venue := make_venue(olga, units=1)), by=olga)
    copy = copy_of(api, last)
    assert (copy.name, copy.cap, copy.rules, copy.season) == ("Night 10", 30, last.rules, season)
    assert copy.stages.get().plan == last.stages.get().plan
    roles = set(copy.roles.values_list("user__username", "kind"))
    assert roles == {("olga", "organizer"), ("sam", "scorekeeper")}
    assert (copy.hosting.venue, field(copy), copy.seed) == (venue, [], "")
    assert copy.secret != last.secret


def test_a_copy_gets_no_venue_that_none_of_its_organizers_keeps(api, olga):
    last = make_tournament(olga)
    host(tournament=last, venue=make_venue(vera := make_user("vera"), units=1), by=vera)
    assert not hasattr(copy_of(api, last), "hosting")


def test_a_clubs_new_tournament_is_at_its_home_venue(api, olga, club, season):
    path, theirs = f"clubs/{club.id}/", make_venue(make_user("vera"), units=0)
    assert call(api, "patch", path, {"venue": theirs.id}, 400)["key"] == "venue"
    call(api, "patch", path, {"venue": (home := make_venue(olga, units=0)).id})
    assert make_evening(olga, season).hosting.venue == home


def test_players_come_too_with_new_links_also_outside_a_club(api, olga):
    last = make_tournament(olga, entrants=[{"name": "Ada", "club": "North"}, *bots(2)])
    last.entrants.filter(number=3).update(status="disqualified")
    copy = copy_of(api, last, entrants=True)
    assert list(copy.entrants.values_list("name", "club", "bot")) == [
        ("Ada", "North", ""),
        ("Bot 1", "", "offensive"),
    ]
    assert copy.entrants.first().key != last.entrants.first().key
    assert call(api, "post", f"tournaments/{copy.id}/start/")["state"] == "running"


def test_a_copy_is_at_the_same_hour_on_the_venues_clock(api, olga):
    last, oslo = make_tournament(olga), ZoneInfo("Europe/Oslo")
    host(tournament=last, venue=(venue := make_venue(olga, units=0)), by=olga)
    venue.time_zone = oslo.key
    venue.save()
    # One in winter and one in summer, so that one of them crosses a change of the clocks.
    for start in (datetime(2020, month, 7, 19, tzinfo=oslo).astimezone(UTC) for month in (1, 7)):
        Tournament.objects.update(starts_at=start, ends_at=start + timedelta(hours=3))
        copy = copy_of(api, last)
        assert f"{copy.starts_at.astimezone(oslo):%a %H:%M}" == "Tue 19:00"
        assert timedelta(0) < copy.ends_at - timezone.now() < timedelta(days=7, hours=2)


@pytest.mark.parametrize(
    ("name", "following"),
    [
        ("Night", "Night 2"),
        ("Week #9", "Week #10"),
        ("R2D2", "R2D2 2"),
        ("x" * 120, "x" * 118 + " 2"),
    ],
)
def test_the_next_name_counts_on(name, following):
    assert next_name(name) == following


def test_a_second_tap_on_run_it_again_leads_to_the_same_evening(olga, club, season, client):
    last = play_evening(make_evening(olga, season, "Ada", "Bo"))
    newer = club.seasons.create(name="Spring")
    client.force_login(olga)
    first, second = (client.post(f"/tournaments/{last.id}/again/").url for _ in range(2))
    assert first == second == f"/tournaments/{newer.tournaments.get().id}/manage/"


def test_regulars_are_ticked_off_once_and_keep_their_accessible_table(api, olga, club, season):
    last = make_evening(olga, season, "Bo", "Cy")
    last.entrants.filter(name="Bo").update(fixed_table=1)
    evening = copy_of(api, play_evening(last))
    call(api, "post", f"clubs/{club.id}/members/", {"name": "Ada"}, 201)
    path, bo = f"tournaments/{evening.id}/regulars/", club.members.get(name="Bo")
    for _ in range(2):
        call(api, "post", path, {"members": [bo.id, bo.id]}, 204)
    assert listed(api, path, "name", "regular", "present") == [
        ("Bo", True, True),
        ("Cy", True, False),
        ("Ada", False, False),
    ]
    call(api, "post", path, {"members": [bo.id], "present": False}, 204)
    assert field(evening) == [("Bo", "active", False)]
    assert evening.entrants.get().fixed_table == 1


def test_a_regular_with_an_accent_is_listed_with_the_plain_letter(api, olga, season):
    evening = copy_of(api, play_evening(make_evening(olga, season, "Zoë", "Özlem", "Bo", "Änne")))
    found = listed(api, f"tournaments/{evening.id}/regulars/", "name")
    assert found == ["Änne", "Bo", "Özlem", "Zoë"]


@pytest.fixture
def door(api, olga, club, season):
    play_evening(make_evening(olga, season, "Åsa", "Bo", "Cy"))
    return f"door/{call(api, 'post', f'clubs/{club.id}/door/')['key']}/"


def arrive(door, name, status=200):
    [who] = [one["who"] for one in call(api_client(), "get", f"{door}?q={name}")["found"]]
    return call(api_client(), "post", door, {"who": who}, status)


def test_members_enter_at_the_door_up_to_the_cap(api, olga, club, season, door):
    assert call(api_client(), "get", door)["closed"]
    next_week = (timezone.now() + timedelta(days=7)).isoformat()
    tonight = make_evening(olga, season, cap=2)
    make_evening(olga, season, starts_at=next_week)
    for name in ("asa", "bo", "asa"):
        assert arrive(door, name)["status"] == "active"
    assert arrive(door, "cy") == {"name": "Cy", "status": "waiting"}
    assert field(tonight) == [
        ("Åsa", "active", True),
        ("Bo", "active", True),
        ("Cy", "waiting", True),
    ]
    call(api, "post", f"clubs/{club.id}/door/")
    call(api_client(), "get", door, status=404)


def test_the_door_leads_only_a_phone_that_had_the_link_to_it(olga, club, season, door):
    tonight = make_evening(olga, season)
    bo, cy = (club.members.get(name=name) for name in ("Bo", "Cy"))
    phone = Client()
    phone.get(bo.path)
    shown = (
        phone.get(f"/{door}?q=cy").text + phone.post(f"/{door}", {"who": cy.id}, follow=True).text
    )
    assert "Check in as Bo" in shown and "Cy is checked in" in shown
    assert not [key for key in (cy.key, tonight.entrants.get().key) if key in shown]
    assert phone.post(f"/{door}", {"who": bo.id}).url == bo.path
    assert Client().post(f"/{door}", {"who": bo.id}).url == f"/{door}"
    stale = phone.post(f"/{door}", {"who": bo.id, "seen": "lastweek"}, follow=True)
    assert "another evening" in stale.text


def test_a_tournaments_own_code_checks_in_its_entrants_and_is_replaceable(api, olga):
    cup = make_evening(olga, None, "Ada", "Bo", "Cy", "Di")
    cup.entrants.update(checked_in=False)
    door = f"door/{call(api, 'post', f'tournaments/{cup.id}/door/')['key']}/"
    for name in ("ada", "bo"):
        arrive(door, name)
    start_tournament(tournament=cup)
    assert arrive(door, "cy")["status"] == "waiting"
    cup.entrants.filter(name="Di").update(status="disqualified")
    arrive(door, "di", 409)
    told = call(api, "post", f"tournaments/{cup.id}/keys/", {"kind": "door"})
    assert "Print the code at the door" in str(told)
    call(api_client(), "get", door, status=404)
    call(api_client(), "get", f"door/{fresh(cup).door_key}/")
