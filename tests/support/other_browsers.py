"""Firefox and WebKit, driven through WebDriver as a phone in the hall.

Playwright drives only its own builds of these two, so Selenium drives those of the system.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By

from tests.support.service import end

WIDTH, HEIGHT = 390, 844
_PATIENCE = 60
_SHOWN = """
const [selector, words] = arguments;
if (document.readyState !== "complete") return [];
const name = (e) => `${e.getAttribute("aria-label") ?? ""} ${e.innerText}`.replace(/\\s+/g, " ");
return [...document.querySelectorAll(selector)]
  .filter((e) => e.getClientRects().length && name(e).toLowerCase().includes(words.toLowerCase()));
"""
# taps.js ignores a second tap on one spot, and a form that is sent while another is under way.
_READY = """
arguments[0].scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
return !document.querySelector(".tap-shield, body.sending") && !arguments[0].disabled;
"""
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "browser.topsites.contile.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.security.https_first": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def _program(name):
    """Selenium's manager, which downloads programs, runs only where no path is given."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    found = shutil.which(name)
    assert found, f"Put {name} on PATH. .ci/run says where it comes from."
    return found


@contextmanager
def firefox(proxy, home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True
    preferences = {
        "network.proxy.type": 1,
        "network.proxy.socks": "127.0.0.1",
        "network.proxy.socks_port": proxy,
        "network.proxy.socks5_remote_dns": True,
        "network.proxy.allow_bypass": False,
        "network.proxy.failover_direct": False,
        "intl.accept_languages": "en",
        "ui.useOverlayScrollbars": 1,
    }
    for name, value in (_QUIET_FIREFOX | preferences).items():
        options.set_preference(name, value)
    # Without this variable, a released Firefox ignores `services.settings.server`.
    env = {**os.environ, "HOME": str(home), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    driving = webdriver.FirefoxService(_program("geckodriver"), env=env)
    with webdriver.Firefox(options, driving) as driver:
        # Its window cannot be as narrow as a phone.
        size = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver


@contextmanager
def _screen():
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            end(server)


@contextmanager
def webkit(proxy, home):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    # `Phone` waits for each page itself, with a time limit.
    options.page_load_strategy = "none"
    options.add_argument("--automation")
    options.add_argument(f"--proxy=socks5://127.0.0.1:{proxy}")
    # With the usual buttons, the toolbar keeps the window wider than a phone.
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/gtk.css").write_text("button { min-width: 0; padding: 0; }")
    with _screen() as display:
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}
        # With no graphics card, drawing straight into memory is several times quicker.
        env |= {"DISPLAY": display, "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        driving = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, driving) as driver:
            frame = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + frame)
            # The driver's own screenshot sometimes never comes.
            page = (0, frame, WIDTH, HEIGHT + frame)
            driver.save_screenshot = lambda to: ImageGrab.grab(page, xdisplay=display).save(to)
            yield driver


class Phone:
    """One page. An element is named by a CSS selector and some of its words, and is waited for."""

    def __init__(self, driver, service):
        self.driver, self.service = driver, service

    def open(self, address):
        hall = self.service.hall_url
        self._load(lambda: self.driver.get(hall + address.removeprefix(hall)))

    def reload(self):
        self._load(self.driver.refresh)

    def _load(self, start):
        self.driver.execute_script("document.documentElement.dataset.left = ''")
        start()
        self.see("html:not([data-left])")

    def become(self, organizer=None):
        """Leave the page, forget all cookies, and log in if an account is named."""
        self.open("/login/")
        self.driver.delete_all_cookies()
        if organizer:
            session = self.service.session(organizer, organizer=True)
            self.driver.add_cookie({"name": "sessionid", "value": session})

    def shown(self, selector, words=""):
        return self.driver.execute_script(_SHOWN, selector, words)

    def until(self, condition, what):
        """A page that is loading or drawing itself again may refuse any command for a moment."""
        deadline, refusal = time.monotonic() + _PATIENCE, None
        while time.monotonic() < deadline:
            try:
                if result := condition():
                    return result
            except WebDriverException as error:
                refusal = error
            time.sleep(0.1)
        text = self.driver.find_element(By.TAG_NAME, "body").text[:1500]
        raise AssertionError(f"Gave up waiting for {what}. The page says:\n{text}") from refusal

    def see(self, selector, words=""):
        return self.until(lambda: self.shown(selector, words), f"{selector} {words}")[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return [text.strip() for text in self.driver.execute_script(script, selector)]

    def tap(self, selector, words="", *, click=lambda element: element.click()):
        def tapped():
            found = self.shown(selector, words)
            if ready := found and self.driver.execute_script(_READY, found[0]):
                click(found[0])
            return ready

        self.until(tapped, f"{selector} {words}")

    def press(self, *names):
        for name in names:
            self.tap("button, a, summary", name)

    def type(self, selector, text):
        def fill(field):
            field.clear()
            field.send_keys(text)

        self.tap(selector, click=fill)

    def check_layout(self, name):
        """Nothing sticks out at the side. With SCREENSHOTS set to a folder, a picture is saved."""
        self.see("main")
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(f"{folder}/{name}-{self.driver.name}.png")
        widths = "return [innerWidth, document.documentElement.scrollWidth]"
        window, page = self.driver.execute_script(widths)
        assert window == page == WIDTH, f"{name} is {page} wide, in a window of {window}."
