"""The browser at the first start. A script that notes its address stands in for one."""

import os
import pty

import pytest

from hitfire.service.browser import has_screen
from tests.support.service import Service, wait_for


def opened_by(install, *options, terminal=True):
    """What the browser was given by the time that `serve` had answered and stopped."""
    service, browser, opened = Service(install), install.folder / "browser", install.folder / "url"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    # With no PATH, Python finds no real browser to fall back on.
    env = install.env | {"BROWSER": str(browser), "DISPLAY": ":999", "PATH": ""}
    env |= {"HITFIRE_BROWSER": "", "SSH_CONNECTION": ""}
    ends = pty.openpty() if terminal else os.pipe()
    address = ["--host", service.host, "--port", service.port]
    service.process = install.start("serve", *address, *options, env=env, stdout=ends[1])
    wait_for(service._healthy)
    assert service.stop() == 0
    for end in ends:
        os.close(end)
    return opened.read_text().split() if opened.exists() else []


def test_the_first_start_opens_the_link_that_makes_the_first_organizer(install):
    [link] = opened_by(install)
    (install.folder / "url").unlink()
    install.python(
        "from tournaments.accounts.signup import sign_up_host\n"
        f"sign_up_host(key={link.split('/')[-2]!r}, username='olga', password='a long evening')"
    )
    assert opened_by(install) == []


def test_a_flag_says_no(install):
    assert opened_by(install, "--no-browser") == []


def test_a_service_that_nobody_has_started_at_a_terminal_opens_none(install):
    assert opened_by(install, terminal=False) == []


@pytest.mark.parametrize(
    ("system", "variables", "screen"),
    [
        ("win32", {}, True),
        ("darwin", {}, True),
        ("linux", {"WAYLAND_DISPLAY": "wayland-0"}, True),
        ("linux", {"TERM": "xterm"}, False),
        ("darwin", {"SSH_CONNECTION": "192.168.1.9 50000 192.168.1.20 22"}, False),
    ],
)
def test_a_container_and_a_remote_login_have_no_screen(system, variables, screen):
    assert has_screen(system, variables) is screen
