"""Each database's migrations give the tables that the code beside them uses."""

from importlib import import_module
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import climcheck
from climcheck.storage.database import open_database

SOURCE = Path(climcheck.__file__).parent
PACKAGES = sorted(
    ".".join(script.parents[1].relative_to(SOURCE).parts)
    for script in SOURCE.rglob("migrations/0001_*.py")
)


def declared_tables(package):
    files = SOURCE.joinpath(*package.split(".")).glob("[!_]*.py")
    modules = [import_module(f"climcheck.{package}.{file.stem}") for file in files]
    return {
        value.name: value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, sa.TableClause)
    }


@pytest.mark.parametrize("package", PACKAGES)
def test_the_migrations_give_the_schema(package, tmp_path):
    declared = declared_tables(package)
    engine = open_database(tmp_path / "new.db", SOURCE.joinpath(*package.split("."), "migrations"))
    with engine.connect() as db:
        kinds = {row.name: row.type for row in db.exec_driver_sql("PRAGMA main.table_list")}
        made = {name for name in sa.inspect(db).get_table_names() if kinds[name] != "shadow"}
        assert made - {"alembic_version"} == declared.keys()

        for name, table in declared.items():
            columns = {column["name"] for column in sa.inspect(db).get_columns(name)}
            implicit = {"rowid", "rank"} if kinds[name] == "virtual" else set()
            assert set(table.c.keys()) - implicit == columns, name

        # A full `Table` also declares its types, keys and indexes.
        full = {name: table for name, table in declared.items() if isinstance(table, sa.Table)}
        options = {"include_name": lambda name, kind, _: kind != "table" or name in full}
        for metadata in {table.metadata for table in full.values()}:
            assert compare_metadata(MigrationContext.configure(db, opts=options), metadata) == []
    engine.dispose()
