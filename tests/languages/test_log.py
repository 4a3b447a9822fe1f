"""What is stored stays English whoever wrote it, and each reader gets their own language."""

import re
from pathlib import Path

import pytest
from django.utils import timezone, translation

from engine.language import numeral
from hitfire.web.forms import form_field
from tests.support import pseudo
from tests.support.competitions import entrant, make_competition
from tests.support.setup import final, page, play_round, started, swiss
from tournaments import rates
from tournaments.audit.actions import ACTIONS
from tournaments.competitions.final import close_due
from tournaments.competitions.models import Competition
from tournaments.core.lookups import latest_round
from tournaments.core.spec import SETTINGS
from tournaments.files import spreadsheets
from tournaments.language import retold
from tournaments.rounds import course, incidents
from tournaments.rounds.entrants import edit_entrant
from tournaments.rounds.settings import change_settings, set_stages


@pytest.fixture(scope="module")
def catalogs(tmp_path_factory):
    pseudo.install(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture
def foreign(catalogs, settings):
    settings.LOCALE_PATHS = [catalogs]
    settings.LANGUAGES = [("en", "English"), (pseudo.CODE, pseudo.CODE)]
    with translation.override(pseudo.CODE, deactivate=True):
        yield


@pytest.fixture
def evening(foreign, olga):
    """Run by somebody whose language is not English."""
    tournament = started(olga, stages=[swiss(2, cut=4), final()])
    set_stages(tournament=tournament, data={"stages": [swiss(3, cut=4), final()]}, by=olga)
    changes = {"cap": 20, "visibility": "unlisted", "rules": {"scoring": "tally", "stacking": True}}
    change_settings(tournament=tournament, changes=changes, by=olga)
    play_round(tournament)
    course.start_round(round=latest_round(tournament), by=olga)
    first, second = tournament.entrants.all()[:2]
    edit_entrant(entrant=first, changes={"seed": 3, "email": "a@example.org"}, by=olga)
    incidents.penalize(entrant=first, points=2, by=olga)
    incidents.withdraw(entrant=second, by=olga, reason="123")
    tournament.refresh_from_db()
    return tournament


def test_the_log_is_stored_in_english_and_all_of_it_is_retold(evening):
    stored = list(evening.audit.values_list("what", flat=True))
    assert not re.search("[áéíóú]", " ".join(stored))
    assert any("“Cap” to 20" in what and "“Stacking” on" in what for what in stored)
    shown = "".join(f"<p>{retold(what)}</p>" for what in stored)
    assert not pseudo.left_in_english(shown, pseudo.typed_words())
    assert set(evening.audit.values_list("action", flat=True)) <= set(ACTIONS)


def test_the_log_is_searched_as_it_is_shown(evening, client, olga):
    client.force_login(olga)
    for text in ("is withdrawn", pseudo.accented("is withdrawn")):
        answer = client.get(
            page(evening, "audit"), {"text": text}, headers={"Accept-Language": pseudo.CODE}
        )
        assert [entry.action for entry in answer.context["page"]] == ["withdraw"]


def test_a_final_that_a_worker_starts_has_the_language_of_its_competition(foreign, olga):
    course = make_competition(olga)
    for name in ("ada", "bo"):
        entrant(course, name)
    Competition.objects.update(deadline=timezone.now())
    with translation.override(None):
        close_due()
    made = Competition.objects.get().final
    assert made.name == pseudo.accented("%(name)s: final") % {"name": course.name}
    assert made.language == pseudo.CODE


def test_spreadsheets_stay_english(evening):
    for sheet in spreadsheets.SHEETS.values():
        assert str(sheet(evening)).isascii()


def test_a_phrase_does_not_swallow_a_sentence(foreign):
    assert retold("Round 2") == pseudo.accented("Round 2")
    assert retold("Round 2 was long.") == "Round 2 was long."


def test_a_setting_whose_value_has_a_full_stop_is_retold(foreign):
    shown = retold("Changed the settings: “Location” to Hauptstr. 5, “Cap” to 20, “Name” to Cup.")
    assert all(pseudo.accented(label) in shown for label in ("Location", "Cap", "Name"))
    assert "Hauptstr. 5" in shown


def test_numbers_are_written_and_read_with_the_readers_marks():
    assert numeral(1234.5) == "1,234.5"
    with translation.override("de", deactivate=True):
        assert numeral(1234.5) == "1.234,5"
        assert form_field(SETTINGS["pace"]).clean("1,5") == 1.5


def test_each_rate_limit_has_its_sentence():
    root = Path(rates.__file__).parents[1]
    files = (
        file for part in ("api", "hitfire", "tournaments") for file in root.glob(f"{part}/**/*.py")
    )
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    assert set(re.findall(r'rates\.limit\(\s*"([^"]+)"', source)) == set(rates._TOO_MANY)
