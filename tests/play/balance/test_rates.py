"""Against the worked examples in Newcombe's two papers in Statistics in Medicine 17 (1998)."""

import pytest

from generator.play.balance.rates import Change, Rate


@pytest.mark.parametrize(
    ("rate", "interval"),
    [
        (Rate(81, 263), (0.2553, 0.3662)),
        (Rate(15, 148), (0.0624, 0.1605)),
        (Rate(0, 20), (0, 0.1611)),
        (Rate(1, 29), (0.0061, 0.1718)),
    ],
)
def test_the_interval_of_a_rate(rate, interval):
    assert (rate.low, rate.high) == pytest.approx(interval, abs=0.00005)


@pytest.mark.parametrize(
    ("change", "interval", "is_noise"),
    [
        (Change(Rate(48, 80), Rate(56, 70)), (0.0524, 0.3339), False),
        (Change(Rate(0, 20), Rate(0, 10)), (-0.1611, 0.2775), True),
    ],
)
def test_the_interval_of_a_difference(change, interval, is_noise):
    assert (change.low, change.high) == pytest.approx(interval, abs=0.00005)
    assert change.is_noise == is_noise
