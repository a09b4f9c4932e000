"""Each guard of the public surface can fail, and lets additions by."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tools.surface import inventory, openapi, protos, release

ROOT = Path(__file__).parents[3]
BASELINE = (ROOT / "tools/surface" / "openapi.json").read_text()
GONE = object()
SHAPES, LEADERS = "components schemas", "paths /api/v1/ratings/{game} get"


def breaks_after(path, value):
    *way, last = (int(step) if step.isdigit() and len(step) < 3 else step for step in path.split())
    holder = changed = json.loads(BASELINE)
    for step in way:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return openapi.breaks(json.loads(BASELINE), changed)


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        (LEADERS, GONE, "GET /api/v1/ratings/{game}: the route is gone"),
        (f"{LEADERS} operationId", "other", "the operation id is no longer"),
        (f"{LEADERS} responses 200", GONE, "the answer 200 is gone"),
        (f"{LEADERS} parameters 1", GONE, "query after is gone"),
        (f"{LEADERS} parameters 1 required", True, "query after is newly required"),
        (f"{LEADERS} parameters 2 schema maximum", 99, "query limit: `maximum` is narrower"),
        (f"{LEADERS} security", [{"HTTPBearer": []}], "a token is newly required"),
        (f"{SHAPES} Leader properties rank", GONE, "answer 200.leaders[].rank is gone"),
        (f"{SHAPES} Leader properties rank type", "string", "the type was integer and is string"),
        (f"{SHAPES} Leader properties rank", {"anyOf": [{"type": "integer"}, {"type": "null"}]}, "is integer or null"),
        (f"{SHAPES} Leader required", [], "rank may now be missing"),
        (f"{SHAPES} Roles properties roles items enum", ["admin", "arbiter"], "the value 'organiser' is gone"),
        (f"{SHAPES} NewGuest properties cookie", GONE, "body.cookie is gone"),
        (f"{SHAPES} NewGuest required", ["name", "cookie"], "body.cookie is newly required"),
        (f"{SHAPES} NewGuest properties name minLength", 2, "`minLength` is narrower"),
        (f"{SHAPES} NewGuest properties name pattern", "^a", "`pattern` is narrower"),
        (f"{SHAPES} NewGuest properties name enum", ["Orange"], "`enum` is narrower"),
    ],
)
def test_a_loss_in_the_http_api_is_named(path, value, said):
    assert said in "\n".join(breaks_after(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths /api/v1/more", {"get": {"responses": {}}}),
        (f"{LEADERS} parameters 2 schema maximum", 500),
        (f"{LEADERS} description", "In other words."),
        (f"{SHAPES} Leader properties club", {"type": "string"}),
        (f"{SHAPES} Roles properties roles items enum", ["admin", "arbiter", "organiser", "coach"]),
        (f"{SHAPES} NewGuest properties club", {"type": "string"}),
        (f"{SHAPES} NewGuest properties name", {"anyOf": [{"type": "string"}, {"type": "null"}]}),
        (f"{SHAPES} NewGuest required", []),
    ],
)
def test_an_addition_to_the_http_api_passes(path, value):
    assert breaks_after(path, value) == []


def test_a_proto_may_gain_a_field_but_not_lose_one(tmp_path):
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    shutil.copy(ROOT / "buf.yaml", tmp_path)
    file, image = tmp_path / "protos/fairtable_proto/v1/accounts.proto", ROOT / "tools/surface" / "protos.binpb"
    text, field = file.read_text(), "uint32 rank = 1;"
    file.write_text(text.replace(field, f"{field} string club = 99;"))
    assert protos.breaks(tmp_path, image) == []
    file.write_text(text.replace(field, ""))
    (said,) = protos.breaks(tmp_path, image)
    assert '"rank"' in said and "deleted" in said


def test_a_checkout_without_the_release_says_how_to_fetch_it(tmp_path):
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    with pytest.raises(RuntimeError, match="git fetch --unshallow"):
        release.export(tmp_path, tmp_path)


# A small project with the shape of ours, so that these tests do not depend on where our own code lies.
PROJECT = {
    "fairtable_rules/__init__.py": """
from dataclasses import dataclass
from typing import TypedDict

LIMIT = 3

def play(state, seat=0, *, strict=False): ...

class Illegal(ValueError): ...

class Frame(TypedDict):
    step: int

