"""The page and the SVG, in a real browser."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import c45kb
from tests.support import dataset, write
from tests.views.test_pictures import HOSTILE, hostile_data

pytestmark = [pytest.mark.chromium, pytest.mark.xdist_group("browser")]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))

    def go(text, name="page.html"):
        page.goto(Path(write(name, text)).absolute().as_uri())
        return page

    yield go
    page.close()
    assert faults == []


def titles(page):
    return page.locator(".node b").all_inner_texts()


def test_stepping_through_growth_and_pruning(visit):
    page = visit(c45kb.steps(dataset(list("aaaab" + "aaab"), x=list("pppppqqqq")), format="html"))
    assert titles(page) == ["?"] and "holds training rows" in page.inner_text("header")
    page.click("#next")
    assert titles(page) == ["x", "?", "?"] and "0.764" in page.inner_text("#panel")
    page.keyboard.press("n")
    page.keyboard.press("n")
    assert titles(page) == ["x", "a", "a"]
    page.keyboard.press("n")
    assert titles(page) == ["a"] and "becomes a leaf" in page.inner_text("#panel")
    page.keyboard.press("p")
    assert titles(page) == ["x", "a", "a"]


def test_collapsing_zooming_and_picking_a_leaf_by_keyboard(visit):
    page = visit(c45kb.steps("play_tennis", format="html"))
    for key in ["End", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    assert titles(page) == ["outlook", "humidity", "yes", "wind", "yes", "no"]
    for key in ["ArrowRight", "ArrowRight"]:
        page.keyboard.press(key)
    panel = page.inner_text("#panel")
    assert "classify_rule(sunny, _, high, _, no)." in panel and all(day in panel for day in ("d1", "d2", "d8"))
    before = page.locator("#node-0").bounding_box()["width"]
    page.keyboard.press("-")
    assert page.locator("#node-0").bounding_box()["width"] == pytest.approx(before / 1.25, rel=0.02)


@pytest.mark.parametrize(("name", "algorithm"), [("labor", "c45"), ("breast_cancer", "compact"), ("iris", "j48")])
def test_a_case_with_gaps_gets_pythons_probabilities(visit, name, algorithm):
    data = c45kb.load(name)
    model = c45kb.learn(data, algorithm)
    page = visit(model.show("html"))
    page.keyboard.press("c")
    for row in range(0, 50, 10):
        case = {key: None if (i + row // 10) % 3 == 0 else v for i, (key, v) in enumerate(data.case(row).items())}
        for i, value in enumerate(case.values()):
            field, text = page.locator(f"#value-{i}"), "" if value is None else str(value)
            if field.count():
                field.fill(text) if data.schema.attributes[i].continuous else field.select_option(label=text)
        shown = [float(cell.get_attribute("value")) for cell in page.locator("#answer data").all()]
        assert shown == pytest.approx(list(model.distribution(case).values()), abs=1e-12)
        assert page.inner_text("#answer b").endswith(f"= {model.predict(case)}") and page.locator(".node.taken").count()


def test_a_models_page_has_no_training_rows():
    html = c45kb.learn("play_tennis").show("html")
    assert "no training rows" in html and "d14" not in html


def test_users_text_stays_text(visit):
    page = visit(c45kb.steps(hostile_data(), format="html"))
    for key in ["n", "n", "End", "ArrowDown", "c"]:
        page.keyboard.press(key)
        assert HOSTILE in page.inner_text("aside") or key == "End"
    assert titles(page) == [HOSTILE, HOSTILE, "b"] and page.locator("script").count() == 2


def many_leaves(n):
    rng = np.random.default_rng(0)
    data = dataset(
        rng.choice(["yes", "no", "maybe"], 2 * n).tolist(), **{c: rng.integers(999, size=2 * n).tolist() for c in "xyz"}
    )
    return c45kb.learn(data, "id3")


def test_with_5000_leaves_only_what_is_in_view_is_drawn(visit):
    model = many_leaves(5500)
    page = visit(model.show("html"))
    page.click("#expand")
    assert page.evaluate("state.layout.places.length") == 2 * model.n_rules - 1 > 10_000
    assert 0 < page.locator(".node").count() < 300


@pytest.mark.parametrize("name", ["play_tennis", "iris", "labor", "breast_cancer", 300])
def test_no_labels_overlap_in_svg(visit, name):
    page = visit((many_leaves(name) if name == 300 else c45kb.learn(name)).show("svg"), "tree.svg")
    script = "[...document.querySelectorAll('text')].map(t => t.getBoundingClientRect())"
    script += ".map(r => [r.left, r.top, r.right, r.bottom])"
    left, top, right, bottom = np.array(page.evaluate(script)).T
    overlaps = (
        (left[:, None] < right) & (left < right[:, None]) & (top[:, None] + 1 < bottom) & (top + 1 < bottom[:, None])
    )
    assert overlaps.sum() == len(left) and left.min() >= 0
