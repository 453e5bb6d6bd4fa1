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
    bench.add("x/pcdata", "not-well-formed near #PCDATA")
    bench.add("y/cdata", "crash", needs="dtd")
    for number, profile in enumerate([f"name {MARKUP.replace(' ', '/')};omits dtd", "name first"]):
        bench.run("--json", tmp_path / f"{number}.json", profile=profile)
    saved = json.loads((tmp_path / "1.json").read_text())
    (tmp_path / "1.json").write_text(json.dumps(saved | {"conformance": 99.5}))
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
    press(
        page,
        Keys.TAB,
        Keys.TAB,
        Keys.TAB,
        Keys.DOWN,
        Keys.DOWN,
        Keys.DOWN,
        Keys.RIGHT,
        Keys.LEFT,
        Keys.ENTER,
    )
    find(page, "details[open] a")
    assert find(page, "#heading").text.endswith("first \u203a Elements and attributes")
    assert "parser=first" in page.current_url
    find(page, "#search").send_keys("missed")
    press(page, Keys.TAB, Keys.TAB, Keys.TAB, Keys.ENTER)
    shown = find(page, "dialog[open]").text
    for part in "<a/> wrong", "<a/> right", "[39] element", "--id x/missed", "It needs xmlassay":
        assert part in shown
    assert find(page, "dialog mark").text == "wrong"
    press(page, Keys.ESCAPE)
    assert find(page, "dialog:not([open])") and page.switch_to.active_element.text == "x/missed"


def test_search_finds_cases_and_long_lists_come_in_pages(page):
    find(page, "#search").send_keys("X/MANY")
    assert find(page, "#status").text == "100 failures in 2 findings."
    find(page, "details[open] button").click()
    assert len(page.find_elements("css selector", "details[open] a")) == 50


def test_the_ranking_comes_first_and_shows_what_is_omitted(page):
    rows = [row.text for row in page.find_elements("css selector", "#ranking tbody tr")]
    assert rows[0].startswith("1 first 99.5") and "dtd: a conforming parser" in rows[1]
    assert find(page, "#ranking").location["y"] < find(page, "#matrix").location["y"]


def test_a_run_of_some_cases_does_not_outrank_a_whole_one(page, bench, xmlassay, tmp_path):
    bench.run("--json", tmp_path / "few.json", "--id=x/good", profile="name few")
    xmlassay("report", "few.json", "1.json", "-o", "page.html", cwd=tmp_path)
    page.refresh()
    rows = [row.text for row in page.find_elements("css selector", "#ranking tbody tr")]
    assert rows[0].startswith("1 first 99.5")
    assert rows[1].startswith("\u2013 few only some of the cases 100")


def test_a_cell_whose_cases_are_mostly_omitted_is_grey(browser, bench, xmlassay, tmp_path):
    for number, needs in enumerate([{}, {"needs": "dtd"}, {"needs": "dtd"}]):
        bench.add(f"x/{number}", "<a/>", **needs)
    for name, profile in {"all": "name all", "few": "name few;omits dtd"}.items():
        bench.run("--json", tmp_path / name, profile=profile)
    xmlassay("report", "all", "few", "-o", "page.html", cwd=tmp_path)
    browser.get((tmp_path / "page.html").as_uri())
    cells = browser.find_elements("css selector", "#matrix a")[:2]
    assert [cell.get_attribute("class") for cell in cells] == ["heat0", "thin"]


def test_search_goes_word_by_word_and_puts_whole_words_of_ids_first(page):
    search = find(page, "#search")
    search.send_keys("CDATA")
    assert find(page, "details[open] a").text == "y/cdata"
    search.send_keys(" near")
    assert find(page, "details[open] a").text == "x/pcdata"
    search.send_keys(" (absent")
    assert find(page, "#status").text.startswith("Nothing matches")


def test_a_failure_says_who_never_ran_it_and_can_be_copied(page):
    page.get(page.current_url + "#of=first&case=y%2Fcdata")
    others = find(page, "dialog[open] #others").text.splitlines()
    assert others[:5] == ["fails it", "first", "passes it", "none", "never ran it"]
    assert others[5].endswith("(out of scope)")
    page.execute_script("navigator.clipboard.writeText = async (text) => { window.copied = text }")
    find(page, "dd button").click()
    assert page.execute_script("return copied").startswith("xmlassay run --id y/cdata --suite")


def test_a_focused_cell_is_in_view_and_has_two_rings(page):
    metrics = {"width": 240, "height": 640, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    press(page, Keys.TAB, Keys.TAB, Keys.TAB, Keys.RIGHT, Keys.LEFT)
    assert page.execute_script(
        """const cell = document.activeElement, box = cell.getBoundingClientRect();
        return document.elementFromPoint(box.left + 3, box.top + 3) === cell"""
    )
    assert "inset" in page.switch_to.active_element.value_of_css_property("box-shadow")
    page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_results_of_the_first_release_open_and_growth_is_plotted(page, xmlassay, tmp_path):
    saved = json.loads((tmp_path / "0.json").read_text())
    for member in "conformance within-scope partial omits damage growth exit-failure".split():
        del saved[member]
    saved["causes"] = [{k: c[k] for k in ("title", "known", "failures")} for c in saved["causes"]]
    (tmp_path / "0.json").write_text(json.dumps(saved))
    points = [[10**n, 10**n, 10.0 ** (2 * n - 9), 0, None] for n in (3, 4, 5)]
    growth = {"y/cdata": {"points": points, "reference": points[:2]}}
    saved = json.loads((tmp_path / "1.json").read_text())
    (tmp_path / "1.json").write_text(json.dumps(saved | {"growth": growth}))
    assert xmlassay("report", "0.json", "1.json", "-o", "new.html", cwd=tmp_path).returncode == 0
    page.get((tmp_path / "new.html").as_uri())
    row = find(page, "#ranking tbody tr:last-child").text
    assert "saved by an earlier xmlassay" in row and row.endswith("dtd")
    page.get(page.current_url + "#of=first&case=y%2Fcdata")
    assert "the reference" in find(page, "dialog[open]").text and find(page, "dialog svg")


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
