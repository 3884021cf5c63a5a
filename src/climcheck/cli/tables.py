"""Shows a report's tables in the terminal."""

from rich import box
from rich.table import Table as Grid
from rich.text import Text

from climcheck.cli.console import out, shown
from climcheck.reports.tables import CellWithAside, ReportTable

_MOST_PADDED_COLUMNS = 8


def print_table(table: ReportTable) -> None:
    if not table.rows:
        return
    grid = Grid(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        padding=(0, 1 if len(table.columns) <= _MOST_PADDED_COLUMNS else 0),
        collapse_padding=True,
    )
    for number, name in enumerate(table.columns):
        is_text = number < table.text_columns
        grid.add_column(Text(shown(name)), justify="left" if is_text else "right", overflow="fold")
    for row in table.rows:
        grid.add_row(*map(_cell, row))
    out.print(Text(shown(table.title), style="bold"), grid)
    if table.note:
        out.print(Text(shown(table.note), style="dim"))
    out.print()


def _cell(cell: str | CellWithAside) -> Text:
    if isinstance(cell, str):
        return Text(shown(cell))
    return Text.assemble(shown(cell.text), (f" ({shown(cell.aside)})", "dim"))
