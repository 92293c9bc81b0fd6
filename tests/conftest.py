import gc
import shutil
from pathlib import Path
from traceback import extract_tb

import pytest
from hypothesis import HealthCheck, settings

from rules.catalog import catalog
from rules.engine import rulebook
from rules.engine.rule import Setting

pytest.register_assert_rewrite("tests.claims", "tests.harness", "tests.readers")
from tests.harness import playing  # noqa: E402

TESTS = Path(__file__).parent

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
catalog()


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    with playing(folder):
        pass
    # All that is imported by now lives for the whole run; collecting it again and again is slow.
    gc.freeze()
    gc.set_threshold(20_000)
    return folder / "table.db"


@pytest.fixture
def play(tmp_path, migrated):
    """The real bot at a fresh practice table."""
    shutil.copy(migrated, tmp_path)
    with playing(tmp_path) as play:
        yield play


@pytest.fixture
def wod(play):
    """`play`, at a table that st has set up with the `wod` ruleset."""
    play("st> /table setup rules:wod")
    return play


def pytest_generate_tests(metafunc):
    """Run a marked test again without each rule or setting that it names. There it must fail."""
    marks = [
        mark for name in ("rule", "setting") for mark in metafunc.definition.iter_markers(name)
    ]
    if ids := [name for mark in marks for name in mark.args]:
        names = ["as-is", *(f"without-{name}" for name in ids)]
        metafunc.parametrize("missing_rule", [None, *ids], ids=names, indirect=True)


@pytest.fixture(autouse=True)
def missing_rule(request, monkeypatch):
    """Holds a rule off, or a setting (`rule.setting`) at its default, whatever the table says."""
    missing = getattr(request, "param", None)
    if missing is None:
        yield None
        return
    rule_id, _, name = missing.partition(".")
    rule, is_on, value_of = catalog()[rule_id], rulebook.is_on, Setting.of
    if name:
        stuck = rule.settings[name]
        monkeypatch.setattr(
            Setting, "of", lambda it, table: it.default if it is stuck else value_of(it, table)
        )
    else:
        monkeypatch.setattr(
            rulebook, "is_on", lambda it, config: it.id != rule_id and is_on(it, config)
        )
    rulebook.compile_rules.cache_clear()
    yield missing
    rulebook.compile_rules.cache_clear()


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """Only a failed assertion in the tests' own code shows a dependence. A crash shows nothing."""
    missing = pyfuncitem.funcargs.get("missing_rule")
    if missing is None:
        return (yield)
    try:
        yield
    except AssertionError as error:
        if not Path(extract_tb(error.__traceback__)[-1].filename).is_relative_to(TESTS):
            raise
        return True
    pytest.fail(f"This test passes without {missing}, so it does not show that it works.")
