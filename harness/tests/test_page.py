"""The HTML report, in headless Chromium."""

import json
import os
import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.common.keys.Keys

MARKUP = "</script><!--<script><img src=x onerror=\"document.title='ran'\">"


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromedriver"):
        pytest.skip("chromedriver is not installed")
    options = webdriver.ChromeOptions()
    for flag in "headless disable-gpu disable-quic no-first-run disable-sync".split():
        options.add_argument(f"--{flag}")
    options.add_argument("--disable-background-networking")
    options.add_argument("--disable-component-update")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(service=service, options=options) as driver:
        driver.implicitly_wait(20)
        yield driver


@pytest.fixture
def page(browser, bench, xmlassay, tmp_path):
    bench.add("x/good", "<a/>", rules="name")
    bench.pair("x/missed", "<a/> wrong", good="<a/> right")
    bench.add("x/markup", f"not-well-formed {MARKUP}", rules="comment")
    for number in range(50):
        bench.add(f"x/many/{number}", "limit", rules="char-ref")
    for number, name in enumerate(["first", MARKUP.replace(" ", "/")]):
        bench.run("--json", tmp_path / f"{number}.json", profile=f"name {name}")
    done = xmlassay("report", "0.json", "1.json", "-o", "page.html", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    browser.set_window_size(1200, 800)
    browser.get((tmp_path / "page.html").as_uri())
    return browser


def find(page, selector):
    return page.find_element("css selector", selector)


def press(page, *keys):
    for key in keys:
        page.switch_to.active_element.send_keys(key)


def test_the_keyboard_leads_from_a_cell_to_the_case_and_its_twin(page):
    press(page, Keys.TAB, Keys.DOWN, Keys.DOWN, Keys.DOWN, Keys.RIGHT, Keys.LEFT, Keys.ENTER)
    find(page, "details[open] a")
    assert find(page, "#heading").text.endswith("first \u203a Elements and attributes")
    press(page, Keys.TAB, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
    shown = find(page, "dialog[open]").text
    for part in "<a/> wrong", "<a/> right", "[39] element", "--id x/missed", "Also failed by":
        assert part in shown
    assert find(page, "dialog mark").text == "wrong"
    press(page, Keys.ESCAPE)
    assert find(page, "dialog:not([open])") and page.switch_to.active_element.text == "x/missed"


def test_search_finds_cases_and_long_lists_come_in_pages(page):
    find(page, "#search").send_keys("X/MANY")
    assert find(page, "#status").text == "100 failures from 2 causes."
    find(page, "details[open] button").click()
    assert len(page.find_elements("css selector", "details[open] a")) == 50


def test_what_a_parser_says_stays_text(page):
    find(page, "#search").send_keys("x/markup")
    find(page, "details[open] a").click()
    assert MARKUP in find(page, "dialog[open]").text
    assert page.execute_script("return document.images.length") == 0 and page.title != "ran"
    assert page.execute_script("return performance.getEntriesByType('resource').length") == 0


def test_nothing_overflows_at_the_width_of_a_phone(page):
    metrics = {"width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    find(page, "#search").send_keys("x/markup")
    find(page, "details[open] a").click()
    for box in find(page, "dialog[open]"), find(page, "html"):
        assert box.get_property("scrollWidth") <= box.get_property("clientWidth") <= 360
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


@pytest.mark.parametrize(
    "content, message",
    [
        ("{", "not JSON"),
        ("[]", "is not a file that"),
        (json.dumps({"format": "xmlassay-results", "version": 2}), "not of version 1"),
        (json.dumps({"format": "xmlassay-results", "version": 1}), "'parser' is missing"),
    ],
)
def test_other_files_are_refused(xmlassay, content, message):
    done = xmlassay("report", "-", input=content.encode())
    assert (done.returncode, done.stdout) == (2, b"") and message in done.stderr.decode()
