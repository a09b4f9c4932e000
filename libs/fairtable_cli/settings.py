"""What the command reads from the environment, beside the operator's `SiteSettings`."""

from pathlib import Path

from pydantic import AliasChoices, Field

from fairtable_runtime.environment import Settings


class CommandSettings(Settings):
    server: str = ""
    user: str = Field(default="Guest", validation_alias=AliasChoices("USER", "USERNAME"))
    term: str = Field(default="", validation_alias="TERM")
    data_home: Path | None = Field(default=None, validation_alias="XDG_DATA_HOME")
    cache_home: Path | None = Field(default=None, validation_alias="XDG_CACHE_HOME")

    @property
    def home(self) -> Path:
        """Where the command keeps things between runs."""
        return (self.data_home or Path.home() / ".local" / "share") / "fairtable"

    @property
    def cache(self) -> Path:
        return (self.cache_home or Path.home() / ".cache") / "fairtable"
