"""The page's five jobs in Chromium. `.ci/browser` runs this file, as it needs more than pip installs."""

import os
import re
import shutil
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from servers import serving

import pinochle as pn

HAND = "AS AS TS KS QS JS KH QH AD JD JD AC TC KC JC"
HOSTILE = "<img src=x>"
SCREENS = {"phone": (390, 750, "light"), "desktop": (1280, 800, "dark")}
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".scroll, .dock, dialog")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.className || each.tagName)"""
TAKES_A_SECOND_TAP = """(button) => {
    const { x, y, width, height } = button.getBoundingClientRect();
    button.click();
    return document.elementFromPoint(x + width / 2, y + height / 2) === button;
}"""

expect.set_options(timeout=20_000)


class Phone:
    """One person's browser. It notes each error in the console, unless the test has said that one is due."""

    def __init__(self, browser, server, screen):
        width, height, scheme = SCREENS[screen]
        options = {"viewport": {"width": width, "height": height}, "color_scheme": scheme}
        self.screen, self.errors, self.due = screen, [], None
        self.page = browser.new_context(**options, has_touch=screen == "phone").new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("request", lambda sent: server.origin in sent.url or self.errors.append(sent.url))
        self.page.goto(server.link)

    def _note(self, message):
        if message.type == "error" and not (self.due and re.search(self.due, message.text)):
            self.errors.append(message.text)

    @property
    def top(self):
        """The open form, or else the page."""
        forms = self.page.locator("dialog[open]")
        return forms.last if forms.count() else self.page.locator("body")

    def open(self, job, rules=None):
        self.page.get_by_role("link", name=job, exact=True).click()
        expect(self.page.locator("nav [aria-current]")).to_have_text(job)
        expect(self.page.locator(".scroll > :visible").first).to_be_visible()
        if rules:
            with self.page.expect_response("**/api/table"):
                self.page.get_by_label("Rules", exact=True).select_option(label=rules)
            expect(self.page.locator(".scroll > :visible").first).to_be_visible()

    def tap(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).last.click()

    def form(self, title):
        form = self.page.get_by_role("dialog", name=title, exact=True)
        expect(form).to_be_visible()
        return form

    def finish(self, title, label):
        self.form(title).get_by_role("button", name=label, exact=True).click()
        expect(self.page.get_by_role("dialog", name=title, exact=True)).to_have_count(0)

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def saved_file(self):
        with self.page.expect_download() as download:
            self.tap("Save file")
        return Path(download.value.path())

    def bring_in(self, path):
        with self.page.expect_file_chooser() as chooser:
            self.tap("Open a file")
        chooser.value.set_files(path)

    def check(self, name):
        """Hold what is on the screen to the standards of every screen."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{self.screen}-{name}.png"))
        assert self.page.evaluate(SIDEWAYS) == []
        findings = Axe().run(self.page).response["violations"]
        serious = [each for each in findings if each["impact"] in ("serious", "critical")]
        assert [
            (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in serious
        ] == []
        assert self.page.locator("img").count() == 0
        assert not re.search("undefined|null|NaN|object Object", self.page.locator("body").inner_text())


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path / "data.sqlite", "--host", "127.0.0.1") as server:
        yield server


@pytest.fixture(params=SCREENS)
def new_phone(request, browser, server):
    phones = []

    def new_phone():
        phones.append(Phone(browser, server, request.param))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.page.context.close()
    assert [error for phone in phones for error in phone.errors] == []


def test_counting_meld(new_phone):
    phone = new_phone()
    page = phone.page
    phone.sees("Tap your cards")
    phone.check("meld-empty")
    page.get_by_label("Cards").fill(re.search("“(.*)”", page.locator("main").inner_text())[1])
    phone.sees("8 of 15 cards")
    phone.tap("Clear")
    for card in ("queen of spades", "jack of diamonds", "jack of diamonds", "queen of spades"):
        phone.tap(f"Add {card}")
    expect(page.locator(".choices b")).to_have_text(["30"] * 4)
    page.get_by_label("Cards").fill("AS ZZ")
    phone.sees("ZZ")
    page.get_by_label("Cards").fill(HAND)
    expect(page.locator(".choices b")).to_have_text([str(pn.meld_points(HAND, suit)) for suit in pn.Suit])
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".hand .lit b")).to_have_text(["A", "10", "K", "Q", "J"])
    phone.check("meld")
    phone.tap("Take back jack of spades")
    expect(page.locator(".choices b").first).to_have_text("10")
    phone.open("Meld", "triple-deck")
    page.get_by_label("Cards").fill(str(pn.Deal(seed=1, rules="triple-deck").hands[0]))
    phone.sees(" cards. Tap one")
    phone.check("meld-triple")


def test_how_high_and_what_to_bury(new_phone):
    phone = new_phone()
    page = phone.page
    phone.open("How high?")
    page.get_by_label("Cards").fill(HAND)
    page.get_by_label("Bids so far").fill("44 pass")
    phone.sees("15 of 15")
    phone.check("bid-entry")
    phone.tap("How high?")
    expect(page.locator("svg polyline")).to_have_count(4)
    view = pn.View.from_table(HAND, ["bid 44", "pass"], dealer=2)
    expect(page.locator(".verdict h2")).to_have_text(re.compile(re.escape(pn.hint(view, seed=1).text), re.I))
    phone.check("bid")
    phone.tap("Bury or pass")
    phone.form("What to bury or pass").get_by_label("Cards").fill(f"{HAND} AH KS QD JH TD")
    phone.sees("20 cards")
    phone.check("bury-entry")
    phone.finish("What to bury or pass", "Rank them")
    expect(phone.form("Bury").locator("tbody tr").first.locator(".card")).to_have_count(5)
    phone.check("bury")


def start_deal(phone, bidder, partner, bid, meld, taken):
    phone.tap("Add a deal")
    form = phone.form("Add a deal")
    form.get_by_role("group", name="Who took the bid?").get_by_label(bidder).check()
    form.get_by_role("group", name="Partner").get_by_label(partner).check()
    form.get_by_label("Bid", exact=True).fill(str(bid))
    form.get_by_role("radio", name="spades").check()
    for box, points in zip(form.locator("[name=meld]").all(), meld, strict=True):
        box.fill(str(points))
    form.get_by_label(f"Trick points: {bidder} + {partner}").fill(str(taken))
    expect(form.get_by_role("status")).to_contain_text(f"{taken} in tricks")
    return form


def test_two_phones_keep_one_score(new_phone, server):
    keeper, other = new_phone(), new_phone()
    names = ["Ann", "Bob", "Cy", "Di", HOSTILE]
    for phone in keeper, other:
        phone.open("Score")
    keeper.tap("New sheet")
    for box, name in zip(keeper.form("New sheet").locator("input").all(), names, strict=True):
        box.fill(name)
    keeper.check("sheet-new")
    keeper.finish("New sheet", "Start")
    other.page.get_by_role("button", name=HOSTILE).click()

    def both_see(*totals):
        for phone in keeper, other:
            expect(phone.page.locator(".sheet thead b")).to_have_text(list(map(str, totals)))

    form = start_deal(keeper, "Di", "Bob", 50, [2, 10, 4, "", 0], 31)
    form.get_by_label("Count the meld of Di").click()
    keeper.form("Meld of Di").get_by_label("Cards").fill("run")
    keeper.sees("5 of 15")
    keeper.check("sheet-count")
    keeper.finish("Meld of Di", "Use it")
    keeper.sees("25 meld + 31 in tricks")
    keeper.check("sheet-deal")
    form.get_by_role("button", name="Write it down").dblclick()
    both_see(25, 56, 25, 56, 25)

    for phone in keeper, other:
        phone.due = "409|net::ERR_"
        start_deal(phone, "Ann", "Cy", 60, [10, 0, 4, 0, 0], 30)
    keeper.finish("Add a deal", "Write it down")
    assert not other.top.get_by_role("button", name="Write it down").evaluate(TAKES_A_SECOND_TAP)
    other.sees("Another phone has just changed the sheet")
    other.sees("It wrote: Ann and Cy went set")
    other.check("sheet-conflict")
    other.finish("Add a deal", "Cancel")
    both_see(-35, 76, -35, 76, 45)

    server.kill()
    keeper.sees("out of reach")
    server.start()
    other.page.get_by_title("Deal 2").click()
    other.finish("Deal 2", "Correct")
    other.form("Correct deal 2").get_by_label("Bid", exact=True).fill("44")
    other.finish("Correct deal 2", "Write it down")
    both_see(69, 76, 69, 76, 45)
    keeper.tap("Adjust")
    keeper.form("Adjust the score").get_by_label("Bob loses").fill("30")
    keeper.top.get_by_label("Why").fill(HOSTILE)
    keeper.check("sheet-adjust")
    keeper.finish("Adjust the score", "Write it down")
    both_see(69, 46, 69, 76, 45)
    keeper.check("sheet")
    file = keeper.saved_file()
    assert pn.ScoreSheet.from_json(file.read_bytes()).totals == (69, 46, 69, 76, 45)
    other.tap("Undo")
    other.finish("Take back the last line?", "Take back")
    both_see(69, 76, 69, 76, 45)
    other.open("Score")
    other.check("sheets")
    other.bring_in(file)
    expect(other.page.locator(".sheet thead b").nth(1)).to_have_text("46")


def test_a_long_outage_a_recount_and_a_namesake(new_phone, tmp_path):
    phone = new_phone()
    page, phone.due, lost = phone.page, "ERR_FAILED", []
    page.clock.install()
    page.route("**/api/sheets", lambda route: lost.append(route.abort()), times=12)
    phone.tap("Score", "link")
    for _ in range(2000):
        if len(lost) < 12:
            page.clock.run_for(1000)
    phone.sees("No sheets yet")

    sheet, file = pn.ScoreSheet(names=["Ann", "Bob", "Cy", "Di", "Ed"]), tmp_path / "sheet.json"
    figures = {"partner": 2, "bid": 40, "trump": "S", "trick_points": [40, 10]}
    sheet.add(pn.score_deal(bidder=1, meld=[0, 4, 0, 0, 0], **figures))
    file.write_text(sheet.to_json())
    phone.bring_in(file)
    page.get_by_title("Deal 1").click()
    phone.finish("Deal 1", "Correct")
    form = phone.form("Correct deal 1")
    expect(form.get_by_role("group", name="Who took the bid?").get_by_label("Bob")).to_be_checked()
    form.get_by_label("Count the meld of Bob").click()
    phone.form("Meld of Bob").get_by_label("Cards").fill("run")
    phone.finish("Meld of Bob", "Use it")
    phone.finish("Correct deal 1", "Write it down")
    expect(page.locator(".sheet thead b").nth(1)).to_have_text("55")

    phone.open("Play")
    phone.tap("New game")
    phone.form("New game").get_by_label("Your name").fill("Ann")
    phone.finish("New game", "Deal")
    phone.sees("Ann 2")


def test_a_correction_keeps_what_the_form_does_not_ask_for(new_phone, tmp_path):
    phone, sheet, file = new_phone(), pn.ScoreSheet(rules="two-handed"), tmp_path / "sheet.json"
    sheet.add(
        pn.score_deal(bidder=None, trump="H", meld=[190, 80], trick_points=[137, 113], rules=sheet.rules)
    )
    file.write_text(sheet.to_json())
    phone.open("Score")
    phone.bring_in(file)
    phone.page.get_by_title("Deal 1").click()
    phone.finish("Deal 1", "Correct")
    phone.finish("Correct deal 1", "Write it down")
    assert pn.ScoreSheet.from_json(phone.saved_file().read_bytes()) == sheet


def take_turn(phone):
    """Make a plain move if it is this person's turn, and say whether it was."""
    page = phone.page
    if not page.locator(".prompt").count():
        return False
    prompt = page.locator(".prompt").element_handle()
    if page.get_by_role("button", name="Pass", exact=True).count():
        phone.tap("Pass")
    elif choosing := page.get_by_role("button", name=re.compile(r"^(Bury|Give) \d")).all_inner_texts():
        for _ in range(int(re.search(r"\d+", choosing[0])[0])):
            page.locator(".hand :enabled:not(.lit)").last.click()
        page.locator(".dock .main").click()
    elif page.locator(".hand :enabled").count():
        page.locator(".hand :enabled").last.click()
    else:
        page.locator(".dock .wrap button:enabled").first.click()
    prompt.wait_for_element_state("hidden")
    return True


