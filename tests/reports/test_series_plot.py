import csv
import io
from base64 import b64decode

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from lxml import etree, html
from PIL import Image

from climcheck.cli.console import out
from climcheck.cli.plot import print_plot
from climcheck.cli.verdicts import print_check
from climcheck.records import Check, Curve, Evidence, Mark, Measurement
from climcheck.reports.publishing import check_page
from climcheck.reports.series_files import FORMATS
from climcheck.reports.series_plot import points_csv, series_plot

RISING = Measurement(
    series="lake",
    title="Lake level",
    dataset="The survey",
    place="World",
    unit="m",
    baseline="1990",
    span=("2000", "2010"),
    method="A trend",
    points=[(year, year - 1990) for year in range(1990, 2011)],
    others=[Curve(label="The other shore", points=[(1990, 20), (2010, 0.125)])],
    marks=[
        Mark(kind="figure", label="The claim: 10 m", points=[(1990, 10), (2010, 10)]),
        Mark(kind="window", label="The claim's years", points=[(2000, 10), (2005, 15)]),
        Mark(kind="points", label="The record", points=[(2010, 20)]),
    ],
)


def changed(**changes):
    return RISING.model_copy(update=changes)


def evidence(measurement=RISING):
    known = {"corpus": "series", "kind": "measurement", "text": "It rose.", "stance": "supports"}
    return Evidence(**known, title="Lake survey", measurement=measurement)


def checked(*found):
    return Check(claim="It rose.", verdict="accurate", credibility="very_high", evidence=found)


def printed(show, given):
    with out.capture() as captured:
        show(given)
    return captured.get()


def test_marks_and_ticks_stand_where_the_values_do():
    plot = series_plot(RISING)
    main, _, figure, _, record = plot.lines
    years, levels = ({label: at for at, label in each} for each in (plot.x_ticks, plot.y_ticks))
    assert main.runs[0][10] == (years["2000"], levels["10"])
    assert figure.runs == [[(0, levels["10"]), (1, levels["10"])]]
    assert record.runs == [[main.runs[0][-1]]]
    assert levels["20"] < levels["0"]
    assert plot.windows == [(years["2000"], years["2005"])]


def test_no_line_crosses_missing_years():
    def runs(*years):
        points = [(year, 1) for year in years]
        return [len(run) for run in series_plot(changed(points=points)).lines[0].runs]

    assert runs(1990, 1991, 1992, 1996, 1997) == [3, 2]
    assert runs(-9000, -8000, -5000, 1000) == [4]


def test_large_values_and_ancient_years_are_written_briefly():
    plot = series_plot(changed(points=[(-800_000, 0), (2000, 4e10)], others=(), marks=()))
    assert plot.unit.endswith("in billions") and plot.y_ticks[-1][1] == "40"
    assert plot.x_ticks[0][1] == "500,000 BCE"


@given(st.dictionaries(st.integers(-900_000, 2100), st.floats(-1e15, 1e15), min_size=1))
@example({2000: 0.0})
@example({2000: 5.0, 2001: 5.0})
def test_any_series_fits_its_frame(values):
    measurement = changed(points=sorted(values.items()), others=(), marks=())
    plot = series_plot(measurement)
    places = [at for run in plot.lines[0].runs for point in run for at in point]
    assert len(places) == 2 * len(values) and all(0 <= at <= 1 for at in places)
    assert 2 <= len({label for _, label in plot.y_ticks}) == len(plot.y_ticks) <= 8
    assert all(len(line) <= out.width for line in printed(print_plot, measurement).splitlines())


def test_a_page_has_the_plot_its_description_and_its_points():
    page = html.fromstring(check_page(checked(evidence())))
    (description,) = page.xpath("//svg[@role='img']/@aria-label")
    assert "from 0 in 1990 to 20 in 2010" in description and "The claim: 10 m" in description
    assert not page.xpath("//script | //*[@style] | //blockquote")
    (address,) = page.xpath("//a[@download='lake.csv']/@href")
    rows = [*csv.reader(io.StringIO(b64decode(address.partition(",")[2]).decode("utf-8-sig")))]
    assert rows[0][1] == "Value (m relative to 1990): Lake level (The survey)"
    assert (rows[2], rows[-1]) == (["1991", "1", ""], ["2010", "20", "0.125"])


def test_a_second_dataset_is_not_drawn_again_but_another_question_is():
    again, other = changed(dataset="Another survey"), changed(marks=())
    page = html.fromstring(check_page(checked(*map(evidence, (RISING, again, other)))))
    assert [len(each.xpath(".//figure")) for each in page.xpath("//li[@value]")] == [1, 0, 1]


def test_the_terminal_marks_the_claim_without_colour():
    text = printed(print_check, checked(evidence()))
    rows = [line for line in text.splitlines() if "│" in line or "┤" in line]
    assert rows[0].endswith("●") and "--" in next(row for row in rows if "10 ┤" in row)
    assert "─━━━" in text and "━ The claim's years" in text and "+ The other shore" in text
    assert "“" not in text


def test_names_stay_text():
    name = '=1+1 </text><script>"&\x1b[2J'
    measurement = changed(title=name, dataset=name, unit=name, series=name)
    picture = etree.fromstring(FORMATS["svg"](evidence(measurement)))
    assert name.replace("\x1b", "") in [each.text for each in picture.iter("{*}text")]
    assert not html.fromstring(FORMATS["html"](evidence(measurement))).xpath("//script")
    assert "\x1b" not in printed(print_plot, measurement)
    assert next(csv.reader(io.StringIO(points_csv(measurement))))[1].startswith("Value")


def test_a_png_has_the_colours_of_the_line_and_the_marks():
    image = Image.open(io.BytesIO(FORMATS["png"](evidence())))
    assert {(0x17, 0x58, 0x7A), (0xA2, 0x43, 0x1C)} <= {each for _, each in image.getcolors(2**16)}


@pytest.mark.parametrize("show", [check_page, lambda check: printed(print_check, check)])
def test_a_measurement_with_no_points_keeps_its_sentence(show):
    text = show(checked(evidence(changed(points=()))))
    assert "Computed from" in text and "Lake level" not in text
