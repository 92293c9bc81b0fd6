"""The physical Disciplines, the resonant effects, Crúac and the innate Merits."""