def play_until(phones, is_done):
    """The computer players' pauses pass at once, on the page's own clock."""
    for _ in range(2000):
        if is_done():
            return
        if not any(map(take_turn, phones)):
            phones[0].page.clock.run_for(1200)
    pytest.fail("the game does not get on")


def test_two_friends_play_a_deal_through_a_restart(new_phone, server):
    host, friend = phones = new_phone(), new_phone()
    host.page.clock.install()
    host.open("Play", "single-deck")
    friend.open("Play")
    host.tap("New game")
    host.form("New game").get_by_label("Your name").fill(HOSTILE)
    host.top.get_by_label("A friend sits in seat 2").check()
    host.check("game-new")
    host.finish("New game", "Deal")
    friend.page.get_by_role("button", name="a seat is free").click()
    friend.tap("Sit as Ann")
    friend.sees("Your call")
    assert friend.page.locator(".hand").inner_text() != host.page.locator(".hand").inner_text()
    expect(host.page.get_by_role("button", name="Save file")).to_have_count(0)
    friend.tap("Hint")
    expect(friend.page.locator(".dock .verdict p")).not_to_be_empty()
    friend.check("game-hint")
    # Nobody outbids this, and a person does not concede, so the deal is played out whatever its cards.
    friend.page.get_by_label("How much").select_option("400")
    friend.tap("Bid")

    def has_ended():
        return all(phone.page.get_by_role("button", name="Review my play").count() for phone in phones)

    play_until(phones, host.page.locator(".last").count)
    for phone in phones:
        phone.due = "net::ERR_"
    server.kill()
    friend.sees("out of reach")
    server.start()
    friend.page.reload()
    play_until(phones, has_ended)
    host.tap("Next deal")
    host.sees("Waiting for Ann to read the score")
    host.check("game-score")
    friend.tap("Review my play")
    expect(friend.form("Review")).to_contain_text("decisions")
    friend.check("game-review")
    friend.finish("Review", "Close")
    friend.tap("Next deal")
    host.sees("Deal 2.")


