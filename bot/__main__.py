"""`python -m bot`, which is `croupier` without installing."""

from bot.cli import main

raise SystemExit(main())
