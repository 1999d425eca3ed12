import re

from playwright.sync_api import expect

ANSWERS = [
    "فاطمة الفهرية",
    "يوسف ابن تاشفين",
    "القرن 12",
    "ابن بطوطة",
    "هزم البرتغاليون السعديين",
    "مكناس",
    "١٩١٢",
    "مراكش وفاس",
    "طالبت بالاستقلال ووحدة التراب",
    "",
]


def test_visitor_takes_the_history_test_and_sees_each_mark(open_page, inspect):
    page = open_page("/")
    assert not page.evaluate("isSecureContext")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    start = page.get_by_role("link", name="ابدأ الاختبار")
    expect(start).to_have_count(1)
    inspect(page, "home")
    start.click()
    expect(page.get_by_role("textbox")).to_have_count(10)
    for box, answer in zip(page.get_by_role("textbox").all(), ANSWERS, strict=True):
        box.fill(answer)
    inspect(page, "visitor-test")
    page.get_by_role("button", name="عرض النتيجة").click()
    marks = ["2", "2", "2", "2", "0", "2", "2", "1", "2", "0"]
    expect(page.locator("[data-mark]")).to_have_text([re.compile(f"^{mark} من 2$") for mark in marks])
    expect(page.locator("[data-total]")).to_have_text("15 من 20")
    expect(page.get_by_role("article").nth(7)).to_contain_text("مراكش والرباط")
    expect(page.get_by_role("article").nth(7).locator("[data-tone=IDEA]")).to_have_text("مراكش")
    inspect(page, "visitor-result")


def test_language_and_direction_are_remembered(open_page, inspect):
    page = open_page("/", phone=True, language="Français")
    page.reload()
    expect(page.get_by_role("link", name="Commencer")).to_be_visible()
    assert page.evaluate("[document.documentElement.lang, document.dir]") == ["fr", "ltr"]
    inspect(page, "home-phone")


def test_unknown_link_gets_a_message(open_page):
    expect(open_page("/e/nowhere").get_by_role("alert")).not_to_be_empty()
