import os
import sys

import pytest

from fairtable_cli.supervisor.nats_server import find_nats_server
from tests.system.server.scratch import ScratchServer

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join([str(find_nats_server().parent), os.environ["PATH"]]))
    return ScratchServer(tmp_path / "root")
