from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.service import Service

LOG_IN = """
from django.test import Client
from tournaments.accounts.models import User
client = Client()
client.force_login(User.objects.create(username="ada"))
print(client.cookies["sessionid"].value)
"""


def test_an_author_goes_from_a_rejection_to_a_rated_entry_on_a_phone(install, visit):
    # A service of its own, as a bot on the ladder would keep a shared one's worker busy.
    service = Service(install).start()
    spec = {"name": "Open Cup", "takes_bots": True, "stages": [{"format": "swiss"}]}
    service.api("olga", organizer=True).post("tournaments/", json=spec).raise_for_status()
    page = visit()
    cookie = {"name": "sessionid", "value": install.python(LOG_IN), "url": service.hall_url}
    page.context.add_cookies([cookie])

    def follow(name, role="link"):
        page.get_by_role(role, name=name).first.click()
        page.wait_for_load_state()

    def submit(source):
        file = {"name": "mine.py", "mimeType": "text/x-python", "buffer": source}
        page.get_by_label("Python file").set_input_files(file)
        follow("Submit", "button")

    page.goto(f"{service.hall_url}/bots/")
    assert_accessible(page)
    follow("Submit a bot")
    assert_accessible(page)
    submit(b"def choose(view, legal):\n    return lgeal[0]\n")
    # The very first trial builds the sandbox.
    expect(page.get_by_text('"mine.py", line 2')).to_be_visible(timeout=500_000)
    follow("See the source")
    assert_accessible(page)

    follow("ada/mine")
    follow("Submit a new version")
    submit(b"def choose(view, legal):\n    print('<b>thinking')\n    return legal[0]\n")
    expect(page.get_by_role("img", name="The rating over")).to_be_visible()
    follow("Take it off the ladder", "button")
    expect(page.get_by_role("heading", name="Head to head")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Log", exact=True).first.click()
    expect(page.get_by_text("<b>thinking")).to_be_visible()
    assert_accessible(page)

    follow("ada/mine")
    follow("Enter Open Cup")
    follow("Enter mine", "button")
    expect(page.get_by_text("ada/mine is entered.")).to_be_visible()
    assert_accessible(page)
    page.goto(f"{service.hall_url}/ladder/")
    expect(page.get_by_role("row", name="shark")).to_be_visible()
    assert_accessible(page)
