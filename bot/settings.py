"""Settings, from the environment or `.env`."""

from platformdirs import user_data_path
from pydantic import SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr | None = None
    database_url: SecretStr | None = None
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None

    def database(self) -> str:
        if self.database_url is not None:
            return self.database_url.get_secret_value()
        folder = user_data_path("croupier", appauthor=False, ensure_exists=True)
        return f"sqlite:///{folder / 'croupier.db'}"
