import pytest
from auditing.world import redirect


@pytest.mark.parametrize(
    ("target", "is_copy"),
    [
        ("/web/20190301120000/{}", True),
        ("/web/20190301120000im_/{}", True),
        ("/save/{}", False),
        ("/web/*/{}", False),
        ("/sry?from=/web/2019/{}", False),
    ],
)
def test_only_a_redirect_to_a_dated_capture_is_a_copy(world, reference, target, is_copy):
    url = world.page("/lost")
    world.site.routes[f"/web/{url}"] = redirect(target.format(url))
    found = reference(url)
    assert (bool(found.archived_url), "has a copy" in found.reason) == (is_copy, is_copy)
    assert "has no copy" not in found.reason


@pytest.mark.parametrize(
    ("notices", "status"),
    [
        ([("reinstatement", 2021), ("retraction", 2020)], "valid"),
        ([("retraction", 2020), ("reinstatement", None)], "valid"),
        ([("retraction", 2020), ("reinstatement", 2021), ("retraction", 2022)], "retracted"),
    ],
)
def test_a_reinstatement_undoes_an_earlier_retraction(world, reference, notices, status):
    updates = [{"type": kind, "updated": {"date-parts": [[year]]}} for kind, year in notices]
    doi = world.paper("10.5555/tarns", "Ice on alpine tarns", **{"updated-by": updates})
    world.indexed(doi, "Ice on alpine tarns", is_retracted=True)
    found = reference(f"doi:{doi}")
    assert (found.status, "reinstatement" in found.reason) == (status, status == "valid")
