"""Every QR code is read from its printed page, or from the screen, and opened by another phone."""

import io
import re
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pypdfium2
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.specs import people, spec

# A quarter of an office printer's resolution, which leaves room for a poor camera.
DOTS_PER_INCH = 150
NAMES = [person["name"] for person in people(4)]
# More than fit on one sheet, so that a code which a page break cuts in two is noticed.
CROWD = [f"Guest {number:02}" for number in range(30)]
SCANNED = set()


def scans(*templates):
    """Says which templates' codes a test reads."""
    SCANNED.update(templates)
    return lambda test: test


def read(*pictures):
    found = (zxingcpp.read_barcodes(one, zxingcpp.BarcodeFormat.QRCode) for one in pictures)
    return [code.text for codes in found for code in codes]


def printed(page, paper="A4"):
    """The addresses on the page as a black and white printer gives it, one for each code."""
    sheets = pypdfium2.PdfDocument(page.pdf(format=paper))
    codes = read(*(s.render(DOTS_PER_INCH / 72, grayscale=True).to_pil() for s in sheets))
    assert len(codes) == page.locator(".qr").count()
    return codes


def on_screen(page):
    """The address of the page's one code, which may lie in a part that must be unfolded."""
    for summary in page.locator("details:not([open]):has(.qr) > summary").all():
        summary.click()
    page.locator(".qr").evaluate("code => code.scrollIntoView({block: 'center'})")
    [code] = read(Image.open(io.BytesIO(page.screenshot())))
    return code


@pytest.fixture
def desk(service, visit):
    """`desk(path)` is the organizer's page. It is dark, which is the harder case for a code."""
    page = service.log_in(visit(DESKTOP, color_scheme="dark"), "olga", organizer=True)

    def go(path):
        assert page.goto(f"{service.hall_url}/{path}").ok
        return page

    return go


@pytest.fixture
def scan(service, visit):
    """`scan(code)` opens the address on a phone that has no account."""
    page = visit(color_scheme="dark", device_scale_factor=2)

    def go(code):
        assert code.startswith(f"{service.hall_url}/")
        assert page.goto(code).ok
        return page

    return go


@pytest.fixture(scope="module")
def evening(service, olga):
    """Two tables with real cards, under way."""
    stages = [{"format": "swiss", "table": 2, "rounds": 1, "real_cards": True}]
    path = f"tournaments/{service.start_tournament(spec(entrants=people(4), stages=stages))}/"
    olga.post(f"{path}rounds/current/start/").raise_for_status()
    return SimpleNamespace(path=path, tables=olga.get(f"{path}matches/").json()["results"])


@pytest.fixture(scope="module")
def club(service, olga):
    code = f"""
from tests.support.clubs import make_club, make_evening, make_season
from tournaments.accounts.models import User
olga = User.objects.get(username="olga")
season = make_season(make_club(olga, "Scanners"))
evening = make_evening(olga, season, *{NAMES}, name="Scanners’ night")
print(season.club_id, evening.id, season.club.members.get(name="Person 2").id)
"""
    club, evening, member = service.install.python(code).split()
    return SimpleNamespace(path=f"clubs/{club}/", evening=f"tournaments/{evening}/", member=member)


def new_tournament(olga, **keys):
    made = olga.post("tournaments/", json=spec(**keys)).raise_for_status()
    return f"tournaments/{made.json()['id']}/"


def heading(page):
    return page.locator("h1").inner_text()


@scans("setup/links.html")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_players_slip_opens_their_own_page(olga, desk, scan, paper):
    path = new_tournament(olga, entrants=[{"name": name} for name in CROWD])
    codes = printed(desk(f"{path}entrants/links/"), paper)
    links = {one["link"]: one["name"] for one in olga.get(f"{path}entrants/").json()["results"]}
    assert sorted(codes) == sorted(links)
    assert heading(scan(codes[0])) == links[codes[0]]


@scans("setup/desk.html", "setup/entrant.html", "setup/me.html", "watch/projector.html")
def test_the_desk_and_the_projector_lead_to_registration_and_to_a_players_page(olga, desk, scan):
    path = new_tournament(olga, name="Open Door", entrants=people(2), registration=True)
    [join] = printed(desk(f"{path}manage/"))
    phone = scan(join)
    assert heading(phone) == "Open Door"
    expect(phone.locator("main [name=name]")).to_be_editable()
    assert heading(scan(on_screen(desk(f"{path}projector/")))) == "Open Door"

    [own] = set(printed(desk(f"{path}manage/?added=2"))) - {join}
    assert heading(scan(own)) == "Person 2"
    assert on_screen(phone) == on_screen(desk(f"{path}entrants/2/")) == own


