import argparse
import json
import subprocess
import sys
from pathlib import Path

from fairtable_gateway.app import build_routes

HERE = Path(__file__).parent
ROOT = HERE.parents[1]

TYPESCRIPT = [
    str(HERE / "node_modules/.bin/openapi-typescript"),
    *("--root-types", "--root-types-no-schema-prefix", "--default-non-nullable=false"),
]
PYTHON = [
    *(sys.executable, "-m", "datamodel_code_generator", "--input-file-type=openapi", "--target-python-version=3.11"),
    *("--enum-field-as-literal=all", "--collapse-root-models", "--use-field-description", "--formatters=builtin"),
    '--custom-file-header="""Written by `make api-types` from the models in fairtable_api. Do not edit."""',
]
# A closed TypedDict would need typing_extensions at run time.
TYPED_DICTS = ["--output-model-type=typing.TypedDict", "--no-use-closed-typed-dict"]
# The client's other dataclasses have fewer fields than their models, or another order, which programs rely on.
DATACLASSES = [
    *("--output-model-type=dataclasses.dataclass", '--dataclass-arguments={"frozen": true, "slots": true}'),
    *("--openapi-include-schemas", "ArchivedMatch", "Leaf", "Player", "RatingPoint"),
]
COMMANDS = {
    "web/api/schema.d.ts": TYPESCRIPT,
    "web/api/tournaments.generated.ts": [sys.executable, "-m", "tools.api_types.tournaments"],
    "libs/fairtable_client/schema.py": PYTHON + TYPED_DICTS,
    "libs/fairtable_client/_dataclasses.py": PYTHON + DATACLASSES,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.api_types")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    check, document = parser.parse_args().check, json.dumps(build_routes().openapi()).encode()
    for name, command in COMMANDS.items():
        types = subprocess.check_output(command, input=document)
        if not check:
            (ROOT / name).write_bytes(types)
        elif (ROOT / name).read_bytes() != types:
            sys.exit(f"{name} is stale: run `make api-types`")


if __name__ == "__main__":
    main()
