"""The page in Chromium, as someone in front of it uses it."""

import time

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

PHONE, DESKTOP = (390, 844), (1280, 800)
PATIENCE = 90

_HAS_MOVED = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
# Names what leaves the window or the felt, and seats that cover each other or the middle.
_CRAMPED = """
const faults = [], box = (element) => element.getBoundingClientRect();
const name = (element) => element.textContent.slice(0, 30) || element.ariaLabel;
const shown = (which) => [...document.querySelectorAll(which)].filter((one) => box(one).width);
for (const one of shown(".card, .plate, .move, .tag, .note, .result, .turn, input, h1"))
  if (box(one).left < 0 || box(one).right > innerWidth) faults.push(`${name(one)} is cut off`);
const apart = shown(".seat, .board, .result, .turn, .held, #buttons");
for (const [n, one] of apart.entries())
  for (const other of apart.slice(0, n)) {
    const [a, b] = [box(one), box(other)];
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    if (across > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1)
      faults.push(`${name(one)} covers ${name(other)}`);
  }
return faults;
"""


class Screen:
    def __init__(self, driver, meanwhile=lambda: time.sleep(0.03)):
        self.driver = driver
        self.meanwhile = meanwhile
        self.by_keyboard = False

    def set_up(self, size, theme="light", motion="reduce"):
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        wishes = {"prefers-color-scheme": theme, "prefers-reduced-motion": motion}
        features = [{"name": name, "value": value} for name, value in wishes.items()]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)

    def enter(self, link):
        self.open(link)
        self.press("#enter")
        self.until(lambda: self.has(".whose"))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def texts(self, selector, attribute="innerText"):
        """Of what can be seen."""
        return self.run(
            "return [...document.querySelectorAll(arguments[0])]"
            ".filter((one) => one.checkVisibility())"
            ".map((one) => one.getAttribute(arguments[1]) ?? one[arguments[1]])",
            selector,
            attribute,
        )

    def has(self, selector):
        return bool(self.texts(selector))

    def first_of(self, selectors):
        return self.run("return arguments[0].find((one) => document.querySelector(one))", selectors)

    def until(self, condition, patience=PATIENCE):
        deadline = time.monotonic() + patience
        while not (found := condition()):
            assert time.monotonic() < deadline, self.texts("body")
            self.meanwhile()
        return found

    def press(self, selector):
        self.until(lambda: self.try_to_press(selector))

    def try_to_press(self, selector):
        found = selector and self.driver.find_elements(By.CSS_SELECTOR, selector)
        try:
            if found and self.by_keyboard:
                return self._tab_to(selector)
            if found:
                found[0].click()
        except _HAS_MOVED:
            return False
        return bool(found)

    def cramped(self):
        return self.run(_CRAMPED)

    def errors(self):
        """A socket that finds no server is no fault of the page's."""
        logged = self.driver.get_log("browser")
        return [entry["message"] for entry in logged if entry["source"] != "network"]

    def _tab_to(self, selector):
        for _ in range(40):
            if self.run("return document.activeElement.matches(arguments[0])", selector):
                ActionChains(self.driver, duration=0).send_keys(Keys.ENTER).perform()
                return True
            ActionChains(self.driver, duration=0).send_keys(Keys.TAB).perform()
        return False
