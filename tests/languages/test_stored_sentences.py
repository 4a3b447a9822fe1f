"""What staff do in their language is stored in English, and each reader gets it in their own."""

import re

import pytest
from django.test import Client
from django.utils import translation

from launcher import registry
from tests.support import pseudo
from tests.support.tables import SWISS, enter, finish, next_tables, real_event
from tests.support.tournaments import make_user
from tests.support.venues import hold, hosted, make_venue, table_of
from tournaments import language
from tournaments.console import bench, holds, tables, upkeep
from tournaments.language import retold
from tournaments.rounds.forfeits import no_show
from tournaments.sheet.changes import Correction, Return, Undo
from tournaments.sheet.corrections import Terms, make_change, preview_change


@pytest.fixture(scope="module")
def catalogs(tmp_path_factory):
    pseudo.install(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture
def olga(db, settings, catalogs):
    """An organizer who works in the pseudo-language."""
    settings.LOCALE_PATHS = [catalogs]
    settings.LANGUAGES = [("en", "English"), (pseudo.CODE, pseudo.CODE)]
    with translation.override(pseudo.CODE):
        yield make_user("olga")
    language._messages.cache_clear()
    language._read.cache_clear()


def english_in(sentences):
    return pseudo.left_in_english(
        "".join(f"<p>{one}</p>" for one in sentences), pseudo.typed_words()
    )


def test_a_tables_log_is_english_and_is_retold_whole(olga):
    event = real_event(4, SWISS, by=olga)
    [match] = next_tables(event)
    enter(match, 0)
    no_show(match=match, seat=3, by=olga)
    for change in (Return(3), Correction(1, [5, None, 6, 7]), Undo(1)):
        seen = make_change(match=match, change=change, by=olga)
        assert not english_in([seen.change, *seen.effects])
    stored = list(event.audit.filter(what__contains="table 1:").values_list("what", flat=True))
    assert len(stored) >= 4 and all(map(str.isascii, stored))
    assert not english_in(map(retold, stored))


def test_a_preview_in_one_language_confirms_the_change_in_another(olga):
    event = real_event(4, {"format": "knockout", "table": 2}, by=olga)
    semi, _ = map(finish, next_tables(event))
    enter(next_tables(event)[0], 0)
    change = {"match": semi, "change": Correction(1, [100, None]), "terms": Terms(redraw=True)}
    seen = preview_change(**change, by=olga)
    assert seen.later and seen.played and seen.advancing
    assert not english_in([seen.change, *seen.later, *seen.played, *seen.advancing, *seen.effects])
    with translation.override("en"):
        assert make_change(**change, by=olga, confirm=seen.confirm).later == ["Final"]
    assert not english_in(retold(entry.what) for entry in event.audit.filter(action="redraw"))


def test_a_units_log_is_retold_but_for_what_staff_typed(olga):
    venue = make_venue(olga)
    [match] = next_tables(hosted(venue, 1, by=olga))
    unit = table_of(match).unit
    tables.assign(table=table_of(match), unit=venue.units.exclude(pk=unit.pk).get(), by=olga)
    upkeep.report(unit=unit, by=olga, kind="jam")
    holds.lift(venue=venue, ids=[hold([unit], after=24 * 60)[0].pk], by=olga)
    bench.start(unit=unit, by=olga)
    bench.finish(unit=unit, key=unit.bench_test.key, by=olga, real_cards=2)
    registry.note(unit=unit, text="Unit 2 is jammed.", by="olga")
    assert unit.log.count() == 6 and all(entry.text.isascii() for entry in unit.log.all())

    client = Client(headers={"Accept-Language": pseudo.CODE})
    client.force_login(olga)
    page = client.get(f"/units/{unit.pk}/").text
    assert pseudo.left_in_english(page, pseudo.typed_words()) == {"Unit 2 is jammed."}


def test_the_timeline_places_its_bars_with_a_decimal_point_in_german(db, client):
    venue = make_venue(staff := make_user("vera"))
    hold(venue.units.all(), 50, after=10)
    client.force_login(staff)
    page = client.get(f"/venues/{venue.pk}/timeline/", headers={"Accept-Language": "de"}).text
    places = re.findall(r"(?:left|right|--now): ([^%]*)%", page)
    assert len(places) > 4 and all(0 <= float(place) <= 100 for place in places)


def test_a_stored_fraction_gets_the_readers_decimal_mark_and_a_name_keeps_its_point():
    with translation.override("de"):
        assert re.findall(r"\d.\d", retold("Bot 2.0 loses 0.5 match points.")) == ["2.0", "0,5"]
