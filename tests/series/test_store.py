import shutil
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from climcheck.errors import ClimcheckError, InputError
from climcheck.net.http import Http, Patience, Turns
from climcheck.series.catalogue import datasets
from climcheck.series.readers import read_series
from climcheck.series.store import SeriesStore

METHANE = "ch4_annmean_gl.txt"
HADCRUT = "HadCRUT.5.2.0.0.analysis.summary_series.global.annual.csv"


def values(store, name, place="World", part=""):
    holding = store.shelf.holdings()[name]
    return holding.series()[holding.dataset.quantities[0], place, part]


def test_every_dataset_is_recognised_and_the_rest_is_named(added):
    store, outcomes = added
    assert all(listing.stored for listing in store.list())
    assert not [each for each in outcomes.values() if each.status == "failed"]
    skipped = {name: each.reason for name, each in outcomes.items() if each.status == "skipped"}
    assert len(skipped) == 4
    assert "no dataset" in skipped["MANIFEST.csv"]
    assert "holds less than the stored copy" in skipped["owid_solar-pv-prices.csv"]


def test_units_are_converted(full):
    assert values(full, "gistemp").by_year()[2024] == pytest.approx(1.28, abs=0.006)
    assert values(full, "noaa-us", "United States").values[2024] == pytest.approx(13.044, abs=1e-3)


def test_part_years_and_missing_codes_are_no_figures(full, files):
    assert max(values(full, "gistemp").by_year()) == 2025
    assert max(values(full, "hadcet", "Central England").by_year()) == 2021
    assert 1988 not in values(full, "arctic-monthly", "Arctic").by_year()
    assert max(values(full, "arctic-daily", "Arctic", "minimum").values) == 2025
    assert max(values(full, "ember-electricity", "Iceland").values) == 2023
    [later] = read_series(datasets()["hadcrut"], (files / HADCRUT).read_text(), date(2027, 6, 1))
    assert max(later.values) == 2025


def test_a_file_is_known_by_its_content_however_it_was_saved(store, files, full, tmp_path):
    text = (files / HADCRUT).read_text().replace(",", ";").replace(".", ",")
    (tmp_path / "x.dat").write_bytes(
        f"Mine;;\n\n{text}\n;;;\n".replace("\n", "\r\n").encode("utf-16")
    )
    assert [each.name for each in store.add([tmp_path / "x.dat"])] == ["hadcrut"]
    assert values(store, "hadcrut") == values(full, "hadcrut")


def test_an_old_copy_keeps_its_own_baseline(store, files):
    store.add([files / "uahncdc_lt_6.0.2020.txt"])
    assert store.show("uah").measurement.baseline == "1981–2010"


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        ("  2000  17x3.2  0.7", "has '17x3.2' where a number should be"),
        ("  2000", "has no date"),
        ("  2000  1773", "is cut short"),
        ("  2000  -999.9  0.7", "has -999.9, which cannot be"),
        ("  1999  1500  0.7", "gives a second value"),
        ("<html> oops", "has no date"),
    ],
)
def test_damage_is_named_by_its_line_and_loses_nothing(store, files, tmp_path, damage, fault):
    store.add([files / METHANE])
    edition, lines = store.edition, (files / METHANE).read_text().split("\n")
    number = next(index for index, line in enumerate(lines, 1) if line.startswith("  2000"))
    lines[number - 1] = damage
    (tmp_path / "bad.txt").write_text("\n".join(lines))
    [outcome] = store.add([tmp_path / "bad.txt"])
    assert outcome.status == "failed"
    assert f"line {number} {fault}" in outcome.reason
    assert store.edition == edition


def test_the_edition_follows_the_values(store, files):
    assert store.edition == ""
    store.add([files / "GLB.Ts+dSST.csv"])
    older = store.edition
    assert store.add([files / "GLB.Ts+dSST.csv"])[0].status == "unchanged"
    assert store.edition == older
    store.add([files / "GLB.Ts+dSST.txt"])
    assert store.edition not in ("", older)
    assert store.remove("temperature") == ["gistemp"]
    assert store.edition == ""


