"""Erases people, and then searches every column of every table, every export and a backup."""

import base64
import gzip
import io
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import orjson
import pytest
from django.db import connection

from hitfire.service.backup import back_up
from tests.support import tables
from tests.support.bots import ready_bot
from tests.support.clubs import make_club, make_evening, make_season
from tests.support.messages import NOWHERE
from tests.support.phones import Sitting, Time
from tests.support.specs import people, spec
from tests.support.tournaments import api_client, make_tournament, make_user
from tournaments.accounts.models import User
from tournaments.accounts.signup import sign_up
from tournaments.clubs.members import add_member
from tournaments.clubs.settings import bring_in
from tournaments.core.models import Role, Tournament
from tournaments.keyring.links import replace
from tournaments.ladder.standings import take_in_newcomers
from tournaments.members.models import Alias
from tournaments.outbox import mail, news, webhooks
from tournaments.phones import casual
from tournaments.privacy.eraser import Eraser
from tournaments.privacy.people import erase_member
from tournaments.results.standings import current_standings
from tournaments.rounds.announcements import put_up
from tournaments.rounds.entrants import edit_entrant, remove_entrant
from tournaments.rounds.incidents import penalize, substitute
from tournaments.rounds.registration import claim_entry
from tournaments.sheet.games import record_game
from tournaments.venues.setup import create_venue

NAME, TYPO, EMAIL = "Zoë Quillfeather", "Zeo Quillfaether", "quillmail@example.org"
# No id or key has an "i" or an "l", and random base64 is unlikely to spell this.
TRACE = re.compile(b"quill[fm]", re.IGNORECASE)
ONE_ROUND = {"format": "swiss", "table": 4, "rounds": 1}
PASSWORD = "seven swift herons"


def unpacked(value):
    raw = bytes(value) if isinstance(value, bytes | memoryview) else str(value).encode()
    for unpack in (zlib.decompress, gzip.decompress, unzipped):
        with suppress(zlib.error, OSError, EOFError, zipfile.BadZipFile):
            return raw + unpack(raw)
    return raw


