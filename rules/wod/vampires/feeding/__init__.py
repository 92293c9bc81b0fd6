"""Getting blood: the hunt and its hidden vessel, the bite, and what drinking heals."""
