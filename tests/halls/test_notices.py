"""What the pages beyond the console say when a table has stopped, or the event has ended."""

from tests.support.events import make_user
from tests.support.halls import finish, hosted, table_of
from tests.support.tables import next_tables
from tests.support.watching import words
from tournaments.events.models import Role
from tournaments.halls import care

REFRESH = {"HX-Request": "true"}


def test_organizers_and_scorers_are_told_why_a_table_has_stopped(venue, staff, client):
    tournament = hosted(venue, 2, by=staff)
    stopped, other = next_tables(tournament)
    client.force_login(staff)
    paths = [f"/tournaments/{tournament.id}/{part}/" for part in ("manage", "scores")]
    paths += [f"/matches/{match.id}/score/" for match in (stopped, other)]

    def told():
        notice = "Table 1 has stopped. Unit 1 is jammed."
        return [notice in words(client.get(path, headers=REFRESH)) for path in paths]

    care.report(unit=table_of(stopped).unit, by=staff, kind="jam")
    assert told() == [True, True, True, False]
    care.mark_ready(unit=table_of(stopped).unit, by=staff)
    assert not any(told())


def test_an_events_staff_are_told_why_the_console_has_closed(venue, client):
    tournament, helper = hosted(venue, 1, name="Winter Cup"), make_user("hal")
    Role.objects.create(tournament=tournament, user=helper, kind=Role.Kind.STAFF)
    client.force_login(helper)
    assert "is over" not in words(client.get("/venues/"))
    [match] = next_tables(tournament)
    finish(match)
    for path in (f"/venues/{venue.pk}/", f"/venues/{venue.pk}/tables/{match.id}/"):
        assert "Winter Cup is over" in words(client.get(path, follow=True))
