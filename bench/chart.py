"""Draw the README's chart from the first table of docs/performance.md: python3 bench/chart.py."""

import math
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
WIDTH, LEFT, TOP, PITCH = 850, 360, 46, 26
PIXELS_A_DECADE = 130


def headlines() -> list[tuple[str, str, str]]:
    """The work, the peer and the lead, from each row."""
    text = (DOCS / "performance.md").read_text(encoding="utf-8")
    table = next(block for block in text.split("\n\n") if block.startswith("|"))
    rows = [row.replace("`", "").split("|") for row in table.splitlines()[2:]]
    return [(row[1].strip(), row[2].strip(), row[3].strip()) for row in rows]


def across(lead: float) -> float:
    return round(LEFT + PIXELS_A_DECADE * math.log10(lead), 1)


def label(x: float, y: float, anchor: str, markup: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{markup}</text>'


def main() -> None:
    rows = headlines()
    bottom = TOP + PITCH * len(rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 30}"',
        ' font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#222">',
        '<rect width="100%" height="100%" fill="white"/>',
        label(LEFT, 26, "start", "Times as fast as the peer, on one thread (log scale)"),
    ]
    for tick in (1, 10, 100, 1000):
        parts.append(f'<path d="M{across(tick)} {TOP - 6}V{bottom}" stroke="#ddd"/>')
        parts.append(label(across(tick), bottom + 18, "middle", f"{tick}×"))
    for index, (work, peer, lead) in enumerate(rows):
        y, end = TOP + PITCH * index, across(float(lead.rstrip("×").replace(",", "")))
        name = f'{escape(work)} <tspan fill="#777">· {escape(peer)}</tspan>'
        parts.append(label(LEFT - 26, y + 14, "end", name))
        parts.append(f'<path d="M{LEFT} {y + 9}H{end}" stroke="#0072b2" stroke-width="18"/>')
        parts.append(label(max(end, LEFT) + 6, y + 14, "start", lead))
    chart = "\n".join([*parts, "</svg>\n"])
    (DOCS / "images/leads.svg").write_text(chart, encoding="utf-8")


if __name__ == "__main__":
    main()