def saved_game(rules, is_reached):
    """A game for one person, at the first of their turns whose view suits."""
    computer = pn.players.RulePlayer()
    names = ["Me", "Ann", "Bartholomew", "Cy", "Di", "Ed"][: rules.players]
    match = pn.Match([None, *[computer] * (rules.players - 1)], rules=rules, seed=2, names=names)
    while match.advance() or not is_reached(view := match.view(0)):
        match.apply(computer.act(view))
    return match.to_json()


POSITIONS = {
    "bury": (pn.Rules(target=9999), lambda view: view.cards_due),
    "five-player": (pn.Rules(), lambda view: view.tricks and len(view.trick) > 2),
    "double-deck": (pn.Rules.named("double-deck"), lambda view: view.tricks and view.trick),
    "triple-deck": (pn.Rules.named("triple-deck"), lambda view: view.trick),
    "thirty-cards": (pn.Rules.named("triple-deck").replace(players=4), lambda view: view.trick),
    "two-handed": (pn.Rules.named("two-handed"), lambda view: len(view.offered_melds()) > 1),
}


def test_saved_games_go_on_alone(new_phone, tmp_path):
    phone = new_phone()
    size = phone.page.viewport_size
    for name, (rules, is_reached) in POSITIONS.items():
        file = tmp_path / f"{name}.json"
        file.write_text(saved_game(rules, is_reached))
        phone.open("Play")
        phone.bring_in(file)
        phone.tap("Sit as Me")
        expect(phone.page.locator(".prompt")).to_be_visible()
        phone.check(f"game-{name}")
        assert len({seat.bounding_box()["y"] for seat in phone.page.locator(".seats li").all()}) == 1
        phone.page.set_viewport_size(size | {"height": 600})
        for needed in phone.page.locator(".trick, .hand" if name != "two-handed" else "text=/^Draw$/").all():
            expect(needed).to_be_in_viewport(ratio=0.99)
        phone.page.set_viewport_size(size)
        assert take_turn(phone)
        if name == "bury":
            expect(phone.page.locator(".hand .card")).to_have_count(15)
            assert not phone.page.get_by_role("button", name="Undo").evaluate(TAKES_A_SECOND_TAP)
            phone.sees("Bury 5: 0 chosen")
            assert pn.Match.from_json(phone.saved_file().read_bytes()) == pn.Match.from_json(
                file.read_bytes()
            )


