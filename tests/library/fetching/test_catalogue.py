import csv

from climcheck.library.fetching.catalogue import publisher_of

REPORTS = [report for name in ("ipcc", "wmo", "nipcc") for report in publisher_of(name).reports]


def test_no_two_reports_share_a_file_title_or_address():
    for name in ("key", "title", "url"):
        assert len({getattr(report, name) for report in REPORTS}) == len(REPORTS)


def test_every_collected_address_is_listed(shared_data):
    with (shared_data / "report_urls.csv").open() as file:
        assert {row["url"] for row in csv.DictReader(file)} == {each.url for each in REPORTS}


def test_a_mirror_keeps_the_path_and_the_query():
    report = publisher_of("wmo").reports[0]
    assert report.address(None) == report.url
    assert report.address("M") == report.url.replace("https://library.wmo.int", "M")
