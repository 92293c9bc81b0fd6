from hypothesis import example, given
from hypothesis import strategies as st

from rules.wod.health.boxes import TYPES, Point, fitted, healed, marked, without
from tests.rules.wod.health import naive

sizes = st.integers(1, 9)
blows = st.lists(st.tuples(st.sampled_from(TYPES), st.integers(1, 5)), max_size=6)


def letters(boxes):
    return "".join(box.type[0].upper() for box in boxes)


def points(dealt):
    return [Point(kind, blow=str(at)) for at, (kind, n) in enumerate(dealt) for _ in range(n)]


@given(sizes, blows, sizes, st.integers(0, 5), st.sampled_from(["", *TYPES]))
def test_the_track_agrees_with_a_pencil(size, dealt, new_size, amount, kind):
    boxes, row = marked([], size, points(dealt)), [naive.BLANK] * size
    for point in points(dealt):
        row = naive.damage(row, point.type[0].upper())
    assert letters(boxes) == "".join(row).strip()
    boxes, row = fitted(boxes, new_size), naive.resize(row, new_size)
    assert letters(boxes) == "".join(row).strip()
    for _ in range(amount):
        row = naive.heal(row, kind[:1].upper() or None)
    assert letters(healed(boxes, amount, kind)) == "".join(row).strip()


@given(sizes, blows, st.integers(0, 5))
@example(7, [("lethal", 60), ("bashing", 21)], 0)
def test_a_blow_taken_back_leaves_the_track_that_the_others_make(size, dealt, mistake):
    boxes = marked([], size, points(dealt))
    others = [point for point in points(dealt) if point.blow != str(mistake)]
    left = without(boxes, size, lambda point: point.blow == str(mistake))
    assert letters(left) == letters(marked([], size, others))


def test_a_wound_keeps_its_source_when_raised_but_not_when_pushed_off():
    burn = marked([], 1, [Point("bashing", "fire")])
    assert marked(burn, 1, [Point("bashing")])[0].is_from("fire")
    assert not marked(burn, 1, [Point("aggravated")])[0].is_from("fire")
