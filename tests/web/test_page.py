"""The page, in headless Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

Q = "أين تقع المكتبة؟"
P = "تقع المكتبة في وسط المدينة."
VIEWS = ["rank", "entail", "similarity", "validate", "verify"]
MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>"

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, server):
    """Opens a view. A script error, a breach of the policy or a request to another server fails the test."""
    context, faults = browser.new_context(), []

    def open_view(view, language="en", width=1280, url=server.url):
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on(
            "console",
            lambda line: line.type == "error" and "status of 4" not in line.text and faults.append(line.text),
        )
        page.on("request", lambda request: request.url.startswith(url) or faults.append(request.url))
        page.goto(f"{url}/?lang={language}#{view}")
        results(page)
        return page

    yield open_view
    context.close()
    assert not faults


def results(page):
    shown = page.locator(".view:visible .results")
    expect(shown).to_have_attribute("aria-busy", "false")
    return shown


def submit(page, **values):
    for name, value in values.items():
        page.locator(f".view:visible [name={name}]").fill(value)
    page.keyboard.press("Control+Enter")
    return results(page)


@pytest.mark.parametrize(("language", "direction", "width"), [("ar", "rtl", 340), ("en", "ltr", 1280)])
def test_every_example_works_and_fits(visit, language, direction, width):
    page = visit("rank", language, width)
    expect(page.locator("html")).to_have_attribute("dir", direction)
    for view in VIEWS:
        page.click(f"#{view}-tab")
        expect(results(page).locator(".number").first).to_be_visible()
        for example in page.locator(".view:visible .examples button").all():
            example.click()
            shown = results(page)
            expect(shown.locator(".number").first).to_be_visible()
            assert not any(word in shown.inner_text() for word in ("undefined", "NaN", "[object"))
            assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_rank_shows_the_librarys_results(visit, engine):
    # Before the evidence are characters that JavaScript counts twice.
    texts = ["الطقس اليوم مشمس.", f"😀😀 يوم جميل. {P} 😀 وداعا."]
    page = visit("rank")
    shown = submit(page, question=Q, candidates="\n".join(texts))
    best, other = engine.rank(Q, texts)
    expect(shown).to_contain_text(engine.rewrite(Q).statement.replace("<", "").replace(">", ""))
    expect(shown.locator(".passage")).to_have_text([best.text, other.text])
    expect(shown.locator(".scoreline > .number")).to_have_text([f"{best.score:.2f}", f"{other.score:.2f}"])
    expect(shown.locator("mark.evidence")).to_have_text(P)
    expect(shown.locator("mark.answer")).to_have_text(best.answer)
    shown.get_by_role("button", name="Why?").first.click()
    expect(results(page).locator(".gauge")).to_have_text(f"{best.score:.2f}")
    page.go_back()
    expect(page.locator("#rank-view")).to_be_visible()


def test_entail_draws_the_explanation(visit, engine):
    text, hypothesis = "لم يشتر الطبيب سيارة جديدة.", "اشترى الطبيب مركبة."
    working = engine.explain(text, hypothesis)
    shown = submit(visit("entail", "ar"), text=text, hypothesis=hypothesis)
    expect(shown.locator(".joined path")).to_have_count(len(working.aligned))
    expect(shown.locator(".heat tbody td")).to_have_count(sum(map(len, working.matrix)))
    expect(shown.locator(".heat .matched")).to_have_count(len(working.matching))
    senses = [word.sense for word in working.hypothesis_words + working.text_words if word.sense]
    expect(shown.locator(".senses code")).to_have_text(senses)
    expect(shown.locator(".features li").first).to_contain_text(working.features[0].name.replace("_", " "))
    expect(shown.locator(".clash").first).to_contain_text("النص وحده ينفي")


def test_similarity_lists_every_measure_and_draws_the_path(visit, engine):
    shown = submit(visit("similarity"), a="قطة", b="كلب")
    expect(shown.locator(".measures code")).to_have_text(list(engine.similarities("قطة", "كلب")))
    shown.locator("#measure-lin").press("Enter")
    expect(shown.locator(".working h3")).to_have_text("lin")
    expect(shown.locator("#measure-lin")).to_be_focused()
    path = engine.measures.working("قطة", "كلب", "lin")["path"]
    assert sorted(shown.locator(".synset code").all_inner_texts()) == sorted(step["name"] for step in path)


def test_validate_and_verify(visit, engine):
    options = ["طرف القرية", "وسط المدينة"]
    shown = submit(visit("validate"), question=Q, answer="\n".join(options), passage=P)
    expect(shown.locator(".chosen")).to_have_text(engine.validate(Q, options, P).answer)
    response = f"{P} افتتحت المدرسة عام 1990."
    claims = engine.verify(response, [P]).claims
    shown = submit(visit("verify"), response=response, sources=P)
    expect(shown.locator("mark.claim")).to_have_text([claim.text for claim in claims])
    expect(shown.locator("mark.claim.yes")).to_have_count(sum(claim.decision.entails for claim in claims))


def test_markup_stays_text(visit):
    page = visit("rank")
    for view in VIEWS:
        page.click(f"#{view}-tab")
        fields = page.locator(".view:visible form .arabic").all()
        shown = submit(page, **{field.get_attribute("name"): f"{MARKUP} {P}" for field in fields})
        expect(shown.locator(".number").first).to_be_visible()
        expect(shown.locator("img, script")).to_have_count(0)
        if view != "similarity":
            expect(shown).to_contain_text(MARKUP)


def test_the_keyboard_and_the_language(visit):
    page = visit("rank", "ar")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#entail-tab")).to_be_focused()
    expect(results(page)).to_contain_text("الكلمات المتقابلة")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(results(page)).to_contain_text("Aligned words")
    page.reload()
    expect(results(page)).to_contain_text("Aligned words")


def test_a_refusal_points_at_its_field(visit):
    page = visit("rank")
    expect(submit(page, question="؟").get_by_role("alert")).to_contain_text("question has no words")
    expect(page.locator("#rank-view [name=question]")).to_have_attribute("aria-invalid", "true")


def test_the_page_asks_for_the_key(visit, keyed_server):
    page = visit("rank", url=keyed_server.url)
    expect(page.locator("#key-input")).to_be_focused()
    page.keyboard.type("sesame\n")
    expect(results(page).locator(".ranking li").first).to_be_visible()
