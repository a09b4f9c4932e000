"""Bars for medians and whiskers for ranges, as SVG."""

import statistics

WIDTH, LEFT, LONGEST, LINE = 680, 190, 400, 28


def bars(panels: dict[str, dict[str, list[float]]], ours: str) -> str:
    parts, y = [], 4
    for title, series in panels.items():
        parts.append(f'<text x="16" y="{(y := y + LINE)}" font-weight="bold">{title}</text>')
        scale = LONGEST / max(map(max, series.values()))
        for name, values in series.items():
            y, median = y + LINE, statistics.median(values)
            low, high = round(LEFT + min(values) * scale), round(LEFT + max(values) * scale)
            colour = "#d9772b" if name == ours else "#a5adb5"
            parts += [
                f'<text x="16" y="{y}">{name}</text>',
                f'<rect x="{LEFT}" y="{y - 15}" width="{median * scale:.0f}" height="20" fill="{colour}"/>',
                f'<path d="M{low} {y - 9}v8m0-4H{high}m0-4v8" stroke="#222" fill="none"/>',
                f'<text x="{high + 8}" y="{y}">{median:,.0f}</text>',
            ]
        y += LINE // 2
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 6}" width="{WIDTH}" '
    style = 'font-family="sans-serif" font-size="14" fill="#222"><rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([head + style, *parts, "</svg>\n"])
