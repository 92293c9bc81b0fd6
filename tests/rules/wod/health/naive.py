"""The health track as a player fills it in with a pencil: a list of B, L, A and blanks."""

WORSE = {"B": "L", "L": "A"}
BLANK = " "


def damage(row, letter):
    row = list(row)
    if BLANK in row or letter == "A":
        # Write it in the first box that holds something lighter, and move the rest along.
        for at, held in enumerate(row):
            if " BLA".index(held) < " BLA".index(letter):
                return [*row[:at], letter, *row[at:-1]]
        return row
    for lightest in "BL":
        if lightest in row:
            row[row.index(lightest)] = WORSE[lightest]
            break
    return row


def heal(row, letter=None):
    for at in reversed(range(len(row))):
        if row[at] != BLANK and letter in (None, row[at]):
            return [*row[:at], *row[at + 1 :], BLANK]
    return list(row)


def resize(row, size):
    kept = [*row, *BLANK * size][:size]
    for lost in row[size:]:
        kept = kept if lost == BLANK else damage(kept, lost)
    return kept
