"""What the user allowed when they configured the server. No call can widen it."""

from dataclasses import dataclass

from climcheck.settings import EMBEDDED, Settings


@dataclass(frozen=True)
class Setup:
    """Unless `offline`, an audit asks the cited sites and the registries."""

    settings: Settings
    offline: bool

    @property
    def sends_claims(self) -> bool:
        return self.settings.online or self.settings.model != EMBEDDED
