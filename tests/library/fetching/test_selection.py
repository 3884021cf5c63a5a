import pytest
import xlsxwriter
from net.loopback import as_json

from climcheck.errors import InputError
from climcheck.library.fetching.authors import read_authors
from climcheck.library.fetching.selection import topic_filters, years_filter
from climcheck.net.openalex import OpenAlex
from climcheck.settings import load_settings

ORCID = "0000-0002-1825-0097"  # ORCID's own example.
IDS = {ORCID, "A5000000001"}


@pytest.mark.parametrize(
    ("years", "value"),
    [("2015 – 2022", "2015-2022"), ("2020", "2020-2020"), ("2015-", ">2014")],
)
def test_years(years, value):
    assert years_filter(years) == f"publication_year:{value}"


@pytest.mark.parametrize("years", ["", "2022-2015", "2999", "15-22", "2015,is_retracted:true"])
def test_bad_years(years):
    with pytest.raises(InputError, match="years"):
        years_filter(years)


def test_topics_are_ids_or_words(http, site):
    found = [{"id": "https://openalex.org/T10002", "display_name": "Lake ice"}]
    site.routes["/topics"] = [as_json({"meta": {"count": 1}, "results": r}) for r in (found, [])]
    openalex = OpenAlex(http, load_settings())
    filters = topic_filters(openalex, ["https://openalex.org/t10001", "2306", "Lake, ice*?"])
    assert filters == ["primary_topic.subfield.id:2306", "topics.id:T10001|T10002"]
    assert site.requests[0].query["search"] == "lake ice"
    with pytest.raises(InputError, match="no topic that fits"):
        topic_filters(openalex, ["zzz"])


@pytest.mark.parametrize(
    "text",
    [
        f"{ORCID}\nA5000000001\n{ORCID}\n# A5000000002\n",
        f"Our list, 2024\r\n\r\nName;Id\r\nX;https://orcid.org/{ORCID}\r\nY;a5000000001\r\n",
        '["0000000218250097", "https://openalex.org/A5000000001"]',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_authors_as_people_list_them(tmp_path, caplog, text, encoding):
    (tmp_path / "list").write_bytes(text.encode(encoding))
    assert read_authors(tmp_path / "list") == IDS
    assert not caplog.records


def test_authors_in_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["ID", *IDS])
    assert read_authors(tmp_path / "list.xlsx") == IDS


def test_lines_without_an_id_are_named(tmp_path, caplog):
    (tmp_path / "list").write_text(f"0000-0002-1825\n{ORCID}\nOnly a name\n")
    assert read_authors(tmp_path / "list") == {ORCID}
    assert "line 1, 3" in caplog.text


@pytest.mark.parametrize(
    ("text", "cause"), [("Only a name", "no author id"), ("\n0000-0002-1825-0098", "line 2")]
)
def test_bad_lists(tmp_path, text, cause):
    (tmp_path / "list").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_authors(tmp_path / "list")
