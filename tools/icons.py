"""Draws web/icons/ from web/icon.svg. Give it the path of a Chromium."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

WEB = Path(__file__).parents[1] / "web"
# The system cuts its own shape out of these, so the colour reaches the edges and the drawing keeps clear of them.
_FILLED = "body { background: #1d6b5c } svg { scale: 0.8 }"
ICONS = {
    "icon-192.png": (192, ""),
    "icon-512.png": (512, ""),
    "icon-maskable.png": (512, _FILLED),
    "apple-touch-icon.png": (180, _FILLED),
    # Android's status bar shows only its outline.
    "icon-badge.png": (96, "rect { display: none } path { stroke: white }"),
}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=sys.argv[1]).new_page()
        for name, (size, style) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            drawing = (WEB / "icon.svg").read_text()
            page.set_content(f"<style>body {{ margin: 0 }} svg {{ display: block }} {style}</style>{drawing}")
            page.screenshot(path=WEB / "icons" / name, omit_background=True)
