import os
import re

import pytest

from fairtable_cli.supervisor.supervisor import SupervisorSettings
from fairtable_gateway.settings import GatewaySettings
from fairtable_matchmaking.settings import MatchmakingSettings
from fairtable_runtime.settings import ServiceSettings, SiteSettings

REQUIRED = {"NAME": "feed", "LISTEN": "here:1", "PEERS": "engine-boop-0=a:1, engine-boop-1=b:1|c:1", "NATS": "x,y"}


@pytest.fixture
def read(monkeypatch):
    def read(settings_class, **variables):
        monkeypatch.setattr(os, "environ", {f"FAIRTABLE_{k}": str(v) for k, v in (REQUIRED | variables).items()})
        return settings_class.from_environment()

    return read


def test_variables_become_typed_fields_and_an_empty_one_is_unset(read):
    settings = read(MatchmakingSettings, CLOSED_SHARDS="engine-boop-0", GATHER_SECONDS="0.5", WIDEN_SECONDS="")
    assert (settings.peers, settings.nats) == ({"engine-boop-0": "a:1", "engine-boop-1": "b:1|c:1"}, ["x", "y"])
    assert (settings.open_engines, settings.gather_seconds, settings.widen_seconds) == (["engine-boop-1"], 0.5, 2)
    assert [read(GatewaySettings, NO_LIMITS=text).no_limits for text in ("1", "0", "true")] == [True, False, False]


@pytest.mark.parametrize("variable", ["OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"])
def test_either_variable_of_opentelemetry_turns_tracing_on(read, variable):
    assert not read(ServiceSettings).trace_collector
    os.environ[variable] = "collector"
    assert ServiceSettings.from_environment().trace_collector


def test_the_constructor_reads_no_environment(read):
    assert read(SiteSettings, METRICS="host:1").metrics == "host:1"
    assert (SiteSettings().metrics, SiteSettings(metrics="other:2").metrics) == ("", "other:2")
    assert SiteSettings.from_environment(metrics="other:2").metrics == "other:2"


@pytest.mark.parametrize(
    ("settings_class", "name", "value", "line"),
    [
        (ServiceSettings, "NAME", "", "is not set; `fairtable up` starts"),
        (ServiceSettings, "PEERS", "", "is not set"),
        (ServiceSettings, "NATS", "", "is not set"),
        (ServiceSettings, "PEERS", "feed", "is 'feed'; each peer is written NAME=HOST:PORT"),
        (ServiceSettings, "LOG_LEVEL", "debug", "is 'debug'; it must be 'info', 'warning' or 'error'"),
        (GatewaySettings, "DRAIN_SECONDS", "soon", "is 'soon'; it must be a valid number"),
        (GatewaySettings, "DRAIN_SECONDS", "inf", "is 'inf'; it must be a finite number"),
        (SupervisorSettings, "NICE", "20", "is '20'; it must be less than or equal to 19"),
    ],
)
def test_a_bad_value_gives_one_line_that_names_the_variable(read, settings_class, name, value, line):
    with pytest.raises(SystemExit, match=rf"\AFAIRTABLE_{name} {re.escape(line)}.*\Z"):
        read(settings_class, **{name: value})


def test_a_secret_comes_from_its_variable_or_its_file_or_the_usual_file(read, tmp_path):
    usual, named, absent = tmp_path / "usual", tmp_path / "named", tmp_path / "absent"
    usual.write_text("usual\n")
    named.write_text("named\n")
    given = read(SiteSettings, PASS="hush", PASS_FILE=named)
    assert given.secret("pass_", usual) == "hush" and "hush" not in repr(given)
    assert read(SiteSettings, PASS_FILE=named).secret("pass_", usual) == "named"
    assert read(SiteSettings).secret("pass_", usual) == "usual"
    with pytest.raises(SystemExit, match="absent cannot be read"):
        read(SiteSettings, PASS_FILE=absent).secret("pass_", usual)
    with pytest.raises(SystemExit, match="neither FAIRTABLE_PASS nor FAIRTABLE_PASS_FILE is set"):
        read(SiteSettings).secret("pass_", absent)
