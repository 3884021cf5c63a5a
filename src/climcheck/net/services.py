"""Where the outside services are, read from CLIMCHECK_* variables."""

from typing import Annotated

from pydantic import AfterValidator, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from climcheck.errors import InputError


def _base_address(text: str) -> str:
    url = HttpUrl(text)
    if url.query or url.fragment or url.username:
        raise ValueError("a base address has no query, fragment or user name")
    return str(url).rstrip("/")


def _header_value(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("a key is one line of ASCII")
    return SecretStr(text)


BaseAddress = Annotated[str, AfterValidator(_base_address)]


class Services(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CLIMCHECK_", env_ignore_empty=True, frozen=True)

    openalex_url: BaseAddress = "https://api.openalex.org"
    openalex_key: Annotated[SecretStr, AfterValidator(_header_value)] | None = None
    crossref_url: BaseAddress = "https://api.crossref.org"
    datacite_url: BaseAddress = "https://api.datacite.org"
    doi_url: BaseAddress = "https://doi.org"
    archive_url: BaseAddress = "https://web.archive.org"
    searxng_url: BaseAddress | None = None
    mailto: str | None = None  # Crossref answers faster to those who can be reached.
    # Mirrors: each stands in for the scheme and host of all that publisher's reports.
    ipcc_url: BaseAddress | None = None
    wmo_url: BaseAddress | None = None
    nipcc_url: BaseAddress | None = None


def load_services() -> Services:
    try:
        return Services()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ")
        name = f"CLIMCHECK_{problem['loc'][0]}".upper()
        raise InputError(f"{name} is not valid: {cause}.") from None
