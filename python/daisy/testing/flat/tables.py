"""Converts between the protocol's tables and rows with named values."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

from daisy.protocol.columns import Table
from daisy.protocol.frames import Frame


def put(frame: Frame, name: str, rows: Sequence[Mapping[str, Any]]) -> None:
    """Fills the frame's table of that name. A column that the rows lack is blank."""
    if rows:
        columns = {column: [row[column] for row in rows] for column in rows[0]}
        setattr(frame, name, type(getattr(frame, name)).of(len(rows), **columns))


def rows_of(table: Table) -> list[SimpleNamespace]:
    if not len(table):
        return []
    columns = vars(table)
    values = zip(*(column.tolist() for column in columns.values()), strict=True)
    return [SimpleNamespace(**dict(zip(columns, row, strict=True))) for row in values]
