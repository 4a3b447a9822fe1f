"""Every page in the pseudo-language, once its scripts have run; and the switch."""

import json
from urllib.parse import urlsplit

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.support import pseudo
from tests.support.browser import follow
from tests.support.service import ROOT, Install, Service

_FURNISH = """
import json
from tests.support import pseudo
from tests.support.writes import one_of_everything

pages = one_of_everything().every_page()
print(json.dumps([pages, sorted(pseudo.typed_words())]))
"""
# Scripts draw these differently for each sort and state of match. One address does for the others.
_DRAWN = ("match", "replay", "seat", "score", "operate")
# What sticks out of the screen, or out of its own box, and cannot be scrolled into view.
_MISFITS = r"""() => {
  const scrolls = (node) =>
    node && (/auto|scroll/.test(getComputedStyle(node).overflowX) || scrolls(node.parentElement));
  const shown = (node) =>
    node.getBoundingClientRect().width > 1 && node.checkVisibility({ visibilityProperty: true });
  const cutOnPurpose = (node) =>
    getComputedStyle(node).textOverflow === "ellipsis" || node.closest("svg, select, .name, .skip");
  const sticksOut = (text) => {
    const range = new Range(), node = text.parentElement;
    range.selectNode(text);
    const { right } = range.getBoundingClientRect();
    const holder = (node.closest("button, .button") ?? node).getBoundingClientRect();
    const edge = document.documentElement.clientWidth;
    return right > holder.right + 2 || (right > edge + 1 && !scrolls(node));
  };
  return [...document.querySelectorAll("body *")]
    .filter((node) => shown(node) && !cutOnPurpose(node))
    .flatMap((node) => [...node.childNodes])
    .filter((text) => text.nodeType === 3 && /[^\0-\x7f]{2}/.test(text.data) && sticksOut(text))
    .map((text) => `Too long for its ${text.parentElement.localName}: ${text.data.trim()}`);
}"""


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A service with one of everything, its pages, and the words that people typed into it."""
    install = Install(tmp_path_factory.mktemp("pseudo"), HITFIRE_LADDER="off")
    try:
        pseudo.install(install.folder / "locale")
        pages, typed = json.loads(install.python(_FURNISH))
        yield Service(install).start(), pages, set(typed)
    finally:
        install.close()


def test_a_label_that_is_too_long_is_noticed(visit):
    page, label = visit(), pseudo.accented("Withdraw")
    page.set_content(f'<p>{label}</p><button style="width: 3em">{label}</button>')
    assert page.evaluate(_MISFITS) == [f"Too long for its button: {label}"]


def test_a_long_result_fits_its_badge_in_a_bots_list_of_matches(visit):
    page, result = visit(), pseudo.accented("Neither won nor lost")
    page.set_content(f'<li class="bot-match"><span class="badge">{result}</span><div>Ada</div>')
    for sheet in ("hitfire/base.css", "bots/bots.css"):
        page.add_style_tag(path=ROOT / "hitfire/web/static" / sheet)
    assert page.evaluate(_MISFITS) == []


def test_every_page_is_translated_and_fits_a_phone(hall, visit):
    service, pages, typed = hall
    page = service.log_in(visit(locale=pseudo.CODE), "olga", organizer=True)
    cookies = {"sessionid": service.session("olga")}
    wrong, seen = {}, set()
    with service.api() as client:
        client.cookies.update(cookies)
        for path in pages:
            route = resolve(urlsplit(path).path)
            if route.route in seen and route.url_name not in _DRAWN:
                continue
            answer = client.get(service.url + path)
            if answer.status_code != 200 or not answer.text.lstrip().startswith("<!doctype"):
                continue
            if "attachment" in answer.headers.get("Content-Disposition", ""):
                continue
            seen.add(route.route)
            page.goto(
                service.hall_url + path,
                wait_until="networkidle" if route.url_name in _DRAWN else "load",
            )
            found = [*pseudo.left_in_english(page.content(), typed), *page.evaluate(_MISFITS)]
            if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
                found.append(f"{route.route} is wider than the phone")
            wrong.update(dict.fromkeys(found, path))
    assert len(seen) > 60
    assert not wrong, "\n".join(f"{path}: {text}" for text, path in wrong.items())


def test_the_switch_outranks_the_browser_and_leads_back(hall, visit):
    page = visit(locale="de-AT")
    page.goto(f"{hall[0].hall_url}/clubs/?page=1")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    follow(page, "Français")
    assert page.url.endswith("/clubs/?page=1")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    # The front page is a copy that strangers share.
    page.goto(hall[0].hall_url)
    expect(page.get_by_role("link", name="Tournois").first).to_be_visible()
    other = visit(locale="es")
    other.goto(hall[0].hall_url)
    expect(other.get_by_role("link", name="Torneos").first).to_be_visible()


@pytest.mark.parametrize(("tag", "used"), [("en-GB", "en-GB"), ("en-US@posix", "en")])
def test_dates_follow_the_browsers_region_if_it_names_one(hall, visit, tag, used):
    page = visit()
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: ['{tag}'] }})")
    page.goto(hall[0].hall_url)
    assert page.evaluate("import('/static/hitfire/language.js').then((m) => m.locale)") == used
