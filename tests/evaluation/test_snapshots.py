"""Whole real books, as they are and with planted errors. docs/evaluation.md says how to refresh these."""

from difflib import unified_diff

import pytest

from evaluation.samples import SAMPLES
from evaluation.scoring import caught, repaired
from evaluation.snapshots import FOLDER, measure_sample, snapshot

pytestmark = pytest.mark.snapshot

# The least caught and repaired, in percent, and the most noise. They are set by hand, a little short of
# what is measured, so that rewriting the snapshots cannot hide a loss.
LIMITS = {
    "english": (88, 79, 3),
    "greek": (78, 60, 6.5),
    "japanese": (72, 59, 11),
}


@pytest.fixture(scope="module", params=SAMPLES)
def sample(request):
    return request.param, measure_sample(request.param)


def test_the_findings_are_those_recorded(sample):
    name, measurement = sample
    recorded = (FOLDER / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    changes = list(
        unified_diff(recorded, snapshot(measurement).splitlines(), "recorded", "now", n=0, lineterm="")
    )
    assert not changes, "\n".join(["If this is meant, run `python -m evaluation snapshots`.", *changes[:60]])


def test_enough_is_caught_and_repaired_with_little_noise(sample):
    name, measurement = sample
    least_caught, least_repaired, most_noise = LIMITS[name]
    assert len(measurement.planted) >= 250
    assert caught(measurement.planted) >= least_caught
    assert repaired(measurement.planted) >= least_repaired
    assert measurement.noise[0] <= most_noise
