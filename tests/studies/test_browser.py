"""Four people take a study from its first question to a checked leaderboard."""

from browsing import follow, look, press, sees
from picture_maker import write_figures
from playwright.sync_api import expect
from serving import add_user, until
from studies.studying import GROUPS, QUESTION

OWN_WORDS = " Tide gauges on every coast have recorded this for a century."


def box(page):
    return page.get_by_label("Your answer")


def make_draft(page):
    page.reload()
    press(page, "Start writing")
    expect(page.get_by_label("One point to a line")).not_to_have_value("")
    outline = page.get_by_label("One point to a line")
    outline.fill("\n".join([*outline.input_value().splitlines()[:1], "- Glaciers are melting"]))
    press(page, "Make a draft from it")
    expect(box(page)).not_to_have_value("")
    assert "## References" in box(page).input_value()


def write_with_every_aid(page):
    make_draft(page)
    box(page).focus()
    page.keyboard.press("Control+Home")
    page.keyboard.type(OWN_WORDS.strip() + " ")
    sees(page, "Saved as revision 5")
    for where, label, mark in (
        ("library", "Cite this", f"{OWN_WORDS.strip()} ["),
        ("figures", "Insert the figure", "](figure:"),
    ):
        page.get_by_label("Words, a DOI").fill("tide gauges show sea level rise since 1900")
        page.get_by_label("In", exact=True).select_option(where)
        press(page, "Search")
        press(page, label)
        until(lambda mark=mark: mark in box(page).input_value())
    page.get_by_label("Have the section").fill("ice sheets losing mass")
    press(page, "Revise")
    sees(page, "Saved as revision 8")
    press(page, "Question me")
    sees(page, "Questions for you")
    press(page, "Audit the draft")
    sees(page, "1 image: 1 valid.")
    look(page, "study-draft")

    other = page.context.new_page()
    other.goto(page.url)
    box(other).fill("Typed in the second tab.")
    sees(other, "Saved as revision 9")
    box(page).fill(box(page).input_value() + "\n")
    sees(page, "changed in another tab")
    press(page, "Save this text as the newest")
    sees(page, "Saved as revision 10")
    page.get_by_text("Revisions", exact=True).click()
    sees(page, "Restore 9")


def submit(page):
    press(page, "Submit the answer")
    sees(page, "Your next task")


def vote_on_all(page, key, start="Start comparing", name=None):
    """By keyboard. Returns the texts that were shown."""
    shown = []
    page.reload()
    press(page, start)
    page.wait_for_url("**/ballots/*")
    if name:
        look(page, name)
    while "/ballots/" in page.url:
        page.wait_for_load_state()
        shown.append(page.locator(".sides").inner_text())
        with page.expect_navigation():
            for pressed in (*key * 5, "Enter"):
                page.keyboard.press(pressed)
    return shown


def test_four_accounts_take_a_study_to_a_leaderboard(serve, site, new_page, library, tmp_path):
    library.add("charts", [write_figures(tmp_path / "figures", title="Ocean Report")])
    url = serve()
    for name in ("owner", *GROUPS):
        add_user(name)
    owner, scientist, expert, advocate = (new_page(url, name) for name in ("owner", *GROUPS))

    follow(owner, "Studies")
    look(owner, "studies")
    owner.get_by_label("Its name").fill("Coasts")
    owner.get_by_label("Answers by people").fill("2")
    press(owner, "Start the study")
    follow(owner, "Progress and members")
    for user, group in GROUPS.items():
        owner.get_by_label("Account to invite").fill(user)
        owner.get_by_label("Group").select_option(group)
        press(owner, "Invite")
        sees(owner, f"Remove {user}")
    for page in (owner, scientist, expert, advocate):
        follow(page, "Studies")
        follow(page, "Coasts")

    follow(scientist, "Go to the questions")
    table = {"name": "q.csv", "mimeType": "", "buffer": f"Question\n{QUESTION}\nWhy?\n".encode()}
    scientist.get_by_label("Or import a table").set_input_files(table)
    press(scientist, "Import")
    scientist.get_by_text(QUESTION).click()
    for label in ("Detection", "High Confidence", "I"):
        scientist.get_by_label(label, exact=True).first.check()
    look(scientist, "study-questions")
    press(scientist, "Select it")
    sees(scientist, "Writing · Detection · High Confidence · WGI")
    follow(scientist, "Your tasks")
    look(scientist, "study-tasks")

    write_with_every_aid(expert)
    submit(expert)
    make_draft(owner)
    box(owner).fill("The sea is rising for several reasons, and I have cited none of them here.")
    submit(owner)
    until(lambda: advocate.reload() and advocate.get_by_text("Start comparing").count())

    assert not any(OWN_WORDS.strip() in text for text in vote_on_all(expert, "a"))
    assert len(vote_on_all(advocate, "b", name="study-ballot")) == 3
    assert len(vote_on_all(scientist, "t")) == 2

    follow(scientist, "Open the rubric")
    press(scientist, "Draft it from the answers and votes")
    sees(scientist, "Version 1 is a draft")
    press(scientist, "Add a criterion")
    scientist.get_by_label("Statement").last.fill("Melting sea ice is the main cause.")
    scientist.get_by_label("Weight").last.fill("-2")
    press(scientist, "Save, and show the changes")
    expect(scientist.locator("ins")).to_have_text("-2 Melting sea ice is the main cause.")
    look(scientist, "study-rubric")
    press(scientist, "Approve")
    follow(scientist, "Go to your next task")

    follow(owner, "Results")
    owner.get_by_label("Check references against the library").check()
    press(owner, "Run it")
    sees(owner, "Benchmark: first")
    for system in ("hybrid-1", "hybrid-2", "model"):
        sees(owner, system)
    assert expert.request.get(owner.url).status == 403
    leaderboard = owner.url
    owner.goto(leaderboard.rpartition("/")[0])
    press(owner, "Sample")
    sees(owner, "0 of 1 sampled battle")

    # Three ties go against the judge, who finds that the two answers differ.
    for page in (scientist, expert, advocate):
        assert len(vote_on_all(page, "t")) == 1
    vote_on_all(scientist, "a", start="Settle it")
    owner.reload()
    sees(owner, "Scientists have settled 1")
    sees(owner, "Community advocates")
    look(owner, "study-results")
    follow(owner, "Progress and members")
    look(owner, "study-progress")
    with owner.expect_navigation():
        press(owner, "Close the study")
    expert.goto(leaderboard)
    sees(expert, "Benchmark: first")
