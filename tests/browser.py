"""Pages in a real Chromium. The `tab` fixture in conftest.py opens one."""

import os
import shutil

import pytest

_FLAGS = [
    "--headless=new",
    "--no-sandbox",  # CI runs as root, and the pages are the tests' own
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def start_chromium():
    """Skips the test if something is missing, unless SWEEPCORE_TEST_BROWSER forbids that."""
    give_up = pytest.fail if os.environ.get("SWEEPCORE_TEST_BROWSER") else pytest.skip
    programs = {name: shutil.which(name) for name in ("chromium", "chromedriver")}
    if not all(programs.values()):
        give_up("needs chromium and chromedriver: apt-get install chromium chromium-driver")
    try:
        from selenium import webdriver
    except ImportError:
        give_up("needs selenium, from the test extra")
    options = webdriver.ChromeOptions()
    options.binary_location = programs["chromium"]
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in _FLAGS:
        options.add_argument(flag)
    # Given the driver's path, Selenium downloads nothing. A preloaded sanitizer is not for it.
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    service = webdriver.ChromeService(programs["chromedriver"], env=environment)
    return webdriver.Chrome(options, service)


class Tab:
    """What a reader sees and does. Elements are named by CSS selectors."""

    def __init__(self, driver, folder):
        self.driver, self.folder, self.opened = driver, folder, 0

    def open(self, html, *, step=None, **screen):
        self.opened += 1
        path = self.folder / f"page-{self.opened}.html"
        path.write_text(html, "utf-8")
        return self.visit(path.as_uri() + ("" if step is None else f"#{step}"), **screen)

    def visit(self, address, *, width=1200, height=800, dark=False):
        screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        self.driver.get(address)
        self.wait("document.querySelector('[data-ready], iframe')")
        return self

    def enter(self, number):
        """Turns to one of the players that are embedded in the page."""
        self.driver.switch_to.default_content()
        self.driver.switch_to.frame(number)
        self.wait("document.querySelector('[data-ready]')")

    def wait(self, condition):
        from selenium.webdriver.support.wait import WebDriverWait

        WebDriverWait(self.driver, 30, 0.02).until(lambda _: self.value(f"Boolean({condition})"))

    def value(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def each(self, selector, expression):
        """A JavaScript expression of `e`, for each element."""
        found = "[...document.querySelectorAll(arguments[0])]"
        return self.value(f"{found}.map((e) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def click(self, selector, number=0):
        self.driver.find_elements("css selector", selector)[number].click()

    def press(self, *keys):
        """Each key is a character, or a name such as "RIGHT", "END" or "SPACE"."""
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver, 0).send_keys(*(getattr(Keys, key, key) for key in keys)).perform()

    @property
    def step(self):
        return int(self.texts("#counter")[0].partition("/")[0])

    def board(self, reel=0):
        """The faces, as row strings with spaces between."""
        cells = self.each(f".reel:nth-child({reel + 1}) .cell", "[e.title, e.dataset.face]")
        return "".join(" " * at.endswith(" 0)") + face for at, face in cells).strip()

    def marks(self, reel=0):
        """The tone of each marked cell, as {"(0, 1)": "focus"}."""
        selector = f".reel:nth-child({reel + 1}) .cell[data-tone]"
        return dict(self.each(selector, "[e.title, e.dataset.tone]"))

    def odds(self):
        """The percentage on each cell that has one, as {"(0, 1)": "50"}."""
        return dict(self.each(".cell[data-odds]", "[e.title, e.textContent]"))

    def errors(self):
        """Failed scripts and blocked requests, since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
