from hypothesis import given
from hypothesis import strategies as st

from rules.engine.ledger import Ledger, Term


def test_a_ledger_reads_as_a_sum():
    ledger = Ledger([Term(-1, "wounds"), Term(3, "{} successes"), Term(-2), Term(0, "Brawl")])
    assert str(ledger) == "−wounds 1 + 3 successes − 2 + Brawl 0"


@given(st.lists(st.tuples(st.integers(-9, 9), st.booleans())))
def test_the_public_ledger_keeps_the_total_and_no_veiled_label(terms):
    ledger = Ledger(
        [Term(n, "secret", veil="opposition") if v else Term(n, "open") for n, v in terms]
    )
    assert ledger.public().total == ledger.total
    assert "secret" not in str(ledger.public())
    assert str(ledger.public()).count("opposition") <= 1
