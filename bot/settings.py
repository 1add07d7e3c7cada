"""Settings, from the environment or a `.env` file in the working directory."""

from pathlib import Path
from typing import Annotated, Literal, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from core.features.privacy.rules import LONGEST_BACKUP_DAYS

EXIT_BAD_SETTING = 78
"""`EX_CONFIG`: a supervisor should not restart us, because a crash loop burns Discord's login allowance."""
EXIT_TRY_AGAIN = 75
"""`EX_TEMPFAIL`: what stopped us may pass, so a restart is worth trying."""


class SettingsError(Exception):
    """The process cannot run as configured. The text says what to change."""


class TryAgainError(Exception):
    """The process cannot run just now. The text says what is in the way."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RAILBIRD_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: str = Field(default_factory=lambda: str(user_data_path("railbird") / "railbird.db"), repr=False)
    workers: int = Field(default=2, ge=2, le=64)
    stock: int = Field(default=150, ge=0, le=2000)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    backup_dir: Path | None = None
    backup_hours: int = Field(default=24, ge=0, le=168)
    backup_days: int = Field(default=7, ge=1, lt=LONGEST_BACKUP_DAYS)
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["json", "text"] | None = None
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids is not None and not all(0 <= i < (self.shard_count or 0) for i in self.shard_ids):
            raise ValueError("RAILBIRD_SHARD_IDS needs a RAILBIRD_SHARD_COUNT above every id, like 0,1 of 4")
        return self

    def required_token(self) -> str:
        if self.token is None:
            raise SettingsError(
                "DISCORD_TOKEN is not set. Copy the token from your application's Bot page at "
                "https://discord.com/developers/applications, and put DISCORD_TOKEN=… in the environment or "
                "in a file named .env. To look around without one, run: railbird demo"
            )
        return self.token.get_secret_value().strip().removeprefix("Bot ")


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Pydantic's own text repeats the values, and one of them is the token.
        problems = [
            f"RAILBIRD_{str(problem['loc'][0]).upper()}: {problem['msg']}"
            if problem["loc"]
            else problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        ]
        raise SettingsError("\n".join(problems)) from None
    except UnicodeError:
        raise SettingsError("The file .env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SettingsError(f"Cannot read the file .env: {error.strerror}.") from None
