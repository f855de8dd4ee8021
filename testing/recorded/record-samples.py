"""Records SciPy's Pearson, Spearman and Wasserstein distance on small samples, for the tests in lib/stats.

    python record-samples.py > samples.json
"""

import json
import warnings

import numpy as np
import scipy
from scipy.stats import pearsonr, spearmanr, wasserstein_distance

warnings.simplefilter("ignore")  # Constant input is among the cases.
rng = np.random.default_rng(7)


def ratings(count):
    return rng.integers(1, 6, count)


normal = rng.normal(0, 1, 12).round(3)
tied = ratings(20)
PAIRED = {
    "no ties": (normal, (normal + rng.normal(0, 0.8, 12)).round(3)),
    "ties on both sides": (tied, np.clip(tied + rng.integers(-2, 3, 20), 1, 5)),
    "ties on one side": (ratings(12), normal),
    "shifts in fifths": (rng.integers(-10, 11, 15) / 5, rng.integers(-3, 4, 15) / 5),
    "falling, and not in a line": ([1, 2, 3, 4, 5], [100, 20, 4, 2, 1]),
    "two pairs": ([1, 2], [5, 3]),
    "far from zero": (1e6 + ratings(10), 1e6 + ratings(10)),
    "one side constant": ([3, 3, 3, 3], [1, 2, 4, 5]),
    "a constant whose mean is rounded": ([1, 2, 4], [0.1, 0.1, 0.1]),
    "both constant": ([2, 2, 2], [5, 5, 5]),
}
UNPAIRED = {
    "thirty ratings against five": (ratings(30), ratings(5)),
    "one against many": ([3], ratings(7)),
    "one distribution at two sizes": ([1, 5], [5, 1, 1, 5]),
    "one mean and two spreads": ([3, 3, 3], [1, 5]),
}


def defined(value):
    return None if np.isnan(value) else float(value)


def case(name, first, second):
    samples = {"first": np.asarray(first).tolist(), "second": np.asarray(second).tolist()}
    return {"name": name, **samples, "wasserstein": float(wasserstein_distance(first, second))}


def correlations(first, second):
    return {"pearson": defined(pearsonr(first, second)[0]), "spearman": defined(spearmanr(first, second)[0])}


recorded = {
    "versions": {"scipy": scipy.__version__},
    "paired": [{**case(name, *samples), **correlations(*samples)} for name, samples in PAIRED.items()],
    "unpaired": [case(name, *samples) for name, samples in UNPAIRED.items()],
}
print(json.dumps(recorded))
