"""A case as the fold of its steps. Pure."""

from dataclasses import dataclass
from typing import Any

from fairtable_api.disputes.responses import CaseStatus

Json = dict[str, Any]

SLOW_ARBITER_WAIT_MS = 24 * 3_600_000
WAITING = ("open", "appealed")
NEWS = ("raised", "said", "ruled", "appealed")


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    steps: tuple[Json, ...]
    """Each has its `type`, `at` and `by`. The first is `raised`, and holds the complaint."""

    @property
    def complaint(self) -> Json:
        return self.steps[0]

    @property
    def match(self) -> str:
        return str(self.complaint["match"])

    @property
    def tournament(self) -> str:
        return self.complaint["tournament"] or ""

    @property
    def signer(self) -> str | None:
        """The key that raised it, if its claimant was locked out."""
        return self.complaint.get("signer")

    @property
    def resets(self) -> list[Json]:
        """Of the claimant's password around the match, if they say that somebody else acted in their name."""
        return list(self.complaint.get("resets", ()))

    @property
    def resetters(self) -> set[str]:
        return {reset["by"]["id"] for reset in self.resets if reset["by"]}

    @property
    def players(self) -> list[Any]:
        """By seat, as they are now."""
        return list(self.of_type("raised", "reassigned")[-1]["players"])

    @property
    def parties(self) -> set[str]:
        return {player["id"] for player in self.players if player}

    def holders_of_same_seat(self, player: str) -> set[str]:
        """The player, and whoever has had their seat since the case was raised."""
        seatings = (step["players"] for step in self.of_type("raised", "reassigned"))
        by_seat = [{holder["id"] for holder in holders if holder} for holders in zip(*seatings, strict=True)]
        return next((holders for holders in by_seat if player in holders), {player})

    @property
    def past_and_present_parties(self) -> set[str]:
        return {player["id"] for step in self.of_type("raised", "reassigned") for player in step["players"] if player}

    @property
    def rulings(self) -> list[Json]:
        return self.of_type("ruled")

    @property
    def status(self) -> CaseStatus:
        if self.of_type("withdrawn"):
            return "closed"
        if self.of_type("appealed"):
            return "closed" if len(self.rulings) > 1 else "appealed"
        return "ruled" if self.rulings else "open"

    @property
    def waiting(self) -> bool:
        return self.status in WAITING

    @property
    def brought_by(self) -> str:
        """The claimant, or on appeal the appellant. It counts against their share, and they may withdraw it."""
        return str(self.of_type("raised", "appealed")[-1]["by"]["id"])

    def may_be_withdrawn_by(self, player: str) -> bool:
        if self.signer and self.status == "open":
            return False
        return self.waiting and player in self.parties and self.brought_by in self.holders_of_same_seat(player)

    @property
    def clocks_stopped(self) -> bool:
        return bool(self.of_type("stopped")) and not self.of_type("ruled", "lapsed", "released", "withdrawn")

    @property
    def arbiter(self) -> Json | None:
        """Who is handling it. An appeal starts with nobody, and an arbiter who lets the stop lapse has left."""
        latest = self.of_type("taken", "looked", "ruled", "appealed", "lapsed")[-1:]
        return latest[0]["by"] if latest and latest[0]["type"] not in ("appealed", "lapsed") else None

    @property
    def last_attended(self) -> int:
        """When an official last did something in the case, or else when it stopped the clocks or was raised."""
        parties = self.past_and_present_parties
        by_officials = [step for step in self.of_type("taken", "looked", "said") if step["by"]["id"] not in parties]
        return max(int(step["at"]) for step in self.of_type("raised", "stopped") + by_officials)

    def lapses_at(self, arbiter_wait: int) -> int | None:
        return self.last_attended + self.stop_lasts(arbiter_wait) if self.clocks_stopped else None

    @property
    def slow(self) -> bool:
        return bool(self.complaint.get("slow"))

    def stop_lasts(self, arbiter_wait: int) -> int:
        """The arbiter of a slow game is no more at hand than its players."""
        return max(arbiter_wait, SLOW_ARBITER_WAIT_MS) if self.slow else arbiter_wait

    @property
    def shown_steps(self) -> list[Json]:
        return [step for step in self.steps if step["type"] not in ("released", "reassigned", "read")]

    def steps_read_by(self, player: str) -> int:
        return max((step["steps"] for step in self.of_type("read") if step["by"]["id"] == player), default=0)

    def news_for(self, player: str) -> Json | None:
        """The latest thing that someone else has done, unless this player of the match has read it."""
        own = self.holders_of_same_seat(player)
        unread = self.shown_steps[self.steps_read_by(player) :] if player in self.parties else []
        # What was withdrawn needs no answer, but a ruling before it stands.
        news = ("ruled",) if self.of_type("withdrawn") else NEWS
        return next((step for step in reversed(unread) if step["type"] in news and step["by"]["id"] not in own), None)

    def has_key(self, key: str) -> bool:
        """Whether a statement or an appeal was already sent with this key."""
        return bool(key) and any(step.get("key") == key for step in self.steps[1:])

    def of_type(self, *types: str) -> list[Json]:
        return [step for step in self.steps if step["type"] in types]
