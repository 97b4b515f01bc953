import numpy as np
import pytest

import course_lib as cl
from course_lib.inference.ranking import rank_models


def answers(rng, true, right):
    return np.where(rng.random(len(true)) < right, true, 1 - true)


def test_only_the_clearly_worse_models_are_told_apart():
    rng = np.random.default_rng(0)
    true = rng.integers(2, size=1500)
    skills = {"flojo": 0.7, "uno": 0.9, "otro": 0.9}
    models = {name: answers(rng, true, right) for name, right in skills.items()}
    ranking = rank_models(true, models, metric=cl.f1)
    assert set(ranking.tied) == {"uno", "otro"}
    assert ranking.values["flojo"] == cl.f1(cl.confusion_matrix(true, models["flojo"]))


def test_the_cheapest_model_is_the_best():
    true = [0, 1] * 20
    models = {"caro": [0] * 40, "barato": [1] * 40, "igual": [1] * 40}
    ranking = rank_models(true, models, metric=cl.expected_cost, costs={(1, 0): 9, (0, 1): 1})
    assert ranking.values == {"barato": 0.5, "igual": 0.5, "caro": 4.5}
    assert ranking.tied == ["barato", "igual"]


def test_the_luckiest_of_many_equal_models_is_not_a_winner():
    rng = np.random.default_rng(0)
    true = rng.integers(2, size=200)
    models = {str(i): answers(rng, true, 0.8) for i in range(30)}
    ranking = rank_models(true, models)
    best, *_, worst = ranking.values
    assert cl.mcnemar(true, models[best], models[worst]).pvalue < 0.05
    assert len(ranking.tied) == 30


def test_repeated_rows_of_a_group_add_no_evidence():
    rng = np.random.default_rng(0)
    true = rng.integers(2, size=60)
    models = {str(right): answers(rng, true, right) for right in (0.75, 0.8, 0.85)}
    repeated = {name: np.repeat(column, 20) for name, column in models.items()}
    grouped = rank_models(np.repeat(true, 20), repeated, groups=np.repeat(np.arange(60), 20))
    assert grouped.pvalues == pytest.approx(rank_models(true, models).pvalues, abs=0.05)


def test_a_clear_winner_survives_the_correction_for_many_pairs():
    rng = np.random.default_rng(0)
    true = rng.integers(2, size=60)
    scores = {str(i): rng.uniform(0.3, 0.7, 60) for i in range(7)} | {"bueno": 0.05 + 0.9 * true}
    report = cl.report(true, scores=scores, metric=cl.log_loss, level=0.99)
    assert report.ranking.tied == ["bueno"]


def test_a_clear_winner_is_found_at_a_strict_level():
    true = [0, 1] * 30
    models = {"bueno": true, "ceros": [0] * 60, "unos": [1] * 60}
    assert rank_models(true, models, level=0.9996).tied == ["bueno"]
