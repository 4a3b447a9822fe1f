import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.phones import Sitting, seat_table
from tests.support.specs import bots, people
from tests.support.tables import enter, finish, next_tables, real_event
from tests.support.tournaments import make_tournament, make_user
from tests.support.watching import KNOCKOUT, MARKUP, page_data, played, under_way, words
from tournaments.core.lookups import latest_round
from tournaments.core.models import Role, Tournament
from tournaments.feeds import store
from tournaments.rounds.course import publish_round, start_tournament

pytestmark = pytest.mark.django_db

PARTS = ["", "rounds/", "bracket/", "find/?q=o", "screens/", "projector/", "overlay/"]


def pages_of(tournament):
    paths = [f"/tournaments/{tournament.id}/{part}" for part in PARTS]
    if tournament.matches.exclude(state="draft").exists():
        paths.append(f"/tournaments/{tournament.id}/standings/1/")
    if match := tournament.matches.exclude(state="draft").first():
        paths.append(f"/matches/{match.id}/")
        paths += [f"/matches/{match.id}/replay/"] * (match.state == "finished")
    return paths


def test_the_front_page_lists_live_then_coming_then_finished_and_nothing_private(client):
    played(4, name="Old Cup")
    under_way(name="Running Cup")
    make_tournament(name="Next Cup")
    under_way(name="Secret Cup", visibility="private")
    text = words(client.get("/"))
    assert re.search("Live now Running Cup .* Coming up Next Cup .* Finished Old Cup", text)
    assert "Secret" not in text


def test_only_an_organizer_is_offered_a_new_tournament(client):
    assert "No tournament yet" in words(client.get("/"))
    assert "New tournament" not in words(client.get("/"))
    client.force_login(make_user(organizer=True))
    assert "New tournament" in words(client.get("/"))


@pytest.mark.parametrize(
    ("kind", "desk"), [("organizer", "manage"), ("scorekeeper", "scores"), ("staff", "console")]
)
def test_each_role_is_linked_to_its_own_desk(client, kind, desk):
    tournament, user = make_tournament(), make_user()
    path = f"/tournaments/{tournament.id}/"
    client.force_login(user)
    assert f"{path}{desk}/" not in client.get(path).text
    Role.objects.create(tournament=tournament, user=user, kind=kind)
    assert f"{path}{desk}/" in client.get(path).text


def test_the_link_to_register_shows_only_while_registration_is_open(client):
    def offered(tournament):
        return "/join/" in client.get(f"/tournaments/{tournament.id}/").text

    assert offered(make_tournament(registration=True))
    assert not offered(make_tournament(registration=False))
    assert not offered(under_way(registration=True))


def test_the_standings_say_why_one_player_is_above_the_next(client):
    tournament = played()
    text = words(client.get(f"/tournaments/{tournament.id}/"))
    rows = client.get(f"/api/v1/tournaments/{tournament.id}/standings/").json()["results"]
    assert f"{rows[0]['name']} wins the tournament" in text
    assert re.findall(r"Ahead of Bot \d: (.*?)\. \d/2", text) == [r["reason"] for r in rows[:-1]]


def test_a_running_total_shows_in_the_standings(client):
    tournament = real_event()
    enter(next_tables(tournament)[0], winner=0, each=10)
    first = client.get(f"/tournaments/{tournament.id}/").context["lines"][0]
    assert first["now"]["total"] == 11 + 12 + 13


def test_a_draft_shows_on_no_page(client):
    tournament = real_event(8, {**KNOCKOUT, "table": 4})
    drafted = tournament.matches.first()
    for path in pages_of(tournament):
        assert not re.search(r"(?i)table \d", words(client.get(path))), path
    assert client.get(f"/matches/{drafted.id}/").status_code == 404


def test_ten_times_the_entrants_take_no_more_queries_and_lists_are_paged(client):
    def queries(tournament):
        counts = []
        for path in ["/", *pages_of(tournament)]:
            with CaptureQueriesContext(connection) as made:
                response = client.get(path)
            assert len(set(re.findall(r"Bot \d+", response.text))) <= 200, path
            counts.append(len(made))
        return counts

    stage = {**KNOCKOUT, "table": 4}
    small, large = queries(under_way(32, stage)), queries(under_way(320, stage))
    assert all(many <= few for few, many in zip(small, large, strict=True)), (small, large)


def test_a_key_carries_through_every_link_and_feed_of_a_private_tournament(client):
    tournament = played(4, KNOCKOUT, visibility="private")
    key = tournament.entrants.first().key
    for path in pages_of(tournament):
        assert client.get(path).status_code == 404
        page = client.get(f"{path}{'&' if '?' in path else '?'}key={key}")
        assert page.status_code == 200
        links = re.findall(r'(?:href="|feed="|get="|Url": "|feed": ")(/[^"]*)"', page.text)
        private = [unescape(link) for link in links if re.search("/(matches|tournaments)/", link)]
        assert private, path
        assert [link for link in private if f"key={key}" not in link] == []


