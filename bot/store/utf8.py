"""Passes text columns to and from the database as UTF-8 bytes, which is how documents are held."""

from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Label, LargeBinary, Text, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


class _ToBytes(FunctionElement[bytes]):
    type, inherit_cache = LargeBinary(), True
    SQL = {"sqlite": "CAST({} AS BLOB)", "postgresql": "convert_to({}, 'UTF8')"}


class _ToText(FunctionElement[str]):
    type, inherit_cache = Text(), True
    SQL = {"sqlite": "CAST({} AS TEXT)", "postgresql": "convert_from({}, 'UTF8')"}


@compiles(_ToBytes)
@compiles(_ToText)
def _compile(element: _ToBytes | _ToText, compiler: SQLCompiler, **options: Any) -> str:
    return element.SQL[compiler.dialect.name].format(compiler.process(element.clauses, **options))


def as_bytes(column: ColumnElement[str]) -> Label[bytes]:
    return _ToBytes(column).label(column.key)


def from_bytes(name: str) -> ColumnElement[str]:
    """The parameter of this name, for a text column."""
    parameter: BindParameter[bytes] = bindparam(name, None, LargeBinary)
    return _ToText(parameter)
