import random
import resource
from secrets import token_hex

import pytest

from ddz_cli.loadtest import conclude
from ddz_loadtest.merging import merge_files
from ddz_loadtest.results import Histogram, Run, Tally
from ddz_loadtest.runner import allow_sockets
from ddz_loadtest.summary import failures, warning
from ddz_runtime.errors import StartupError


def run_with(latencies, **fields):
    tally = Tally(moves=len(latencies), **fields)
    for ms in latencies:
        tally.latency.record(ms)
    return Run(
        tables=1, think_seconds=1, seconds=1, ids={token_hex()}, timeline={7: tally}, measured=tally
    )


def test_a_percentile_is_never_too_low_and_at_most_four_percent_too_high():
    chance = random.Random(0)
    values, histogram = sorted(chance.lognormvariate(2, 1) for _ in range(1000)), Histogram()
    for value in values:
        histogram.record(value)
    for percent in (50, 99, 100):
        exact = values[10 * percent - 1]
        assert exact <= histogram.percentile(percent) <= exact * 1.04


def test_merged_runs_have_the_percentiles_of_all_their_moves(tmp_path):
    files = [tmp_path / "fast.json", tmp_path / "slow.json"]
    for file, latencies in zip(files, [[1] * 98, [500] * 2], strict=True):
        conclude(run_with(latencies), file, None, None)
    merged = merge_files(files).summary()
    assert (merged["tables"], merged["moves_per_second"]) == (2, 100)
    assert merged["latency_ms"] == {"p50": 1, "p99": 500, "max": 500}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_run_counts_once_however_often_and_however_it_is_saved(tmp_path, encoding):
    one, copy, other, both = (tmp_path / name for name in ("one", "copy", "other", "both"))
    conclude(run_with([1]), one, None, None)
    conclude(run_with([2]), other, None, None)
    copy.write_text(one.read_text(), encoding, newline="\r\n")
    conclude(merge_files([one, other]), both, None, None)
    repeats = []
    assert merge_files([one, copy, other, one], repeats.append).measured.moves == 2
    assert repeats == [copy, one]
    assert merge_files([copy, both]).measured.moves == 2


def test_merges_that_partly_overlap_are_refused(tmp_path):
    for name in ("ab", "bc"):
        conclude(run_with([1]).model_copy(update={"ids": set(name)}), tmp_path / name, None, None)
    with pytest.raises(StartupError, match="some of its runs are in another file"):
        merge_files([tmp_path / "ab", tmp_path / "bc"])


def test_a_file_that_is_no_result_is_named(tmp_path):
    (tmp_path / "other.json").write_text("{}")
    with pytest.raises(StartupError, match=r"other\.json is not"):
        merge_files([tmp_path / "other.json"])


def test_a_run_fails_on_a_violation_a_slow_p99_or_no_moves():
    assert failures(run_with([5]), 10) == []
    assert failures(run_with([5], violations={"gap in seq": 2}), None) == ["2 × gap in seq"]
    assert "over --max-p99-ms 10" in failures(run_with([50]), 10)[0]
    assert failures(run_with([]), None) == ["no move was made"]


def test_a_busy_generator_is_warned_of():
    run = run_with([5])
    assert warning(run) is None
    run.generator_busy = 0.95
    assert "95% of a core" in warning(run)


def test_an_open_file_limit_that_cannot_be_raised_is_explained():
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    with pytest.raises(StartupError, match="ulimit -Hn"):
        allow_sockets(2**40)
    assert resource.getrlimit(resource.RLIMIT_NOFILE) == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [("\n", "it is empty"), ('{"ids":\n', "not valid JSON: .* line 2"), ("{}", "Field required")],
)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "broken.json").write_text(content)
    with pytest.raises(StartupError, match=cause):
        merge_files([tmp_path / "broken.json"])
