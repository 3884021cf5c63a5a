"""What helps a study's authors."""

from climcheck.desk.ask import open_answerer
from climcheck.desk.desk import Desk
from climcheck.settings import EMBEDDED
from climcheck.studies.assistant import Assistant
from climcheck.studies.sources import Sources


def open_assistant(desk: Desk) -> Assistant:
    return Assistant(desk.settings, desk.chat, open_answerer(desk.using(model=EMBEDDED)))


def open_sources(desk: Desk) -> Sources:
    return Sources(desk.library, desk.settings)
