"""Settings: options first, then CLIMCHECK_* variables, then settings.toml in the home folder."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    StringConstraints,
    ValidationError,
)
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from climcheck.errors import InputError

SETTINGS_FILE = "settings.toml"
MAX_FILE_BYTES = 1_000_000
MAX_TOKENS = 16_384  # Of a chat model's reply. Its thinking counts too.
EMBEDDED = "embedded"  # As a model, it sets aside any chat model that is configured.


def base_address(text: str) -> str:
    """The error leaves the address out, since it may hold a password."""
    try:
        url = HttpUrl(text)
    except ValidationError:
        raise ValueError("It must be an address such as http://localhost:8080/v1") from None
    if url.query or url.fragment or url.username or url.password:
        raise ValueError("A base address has no query, fragment, user name or password")
    return str(url).rstrip("/")


def _header_value(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("A key is one line of ASCII")
    return SecretStr(text)


Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
BaseAddress = Annotated[str, AfterValidator(base_address)]
ModelName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Role = Literal["advocate", "general", "mediator", "writer", "extractor", "rubric", "judge"]
Advocates = Literal["all", "corpora", "general"]


class RoleModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    model: ModelName
    base_url: BaseAddress | None = None
    key_variable: str | None = None


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="CLIMCHECK_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    home: Folder = Field(default_factory=lambda: user_data_path("climcheck"))
    cache: Folder = Field(default_factory=lambda: user_cache_path("climcheck"))
    threshold: float = Field(0.7, ge=0, le=1)
    precision: Literal["auto", "int8", "float"] = "auto"
    threads: int | None = Field(None, ge=1, le=256)
    history: bool = True
    publisher: str | None = None  # Who publishes the ClaimReview exports.
    online: bool = False

    model: ModelName | None = None
    base_url: BaseAddress | None = None
    roles: dict[Role, RoleModel] = Field(default_factory=dict)
    advocates: Advocates = "all"
    escalate: bool = False
    prompts: Folder | None = None
    max_calls: int | None = Field(None, ge=0)
    max_tokens: int = Field(MAX_TOKENS, ge=1)
    concurrency: int = Field(4, ge=1, le=256)
    timeout: float = Field(600, gt=0, le=86_400)

    openalex_url: BaseAddress = "https://api.openalex.org"
    openalex_key: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    crossref_url: BaseAddress = "https://api.crossref.org"
    datacite_url: BaseAddress = "https://api.datacite.org"
    doi_url: BaseAddress = "https://doi.org"
    archive_url: BaseAddress = "https://web.archive.org"
    claimreview_url: BaseAddress = (
        "https://storage.googleapis.com/datacommons-feeds/claimreview/latest/data.json"
    )
    searxng_url: BaseAddress | None = None
    mailto: str | None = None  # Crossref answers faster to those who can be reached.
    # Mirrors: each stands in for the scheme and host of all that publisher's reports.
    ipcc_url: BaseAddress | None = None
    wmo_url: BaseAddress | None = None
    nipcc_url: BaseAddress | None = None
    series_url: BaseAddress | None = None


def load_settings(**overrides: Any) -> Settings:
    """Read the settings. An override that is None leaves its setting alone."""
    given = {name: value for name, value in overrides.items() if value is not None}
    unsaved = _validated(given, "")
    chosen = {name: getattr(unsaved, name) for name in unsaved.model_fields_set}
    path = unsaved.home / SETTINGS_FILE
    settings = _validated(_read_file(path) | chosen, f" in {path}")
    if given.keys() & {"model", "base_url"}:  # Whoever names one expects no other to be called.
        return settings.model_copy(update={"roles": {}})
    return settings


def _read_file(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path}: is larger than {MAX_FILE_BYTES:,} bytes.")
    try:
        saved = tomllib.loads(path.read_text("utf-8-sig"))
    except UnicodeError:
        raise InputError(f"{path}: is not UTF-8. Save it as UTF-8.") from None
    except (OSError, RecursionError, tomllib.TOMLDecodeError) as error:
        raise InputError(f"{path}: cannot be read as TOML. {error}.") from None
    known = sorted(Settings.model_fields.keys() - {"home"})
    if unknown := sorted(saved.keys() - known):
        raise InputError(f"{path}: {unknown[0]!r} is no setting. They are: {', '.join(known)}.")
    for name in ("cache", "prompts"):
        if isinstance(saved.get(name), str):
            saved[name] = path.parent / Path(saved[name]).expanduser()
    return saved


def _validated(values: dict[str, Any], place: str) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        name = ".".join(str(part) for part in problem["loc"] if part != "[key]")
        cause = problem["msg"].removeprefix("Value error, ")
        if name not in values and (variable := f"CLIMCHECK_{name}".upper()) in os.environ:
            place = f" in {variable}"
        raise InputError(f"The setting {name}{place} is not valid. {cause}.") from None
    except SettingsError:
        raise InputError(f"CLIMCHECK_ROLES is not valid. Set roles in {SETTINGS_FILE}.") from None
