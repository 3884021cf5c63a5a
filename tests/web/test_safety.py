import re

import pytest
from samples import climcheck
from serving import PASSWORD, Client, add_user

from climcheck.reports.prose import prose
from climcheck.web.exposure import Exposure

CLAIM = {"claim": "Is it warm?"}


def signed_in(url, name):
    """A client with a session, and the token that its pages carry."""
    client = Client(url)
    client.post("/login", data={"name": name, "password": PASSWORD})
    return client, re.search(r'name="csrf-token" content="(\w+)"', client.get("/").text)[1]


@pytest.mark.parametrize(
    ("host", "needs_login"),
    [("127.0.0.1", False), ("::1", False), ("localhost", False), ("0.0.0.0", True), ("lab", True)],
)
def test_only_loopback_goes_without_accounts(host, needs_login):
    assert Exposure(host).needs_login is Exposure(host).secure_cookies is needs_login


def test_a_public_server_will_not_start_without_accounts():
    done = climcheck("serve", "--public-url", "https://check.example.org")
    assert done.returncode == 2 and "climcheck user add" in done.stderr


def test_on_loopback_other_sites_are_refused(client):
    assert "script-src 'self';" in client.get("/").headers["Content-Security-Policy"]
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
    assert client.get("/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 400
    for headers in ({"Origin": "https://other.example"}, {"Sec-Fetch-Site": "cross-site"}):
        client.api("POST", "/check", CLAIM, headers=headers, status=403)
    client.api("GET", "/studies", status=401)


def test_in_public_every_route_needs_an_account(serve):
    client = Client(serve(public=True))
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        for method in methods:
            status = client.request(method, re.sub(r"\{\w+\}", "1", path)).status_code
            assert status == (200 if path == "/healthz" else 401), path
    assert client.get("/history").headers["Location"] == "/login?next=%2Fhistory"


def test_a_session_needs_its_csrf_token(serve):
    add_user("reader")
    client, token = signed_in(serve(public=True), "Reader")
    client.api("POST", "/check", CLAIM, status=403)
    client.api("POST", "/check", CLAIM, headers={"X-CSRF-Token": token})
    assert client.post("/", data=CLAIM).status_code == 403
    assert client.post("/", data=CLAIM | {"csrf_token": token, "anyway": 1}).status_code == 303


def test_cookies_are_secure_and_guesses_are_limited(serve, home):
    add_user("reader")
    client = Client(serve(public="https://check.example.org"))
    reply = client.post(
        "/login", data={"name": "reader", "password": PASSWORD, "next": "//x.example"}
    )
    assert reply.headers["Location"] == "/"
    assert re.match(r"__Host-.*HttpOnly.*SameSite=lax; Secure", reply.headers["Set-Cookie"])
    guesses = [client.post("/login", data={"name": "reader", "password": "x"}) for _ in range(6)]
    assert [each.status_code for each in guesses] == [401] * 5 + [429]
    stored = b"".join(path.read_bytes() for path in home.glob("web.db*"))
    assert b"$argon2id$" in stored and PASSWORD.encode() not in stored


def test_a_missing_page_shows_who_is_signed_in(serve):
    url = serve(public=True)
    add_user("reader")
    missing = signed_in(url, "reader")[0].get("/nowhere")
    assert missing.status_code == 404 and '<a href="/account">reader</a>' in missing.text
    Client(url, "no such token").api("GET", "/nowhere", status=404)


def test_users_have_their_own_work_and_only_admins_change_the_library(serve):
    url = serve(public=True)
    first, second = (Client(url, add_user(name, editor=True)) for name in ("first", "second"))
    job = first.api("POST", "/jobs/check", CLAIM)
    key = first.result(job)["key"]
    second.api("GET", f"/jobs/{job['id']}", status=404)
    second.api("DELETE", f"/checks/{key}", status=403)
    assert second.api("GET", "/checks") == []
    ruling = {"verdict": "imprecise", "name": "first"}
    assert second.api("PUT", f"/checks/{key}/verdict", ruling)["editor"]["name"] == "second"
    first.api("POST", "/corpora/notes/documents", files={"files": ("a.txt", "Text")}, status=403)
    first.api("DELETE", "/corpora/notes", status=403)


def test_accounts_and_tokens_are_managed_from_the_terminal(serve):
    assert climcheck("user", "add", "boss", "--admin", input="short\n").returncode == 2
    added = climcheck("user", "add", "boss", "--admin", input=f"{PASSWORD}\n")
    assert added.returncode == 0 and "--public-url" in added.stderr
    client = Client(serve(public=True), climcheck("user", "token", "boss").stdout.strip())
    assert client.api("GET", "/me")["admin"]
    (token,) = client.api("GET", "/tokens")
    assert token["secret"] is None
    assert climcheck("user", "revoke", "boss", token["id"]).returncode == 0
    client.api("GET", "/me", status=401)


def test_markdown_from_anyone_runs_and_loads_nothing():
    page = prose(
        "<script>1</script> [a](javascript:alert(1)) ![b<i>](https://x.example/b.png) "
        "[c](https://x.example)\n\n| d |\n|--:|\n| e |"
    )
    assert re.findall(r"<(?:script|img|i>)|href=\S+|style=", page) == ['href="https://x.example"']
