"""The first phase: drafts, their revisions, and the answers that they become."""

from collections.abc import Sequence
from datetime import timedelta

from climcheck.errors import InputError
from climcheck.studies.citing import body_of
from climcheck.studies.errors import Missing, Outdated
from climcheck.studies.store import StudyView, new_id
from climcheck.studies.study import (
    MAX_TEXT_CHARACTERS,
    Aid,
    Contribution,
    Draft,
    Revision,
    StudyQuestion,
    now,
)

MAX_REVISIONS = 10_000
FEWEST_WORDS = 10
IDLE = timedelta(days=7)  # A draft that is left this long no longer keeps others from its place.


def open_questions(view: StudyView) -> list[StudyQuestion]:
    """Those that this person could start on now."""
    drafts: dict[str, list[Draft]] = {}
    for draft in view.all(Draft):
        drafts.setdefault(draft.question_id, []).append(draft)
    return [
        question
        for question in view.all(StudyQuestion)
        if question.phase == "write" and _has_room(view, drafts.get(question.id, []))
    ]


def start(view: StudyView, question_id: str) -> Draft:
    """Asking twice gives the same draft. One that was given back is taken up again."""
    me, question = view.need_member(), view.need(StudyQuestion, question_id)
    drafts = view.all(Draft, question_id)
    own = next((each for each in drafts if each.member == me.id), None)
    if own and own.state != "dropped":
        return own
    if question.phase != "write" or not _has_room(view, drafts):
        raise Outdated("This question needs no more answers. Choose another.")
    if own:
        return view.change(own, state="open", touched_at=now())
    draft = Draft(id=new_id(), question_id=question_id, member=me.id, touched_at=now())
    view.put(draft, Revision(draft_id=draft.id, number=1, saved_at=now()))
    return draft


def own_draft(view: StudyView, draft_id: str) -> Draft:
    draft = view.get(Draft, draft_id)
    if draft is None or view.me is None or draft.member != view.me.id:
        raise Missing("You have no such draft.")
    return draft


def newest(view: StudyView, draft_id: str, base: int | None = None) -> Revision:
    """With `base`, it must be that revision, of a draft that is still open."""
    draft = own_draft(view, draft_id)
    if base is not None and draft.state != "open":
        raise Outdated(f"This draft was {draft.state}, so it cannot change.")
    if base not in (None, draft.revision):
        raise Outdated("This draft was changed in another tab or window.")
    return view.need(Revision, draft_id, draft.revision)


def save(
    view: StudyView,
    draft_id: str,
    base: int,
    outline: str | None = None,
    text: str | None = None,
    aid: Aid | None = None,
) -> Revision:
    """A new revision on top of `base`. None leaves that part as it is."""
    last = newest(view, draft_id)
    outline, text = (
        last.outline if outline is None else outline,
        last.text if text is None else text,
    )
    if (outline, text) == (last.outline, last.text):  # Such as a save whose reply was lost.
        return last
    newest(view, draft_id, base)
    if max(len(outline), len(text)) > MAX_TEXT_CHARACTERS:
        raise InputError(f"An answer can have {MAX_TEXT_CHARACTERS:,} characters.")
    if last.number >= MAX_REVISIONS:
        raise InputError(f"A draft can have {MAX_REVISIONS:,} revisions. Submit it as it is.")
    revision = Revision(
        draft_id=draft_id, number=base + 1, outline=outline, text=text, aid=aid, saved_at=now()
    )
    view.put(revision)
    view.note_work()
    view.change(own_draft(view, draft_id), revision=revision.number, touched_at=now())
    return revision


def count_use(view: StudyView, draft_id: str, aid: Aid) -> None:
    draft = own_draft(view, draft_id)
    view.change(draft, aids=draft.aids | {aid: draft.aids.get(aid, 0) + 1})


def submit(view: StudyView, draft_id: str, base: int) -> Draft:
    draft = own_draft(view, draft_id)
    if draft.state == "submitted" and base == draft.revision:
        return draft
    text = newest(view, draft_id, base).text.strip()
    if view.need(StudyQuestion, draft.question_id).phase != "write":
        raise Outdated("Voting on this question has begun, so it takes no more answers.")
    if len(body_of(text).split()) < FEWEST_WORDS:
        raise InputError(f"An answer needs at least {FEWEST_WORDS} words.")
    answer = Contribution(
        question_id=draft.question_id,
        system=f"hybrid-{len(view.all(Contribution, draft.question_id)) + 1}",
        answer=text,
        kind="hybrid",
        author=draft.member,
    )
    view.put(answer)
    view.note_work()
    return view.change(draft, state="submitted", touched_at=now())


def give_back(view: StudyView, draft_id: str) -> Draft:
    draft = own_draft(view, draft_id)
    newest(view, draft_id, draft.revision)
    return view.change(draft, state="dropped")


def has_its_answers(view: StudyView, question_id: str) -> bool:
    return len(view.all(Contribution, question_id)) >= view.study.answers


def _has_room(view: StudyView, drafts: Sequence[Draft]) -> bool:
    live = [each for each in drafts if each.state != "dropped"]
    if view.me is None or any(each.member == view.me.id for each in live):
        return False
    taken = sum(each.state == "submitted" or now() - each.touched_at < IDLE for each in live)
    return taken < view.study.answers
