import asyncio
import re
from pathlib import Path


async def test_the_example_in_the_docs_plays_a_match(platform, tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[3] / "docs/reference/api.md").read_text()
    example = {"__name__": "example"}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], example)
    monkeypatch.chdir(tmp_path)

    await asyncio.gather(example["main"](platform.url), example["main"](platform.url))
    assert sorted(capsys.readouterr().out.splitlines()) in (["place 1", "place 2"], ["place 1", "place 1"])
    assert len(list(tmp_path.glob("receipts/*.receipts.jsonl"))) == 1
