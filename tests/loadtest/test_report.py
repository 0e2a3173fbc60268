import re

from ddz_loadtest.report import html_report
from ddz_loadtest.report.charts import timeline_lines
from ddz_loadtest.results import Run, Tally


def run_with_an_outage():
    run = Run(
        tables=1, think_seconds=1, seconds=4, ids={"a"}, window=(100, 104), targets=["http://<b>"]
    )
    for second in (100, 103):
        tally = Tally(moves=1)
        tally.latency.record(5)
        tally.answered("play", 5)
        run.record(second, tally, is_measured=True)
    run.record(101, Tally(), is_measured=True)
    return run


def page_of(run, max_p99_ms=None):
    return re.sub(r"<script.*?</script>", "", html_report(run, max_p99_ms), flags=re.S)


def test_a_second_without_a_move_has_no_latency():
    lines = timeline_lines(run_with_an_outage())
    assert lines["Move latency, ms"]["p99"] == [5, None, None, 5]
    assert lines["Moves a second"]["moves"] == [1, 0, None, 1]


def test_the_verdict_comes_first_and_gives_its_reasons():
    run = run_with_an_outage()
    assert "<h1>Passed</h1>" in page_of(run)
    assert re.search(r"<h1>Failed</h1>.*\n<ul><li>p99 latency is 5", page_of(run, max_p99_ms=1))
    run.timeline[101].refused("play", "unavailable")
    assert "<h1>Passed, with warnings</h1>" in page_of(run)
    run.timeline[101].add_violation("stuck table", "sim7", "t9")
    assert "<h1>Failed</h1>" in page_of(run)
    assert "<th>stuck table<td>sim7<td>t9" in page_of(run)


def test_the_page_loads_nothing_and_keeps_text_as_text():
    html = html_report(run_with_an_outage(), None)
    assert not re.search(r"<(script|link|img)[^<>]* (src|href)=\"http", html)
    assert "http://&lt;b&gt;" in html
