"""A stand-in for Discord on loopback, to which the real `croupier run` process can connect."""
