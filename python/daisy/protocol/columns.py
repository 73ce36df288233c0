"""Tables of numpy columns, declared as dataclasses."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

NEVER = math.inf


@dataclass(frozen=True)
class Column:
    """How one column is stored, and what a row holds before it is used."""

    dtype: np.dtype[Any]
    shape: tuple[int, ...] = ()
    blank: float = 0

    def filled(self, rows: int) -> NDArray[Any]:
        values = np.zeros((rows, *self.shape), self.dtype)
        if self.blank:
            values.fill(self.blank)
        return values

    def from_bytes(self, data: bytes) -> NDArray[Any]:
        values = np.frombuffer(data, self.dtype)
        return values.reshape(-1, *self.shape) if self.shape else values


def _declare(dtype: str, shape: tuple[int, ...] = (), blank: float = 0) -> Any:
    return field(metadata={"column": Column(np.dtype(dtype), shape, blank)})


def ints(blank: int = 0) -> Any:
    return _declare("<i8", blank=blank)


def floats(blank: float = 0) -> Any:
    return _declare("<f8", blank=blank)


def flags() -> Any:
    return _declare("?")


def octets() -> Any:
    return _declare("u1")


def vectors(blank: float = 0) -> Any:
    """One point or direction per row, in metres, with y up."""
    return _declare("<f4", (3,), blank)


_COLUMNS: dict[type, dict[str, Column]] = {}


def columns_of(table: type) -> dict[str, Column]:
    if table not in _COLUMNS:
        _COLUMNS[table] = {each.name: each.metadata["column"] for each in fields(table)}
    return _COLUMNS[table]


@dataclass(eq=False)
class Table:
    """Columns of one length. Subclasses declare them with `ints()`, `floats()` and so on."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    @classmethod
    def blank(cls, rows: int = 0) -> Self:
        return cls(**{name: column.filled(rows) for name, column in columns_of(cls).items()})

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Any]]) -> Self:
        """Builds a table from tuples that list their values in the order of the columns."""
        if not rows:
            return cls.blank()
        pairs = zip(columns_of(cls).items(), zip(*rows, strict=True), strict=True)
        return cls(**{name: np.array(values, column.dtype) for (name, column), values in pairs})

    @classmethod
    def from_bytes(cls, packed: dict[str, bytes]) -> Self:
        """The reverse of `to_bytes`, as read-only views. Raises ValueError if it does not fit."""
        declared = columns_of(cls)
        if packed.keys() != declared.keys():
            raise ValueError(f"{cls.__name__} needs exactly the columns {', '.join(declared)}")
        arrays = {name: column.from_bytes(packed[name]) for name, column in declared.items()}
        if len(set(map(len, arrays.values()))) != 1:
            raise ValueError(f"the columns of {cls.__name__} differ in length")
        return cls(**arrays)

    @classmethod
    def from_old_bytes(cls, packed: dict[str, bytes]) -> Self:
        """For what an earlier Daisy recorded. A column that it lacked has its default."""
        declared = columns_of(cls)
        if packed.keys() != declared.keys():
            shared = [name for name in declared if name in packed]
            rows = len(declared[shared[0]].from_bytes(packed[shared[0]])) if shared else 0
            usual = {each.name: each.metadata.get("default") for each in fields(cls)}
            filled = cls.of(rows, **{name: each for name, each in usual.items() if each})
            packed = filled.to_bytes() | {name: packed[name] for name in shared}
        return cls.from_bytes(packed)

    def to_bytes(self) -> dict[str, bytes]:
        return {
            name: getattr(self, name).astype(column.dtype, copy=False).tobytes()
            for name, column in columns_of(type(self)).items()
        }

    @classmethod
    def of(cls, rows: int, **values: Any) -> Self:
        """Builds a table from arrays or single values. Columns that are not named are blank."""
        table = cls.blank(rows)
        for name, value in values.items():
            getattr(table, name)[:] = value
        return table

    @classmethod
    def joined(cls, tables: Sequence[Self]) -> Self:
        if len(tables) < 2:
            return tables[0] if tables else cls.blank()
        parts = {name: [getattr(each, name) for each in tables] for name in columns_of(cls)}
        return cls(**{name: np.concatenate(arrays) for name, arrays in parts.items()})

    def take(self, rows: Ints) -> Self:
        """A copy of some rows."""
        return type(self)(**{name: values.take(rows, 0) for name, values in vars(self).items()})

    def put(self, rows: Ints, table: Self) -> None:
        """The reverse of `take`."""
        for name, values in vars(self).items():
            values[rows] = getattr(table, name)

    def grown(self, rows: int) -> Self:
        """A writable copy, padded with blank rows up to `rows`."""
        bigger = self.blank(rows)
        for name, values in vars(self).items():
            getattr(bigger, name)[: len(values)] = values
        return bigger

    def clear(self, rows: Ints) -> None:
        for name, column in columns_of(type(self)).items():
            getattr(self, name)[rows] = column.blank