def unzipped(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def in_tables():
    """The columns that hold a trace. It asks the database, so that no table can escape."""
    found = set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            columns = [column[0] for column in cursor.description]
            for row in cursor.fetchall():
                cells = zip(columns, row, strict=True)
                found |= {f"{table}.{name}" for name, cell in cells if TRACE.search(unpacked(cell))}
    return found


def in_backup(folder):
    back_up(folder / "backup", lambda _: None)
    text = gzip.decompress((folder / "backup").read_bytes())
    packed = re.findall(rb'"(eA[A-Za-z0-9+/]{2}(?:[A-Za-z0-9+/=]{4}){3,})"', text)
    assert packed
    return TRACE.search(text + b"".join(unpacked(base64.b64decode(one)) for one in packed))


def in_answers(client):
    """The pages and files that hold a trace. Asking also fills whatever keeps copies of them."""
    paths = []
    for cup in Tournament.objects.all():
        paths += [
            f"/tournaments/{cup.id}/{page}" for page in ("", "rounds/", "projector/", "audit/")
        ]
        files = ("export/", "standings/", "files/standings.xlsx", "files/results.csv")
        paths += [f"/api/v1/tournaments/{cup.id}/{file}" for file in files]
        paths += [f"/api/v1/matches/{m.id}/record/" for m in cup.matches.filter(state="finished")]
    answers = {path: client.get(path) for path in paths}
    assert [path for path, answer in answers.items() if answer.status_code != 200] == []
    return {path for path, answer in answers.items() if TRACE.search(unpacked(answer.getvalue()))}


def evening(by, **changes):
    """They are entered under a typo, named in all that can name them, and win."""
    entrants = [{"name": TYPO, "email": EMAIL}, *people(3)]
    cup = tables.real_event(4, ONE_ROUND, by=by, entrants=entrants, **changes)
    webhooks.add(owner=cup, url=NOWHERE, by=by)
    zoe = edit_entrant(entrant=cup.entrants.get(number=1), changes={"name": NAME, "seed": 1}, by=by)
    replace(tournament=cup, kind="links", entrant=1, by=by)
    mail.send_links(tournament=cup, by=by)
    put_up(tournament=cup, data={"text": f"Happy birthday, {NAME.upper()}!"}, by=by)
    [match] = tables.next_tables(cup)
    penalize(entrant=zoe, points=0, by=by, reason=f"Write to {EMAIL}.")
    tables.finish(match, tables.names(match).index(NAME))
    news.collect(cup.id)
    return tables.fresh(cup)


def on_phones(by):
    cup = make_tournament(by, entrants=[{"name": NAME, "email": EMAIL}, *people(3)])
    api_client(by).post(f"/api/v1/tournaments/{cup.id}/start/")
    Sitting(tables.next_tables(cup)[0], Time())
    return cup


@pytest.fixture
def organizer(olga, client, settings):
    settings.SENDS_EMAIL = True
    client.force_login(olga)
    return olga


def test_an_erased_member_is_nowhere_and_the_results_stand(organizer, client, tmp_path):
    club, api = make_club(organizer, about=f"Founded by {NAME}."), api_client(organizer)
    season, cups = make_season(club), [evening(organizer), evening(organizer)]
    left = make_tournament(organizer, entrants=[{"name": NAME}, *people(3)])
    for cup in (*cups, on_phones(organizer), left):
        bring_in(club=club, tournament_id=cup.id, season_id=season.id, by=organizer)
    remove_entrant(entrant=left.entrants.get(number=1), by=organizer)
    member = club.members.get(name=NAME)
    Alias.objects.create(member=member, name="Z. Quillfeather", email="quillmail@example.com")
    mail.send_member_links(club=club, by=organizer)
    entry, once = f"/api/v1/tournaments/{cups[0].id}/entrants/1/", {"Idempotency-Key": "a"}
    assert NAME in api.patch(entry, {"club": "North"}, headers=once).text
    table = list(season.rows.values_list("member", "place", "points"))
    ratings = dict(club.members.values_list("id", "rating"))
    hard = {
        "feeds_chunk.data",
        "outbox_delivery.data",
        "audit_entry.what",
        "keyring_reprint.subject",
    }
    assert hard < in_tables()
    assert in_answers(client) and in_backup(tmp_path)

    assert api.post(f"/api/v1/clubs/{club.id}/members/{member.id}/erase/").status_code == 204

    assert (in_tables(), in_answers(client), in_backup(tmp_path)) == (set(), set(), None)
    assert api.patch(entry, {"club": "North"}, headers=once).status_code == 409
    assert table == list(season.rows.values_list("member", "place", "points"))
    assert ratings == dict(club.members.values_list("id", "rating"))
    for path in (f"/seasons/{season.id}/", f"/api/v1/seasons/{season.id}/standings.csv"):
        assert "Erased member 1" in client.get(path).text
    again = api.post(f"/api/v1/tournaments/{cups[0].id}/copy/", {"entrants": True}).json()
    assert Tournament.objects.get(id=again["id"]).entrants.count() == 3
    for cup in cups:
        assert tables.winners_named(cup) == {"Erased member 1"}
        tables.assert_consistent(cup)


@pytest.mark.django_db(transaction=True)
def test_an_erased_entrant_is_not_in_the_files_of_the_database_either(organizer, client):
    cup = evening(organizer)
    key = cup.entrants.get(number=1).key
    client.post(f"/tournaments/{cup.id}/entrants/1/erase/")
    assert in_tables() == in_answers(client) == set()
    assert current_standings(tables.fresh(cup))[0].name == "Erased player 1"
    assert client.get(f"/me/{key}/").status_code == 404
    if connection.vendor == "sqlite":
        database = Path(connection.settings_dict["NAME"])
        files = list(database.parent.glob(f"{database.name}*"))
        assert database in files
        assert [file for file in files if TRACE.search(file.read_bytes())] == []


def test_erasing_a_name_damages_no_name_and_no_record_that_contains_it(organizer):
    names = ["Al", "Alan", "Al Green", "Al (2)", "Sal", "red", "play", "Al-Amin"]
    cup = tables.real_event(8, ONE_ROUND, by=organizer, entrants=[{"name": n} for n in names])
    matches = tables.next_tables(cup)
    for entrant in cup.entrants.all():
        penalize(entrant=entrant, points=0, by=organizer, reason="Also late.")
    for match in matches:
        tables.finish(match)
    for number in (1, 6, 7):
        api_client(organizer).post(f"/api/v1/tournaments/{cup.id}/entrants/{number}/erase/")
    after = [f"Erased player {n}" if n in (1, 6, 7) else name for n, name in enumerate(names, 1)]
    assert [entrant.name for entrant in cup.entrants.all()] == after
    assert sorted(name for match in matches for name in tables.names(match)) == sorted(after)
    warnings = cup.audit.filter(action="penalty").order_by("id")
    assert [entry.what.partition(" is warned.")[0] for entry in warnings] == after
    assert all(entry.what.endswith("Also late.") for entry in warnings)
    tables.assert_consistent(cup)


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Will", "Will will come; Will's bag", "X will come; X's bag"),
        ("Bob", "BOB to the desk", "X to the desk"),
        ("bob", "Bob to the desk, bob", "X to the desk, X"),
        ("J. (Jo) O'Neil+", "Ask j. (jo) o'neil+.", "Ask X."),
        ("王伟", "请王伟到前台", "请X到前台"),
        ("al@example.org", "hal@example.org, b.al@example.org, al@example.org.", None),
    ],
)
def test_only_whole_names_go(name, text, left):
    assert Eraser({name: "X"}).text(text) == (left or "hal@example.org, b.al@example.org, X.")


