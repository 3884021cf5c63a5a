"""Forms as a browser with no JavaScript sends them."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from lxml import html
from serving import PASSWORD, Client, add_user

from climcheck.web import limits
from climcheck.web.jobs.queue import JobQueue
from climcheck.web.rendering import SECTIONS

TEXT = "\nSeas </textarea> are “rising” & 🌊\n\nfast."
TYPED = "not(@type='hidden' or @type='file' or @type='password')"
FIELDS = f".//*[self::textarea or self::select or self::input][{TYPED}]"
FILLABLE = f"//form[@method='post'][{FIELDS}]/@action"
POSTED = re.compile(r'<form[^>]*method="post".*?</form>', re.DOTALL)


class Form:
    def __init__(self, client, reply, action):
        self.client, self.reply, self.action = client, reply, action
        self.page = html.fromstring(reply.text)
        self.element = self.page.xpath("//form[@method='post'][@action=$to]", to=action)[0]
        # A browser drops the line break that follows <textarea>.
        self.values = {name: text.removeprefix("\n") for name, text in self.element.form_values()}

    @property
    def alert(self):
        return " ".join(self.page.xpath("//*[@role='alert']/text()"))

    def post(self, files=None, **typed):
        secrets = {"form_secret": self.element.xpath(".//*[@name='form_secret']/@value")}
        return self.client.post(self.action, data=self.values | secrets | typed, files=files)

    def refused(self, status, action=None, **typed):
        reply = self.post(**typed)
        assert reply.status_code == status
        return Form(self.client, reply, action or self.action)


def form_at(client, path, action=None):
    return Form(client, client.get(path), action or path)


def sign_in(client):
    assert form_at(client, "/login").post(name="reader", password=PASSWORD).status_code == 303


@pytest.fixture
def reader(serve, slow_advocate):
    add_user("reader")
    with Client(serve(public=True)) as client:
        sign_in(client)
        yield client


def test_a_refused_form_comes_back_whatever_refused_it(reader, monkeypatch):
    typed = {"claim": TEXT, "online": "true", "as_of": "2020-01-01"}
    form = form_at(reader, "/").refused(422, **typed | {"as_of": "soon"})
    assert form.values.items() >= (typed | {"as_of": "soon"}).items()

    sign_in(reader)
    form = form.refused(403, **typed)
    assert form.values.items() >= typed.items() and "Send it again" in form.alert
    assert form.element.xpath(".//details[@open]//*[@name='as_of']")

    with monkeypatch.context() as patch:
        patch.setattr(limits, "MAX_WAITING_JOBS", 0)
        form = form.refused(429)
        assert form.values.items() >= typed.items() and "queue is full" in form.alert
        patch.setattr(JobQueue, "submit", lambda *_: 1 / 0)
        form = form.refused(500)
        assert form.values.items() >= typed.items()

    reader.cookies.clear()
    login = form.refused(401, "/login").refused(401, name="reader", password="mistyped")
    assert "mistyped" not in login.reply.text
    form = login.refused(200, "/", password=PASSWORD)
    assert form.values.items() >= typed.items() and "not been sent" in form.alert
    assert reader.api("GET", "/jobs") == []
    assert form.post().status_code == 303


def test_every_form_of_the_site_comes_back_with_every_field(serve, slow_advocate):
    slow_advocate.set()
    add_user("reader", admin=True)
    with Client(serve(public=True)) as client:
        sign_in(client)
        job = form_at(client, "/").post(claim="It is warm.").headers["Location"]
        client.ended({"id": job.rpartition("/")[2]})
        pages = [client.get(path, follow_redirects=True) for path in (*SECTIONS, "/account", job)]
        forms = [
            Form(client, reply, action)
            for reply in pages
            for action in set(html.fromstring(reply.text).xpath(FILLABLE))
        ]
        assert len(forms) >= 8
        for form in forms:
            typed = {each.name: unlike_its_value(each) for each in form.element.xpath(FIELDS)}
            returned = form.refused(403, **typed, csrf_token="stale")
            assert returned.values.items() >= typed.items() and returned.alert, form.action


def unlike_its_value(field):
    if field.tag == "select":
        return field.value_options[-1]
    return field.get("value", "on") if field.get("type") in ("checkbox", "radio") else "a <b> & é"


def test_every_posted_form_in_a_template_says_where_it_stands():
    templates = Path(limits.__file__).with_name("templates").rglob("*.html")
    forms = [form for each in templates for form in POSTED.findall(each.read_text("utf-8"))]
    assert len(forms) > 10 and [form for form in forms if "csrf()" not in form] == []


def test_a_form_that_fails_validation_names_the_file_to_choose_again(reader):
    files = {"file": ("claims.csv", "claim\nIt is warm.")}
    form = form_at(reader, "/spreadsheet").refused(422, files=files, column="Sa\0id", header="-4")
    assert (form.values["column"], form.values["header"]) == ("Sa id", "-4")
    assert form.alert and "Choose again: claims.csv" in form.reply.text


def test_no_password_comes_back(reader):
    form = form_at(reader, "/account", "/account/password")
    typed = {"current": "a wrong old phrase", "new": "a secret new phrase"}
    replies = [form.post(**typed)]
    sign_in(reader)
    replies.append(form.post(**typed))
    reader.cookies.clear()
    replies.append(form.post(**typed, other="x"))
    assert [each.status_code for each in replies] == [422, 403, 401]
    assert not any("phrase" in each.text for each in replies)


@pytest.mark.parametrize("page", ["/gone", "//x.example/", "/healthz", "/ é"])
def test_text_whose_form_is_gone_can_be_copied(reader, page):
    reply = form_at(reader, "/").post(claim="Seas <b>rise", form_page=page, csrf_token="old")
    assert reply.status_code == 403
    assert html.fromstring(reply.text).get_element_by_id("unsent").text == "Seas <b>rise"


def test_a_form_sent_twice_makes_one_job(reader):
    form = form_at(reader, "/")
    with ThreadPoolExecutor(3) as clicks:
        replies = list(clicks.map(lambda _: form.post(claim="It is warm."), range(3)))
    replies.append(form.post(claim="It is warm."))
    assert len({each.headers["Location"] for each in replies}) == 1
    assert len(reader.api("GET", "/jobs")) == 1
    form.post(claim="It is cold.")
    form_at(reader, "/").post(claim="It is warm.")
    assert len(reader.api("GET", "/jobs")) == 3
