"""Which checks a list holds."""

from typing import TypedDict

from sqlalchemy import Select, func, select

from climcheck.formats.decoding import mend
from climcheck.history.rulings import is_newest_on
from climcheck.history.schema import check_index, checks, rulings
from climcheck.history.searching import Query
from climcheck.verdicts import Verdict


class Filters(TypedDict, total=False):
    """With no `owner`, everyone's checks are listed.

    With `and_ruled_on`, the owner also finds the checks of others that they had open to rule on,
    and no other check of those claims. `verdict` is the editor's, where one stands. `ruled` asks
    for those with an editor's verdict, or without. `ruled_by` names the editor of any version.
    """

    owner: str | None
    and_ruled_on: bool
    verdict: Verdict | None
    ruled: bool | None
    ruled_by: str | None


def ids_found(query: str, filters: Filters) -> Select[int]:
    index, any_version = check_index.c, rulings.alias().c
    found = select(index.check_id).outerjoin_from(check_index, rulings, is_newest_on(index.subject))
    if (owner := filters.get("owner")) is not None:
        own = select(checks.c.id).where(checks.c.owner == owner)
        opened = select(any_version.check_id).where(any_version.editor == owner)
        visible = own.union(opened) if filters.get("and_ruled_on") else own
        found = found.where(index.check_id.in_(visible))
    if query.strip():
        found = found.where(
            Query(query).condition(index.words + func.coalesce(rulings.c.words, ""))
        )
    if verdict := filters.get("verdict"):
        found = found.where(func.coalesce(rulings.c.verdict, index.verdict) == verdict)
    if (ruled := filters.get("ruled")) is not None:
        found = found.where(rulings.c.verdict.is_not(None) == ruled)
    if editor := " ".join(mend(filters.get("ruled_by") or "").casefold().split()):
        theirs = select(any_version.subject).where(any_version.editor == editor)
        found = found.where(index.subject.in_(theirs))
    return found