def test_house_rules(new_phone):
    phone = new_phone()
    phone.open("Rules", "double-deck")
    phone.check("rules")
    phone.tap("Change the rules")
    form = phone.form("Change double-deck")
    form.get_by_label("Name", exact=True).fill(HOSTILE)
    form.get_by_label("Target", exact=True).fill("350")
    form.locator("summary", has_text="Cards").click()
    form.get_by_label("Players", exact=True).fill("7")
    phone.due = "422"
    phone.tap("Save")
    expect(form.locator("[aria-invalid]")).to_have_count(1)
    phone.check("rules-refused")
    form.get_by_label("Players", exact=True).fill("4")
    form.locator("summary", has_text="Meld").click()
    form.get_by_label("Pinochle", exact=True).fill("15 30 45 60")
    phone.check("rules-melds")
    phone.finish("Change double-deck", "Save")
    expect(phone.page.locator("main h2")).to_have_text(HOSTILE)
    house = pn.Rules.named("double-deck").replace(target=350, melds={"pinochle": (15, 30, 45, 60)})
    assert pn.Rules.load(phone.saved_file()) == house
    phone.open("Meld")
    phone.page.get_by_label("Cards").fill("QS JD")
    expect(phone.page.locator(".choices b")).to_have_text(["15"] * 4)
