"""Python values in the words that the command line takes."""

import json
import operator
import re
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, TypeAlias

from casus._native import CasusError

Path: TypeAlias = str | PathLike[str]
Seeds: TypeAlias = str | Iterable[int]
Values: TypeAlias = Mapping[str, object]


def _plain(value: Any) -> object:
    """NumPy's numbers and arrays, as pandas and optimisers hand them out."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise CasusError(f"{value!r} cannot be a parameter's value\nhelp: give a number or a name")


def text(value: object) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False, default=_plain)


def options(values: Values | None, turns: int | None = None) -> list[str]:
    given = {**(values or {}), **({} if turns is None else {"turns": turns})}
    return [f"{key}={text(value)}" for key, value in given.items()]


def listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def seeds(given: Seeds | None) -> str | None:
    if given is None or isinstance(given, str):
        return given
    if isinstance(given, range) and given.step == 1 and given:
        return f"{given.start}-{given[-1]}"
    if not isinstance(given, Iterable):
        raise CasusError(f"seeds cannot be {given}\nhelp: write range(1, {given} + 1) or [{given}]")
    return ",".join(str(operator.index(seed)) for seed in given)


def sets(given: Any) -> list[dict[str, str]]:
    """From dictionaries, or a pandas or polars frame. An absent value leaves the scenario's."""
    if hasattr(given, "columns"):
        columns = [given[name].to_list() for name in given.columns]
        given = [dict(zip(given.columns, it, strict=True)) for it in zip(*columns, strict=True)]
    # pandas has several absent values, and fills a column of whole numbers out with floats.
    return [
        {
            key: text(int(it) if isinstance(it, float) and it.is_integer() else it)
            for key, it in row.items()
            if repr(it) not in ("None", "nan", "np.float64(nan)", "<NA>")
        }
        for row in given
    ]


def choices(values: str | Iterable[object], pair_is_range: bool) -> str:
    if isinstance(values, str):
        return values
    is_pair = isinstance(values, tuple) and len(values) == 2
    if pair_is_range and is_pair and not any(isinstance(it, str | bool) for it in values):
        return "..".join(map(text, values))
    if isinstance(values, range) and len(values) > 1 and values.step > 0:
        return f"{values.start}..{values[-1]}:{values.step}"
    words = (
        json.dumps(it, ensure_ascii=False)
        if isinstance(it, str) and not re.fullmatch(r"[\w -]+", it)
        else text(it)
        for it in values
    )
    return ",".join(words)