def test_somebody_who_was_replaced_is_erased_by_name(organizer):
    cup = tables.real_event(by=organizer, entrants=[{"name": NAME, "email": EMAIL}, *people(3)])
    mail.send_links(tournament=cup, by=organizer)
    tables.finish(tables.next_tables(cup)[0])
    substitute(entrant=cup.entrants.get(number=1), name="Sub", by=organizer)
    api, route = api_client(organizer), f"/api/v1/tournaments/{cup.id}/erase/"
    names = ("Sub", "Started", NAME.lower())
    assert [api.post(route, {"name": name}).status_code for name in names] == [409, 404, 204]
    assert in_tables() == set()
    assert cup.entrants.get(number=1).name == "Sub"


def test_a_member_is_erased_where_they_played_under_another_name_and_were_replaced(organizer):
    season = make_season(make_club(organizer))
    member = add_member(club=season.club, data={"name": "Zo", "email": EMAIL})
    entrants = [{"name": NAME, "email": EMAIL}, *people(3)]
    cup = tables.real_event(by=organizer, entrants=entrants, season=season.id)
    tables.finish(tables.next_tables(cup)[0])
    substitute(entrant=cup.entrants.get(number=1), name="Sub", by=organizer)
    erase_member(member=member, by=organizer)
    assert in_tables() == set()
    assert cup.entrants.get(number=1).member.name == "Sub"


def test_only_a_clubs_staff_erase_its_members(organizer):
    club, cup, bo = make_club(organizer), evening(organizer), make_user("bo")
    bring_in(club=club, tournament_id=cup.id, by=organizer)
    Role.objects.create(tournament=cup, user=bo, kind="organizer")
    member, other = club.members.get(name=NAME), make_club(bo, "Other")
    for route in (f"tournaments/{cup.id}/entrants/1", f"clubs/{other.id}/members/{member.id}"):
        assert api_client(bo).post(f"/api/v1/{route}/erase/").status_code in (403, 404)
    assert tables.fresh(member).name == NAME


