"""Site time, on machines whose uptime and wall clock the test sets."""

import pytest

from fairtable_proto.v1.time_pb2 import SiteTime, SyncTimeRequest
from fairtable_runtime.site_time.clock import MS, SECOND, SiteClock
from fairtable_runtime.site_time.keeper import TimeKeeper
from fairtable_runtime.site_time.marks import TimeMarks
from fairtable_runtime.site_time.sync import offset_from

HOUR, BOOTED = 3600, 1_800_000_000


class Site:
    """Times are in seconds. `errors` holds how far each service's wall clock has been moved."""

    def __init__(self):
        self.uptime, self.errors = 0, {"accounts": 0, "engine": 0, "feed": 0}
        self.clock = SiteClock(lambda: self.uptime * SECOND, lambda: self.wall("accounts"))
        self.keeper = TimeKeeper(self.clock, ["engine"])

    def wall(self, name):
        return (BOOTED + self.uptime + self.errors[name]) * SECOND

    def jump(self, seconds):
        self.errors = dict.fromkeys(self.errors, seconds)

    def run(self, seconds, silent=(), **report):
        """Gives how much site time has passed."""
        began = last = self.clock.time_ns()
        for _ in range(seconds):
            self.uptime += 1
            for name in self.errors.keys() - set(silent):
                self.keeper.hear(SyncTimeRequest(name=name, wall_ns=self.wall(name), **report))
            self.keeper.adjust()
            before, last = last, self.clock.time_ns()
            assert before <= last
        return (last - began) / SECOND


@pytest.mark.parametrize("jump", [HOUR, -HOUR])
def test_a_jump_that_is_undone_within_ten_minutes_moves_nothing(jump):
    site = Site()
    site.run(700)
    site.jump(jump)
    assert site.run(590) == 590
    assert (site.clock.disagreement_ms(), site.clock.ahead_ms) == (jump * 1000, max(0, -jump * 1000))
    site.jump(0)
    assert site.run(700) == 700
    assert site.clock.disagreement_ms() == site.clock.ahead_ms == 0


@pytest.mark.parametrize("jump", [HOUR, -HOUR])
def test_the_keepers_own_clock_is_outvoted(jump):
    site = Site()
    site.errors["accounts"] = jump
    assert site.run(700) == 700
    assert site.clock.ahead_ms == 0


@pytest.mark.parametrize("jump", [HOUR, -HOUR])
@pytest.mark.parametrize("busy", [{"withholding": True}, {"counting_down": True}, {"silent": ["engine"]}])
def test_site_time_comes_back_to_a_corrected_clock_once_the_site_is_quiet(jump, busy):
    site = Site()
    site.jump(jump)
    assert site.run(HOUR - 10, **busy) == HOUR - 10
    site.run(2 * HOUR if jump < 0 else 1)
    assert abs(site.clock.wall_difference()) <= SECOND // 2
    assert site.run(10) == 10
    assert site.clock.ahead_ms == 0


def test_on_a_site_that_is_never_quiet_only_a_spectator_delay_holds_up_a_step_forward():
    site = Site()
    site.jump(HOUR)
    assert site.run(HOUR + 10, withholding=True) == HOUR + 10
    assert site.run(1, counting_down=True) == HOUR + 1


def test_site_time_is_never_before_what_some_store_holds():
    site = Site()
    site.run(1, written_at=(BOOTED + HOUR) * 1000)
    assert site.clock.time_ns() == (BOOTED + HOUR + 1) * SECOND
    assert site.clock.ahead_ms == HOUR * 1000


def test_a_reading_from_another_machine_corrects_only_what_its_round_trip_cannot_explain():
    reading = SiteTime(uptime_ns=5000, offset_ns=95_000)
    offsets = [offset_from(reading, sent=100, received=110, present=present) for present in (0, 99_895, 10**9)]
    assert offsets == [99_890, 99_895, 99_900]
    assert offset_from(SiteTime(uptime_ns=105, offset_ns=77), sent=100, received=110, present=80) == 77


def test_a_saved_offset_is_good_until_the_machine_reboots(tmp_path, monkeypatch):
    monkeypatch.setattr("fairtable_runtime.site_time.clock._BOOT_ID", boot := tmp_path / "boot_id")
    boot.write_text("first")
    Site().clock.save(tmp_path)
    restarted = SiteClock(lambda: 0, lambda: (BOOTED + HOUR) * SECOND)
    assert restarted.load(tmp_path)
    assert restarted.time_ns() // MS == BOOTED * 1000
    boot.write_text("second")
    assert not restarted.load(tmp_path)


def test_a_store_remembers_a_delay_and_the_wall_clocks_lead():
    stored, at = {}, BOOTED * 1000
    marks = TimeMarks(stored.get)
    for lead in (HOUR, 60):
        assert marks.note_wall_lead(lead)
        marks.written(due := marks.due(at := at + 5000, public_at=at + 900_000))
        stored |= {mark.application_name: mark.notification_id for mark in due}
        assert marks.due(at + 500, public_at=at + 900_500) == []
    marks = TimeMarks(stored.get)
    assert (marks.written_at, marks.wall_lead) == (at, 60)
    assert marks.withholding(at + 900_500)
    assert not marks.withholding(at + 901_000)
