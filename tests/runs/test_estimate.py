"""Estimates and histograms."""

import json
import math
import pickle
import statistics

import pytest

import pinochle as pn
from pinochle._runs.estimate import estimate_from_sums


@pytest.mark.parametrize("offset", [0, 10**15])
def test_an_estimate_is_the_mean_and_its_standard_error(rng, offset):
    figures = [offset + rng.randint(-50, 90) for _ in range(30)]
    estimate = estimate_from_sums(30, sum(figures), sum(figure**2 for figure in figures), 4)
    assert estimate.mean == pytest.approx(statistics.mean(figures) / 4, rel=1e-14)
    assert estimate.error == pytest.approx(statistics.stdev(figures) / 4 / math.sqrt(30), rel=1e-12)
    assert estimate.samples == 30


def test_one_sample_has_no_error_bar():
    estimate = estimate_from_sums(1, 7, 49)
    assert estimate == pn.Estimate(7, math.inf, 1)
    assert json.dumps(estimate.to_dict(), allow_nan=False) == '{"mean": 7.0, "error": null, "samples": 1}'


def test_an_estimate_as_text():
    assert str(pn.Estimate(73.4567, 0.1123, 9)) == "73.46 ± 0.11"
    assert str(pn.Estimate(734.567, 112.3, 9)) == "735 ± 112"
    assert str(pn.Estimate(21.0, 0.0, 9)) == "21 ± 0"
    assert f"{pn.Estimate(2.34, 0.51, 9):+.1f}" == "+2.3 ± 0.5"


def test_a_histogram():
    histogram = pn.Histogram({10: 1, -40: 2, 4: 7})
    assert list(histogram.items()) == [(-40, 2), (4, 7), (10, 1)]
    assert (histogram.count, histogram.mean) == (10, -4.2)
    assert [histogram.quantile(share) for share in (0, 0.2, 0.21, 0.9, 1)] == [-40, -40, 4, 4, 10]
    assert histogram.to_dict() == {"-40": 2, "4": 7, "10": 1}
    assert pickle.loads(pickle.dumps(histogram)) == histogram
    with pytest.raises(pn.PinochleError, match="from 0 to 1"):
        histogram.quantile(50)


def test_an_empty_histogram():
    assert math.isnan(pn.Histogram({}).mean)
    with pytest.raises(pn.PinochleError, match="empty"):
        pn.Histogram({}).quantile(0.5)
