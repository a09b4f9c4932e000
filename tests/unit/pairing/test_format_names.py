import re
from pathlib import Path

from fairtable_pairing.formats import FORMATS

ROOT = Path(__file__).parents[3]


def test_the_services_the_log_and_the_page_never_test_a_formats_name():
    name = f'"({"|".join(FORMATS)})"'
    compared = re.compile(rf"(==|\bin \(|\bcase|!=)\s*{name}|{name}\s*[!=]=")
    folders = [ROOT / "services", ROOT / "libs/fairtable_tournament_log", ROOT / "web"]
    sources = [file for folder in folders for kind in ("py", "ts", "tsx") for file in folder.rglob(f"*.{kind}")]
    assert len(sources) > 100
    assert compared.search('tournament.format === "swiss"')
    assert [file.name for file in sources if compared.search(file.read_text("utf-8"))] == []
