"""Settings, addresses and prompts. Nothing here opens a connection."""

import pytest

from climcheck.chat.endpoints import endpoint_for
from climcheck.chat.prompts import load_prompts
from climcheck.errors import InputError
from climcheck.settings import load_settings

LOCAL = "http://127.0.0.1:8080/v1"
KEYS = {f"{name}_API_KEY": name.lower() for name in ("OPENAI", "GOOGLE", "ANTHROPIC", "CLIMCHECK")}
FILE = f"""
model = "small"
base_url = "{LOCAL}/"
threshold = 0.6
prompts = "mine"

[roles.mediator]
model = "anthropic/big"

[roles.general]
model = "other"
base_url = "http://127.0.0.1:9090/v1"
"""


@pytest.fixture
def save(home):
    home.mkdir()
    return lambda text, encoding="utf-8": (home / "settings.toml").write_text(text, encoding)


def where(role="advocate", environment=KEYS, **options):
    endpoint = endpoint_for(role, load_settings(**options), environment)
    return endpoint.base_url, endpoint.model, endpoint.key


@pytest.mark.parametrize(
    ("model", "expected"),
    [
        ("openai/m", ("https://api.openai.com/v1", "m", "openai")),
        ("Gemini/m", ("https://generativelanguage.googleapis.com/v1beta/openai", "m", "google")),
        ("anthropic/m", ("https://api.anthropic.com/v1", "m", "anthropic")),
        ("ollama/hf.co/m:8b", ("http://localhost:11434/v1", "hf.co/m:8b", None)),
    ],
)
def test_each_provider_gets_its_own_key(model, expected):
    assert where(model=model) == expected


@pytest.mark.parametrize(
    ("model", "sent"), [("m", "m"), ("openai/m", "openai/m"), ("ollama/m", "m")]
)
def test_a_base_url_takes_every_model_and_no_providers_key(model, sent):
    assert where(model=model, base_url=LOCAL) == (LOCAL, sent, "climcheck")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "gpt-4o"}, "names no provider"),
        ({"model": "gemini/m", "environment": {}}, "GEMINI_API_KEY"),
        ({"model": "openai/m", "environment": {"OPENAI_API_KEY": "a\nsecret"}}, "one line"),
        ({"model": "m", "base_url": "localhost:8080"}, "such as http"),
        ({"model": "m", "base_url": "http://me:secret@localhost"}, "password"),
        ({"model": "m", "base_url": f"{LOCAL}?key=secret"}, "query"),
        ({"model": " "}, "model"),
    ],
)
def test_mistakes_are_named_and_secrets_are_not(options, message):
    with pytest.raises(InputError, match=message) as error:
        where(**options)
    assert "secret" not in str(error.value)


def test_the_file_gives_each_role_its_model(save, home):
    save(FILE.replace("\n", "\r\n"), "utf-8-sig")
    assert where("advocate") == (LOCAL, "small", "climcheck")
    assert where("mediator") == ("https://api.anthropic.com/v1", "big", "anthropic")
    assert where("general") == ("http://127.0.0.1:9090/v1", "other", None)
    assert load_settings().prompts == home / "mine"
    save(f'{FILE}key_variable = "MINE"')
    assert where("general", {"MINE": "mine"})[2] == "mine"


def test_options_beat_variables_which_beat_the_file(save, monkeypatch):
    save(FILE)
    assert load_settings().threshold == 0.6
    monkeypatch.setenv("CLIMCHECK_THRESHOLD", "0.7")
    assert (load_settings().threshold, load_settings(threshold=0).threshold) == (0.7, 0)
    assert where("mediator", model="tiny") == (LOCAL, "tiny", "climcheck")


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("model = small", "utf-8", "line 1"),
        ('model = "small"', "utf-16", "UTF-8"),
        ('api_key = "secret"', "utf-8", "'api_key' is no setting"),
        ('[roles.jester]\nmodel = "m"', "utf-8", "roles.jester in .*settings.toml.*mediator"),
        ("concurrency = 0", "utf-8", "concurrency"),
    ],
)
def test_a_bad_file_is_explained(save, text, encoding, message):
    save(text, encoding)
    with pytest.raises(InputError, match=message) as error:
        load_settings()
    assert "secret" not in str(error.value)


@pytest.fixture
def prompts(tmp_path):
    for folder in ("shipped", "own/job"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "shipped/judge.txt").write_text("Use {scale}.")
    return lambda: load_prompts(tmp_path / "shipped", tmp_path / "own", "job", scale="{1 to 5}")


def test_a_users_prompt_takes_the_place_of_ours(prompts, tmp_path):
    ours = prompts()["judge"]
    (tmp_path / "own/job/judge.txt").write_text('Say {"n": 1} on {scale}.\r\n', "utf-16")
    theirs = prompts()["judge"]
    assert (ours.text, theirs.text) == ("Use {1 to 5}.", 'Say {"n": 1} on {1 to 5}.')
    assert ours.version != theirs.version


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("job/judge.txt", "On {claim}", "{claim} is no placeholder.*{scale}"),
        ("job/judge.txt", " ", "empty"),
        ("job/jugde.txt", "Hi", "job/judge.txt"),
        ("judge.txt", "Hi", "job/judge.txt"),
    ],
)
def test_a_prompt_that_would_not_work_is_refused(prompts, tmp_path, name, text, message):
    (tmp_path / "own" / name).write_text(text)
    with pytest.raises(InputError, match=message):
        prompts()
