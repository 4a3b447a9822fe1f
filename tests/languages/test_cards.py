"""Cards and editions in the reader's language, and what stays as it is."""

import pytest
from django.utils import translation

from engine import HandError, Rules, RulesError, parse_hand
from engine.catalog import describe_edition
from hitfire.web.boxes.own import OwnBoxForm
from tests.support import pseudo
from tests.support.pseudo import accented
from tests.support.setup import as_shown

OWN = {"base": "classic", "title": "Wild", "cards": {"reverse": {"title": "Trade"}}}


@pytest.fixture(scope="module")
def catalogs(tmp_path_factory):
    pseudo.install(folder := tmp_path_factory.mktemp("locale"))
    return folder


@pytest.fixture(autouse=True)
def abroad(settings, catalogs):
    settings.LOCALE_PATHS = [catalogs]
    settings.LANGUAGES = [("en", "English"), (pseudo.CODE, pseudo.CODE)]
    with translation.override(pseudo.CODE):
        yield


def test_each_reader_gets_the_cards_in_their_own_language():
    assert describe_edition(Rules())["cards"]["red-hit2"]["title"] == accented("red Hit 2")
    assert describe_edition(Rules())["title"] == accented("UNO Attack (Extreme)")
    with translation.override("en"):
        assert describe_edition(Rules())["cards"]["red-hit2"]["title"] == "red hit 2"


def test_titles_of_ones_own_are_not_translated():
    edition = describe_edition(Rules({"edition": OWN}))
    assert edition["title"] == "Wild"
    assert edition["cards"]["red-reverse"]["printed"] == "Trade"
    assert edition["cards"]["red-skip"]["printed"] == accented("Skip")


@pytest.mark.parametrize("edition", ["attack", OWN])
def test_a_box_that_is_saved_as_shown_does_not_change(edition):
    rules = Rules({"edition": edition})
    shown = as_shown(OwnBoxForm(None, rules.box))
    assert shown["skip.title"] == accented("Skip")
    form = OwnBoxForm(shown, rules.box)
    assert form.is_valid(), form.errors
    assert Rules({"edition": form.edition()}) == rules


def test_the_cause_of_a_refused_edition_is_known_in_any_language():
    with pytest.raises(RulesError) as refused:
        Rules({"edition": {"base": "classic", "cards": {"skip": {"copies": 6}}}})
    assert refused.value.cause == accented("6 cards do not split evenly over the four colours.")


@pytest.mark.parametrize("hand", ["r0", "r7 r7 r7"])
def test_a_refused_hand_names_no_card_or_box_by_its_code(hand):
    with pytest.raises(HandError) as refused:
        parse_hand(hand, "attack")
    assert accented("UNO Attack (Extreme)") in str(refused.value)
    assert pseudo.left_in_english(str(refused.value), set()) == set()
