"""What a benchmark is handed."""

from functools import partial

from climcheck.bench.plan import Plan
from climcheck.bench.tools import RunTools
from climcheck.desk.ask import open_answerer
from climcheck.desk.audit import open_auditor
from climcheck.desk.desk import Desk
from climcheck.settings import EMBEDDED


def open_tools(desk: Desk, plan: Plan) -> RunTools:
    return RunTools(
        desk.settings,
        plan,
        desk.chat,
        desk.encoders,
        lambda corpora, changes: open_answerer(desk.using(**changes), corpora),
        partial(open_auditor, desk.using(model=EMBEDDED)),  # So that a dry run counts every call.
    )