def test_show(full):
    shown = full.show("emissions", "uk")
    assert "United Kingdom were 313 million tonnes in 2024" in shown.text
    assert shown.measurement.points[-1][0] == 2024
    assert len(full.show("temperature").measurement.others) == 5
    with pytest.raises(InputError, match="no values for 'Mars'"):
        full.show("gistemp", "Mars")


def test_names_that_are_not_there(store, tmp_path):
    with pytest.raises(InputError, match="series fetch gistemp"):
        store.show("gistemp")
    with pytest.raises(InputError, match="Did you mean 'gistemp'"):
        store.remove("gisstemp")
    with pytest.raises(InputError, match="does not exist"):
        store.add([tmp_path / "none"])


def test_a_damaged_store_says_how_to_mend_it(store, files, tmp_path):
    store.add([files / METHANE])
    [path] = (tmp_path / "home" / "series").iterdir()
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ClimcheckError, match="series remove noaa-methane"):
        store.show("methane")


def own(store, tmp_path, text, **more):
    (tmp_path / "own.csv").write_text(text)
    store.add_table(tmp_path / "own.csv", name="Lake level", unit="m", source="Our gauge", **more)
    return values(store, "lake-level")


@pytest.mark.parametrize(
    "text",
    [
        "year,level\n2001,1.5\n2002,2\n2003,-999\n2004,3\n",
        "Lake\n\nTag;m\n31.12.2001;1,5\n31.12.2002;2\n31.12.2003;\n31.12.2004;3\nTotal;6,5\n",
        "2001-06-30\t1.5\n2002-06-30\t2\n2003-06-30\tNA\n2004-06-30\t3\n",
        'when,m\n"Jun 5, 2001",1.5\n"Jun 5, 2002",2\n"Jun 5, 2004",3\n',
    ],
)
def test_a_table_of_ones_own(store, tmp_path, text):
    assert own(store, tmp_path, text).values == {2001: 1.5, 2002: 2, 2004: 3}
    assert store.list()[-1].publisher == "Our gauge"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("d,v\n01/02/2001,1\n01/03/2001,2\n01/04/2001,3\n", "line 2 .* day or month first"),
        ("d,a,b\n2001,1,2\n2002,1,2\n2003,1,2\n", "Name the column .* a, b"),
        ("d,v\n2001,1\nsoon,2\n2003,3\n", "line 3 has 'soon'"),
        ("a,b\nc,d\n", "no dates"),
    ],
)
def test_an_unclear_table_is_refused(store, tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        own(store, tmp_path, text)


def test_a_column_can_be_chosen(store, tmp_path):
    series = own(store, tmp_path, "d,a,B\n2001-01,1,4\n2001-02,1,5\n2001-03,1,6\n", column="b")
    assert series.monthly
    assert list(series.values.values()) == [4, 5, 6]


@pytest.fixture
def mirrored(tmp_path):
    """A store with a mirror, and where the methane file is to lie there."""
    path = tmp_path / "mirror" / "webdata/ccgg/trends/ch4" / METHANE
    path.parent.mkdir(parents=True)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield SeriesStore(tmp_path / "home", f"http://127.0.0.1:{server.server_port}"), path
        server.shutdown()


def test_a_bad_download_keeps_the_last_good_copy(files, mirrored):
    store, mirror = mirrored

    def fetch():
        [outcome] = store.fetch(["methane"], http=Http(turns=Turns(0), patience=Patience(1)))
        return outcome

    shutil.copy(files / METHANE, mirror)
    assert fetch().status == "added"
    assert f"downloaded {date.today()}" in store.show("methane").text
    edition, whole = store.edition, mirror.read_text()
    mirror.write_text(whole[: whole.index("  2010")])
    assert "holds less" in fetch().reason
    mirror.write_text("<html>We have moved</html>")
    assert "no longer has the form" in fetch().reason
    mirror.unlink()
    assert "404" in fetch().reason
    assert store.edition == edition


def test_a_dataset_with_no_address_says_what_to_do(mirrored):
    [outcome] = mirrored[0].fetch(["grace-greenland"])
    assert outcome.status == "skipped"
    assert "series add" in outcome.reason
