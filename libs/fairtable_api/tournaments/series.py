"""A series: a tournament that is run again. Each of its tournaments is an evening."""

import datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from fairtable_api.common import Amount, Key, Player, RequestModel, Word
from fairtable_api.tournaments.requests import Number
from fairtable_api.tournaments.responses import Named
from fairtable_tournament_log.state import Status

MOST_EVENINGS, MOST_PLACES, MOST_POINTS = 250, 100, 1000
StopReason = Literal["director", "unattended", "organiser_gone", "too_many_open", "cannot_copy", "closed_by_admin"]
CorrectionKind = Literal["join", "part"]
SeasonNumber = Annotated[int, Field(ge=1, lt=2**31)]

WEEK_SKIPPED, NEVER_STARTED = "This week is skipped.", "This evening never started."
"""Why an evening was cancelled. A log holds these in English, and each reader is shown a translation."""


class Weekly(RequestModel):
    day: int = Field(ge=1, le=7, description="1 is Monday, and 7 is Sunday.")
    time: str = Field(pattern="^([01][0-9]|2[0-3]):[0-5][0-9]$", examples=["19:30"], description="On the wall clock.")
    time_zone: Word = Field(examples=["Europe/Berlin"], description="A name from the IANA database.")


class RunAgain(RequestModel):
    """With neither `starts_at` nor `weekly`, a director starts the copy."""

    starts_at: int | None = Field(None, ge=1, lt=2**43, description="For one copy. Milliseconds since 1970.")
    time_zone: Word | None = Field(None, description="With `starts_at`: the zone in which other times keep their hour.")
    weekly: Weekly | None = None
    key: Key | None = None

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if self.weekly and self.starts_at:
            raise ValueError("send `starts_at` for one copy, or `weekly`, but not both")
        return self


class SeriesChanges(RequestModel):
    name: str | None = Field(None, max_length=200)
    private: Literal[False] | None = Field(None, description="A public series cannot become private: its id is known.")


class SeasonChanges(RequestModel):
    """What is left out stays as it is. A new season takes it from the one before, but for the name."""

    name: str | None = Field(None, max_length=200, description="Empty for none.")
    points: list[Annotated[int, Field(ge=0, le=MOST_POINTS)]] | None = Field(
        None, min_length=1, max_length=MOST_PLACES, description="By place. The last is also for every place below."
    )
    best: int | None = Field(None, ge=0, le=MOST_EVENINGS, description="How many evenings count. 0 is all.")
    length: int | None = Field(None, ge=0, le=MOST_EVENINGS, description="In evenings. With 0, a director ends it.")


class EveningPlacement(RequestModel):
    season: SeasonNumber | None = Field(None, description="Default: the one that it is in, or else the latest.")


class EveningEntry(RequestModel):
    evening: Word = Field(description="The tournament's id.")
    entrant: Number


class NewCorrection(RequestModel):
    kind: CorrectionKind = Field(
        description="`join`: two entries are one person's. `part`: one entry is not the person that it was taken for."
    )
    entries: list[EveningEntry] = Field(min_length=1, max_length=2)

    @model_validator(mode="after")
    def _has_its_entries(self) -> Self:
        if len(self.entries) != (2 if self.kind == "join" else 1):
            raise ValueError("a `join` names two entries, and a `part` one")
        return self


class NextEvening(BaseModel):
    series: str
    evening: str = Field(description="The tournament that comes next: the copy, or the one that had yet to start.")


class Season(BaseModel):
    number: int
    name: str | None
    points: list[int] = Field(description="By place. The last is also for every place below.")
    best: int = Field(description="How many of a person's evenings count. 0 is all.")
    length: int = Field(description="After this many evenings the next season begins. With 0, a director ends it.")


class ListedEvening(BaseModel):
    id: str = Field(description="The tournament's.")
    name: str
    season: int
    status: Status
    at: int | None = Field(description="When it started, or is to. Null if it waits for a director.")
    players: int = Field(description="How many came, or before the end, how many have entered.")
    winners: list[str] = Field(description="Up to five, once play is over.")
    hidden: bool = Field(
        description="It is private and the series is not. It does not count, and only directors see it."
    )


class Week(BaseModel):
    date: datetime.date = Field(description="In the series' time zone.")
    starts_at: int
    skipped: bool
    made: bool = Field(description="Its evening has been made, so skipping the week cancels that.")


class SeriesStop(BaseModel):
    reason: StopReason = Field(
        description="`unattended`: nobody played in three evenings in a row. `organiser_gone`: their account is banned"
        " or closed. `too_many_open`: they have no room for another tournament."
    )
    at: int


class EventSeries(BaseModel):
    id: str
    name: str
    private: bool = Field(description="It shows its private evenings, and no public one links to it.")
    organiser: Player
    directs: bool = Field(description="You are its organiser, or a director of its latest evening.")
    weekly: Weekly | None
    stopped: SeriesStop | None = Field(description="Why it is no longer weekly.")
    weeks: list[Week] = Field(description="The next few, if it is weekly.")
    next_made_at: int | None = Field(description="When the site will make another evening.")
    copied_from: str | None = Field(description="The evening from which the site will copy that one.")
    seasons: list[Season]
    evenings: list[ListedEvening] = Field(description="The earliest comes first.")
    yours: list[EveningEntry] = Field(description="Your entries in the evenings that are over.")


class CountedEvening(BaseModel):
    id: str = Field(description="The tournament's. Its bundle is at `tournaments/ID/bundle`.")
    name: str
    at: int
    final: bool = Field(description="Its standings are signed off.")
    seq: int = Field(description="The last event of its log that was read.")
    hash: str = Field(description="Of that event.")


class EveningResult(BaseModel):
    evening: str
    entrant: int = Field(description="Their number in that evening.")
    place: int | None = Field(description="Among those who came. Null if they were disqualified.")
    shared_by: int
    points: Amount
    dropped: bool = Field(description="It is not among their best evenings.")


class SeasonRow(BaseModel):
    rank: int = Field(description="Equal points share it.")
    name: str = Field(description="As in the latest evening that they played.")
    player: str | None = Field(description="Who held that entry.")
    points: Amount
    results: list[EveningResult] = Field(description="For the evenings that they came to.")


class CorrectedEntry(EveningEntry):
    name: str


class Correction(BaseModel):
    number: int
    kind: CorrectionKind
    entries: list[CorrectedEntry | None] = Field(description="Null for one whose evening is not shown.")
    holds: bool = Field(description="A join does not while its two people have both played in one evening.")
    by: Player
    at: int


class SeasonTable(Season):
    series: str
    final: bool = Field(description="The season is over, and all its evenings are signed off.")
    evenings: list[CountedEvening] = Field(description="Those that the table follows from.")
    rows: list[SeasonRow]
    corrections: list[Correction] = Field(description="What directors have said about who is who, in any season.")


class EveningLinks(BaseModel):
    """What an evening's page says of its series."""

    next: ListedEvening | None = Field(
        description="A later evening that is to come or under way, if you may know of it."
    )
    yours: Named | None = Field(description="Your line on this evening's roster, which entering would give you.")
    is_copied_next: bool = Field(description="For directors: the next weekly evening will be a copy of this one.")
