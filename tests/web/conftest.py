import os
from functools import partial
from pathlib import Path

import pytest
import school
from playwright.sync_api import expect
from served import chromium, served, sign_in

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True, "device_scale_factor": 2}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="session")
def teacher(server):
    return server.first_teacher()


@pytest.fixture
def give(teacher, server):
    return partial(school.give, teacher, server.connect)


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_page(browser, server):
    """Opens a path on a new device. The test fails if that device's console shows an error."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and "ERR_INTERNET_DISCONNECTED" not in message.text:  # which tests cause
            errors.append(message.text)

    def run(path, *, phone=False, language=None, teacher=None):
        contexts.append(context := browser.new_context(base_url=server.url, **(PHONE if phone else LAPTOP)))
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", errors.append)
        if teacher:
            sign_in(page, teacher)
        page.goto(path)
        if language:
            page.get_by_label("اللغة").select_option(language)
        return page

    yield run
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="session")
def inspect():
    """Checks the page as it stands. If NUQTA_SCREENSHOTS names a folder, it saves a picture there."""
    axe = AXE.read_text(encoding="utf-8")

    def run(page, name):
        page.evaluate("Promise.all([document.fonts.ready, ...document.getAnimations().map((a) => a.finished)])")
        if folder := os.environ.get("NUQTA_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}.png"))
        page.evaluate(f"() => {{ {axe} }}")
        findings = page.evaluate("axe.run().then((result) => result.violations)")
        serious = [finding for finding in findings if finding["impact"] in ("serious", "critical")]
        assert [(finding["id"], [node["html"] for node in finding["nodes"]]) for finding in serious] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return run
