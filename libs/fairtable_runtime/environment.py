"""The base of every settings class, and so the only reader of the environment."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_settings import BaseSettings, EnvSettingsSource, PydanticBaseSettingsSource, SettingsConfigDict


def split_list(value: Any) -> Any:
    return value.replace(",", " ").split() if isinstance(value, str) else value


Words = Annotated[list[str], BeforeValidator(split_list)]
Flag = Annotated[bool, BeforeValidator(lambda value: value in ("1", True))]
Seconds = Annotated[float, Field(allow_inf_nan=False, gt=-1e12, lt=1e12)]


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


def variable(field: str) -> str:
    return f"FAIRTABLE_{field.rstrip('_').upper()}"


class Settings(BaseSettings):
    """A field `log_level` is the variable FAIRTABLE_LOG_LEVEL. An empty variable counts as unset."""

    model_config = SettingsConfigDict(
        alias_generator=variable,
        env_prefix="FAIRTABLE_",
        case_sensitive=True,
        env_ignore_empty=True,
        enable_decoding=False,
        validate_by_name=True,
        extra="ignore",
        frozen=True,
        defer_build=True,
    )

    @classmethod
    def from_environment(cls, **overrides: Any) -> Self:
        try:
            return cls(**EnvSettingsSource(cls)() | {variable(field): value for field, value in overrides.items()})
        except ValidationError as invalid:
            error = invalid.errors()[0]
        name, problem = error["loc"][0], error["msg"].removeprefix("Value error, ").replace("Input should", "it must")
        if error["type"] == "missing":
            raise SystemExit(f"{name} is not set; `fairtable up` starts every service with its settings")
        raise SystemExit(f"{name} is {error['input']!r}; {problem}")

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: PydanticBaseSettingsSource, *_: Any, **__: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The constructor takes only its arguments, so that one process can hold several services."""
        return (init_settings,)
