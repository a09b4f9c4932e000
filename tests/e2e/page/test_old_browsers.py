"""The check that `make page` runs on the files that it has built."""

import json
import subprocess
from pathlib import Path

import pytest

CHECK = (Path(__file__).parents[3] / "web/build/browsers.js").as_uri()


def check(path, text):
    script = f"(await import('{CHECK}')).checkBrowserSupport({json.dumps({'path': path, 'text': text})})"
    command = ["node", "--input-type=module", "--eval", script]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)


@pytest.mark.parametrize(
    ("path", "text", "named"),
    [
        ("app.css", "@supports (top:1dvh){a{top:1dvh}}@media print{a:has(b){top:0}}", ":has"),
        ("app.css", "a{height:100dvh}", "0dvh"),
        ("app.css", "a{fill:color-mix(in srgb,red,blue)}", "color-mix("),
        ("app.js", "AbortSignal.any([a,b])", "AbortSignal.any("),
    ],
)
def test_what_the_oldest_browsers_lack_fails_the_build(path, text, named):
    assert f'"{named}" is too new' in check(path, text).stderr


def test_a_newer_style_may_be_offered_to_the_browsers_that_have_it():
    assert check("app.css", "a{top:1vh}@supports (top:1dvh){a{top:1dvh}b{top:2dvh}}").returncode == 0
