"""Every built-in rule, found by importing the games, so that a new one needs no list entry."""

import importlib
import pkgutil
from functools import cache

import rules
from rules.engine.rule import Rule


@cache
def catalog() -> dict[str, Rule]:
    found: dict[str, Rule] = {}
    for module in pkgutil.walk_packages(rules.__path__, "rules."):
        for value in vars(importlib.import_module(module.name)).values():
            for rule in value if isinstance(value, tuple) else [value]:
                if isinstance(rule, Rule) and found.setdefault(rule.id, rule) is not rule:
                    raise TypeError(f"two rules are both called {rule.id!r}")
    return dict(sorted(found.items()))