@dataclass
class Table:
    seats: int
    mode: str = "family"

KINDS = frozenset({"swiss", "arena"})
USUAL = Table(4)

class Client:
    def __init__(self):
        self.token = None
    async def act(self, action): ...
""",
    "fairtable_dealer/__init__.py": "",
    "fairtable_dealer/__main__.py": """
import os
from prometheus_client import Gauge

HELD = Gauge("fairtable_held", "", ["what"])
NICE = os.environ.get("FAIRTABLE_NICE")
""",
    "small-1.dist-info/METADATA": "Name: fairtable",
    "small-1.dist-info/entry_points.txt": "[console_scripts]\nfairtable = small:main",
    "small.py": """
import argparse

def main(words):
    parser = argparse.ArgumentParser()
    up = parser.add_subparsers().add_parser("up")
    up.add_argument("--port", type=int, default=8000)
    up.add_argument("--no-limits", action="store_true")
    parser.parse_args(words)
""",
}
NAMES = [
    f"fairtable_rules:{name}" for name in ("LIMIT", "play", "Illegal", "Frame", "Table", "Client", "KINDS", "USUAL")
]


def inventory_of(folder, old="", new=""):
    assert any(old in name + text for name, text in PROJECT.items())
    for name, text in PROJECT.items():
        (file := folder / name.replace(old, new)).parent.mkdir(exist_ok=True)
        file.write_text(text.replace(old, new))
    # With -S, the libraries can be imported and the real fairtable cannot.
    script = f"import json, {inventory.__name__} as it; print(json.dumps(it.take({NAMES})))"
    path = os.pathsep.join(map(str, [folder, ROOT, sysconfig.get_path("purelib")]))
    return json.loads(subprocess.check_output([sys.executable, "-S", "-c", script], env={"PYTHONPATH": path}))


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return inventory_of(tmp_path_factory.mktemp("released"))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def play", "def move", "fairtable_rules:play is gone"),
        ("seat=0, ", "", "play no longer takes `seat` by name"),
        ("state, seat=0", "state, game=0, seat=0", "play no longer takes `seat` as argument 2"),
        ("seat=0, *", "*, seat=0", "play no longer takes `seat` as argument 2"),
        ("strict=False", "strict=True", "play no longer defaults `strict` to False"),
        ("strict=False", "strict=False, why", "play now requires `why`"),
        ("LIMIT = 3", "LIMIT = 4", "LIMIT no longer equals 3"),
        ('"swiss", ', "", "KINDS no longer holds 'swiss'"),
        ("Table(4)", "Table(2)", "USUAL no longer has seats 4"),
        ("(ValueError)", "(Exception)", "Illegal no longer is a ValueError"),
        ("step: int", "seq: int", "Frame.step is gone"),
        ("seats: int", "chairs: int", "Table.seats is gone"),
        ("self.token", "self.secret", "Client.token is gone"),
        ("def act", "def move", "Client.act is gone"),
        ("async def", "def", "Client.act no longer is awaited"),
        ('"up"', '"start"', "fairtable up is gone"),
        ("--no-limits", "--unlimited", "fairtable up --no-limits is gone"),
        ("8000", "80", "fairtable up --port no longer defaults to 8000"),
        ("8000", "8000, required=True", "fairtable up now requires --port"),
        ("__main__", "main", "python -m fairtable_dealer is gone"),
        ("FAIRTABLE_NICE", "FAIRTABLE_PRIORITY", "the setting FAIRTABLE_NICE is gone"),
        ("fairtable_held", "fairtable_kept", "the metric fairtable_held is gone"),
        ('["what"]', '["kind"]', "the metric fairtable_held no longer has the label what"),
    ],
)
def test_a_lost_name_argument_flag_setting_or_metric_is_named(released, tmp_path, old, new, said):
    assert said in "\n".join(inventory.breaks(released, inventory_of(tmp_path, old, new)))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("strict=False", "strict=False, why=None"),
        ("step: int", "step: int\n    seq: int"),
        ('"--port"', '"-p", "--port"'),
        ("class Illegal(ValueError): ...", "class Refused(ValueError): ...\nIllegal = Refused"),
    ],
)
def test_an_addition_or_an_alias_passes(released, tmp_path, old, new):
    assert inventory.breaks(released, inventory_of(tmp_path, old, new)) == []