def test_a_seats_key_does_not_name_the_private_tournament_around_it(client):
    tournament = under_way(entrants=people(4), visibility="private")
    match = next_tables(tournament)[0]
    page = client.get(f"/matches/{match.id}/", {"key": match.seats.first().key})
    assert "Go to your seat" in page.text
    assert tournament.name not in page.text


def test_hands_open_for_the_commentator_but_never_on_the_projector(client):
    tournament = under_way(commentator_delay=45)
    Tournament.objects.update(commentator_key="k" * 24)
    key = {"key": "k" * 24}
    path = f"/matches/{tournament.matches.first().id}/"
    assert not page_data(client.get(path, {"key": "wrong"}), "match-data")["openHands"]
    assert page_data(client.get(path, key), "match-data")["openHands"]
    assert "45 seconds late" in words(client.get(path, key))
    projector = client.get(f"/tournaments/{tournament.id}/projector/", {"show": "table", **key})
    shown = page_data(projector, "featured-data")
    assert not shown["openHands"] and "key" not in shown["feed"]


def test_a_private_projector_follows_the_late_feed_only_if_the_key_is_its_one_way_in(client, time):
    tournament = under_way(commentator_delay=45)
    time.passes(46)
    Tournament.objects.update(commentator_key="k" * 24, visibility="private")
    path = f"/tournaments/{tournament.id}/projector/?show=table&key={'k' * 24}"
    late = page_data(client.get(path), "featured-data")
    assert "key" in late["feed"] and late["clock"] is None and not late["openHands"]
    sam = make_user("sam")
    Role.objects.create(tournament=tournament, user=sam, kind=Role.Kind.STAFF)
    client.force_login(sam)
    live = page_data(client.get(path), "featured-data")
    assert "key" not in live["feed"] and live["clock"] and not live["openHands"]


def test_only_an_organizer_is_shown_the_commentators_link(client):
    olga = make_user(organizer=True)
    path = f"/tournaments/{make_tournament(olga).id}/screens/"
    Tournament.objects.update(commentator_key="k" * 24)
    assert "k" * 24 not in client.get(path).text
    client.force_login(olga)
    assert "k" * 24 in client.get(path).text


def test_names_with_markup_stay_text(client):
    entrants = [{**bot, "name": f"{MARKUP} {n}"} for n, bot in enumerate(bots(4))]
    for make in (under_way, played):
        tournament = make(4, KNOCKOUT, name=MARKUP, entrants=entrants)
        for path in ["/", *pages_of(tournament)]:
            page = client.get(path)
            assert "&lt;img src=x" in page.text and "<img src=x" not in page.text, path


def test_nonsense_in_a_query_is_ignored(client):
    names = ("page", "stage", "round", "entrant", "q", "slide", "seconds", "table", "show", "key")
    paths = ["/", *pages_of(under_way(4, KNOCKOUT))]
    for junk in ("\x00", "9" * 5000, "-1", "0", "²"):
        for path in paths:
            assert client.get(path, dict.fromkeys(names, junk)).status_code == 200, (path, junk)


@pytest.mark.parametrize("typed", ["zoe", "ZOË", " o’neil  zo ", "Zoe\u0308"])
def test_find_my_table_ignores_case_accents_and_word_order(client, typed):
    tournament = real_event(entrants=[{"name": "Zoë O'Neil"}, *people(7)])
    next_tables(tournament)
    seat = tournament.entrants.first().seats.get()
    text = words(client.get(f"/tournaments/{tournament.id}/find/", {"q": typed}))
    assert f"Table {seat.match.table} seat {seat.index + 1}" in text


def test_find_my_table_tells_of_a_bye_of_being_out_and_of_no_such_name(client):
    tournament = real_event(3, KNOCKOUT)
    path = f"/tournaments/{tournament.id}/find/"
    [table] = next_tables(tournament)
    assert "A bye" in words(client.get(path, {"entrant": table.round.byes[0]}))
    finish(table, winner=0)
    next_tables(tournament)
    assert "Out of the tournament" in words(client.get(path, {"q": table.seats.last().name}))
    assert "Nobody here is called “Zed”" in words(client.get(path, {"q": "Zed"}))


def test_find_my_table_gives_a_place_only_once_it_is_earned(client):
    tournament = real_event(4, {"format": "swiss", "table": 4, "rounds": 2})
    [table] = next_tables(tournament)
    path, query = f"/tournaments/{tournament.id}/find/", {"q": table.seats.first().name}
    assert "Place" not in words(client.get(path, query))
    finish(table, winner=0)
    assert "Place 1 · 1 match point" in words(client.get(path, query))


