"""Croupier, a Discord bot that runs a tabletop game's house rules.

The `croupier` command is the whole interface: every Python module in this package is internal.
"""

import sys
from pathlib import Path


def main() -> int:
    """Run the command line. This file is installed as `croupier/__init__.py`, beside `_app`."""
    sys.path.insert(0, str(Path(__file__).with_name("_app")))
    from bot import cli

    return cli.main()
