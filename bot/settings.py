"""Settings, from the environment or a `.env` file in the working directory."""

from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

EXIT_BAD_SETTING = 78
"""`EX_CONFIG`: a supervisor should not restart us, because a crash loop burns Discord's login allowance."""


class SettingsError(Exception):
    """The process cannot run as configured. The text says what to change."""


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
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None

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
            else problem["msg"]
            for problem in error.errors()
        ]
        raise SettingsError("\n".join(problems)) from None
