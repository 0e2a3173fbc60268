"""A run as one HTML file, with its charts as inline SVG and nothing to load."""

from collections.abc import Callable, Mapping, Sequence
from html import escape

from ddz_loadtest.results import Run, Tally
from ddz_loadtest.summary import figures, warning

_COLOURS = ("#0f7352", "#d9822b", "#c0392b", "#1f63b3", "#7d4bb5", "#555", "#b5398e")
_LEFT, _TOP, _WIDTH, _HEIGHT = 56, 10, 450, 150
_STYLE = """body{font:15px system-ui,sans-serif;max-width:70rem;margin:2rem auto;padding:0 1rem}
th{text-align:left;padding-right:2rem;white-space:pre;font-weight:600}h2{font-size:1rem}
main{display:grid;grid-template-columns:repeat(auto-fit,minmax(22rem,1fr));gap:1rem 2rem}
text{font-size:11px;fill:#555}h2 span{margin-left:.7em;font-weight:400}"""

_CHARTS: dict[str, dict[str, Callable[[Tally], float]]] = {
    "Tables in play": {"": lambda tally: tally.tables},
    "Moves a second": {"": lambda tally: tally.moves},
    "Games a second": {"": lambda tally: tally.games},
    "Move latency, ms": {
        "p50": lambda tally: tally.latency.percentile(50),
        "p99": lambda tally: tally.latency.percentile(99),
        "max": lambda tally: tally.latency.max_ms,
    },
    "Time to be seated, ms": {
        "p50": lambda tally: tally.seating.percentile(50),
        "p99": lambda tally: tally.seating.percentile(99),
    },
    "Problems a second": {
        "timeouts": lambda tally: tally.timeouts,
        "errors": lambda tally: sum(tally.errors.values()),
        "violations": lambda tally: sum(tally.violations.values()),
    },
}


def html_report(run: Run) -> str:
    tallies = [run.timeline[second] for second in sorted(run.timeline)]
    charts = [
        _chart(title, {name: [value(tally) for tally in tallies] for name, value in lines.items()})
        for title, lines in _CHARTS.items()
    ]
    if run.usage:
        memory = {name: [n / 2**20 for n in use.memory_bytes] for name, use in run.usage.items()}
        charts.append(_chart("Memory while measuring, MiB", memory))
    rows = "".join(
        f"<tr><th>{escape(name)}<td>{escape(value)}" for name, value in figures(run).items()
    )
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>ddz load test</title>'
        f"<style>{_STYLE}</style><h1>{run.tables:,} tables for {run.seconds:,} s, "
        f"thinking {run.think_seconds:g} s a move</h1><table>{rows}</table>"
        f"<p>{escape(warning(run) or '')}</p><main>{''.join(charts)}</main></html>"
    )


def _chart(title: str, lines: Mapping[str, Sequence[float]]) -> str:
    top = max([2, *(value for values in lines.values() for value in values)])
    last = max([2, *map(len, lines.values())]) - 1
    bottom, right = _TOP + _HEIGHT, _LEFT + _WIDTH
    parts, legend = [], ""
    for share in (0, 0.5, 1):
        y, x = bottom - share * _HEIGHT, _LEFT + share * _WIDTH
        parts += [
            f'<path d="M{_LEFT} {y}H{right}" stroke="#ddd"/>',
            f'<text x="{_LEFT - 6}" y="{y + 4}" text-anchor="end">{share * top:,.0f}</text>',
            f'<text x="{x}" y="{bottom + 16}" text-anchor="middle">{share * last:,.0f} s</text>',
        ]
    for colour, (name, values) in zip(_COLOURS, lines.items(), strict=False):
        points = " ".join(
            f"{_LEFT + index / last * _WIDTH:.1f},{bottom - value / top * _HEIGHT:.1f}"
            for index, value in enumerate(values)
        )
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}"/>')
        legend += f' <span style="color:{colour}">{escape(name)}</span>'
    return (
        f'<section><h2>{title}{legend}</h2><svg role="img" aria-label="{title}" '
        f'viewBox="0 0 {right + 24} {bottom + 22}">{"".join(parts)}</svg></section>'
    )
