"""A desk whose job can be stopped from another thread, with the models left loaded."""

from collections.abc import Callable
from functools import cached_property

from climcheck.chat.client import Chat
from climcheck.desk.desk import Desk
from climcheck.encoders.encoders import Encoders
from climcheck.encoders.models import Model
from climcheck.encoders.runtime import Runner
from climcheck.progress import Progress
from climcheck.settings import Settings


class StoppableDesk(Desk):
    """Calls `checkpoint`, which may raise, before each use of a model, in whichever thread."""

    def __init__(
        self, settings: Settings, progress: Progress, checkpoint: Callable[[], None]
    ) -> None:
        self._checkpoint = checkpoint
        super().__init__(settings, progress)

    def start_over(self) -> None:
        super().start_over()
        self.chat = _Chat(self.settings, self._checkpoint)

    @cached_property
    def encoders(self) -> Encoders:
        return _Encoders(self.settings, self._checkpoint)


class _Encoders(Encoders):
    def __init__(self, settings: Settings, checkpoint: Callable[[], None]) -> None:
        super().__init__(settings)
        self._checkpoint = checkpoint

    def load(self, model: Model) -> Runner:
        self._checkpoint()
        return super().load(model)


class _Chat(Chat):
    def __init__(self, settings: Settings, checkpoint: Callable[[], None]) -> None:
        super().__init__(settings)
        self._checkpoint = checkpoint

    def spend(self, calls: int) -> None:
        self._checkpoint()
        super().spend(calls)
