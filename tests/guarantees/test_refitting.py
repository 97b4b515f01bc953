"""Pocas repeticiones de benchmarks/guarantees/procedures.py: solo detectan un fallo grande."""

from benchmarks.guarantees.learners import NearestMean
from benchmarks.guarantees.procedures import OURS, Population, measure


def test_halving_keeps_its_level_where_training_noise_fools_the_others(rng):
    rare = Population("", NearestMean, 250, 0.03, 0.8, 4, runs=(30, 10))
    rates = measure(rare, rng)
    assert rates[OURS].level <= 0.17 < rates["Bayle"].level
    assert rates[OURS].power >= 0.6
    assert rates[OURS].coverage >= 0.85