def test_a_deleted_account_is_nowhere_and_what_it_ran_passes_to_the_host(organizer, client):
    zoe = sign_up(username="quillfan", password=PASSWORD)
    User.objects.filter(id=zoe.id).update(email=EMAIL, is_organizer=True)
    played, api = evening(organizer), api_client(zoe)
    claim_entry(entrant=played.entrants.get(number=1), user=zoe)
    ready_bot(zoe)
    take_in_newcomers()
    own = tables.real_event(by=zoe, entrants=[{"name": "quillfan/mine", "bot": "mine"}, *people(7)])
    match = next(match for match in tables.next_tables(own) if match.kind == "physical")
    record_game(match=match, number=1, hands=[0, 5, 6, 7], by=zoe)
    club, venue = make_club(zoe), create_venue(name="Hall", by=zoe)
    casual.set_up(name=NAME, rules={}, bots=["random"], user=zoe, address="")
    data = api.get("/api/v1/account/data/").json()
    assert (data["account"]["email"], data["entries"][0]["standing"]["place"]) == (EMAIL, 1)
    assert "def choose" in data["bots"][0]["versions"][0]["source"]
    assert [friendly["name"] for friendly in data["friendly_matches"]] == [NAME]

    def delete(password):
        return api.post("/api/v1/account/delete/", {"current": password})

    assert "Only you look after Heron Club, Hall" in delete(PASSWORD).json()["detail"]
    User.objects.filter(id=organizer.id).update(is_host=True)
    assert delete("guess").status_code == 400
    assert delete(PASSWORD).status_code == 204
    assert in_tables() == in_answers(client) == set()
    assert api.get("/api/v1/account/").status_code == 401
    heirs = (own.roles, club.roles, venue.keepers)
    assert {holders.get().user for holders in heirs} == {organizer}
    organizer.set_unusable_password()
    organizer.save(update_fields=["password"])
    only_host = api_client(organizer).post("/api/v1/account/delete/")
    assert "only host" in only_host.json()["detail"]


def test_a_private_link_downloads_only_its_holders_data(organizer, client):
    club, cup = make_club(organizer, notice="We keep <names>."), evening(organizer)
    bring_in(club=club, tournament_id=cup.id, by=organizer)
    entrant, member = cup.entrants.get(number=1), club.members.get(name=NAME)
    for path in (f"/me/{entrant.key}/data/", f"/api/v1/member/{member.key}/data/"):
        answer = api_client().get(path)
        [entry] = orjson.loads(answer.content)["entries"]
        assert (entry["name"], entry["email"], entry["matches"][0]["place"]) == (NAME, EMAIL, 1)
        secrets = (entrant.key, member.key, cup.entrants.get(number=2).name)
        assert not any(secret in answer.text for secret in secrets)
    coming = make_tournament(organizer, entrants=[], registration=True)
    bring_in(club=club, tournament_id=coming.id, by=organizer)
    assert "We keep &lt;names&gt;." in client.get(f"/tournaments/{coming.id}/join/").text


def test_erasure_takes_the_kept_answers_of_its_own_club_and_no_other(organizer):
    api, ours, theirs = api_client(organizer), make_club(organizer), make_club(organizer, "Owls")
    writes = {
        f"clubs/{ours.id}/members/": {"name": NAME},
        f"clubs/{theirs.id}/members/": {"name": "Bo"},
        "tournaments/": spec(),
    }

    def send():
        return [
            api.post(f"/api/v1/{path}", body, format="json", headers={"Idempotency-Key": path})
            for path, body in writes.items()
        ]

    first = send()
    api.post(f"/api/v1/clubs/{ours.id}/members/{first[0].json()['id']}/erase/")
    again = send()
    assert [answer.status_code for answer in again] == [409, 201, 201]
    assert [answer.json() for answer in again[1:]] == [answer.json() for answer in first[1:]]


def test_a_short_name_goes_from_an_evening_that_they_left_however_it_was_typed(organizer):
    season = make_season(make_club(organizer))
    make_evening(organizer, season, "Bob", "Cy")
    left = make_evening(organizer, season, "bob", "Cy")
    remove_entrant(entrant=left.entrants.get(name="bob"), by=organizer)
    erase_member(member=season.club.members.get(name="Bob"), by=organizer)
    assert left.audit.get(what__startswith="Removed").what == "Removed Erased member 1."
