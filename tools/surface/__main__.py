import argparse
import json
import sys
from pathlib import Path

from fairtable_gateway.app import build_routes
from tools.surface import inventory, openapi, protos, release

HERE = Path(__file__).parent
IMAGE, SCHEMA = HERE / "protos.binpb", HERE / "openapi.json"


def main() -> int:
    parser = argparse.ArgumentParser(".ci/surface", description="Compares the public surface with its baselines.")
    parser.add_argument("--accept", action="store_true", help="make the protos and HTTP as they are now the baselines")
    schema = build_routes().openapi()
    if parser.parse_args().accept:
        protos.save(HERE.parents[1], IMAGE)
        SCHEMA.write_text(json.dumps(schema, indent=1, sort_keys=True) + "\n")
        return 0
    names, released = inventory.of(release.install() / "python")
    broken = protos.breaks(HERE.parents[1], IMAGE) + openapi.breaks(json.loads(SCHEMA.read_text()), schema)
    broken += inventory.breaks(released, inventory.take(names))
    if broken:
        print(*broken, f"These would break programs that were written for {release.COMMIT}.", sep="\n")
        return 1
    print(f"The protos, HTTP and {len(released)} names, flags, settings and metrics keep all that they had.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
