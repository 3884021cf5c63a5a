"""Checks the trends against SciPy and simulations, and some results against their publishers'.

It needs SciPy, which comes with the `benchmarks` extra.
"""

import re
from datetime import date

import numpy as np
from common import DATA, WORK
from scipy import stats

from climcheck.series.catalogue import quantities
from climcheck.series.finder import SeriesFinder
from climcheck.series.questions import Subject
from climcheck.series.store import SeriesStore
from climcheck.series.trends import fit_trend, student_t

FILES = DATA / "series"
RUNS = 2000


def against_scipy(finder):
    """The interval is rebuilt from SciPy's standard error, by the rule of Santer et al. (2008)."""
    slopes, margins, bounded = [], [], 0
    for quantity in quantities():
        for place in ("World", "Arctic", "Greenland", "United States"):
            for track in finder.tracks(Subject(quantity, (place,))):
                years = track.within((track.last - 29, track.last))
                times, values = np.array(list(years)), np.array(list(years.values()))
                ours, theirs = track.trend(times[0], times[-1]), stats.linregress(times, values)
                residuals = values - theirs.intercept - theirs.slope * times
                memory = max(0, residuals[1:] @ residuals[:-1] / (residuals @ residuals))
                freedom = max(1, len(times) * (1 - memory) / (1 + memory) - 2)
                error = theirs.stderr * np.sqrt((len(times) - 2) / freedom)
                ratio = ours.margin / (stats.t.ppf(0.975, round(freedom)) * error)
                slopes.append(abs(ours.slope / theirs.slope - 1))
                margins += [abs(ratio - 1)] if ratio > 0.99 else []
                bounded += ratio <= 0.99
    print(f"{len(slopes)} trends: slopes within {max(slopes):.0e} of SciPy's.")
    print(f"{len(margins)} margins within {max(margins):.2%}; {bounded} bounded by a random walk.")
    worst = max(abs(student_t(n) / stats.t.ppf(0.975, n) - 1) for n in range(1, 200))
    print(f"Student's t within {worst:.2%}.")


def coverage():
    chance = np.random.default_rng(1)
    for length in (15, 30, 60):
        for memory in (0, 0.3, 0.6, 1):
            ours = plain = 0
            for shocks in chance.normal(size=(RUNS, length + 30)).tolist():
                for year in range(1, len(shocks)):
                    shocks[year] += memory * shocks[year - 1]
                trend = fit_trend(dict(enumerate(shocks[30:])), 0, length)
                error = stats.linregress(range(length), shocks[30:]).stderr
                ours += abs(trend.slope) <= trend.margin
                plain += abs(trend.slope) <= student_t(length - 2) * error
            print(
                f"{length} years, lag-one correlation {memory}: the interval holds the true slope"
                f" in {ours / RUNS:.0%} of runs, and the plain one in {plain / RUNS:.0%}"
            )


def against_publishers(store, finder):
    """Each figure is one that the publisher's own file states."""
    for place in ("Greenland", "Antarctica"):
        text = next(FILES.glob(f"{place.lower()}_mass*")).read_text()
        stated = re.search(r"Mass Trend.*: (\S+)", text)[1]
        slope = finder.tracks(Subject("ice-sheet", (place,)))[0].trend(2002, 2026).slope
        print(f"{place}: {slope:.0f} Gt a year; NASA states {stated}")
    rows = (line.split() for line in (FILES / "GLB.Ts+dSST.txt").read_text().splitlines())
    stated = {int(row[0]): int(row[13]) / 100 for row in rows if row[13:] and row[13][-1].isdigit()}
    ours = finder.tracks(Subject("temperature"))[0].years
    worst = max(abs(ours[year] - value) for year, value in stated.items())
    print(f"GISTEMP: {len(stated)} yearly means within {worst:.3f}°C of NASA's")
    holdings = store.shelf.holdings()
    daily, monthly = (
        holdings[name].series()["sea-ice", "Arctic", ""].values
        for name in ("arctic-daily", "arctic-monthly")
    )
    gaps = [abs(daily[key] - monthly[key]) for key in daily if key in monthly]
    print(
        f"Arctic: {len(gaps)} monthly means of days within {max(gaps):.2f} million km² of NSIDC's"
    )


if __name__ == "__main__":
    store = SeriesStore(WORK / "series")
    if not store.edition:
        store.add([FILES])
    finder = SeriesFinder(store.shelf, date.today())
    against_scipy(finder)
    against_publishers(store, finder)
    coverage()
