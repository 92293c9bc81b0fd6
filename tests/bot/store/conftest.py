import pytest

from tests.databases import new_database, opened


@pytest.fixture
def url(tmp_path, monkeypatch):
    # Backups of a server's database go to the user's data folder.
    monkeypatch.setattr("bot.store.backups.data_folder", lambda: tmp_path)
    return new_database(tmp_path)


@pytest.fixture
async def database(url):
    async with opened(url) as database:
        yield database
