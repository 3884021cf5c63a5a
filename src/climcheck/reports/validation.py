"""People's ratings beside a judge's."""

from climcheck.reports.bench import side_by_side
from climcheck.reports.ranking import agreement_table
from climcheck.reports.tables import ReportTable
from climcheck.studies.validation import Raters, Validation

_RATERS: dict[Raters, str] = {
    "all": "All raters",
    "scientist": "Scientists",
    "expert": "Experts",
    "community_advocate": "Community advocates",
}


def validation_tables(validation: Validation) -> list[ReportTable]:
    people = {_RATERS[name]: each for name, each in validation.people.items()}
    rankings = {name: each.ranking for name, each in people.items()}
    if validation.settled and validation.scientists_sided_with:
        rankings["Once settled"] = validation.settled
    tables = [
        side_by_side("Ratings on the sampled battles", validation.judge, rankings, "The judge"),
        agreement_table(
            {n: each.with_judge for n, each in people.items()}, "Agreement with the judge"
        ),
        agreement_table({n: each.among for n, each in people.items()}, "Agreement among raters"),
    ]
    return [table for table in tables if table.rows]
