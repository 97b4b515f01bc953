"""Pocas repeticiones de benchmarks/guarantees/procedures.py: solo detectan un fallo grande."""

import numpy as np

import course_lib as cl
from benchmarks.guarantees.learners import GiniStump, NearestMean
from benchmarks.guarantees.procedures import OURS, Population, measure


def test_halving_keeps_its_level_where_training_noise_fools_the_others(rng):
    rare = Population("", NearestMean, 250, 0.03, 0.8, 4, runs=(30, 10))
    rates = measure(rare, rng)
    assert rates[OURS].level <= 0.17 < rates["Bayle"].level
    assert rates[OURS].power >= 0.6
    assert rates[OURS].coverage >= 0.85


def test_a_stump_that_gave_up_in_every_fold_is_still_covered(rng):
    """Con otras filas predeciría positivos: una varianza sola no cubre ni la mitad de estos."""
    unstable = Population("", GiniStump, 250, 0.2, 1.1, 1.1, metric=cl.balanced_accuracy)
    gaps, covered = (1.1, 1.1), []
    truth = unstable.truth(gaps, rng, sets=200).mean()
    while len(covered) < 20:
        X, y, _ = unstable.draw(250, gaps, rng)
        study = GiniStump(), X, y, cl.balanced_accuracy
        if cl.cross_evaluate(*study, intervals=False, rng=0).table().iloc[0, 0] == 0.5:
            covered.append(truth in cl.cross_evaluate(*study, rng=0).interval())
    assert np.mean(covered) >= 0.7
