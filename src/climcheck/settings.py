"""Settings, read from CLIMCHECK_* variables."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_cache_path, user_data_path
from pydantic import AfterValidator, Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from climcheck.errors import InputError

Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CLIMCHECK_", env_ignore_empty=True, frozen=True)

    home: Folder = Field(default_factory=lambda: user_data_path("climcheck"))
    cache: Folder = Field(default_factory=lambda: user_cache_path("climcheck"))
    threshold: float = Field(0.7, ge=0, le=1)
    precision: Literal["auto", "int8", "float"] = "auto"
    threads: int | None = Field(None, ge=1, le=256)


def load_settings(**overrides: Any) -> Settings:
    """Read the settings. An override that is None leaves its setting alone."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = ".".join(map(str, problem["loc"]))
        raise InputError(f"The setting {name} is not valid. {problem['msg']}.") from None
