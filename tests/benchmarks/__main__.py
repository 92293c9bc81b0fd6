"""`python -m tests.benchmarks [NAME ...]` runs those named, or all of them."""

import asyncio
import inspect
import os
import pkgutil
import platform
import sys
from importlib import import_module

import tests.benchmarks

names = [module.name for module in pkgutil.iter_modules(tests.benchmarks.__path__)]
modules = {name: import_module(f"tests.benchmarks.{name}") for name in names if name != "__main__"}
benchmarks = {name: module.main for name, module in modules.items() if hasattr(module, "main")}
if unknown := set(sys.argv[1:]) - benchmarks.keys():
    sys.exit(f"No benchmark is called {unknown.pop()}. There are: {', '.join(benchmarks)}.")

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
for name in sys.argv[1:] or benchmarks:
    print(f"\n{name}", flush=True)
    if inspect.iscoroutine(running := benchmarks[name]()):
        asyncio.run(running)
