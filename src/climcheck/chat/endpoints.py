"""Which server, model and key a role uses. Nothing here opens a connection."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from climcheck.errors import InputError
from climcheck.settings import Role, RoleModel, Settings, base_address

OWN_KEY_VARIABLE = "CLIMCHECK_API_KEY"
SHORTEST_SECRET = 8  # Anything shorter is a placeholder, and may well be an ordinary word.

# Each provider's address, and the variables that may hold its key.
PROVIDERS: dict[str, tuple[str, tuple[str, ...]]] = {
    "openai": ("https://api.openai.com/v1", ("OPENAI_API_KEY",)),
    "gemini": (
        "https://generativelanguage.googleapis.com/v1beta/openai",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    ),
    "anthropic": ("https://api.anthropic.com/v1", ("ANTHROPIC_API_KEY",)),
    "ollama": ("http://localhost:11434/v1", ()),
}


@dataclass(frozen=True)
class Endpoint:
    label: str  # The model as the user named it.
    model: str  # The model as the server knows it.
    base_url: str
    provider: str | None  # None for a server named by its address.
    key_variable: str | None
    key: str | None = field(repr=False)

    def without_key(self, text: str) -> str:
        """Some servers repeat the key in what they send back."""
        if self.key and len(self.key) >= SHORTEST_SECRET:
            return text.replace(self.key, "[key]")
        return text


def model_for(role: Role, settings: Settings) -> RoleModel | None:
    if role in settings.roles or settings.model is None:
        return settings.roles.get(role)
    return RoleModel(model=settings.model, base_url=settings.base_url)


def endpoint_for(
    role: Role | RoleModel, settings: Settings, environment: Mapping[str, str]
) -> Endpoint:
    choice = role if isinstance(role, RoleModel) else model_for(role, settings)
    if choice is None:
        raise InputError("No chat model is named. Give --model, or set model in settings.toml.")
    prefix, _, name = choice.model.partition("/")
    provider = prefix.lower() if name and prefix.lower() in PROVIDERS else None
    if provider and not choice.base_url:
        return _at_provider(choice, provider, name, environment)

    base_url = choice.base_url or settings.base_url
    if base_url is None:
        raise InputError(
            f"The model {choice.model!r} names no provider. Begin it with one of "
            f"{', '.join(f'{each}/' for each in PROVIDERS)} or give its server with --base-url."
        )
    own = OWN_KEY_VARIABLE if base_url == settings.base_url else None
    variable = choice.key_variable or own
    # Other prefixes stay, since routers and vLLM have models named like "openai/gpt-oss-20b".
    model = name if provider == "ollama" else choice.model
    key = _key(variable, environment)
    return Endpoint(choice.model, model, base_url, None, variable if key else own, key)


def _at_provider(
    choice: RoleModel, provider: str, name: str, environment: Mapping[str, str]
) -> Endpoint:
    base_url, usual = PROVIDERS[provider]
    if provider == "openai" and (gateway := environment.get("OPENAI_BASE_URL")):
        try:
            base_url = base_address(gateway)
        except ValueError as error:
            raise InputError(f"OPENAI_BASE_URL is not valid. {error}.") from None
    variables = (choice.key_variable,) if choice.key_variable else usual
    variable = next((each for each in variables if _key(each, environment)), None)
    if variables and variable is None:
        # A key_variable is not repeated: people paste the key itself there.
        where = "the variable that key_variable names" if choice.key_variable else usual[0]
        raise InputError(f"{choice.model} needs a key. Put it in {where}.")
    return Endpoint(choice.model, name, base_url, provider, variable, _key(variable, environment))


def _key(variable: str | None, environment: Mapping[str, str]) -> str | None:
    key = environment.get(variable, "").strip() if variable else ""
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} is not a key: a key is one line of ASCII.")
    return key or None
