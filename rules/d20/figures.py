"""Reading the game's tables of figures."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from msgspec import convert

T = TypeVar("T")


def figures(package: str, name: str, shape: type[T]) -> T:
    return convert(tomllib.loads(files(package).joinpath(name).read_text("utf-8")), shape)
