"""A study never stops without saying why, and its mistakes can be put right."""

import json

import pytest
from studies.studying import Study, answer_by

from climcheck.bench.entries import Criterion, Rubric
from climcheck.bench.rubrics import add_rubrics, in_use
from climcheck.bench.store import Run

pytestmark = pytest.mark.usefixtures("one_finding")
TWO = {"scientist": "scientist", "expert": "expert"}


def test_three_members_can_finish_with_the_defaults(serve):
    study = Study(serve(), answers=3, groups=TWO)
    assert "invite 2 more members" in study.clients["owner"].get(f"/studies/{study.id}").text
    study.write("owner", *TWO)
    study.vote("expert")
    assert study.tasks("owner") == {}
    study.vote("scientist")
    assert study.tasks("expert") == {}
    assert "2 more members" in study.tasks("owner")["end_voting"]
    study("owner", "POST", "/questions/end-voting", study.about)
    assert list(study.tasks("scientist")) == ["curate"]


def test_the_owner_is_told_whom_to_add(serve):
    study = Study(serve(), answers=3, raters=1, groups={"scientist": "scientist"})
    study.answer("owner", "scientist")
    assert "2 of 3 answers" in study.tasks("scientist")["gather"]
    study.job("scientist", "/questions/open-voting", study.about)
    study.vote("scientist")
    assert study.tasks("scientist") == {} and "1 more member" in study.tasks("owner")["invite"]
    study("owner", "POST", "/members", {"user": "stranger", "group": "expert"})
    assert study.tasks("owner") == {}
    study.vote("stranger")
    assert study.phase == "curate"


def test_an_invitation_can_be_corrected_until_its_account_has_worked(study):
    study.write("scientist", "expert")
    was = {each["user"]: each["id"] for each in study("owner", "GET", "/progress")["members"]}
    files = {"file": ("study.jsonl", study("owner", "GET", "/export"))}
    study.id = study.clients["owner"].api("POST", "/studies/import", files=files)["id"]
    assert "no Scientist" in study("owner", "GET", "/tasks")[0]["reason"]

    def invite(user, pseudonym, status=200):
        body = {"user": user, "group": "expert", "pseudonym": pseudonym}
        return study("owner", "POST", "/members", body, status=status)

    assert "Copy one" in invite("expert", "o0ps", 404)["detail"]
    invite("stranger", was["expert"])
    assert "remove them first" in invite("expert", was["expert"], 409)["detail"]
    study("owner", "DELETE", "/members/stranger")
    for pseudonym in (None, was["scientist"], f" {was['expert'].upper()} "):
        invite("expert", pseudonym)
    members = study("owner", "GET", "/progress")["members"]
    assert {each["id"]: each["user"] for each in members} == dict.fromkeys(was.values()) | {
        was["expert"]: "expert"
    }
    seen = study.vote("expert")
    assert seen and answer_by(1) not in json.dumps(seen)
    assert "keeps it" in invite("expert", was["scientist"], 409)["detail"]
    study("owner", "DELETE", "/members/expert")
    assert "keeps it" in invite("stranger", was["expert"], 409)["detail"]


def test_a_run_follows_a_rubric_back_to_its_earlier_wording(tmp_path):
    approved = {"question_id": "q", "status": "approved"}
    versions = [
        Rubric(**approved, version=number, criteria=(Criterion(text=text),))
        for number, text in enumerate("ABA", 1)
    ]
    with Run(tmp_path / "run") as run:
        for known in (versions[:2], versions, versions):
            add_rubrics(run, known)
        assert run.all(Rubric) == versions and in_use(run.all(Rubric)) == versions[2]
