"""Records what SciPy and statsmodels make of a small table of scores, for lib/stats/paired-bootstrap.test.ts.

    python record-bootstrap.py > bootstrap.json

It works on the questions themselves, where the code under test works on each clip's sums.
"""

import itertools
import json

import numpy as np
import scipy
import statsmodels
from scipy.stats import bootstrap
from statsmodels.stats.multitest import multipletests

CLIPS, TASKS = 16, 3
SKILLS = [0.72, 0.6, 0.56, 0.3]
PAIRS = list(itertools.combinations(range(len(SKILLS)), 2))

rng = np.random.default_rng(6)
clip = np.repeat(np.arange(CLIPS), rng.integers(2, 7, CLIPS))
task = rng.integers(0, TASKS, len(clip))
ease = rng.normal(0, 0.15, CLIPS)[clip]
scores = np.array([np.clip(s + ease + rng.normal(0, 0.2, len(clip)), 0, 1).round(2) for s in SKILLS])
questions_of = [np.flatnonzero(clip == each) for each in range(CLIPS)]


def figures(clips):
    """Each system's total, then each system's task means, then each difference of totals."""
    drawn = np.concatenate([questions_of[each] for each in clips])
    means = np.array([scores[:, drawn[task[drawn] == each]].mean(axis=1) for each in range(TASKS)]).T
    totals = means.mean(axis=1)
    return np.concatenate([totals, means.ravel(), [totals[a] - totals[b] for a, b in PAIRS]])


def record(resamples):
    draws = []

    def statistic(clips):
        draws.append("".join(f"{each:x}" for each in clips))
        return figures(clips)

    result = bootstrap((np.arange(CLIPS),), statistic, n_resamples=resamples, method="percentile", rng=rng)
    differences = result.bootstrap_distribution[-len(PAIRS) :]
    tails = np.minimum((differences <= 1e-9).sum(axis=1), (differences >= -1e-9).sum(axis=1))
    p = np.minimum(1, 2 * (tails + 1) / (resamples + 1))
    return draws[:resamples], {
        "intervals": np.transpose(result.confidence_interval).round(12).tolist(),
        "p": p.tolist(),
        "holm": multipletests(p, method="holm")[1].tolist(),
    }


draws, few = record(199)
tied = [0.04, 0.01, 0.03, 0.01, 0.6, 0.005, 0.55]
case = {
    "versions": {"scipy": scipy.__version__, "statsmodels": statsmodels.__version__},
    "clip": clip.tolist(),
    "task": task.tolist(),
    "scores": scores.tolist(),
    "values": figures(np.arange(CLIPS)).round(12).tolist(),
    "few": {"draws": "".join(draws), **few},
    "many": record(200_000)[1],
    "holm": {"p": tied, "adjusted": multipletests(tied, method="holm")[1].tolist()},
}
print(json.dumps(case))
