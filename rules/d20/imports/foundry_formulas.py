"""Works out the arithmetic in a Foundry formula, such as `max(3, @attributes.hd.total)`."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

_LONGEST = 200
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "abs": abs,
    "min": min,
    "max": max,
    "clamp": lambda value, least, most: max(least, min(value, most)),
    "ifelse": lambda test, then, otherwise=0: then if test else otherwise,
    "eq": operator.eq,
    "gt": operator.gt,
    "gte": operator.ge,
    "lt": operator.lt,
    "lte": operator.le,
}
_LABEL = re.compile(r"\[[^\[\]]*\]")
# `@skills.per.rank >= 10 ? 6 : 3`, as older versions write a condition.
_CONDITION = re.compile(r"(?<![^()?<>,])([^()?<>,]+)(>=?|<=?)([^()?<>]+)\?([^():]+):([^(),]+)")
_COMPARISONS = {">": "gt", ">=": "gte", "<": "lt", "<=": "lte"}


def without_labels(formula: str) -> str:
    return _LABEL.sub("", formula).strip()


def evaluate(formula: str, value_of: Callable[[str], int | None]) -> int | None:
    """None if it has dice, or anything else that is not known here. Nothing is executed."""
    text = without_labels(formula) or "0"
    if len(text) > _LONGEST:
        return None
    text = re.sub(r"@([\w.]+)", lambda name: str(value_of(name[1])), text)
    text = _CONDITION.sub(lambda c: f"if({_COMPARISONS[c[2]]}({c[1]},{c[3]}),{c[4]},{c[5]})", text)
    try:
        total = math.floor(_value(ast.parse(text.replace("if(", "ifelse("), mode="eval").body))
    except (SyntaxError, ArithmeticError, KeyError, TypeError, ValueError):
        return None
    return total if abs(total) < 10_000 else None


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(int() | float() as number):
            return number
        case ast.BinOp(left, sign, right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.UnaryOp(sign, operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*map(_value, arguments))
    raise ValueError(node)