@scans("files/score_sheets.html", "sheet/codes.html", "sheet/score.html")
def test_a_tables_codes_open_its_score_sheet(service, evening, desk, scan):
    sheets = f"{evening.path}files/sheets/"
    for code, table in zip(printed(desk(sheets)), evening.tables, strict=True):
        assert urlsplit(scan(code).url).path == "/login/"
        page = desk(code.removeprefix(f"{service.hall_url}/"))
        expect(page.locator(".seat-row")).to_contain_text([s["name"] for s in table["seats"]])

    desk(f"{evening.path}scores/").locator("button[value=allow]").click()
    expect(page.locator("button[value=forbid]")).to_be_visible()
    codes = printed(desk(sheets))
    assert sorted(printed(desk(f"{evening.path}scores/codes/"))) == sorted(codes)
    for code, table in zip(codes, evening.tables, strict=True):
        expect(scan(code).locator(".seat-row")).to_contain_text([s["name"] for s in table["seats"]])
    assert on_screen(desk(f"matches/{table['id']}/score/")) == code


@scans("venues/labels.html", "venues/code.html")
def test_a_label_opens_its_unit_and_a_boards_code_holds_its_settings(service, olga, desk, scan):
    venue = f"venues/{olga.post('venues/', json={'name': 'Scan Hall'}).json()['id']}/"
    olga.post(f"{venue}units/", json={"model": "modern", "count": 20}).raise_for_status()
    units = {f"/units/{u['id']}/": u for u in olga.get(f"{venue}units/").json()["results"]}
    codes = printed(desk(f"{venue}labels/"))
    assert sorted(urlsplit(code).path for code in codes) == sorted(units)
    unit = units[urlsplit(codes[-1]).path]
    assert re.search(rf"\b{unit['label']}\b", heading(scan(codes[-1])))

    page = desk(f"units/{unit['id']}/")
    page.locator("details:has(button[value=code]) > summary").click()
    page.locator("button[value=code]").click()
    settings = {"url": [f"{service.hall_url}/"], "code": [page.locator(".code").inner_text()]}
    page.wait_for_load_state()
    # The address is on the board's own Wi-Fi, so it is not opened.
    assert parse_qs(on_screen(page).removeprefix("http://192.168.4.1/?")) == settings


@scans("clubs/links.html", "clubs/member.html", "clubs/own.html")
def test_each_members_slip_opens_their_own_page(club, desk, scan):
    codes = {heading(scan(code)): code for code in printed(desk(f"{club.path}links/"))}
    assert sorted(codes) == NAMES
    own = codes["Person 2"]
    assert on_screen(desk(f"{club.path}members/{club.member}/")) == on_screen(scan(own)) == own


@scans("clubs/poster.html")
def test_the_posters_at_the_door_open_the_check_in(club, desk, scan):
    for owner in (club.path, club.evening):
        page = desk(f"{owner}door/")
        page.locator("button[value=make]").click()
        link = page.locator("#door-link").inner_text()
        page.wait_for_load_state()
        assert printed(page) == [link]
        expect(scan(link).locator("main")).to_contain_text("Scanners")


@scans("accounts/staff.html", "clubs/staff.html")
def test_an_invitation_names_what_it_invites_to(evening, club, desk, scan):
    for path, name in ((evening.path, "Test Cup"), (club.path, "Scanners")):
        page = desk(f"{path}staff/")
        page.get_by_role("button", name=re.compile("invit", re.I)).first.click()
        page.wait_for_load_state()
        code = on_screen(page)
        assert "invit" in code
        expect(scan(code).locator("main")).to_contain_text(name)


@scans("accounts/reset_link.html")
def test_a_reset_code_asks_for_that_accounts_new_password(service, desk, scan):
    service.token("forgetful")
    promote = "from tournaments.accounts.models import User\n"
    promote += "User.objects.filter(username='scan-admin').update(is_host=True)"
    page = service.log_in(desk(""), "scan-admin", organizer=True)
    service.install.python(promote)
    desk("accounts/").locator("form[action*='/forgetful/reset/'] button").click()
    page.wait_for_load_state()
    phone = scan(on_screen(page))
    assert "forgetful" in heading(phone)
    expect(phone.locator("[type=password]")).to_be_editable()


@scans("phones/lobby.html")
def test_a_hosts_code_offers_a_seat_at_their_table(service, visit, scan):
    host = visit(device_scale_factor=2)
    host.goto(f"{service.hall_url}/play/")
    host.locator("[name=name]").fill("Hosta")
    host.locator("button[name=friends]").click()
    host.wait_for_load_state()
    assert "Hosta" in heading(scan(on_screen(host)))


def test_every_template_with_a_code_is_scanned():
    folder = Path(str(files("hitfire.web")), "templates")
    drawing = (path for path in folder.rglob("*.html") if "{% qr " in path.read_text("utf-8"))
    assert {path.relative_to(folder).as_posix() for path in drawing} == SCANNED