def test_a_finalist_is_shown_no_score_for_a_stage_without_a_result(client):
    tournament = real_event(4, {"format": "swiss", "table": 4, "rounds": 1, "cut": 2}, KNOCKOUT)
    [table] = next_tables(tournament)
    finish(table, winner=0)
    next_tables(tournament)
    first, *_, last = (f"/me/{seat.entrant.key}/" for seat in table.seats.all())
    assert "1st of 4" in words(client.get(first))
    assert "match points" not in words(client.get(first))
    assert "0 match points" in words(client.get(last))


def test_a_spectator_is_given_what_is_left_of_the_move_clock(client, time):
    match = seat_table("", "")

    def clock():
        return page_data(client.get(f"/matches/{match.id}/"), "match-data")["clock"]

    assert clock() == {"seq": 0, "ms": None}
    Sitting(match, time).arrange(["red-1 red-2", "red-3 red-4"])
    time.passes(4)
    assert clock() == {"seq": store.last_seq(match.stream), "ms": 26_000}


def slides_of(client, tournament, **query):
    path = f"/tournaments/{tournament.id}/projector/"
    count = client.get(path, query).context["count"]
    return [client.get(path, {**query, "slide": number}).context for number in range(count)]


def test_the_projector_seats_everybody_until_the_round_starts_and_then_cycles(client):
    tournament = real_event(41, {"format": "swiss", "table": 2, "rounds": 2, "minutes": 30})
    assert [slide["kind"] for slide in slides_of(client, tournament)] == ["welcome"]
    publish_round(round=latest_round(tournament))
    seatings = [line for slide in slides_of(client, tournament) for line in slide["rows"]]
    assert [name for name, *_ in seatings] == sorted(person["name"] for person in people(41))
    assert [table for _, table, _ in seatings].count(0) == 1
    next_tables(tournament)
    kinds = [slide["kind"] for slide in slides_of(client, tournament)]
    assert list(dict.fromkeys(kinds)) == ["seatings", "clock", "standings", "table"]
    clock = client.get(f"/tournaments/{tournament.id}/projector/", {"show": "clock"})
    assert re.search(r"Playing (30:00|29:\d\d) .*20 of 20 tables playing", words(clock))


def test_the_projector_stays_on_a_rounds_only_table_unless_slides_were_chosen(client):
    tournament = real_event(2, KNOCKOUT)
    [final] = next_tables(tournament)

    def kinds(**query):
        return [slide["kind"] for slide in slides_of(client, tournament, **query)]

    assert kinds() == kinds(show="seatings,clock,standings,table") == ["table"]
    assert kinds(show="standings,table") == ["standings", "table"]
    finish(final)
    assert kinds() == ["table", "standings"]
    assert kinds(show="clock") == ["standings"]
    for screen in ("projector", "overlay"):
        page = client.get(f"/tournaments/{tournament.id}/{screen}/")
        assert final.id in page_data(page, "featured-data")["feed"]


def test_the_projector_sets_no_points_of_an_earlier_stage_beside_the_finals(client):
    swiss = {"format": "swiss", "table": 4, "rounds": 1}
    for last, points in ((swiss, ["1", "0"]), (KNOCKOUT, [])):
        tournament = real_event(4, swiss | {"cut": 2}, last)
        for _ in range(2):
            finish(next_tables(tournament)[0])
        page = client.get(f"/tournaments/{tournament.id}/projector/?show=standings").text
        assert re.findall(r"<strong>([\d.]+)</strong></li>", page) == points


def test_the_rules_mark_their_rulings_and_every_link_has_its_heading(client):
    page = client.get("/rules/").text
    assert page.count('class="badge warn ruling"') > 5
    assert "<strong>Ruling" not in page
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))


def test_no_part_of_a_page_is_kept_for_the_back_button_to_show_as_the_whole(client):
    olga = make_user(organizer=True)
    tournament = real_event(by=olga)
    match = next_tables(tournament)[0]
    client.force_login(olga)
    paths = [f"/tournaments/{tournament.id}/{part}/" for part in ("manage", "scores", "tables")]
    paths += [f"/matches/{match.id}/status/", f"/me/{tournament.entrants.first().key}/"]
    answers = [client.get(path, headers={"HX-Request": "true"}) for path in paths]
    parts = [answer for answer in answers if "<html" not in answer.text]
    assert ["no-store" in part.get("Cache-Control", "") for part in parts] == [True] * 4


def test_nobody_is_sent_to_a_table_or_a_phone_where_only_bots_play(client, olga):
    client.force_login(olga)
    for entrants, with_people in ((bots(4), False), (bots(2) + people(2), True)):
        tournament = make_tournament(olga, entrants=entrants)
        path = f"/tournaments/{tournament.id}/"
        desk = words(client.get(f"{path}manage/"))
        assert ("On phones" in desk, "Only bots" in desk) == (with_people, not with_people)
        start_tournament(tournament=tournament)
        if with_people:
            next_tables(tournament)
        slide = words(client.get(f"{path}projector/?show=seatings"))
        assert ("Find your table" in slide, "Seatings" in slide) == (with_people, not with_people)
