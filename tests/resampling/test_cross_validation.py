from functools import partial

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator
from sklearn.calibration import CalibratedClassifierCV
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import StackingClassifier, VotingClassifier
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    KFold,
    LeaveOneOut,
    RepeatedStratifiedKFold,
    StratifiedKFold,
    TimeSeriesSplit,
    TunedThresholdClassifierCV,
    cross_val_predict,
    cross_val_score,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import course_lib as cl

RNG = np.random.default_rng(0)
ILL = RNG.random(200) < 0.3
X, Y = RNG.normal(size=(200, 2)) + np.outer(ILL, [2.5, 0]), np.where(ILL, "enfermo", "sano")
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
quick = partial(cl.cross_evaluate, intervals=False, rng=0)


class Cut(BaseEstimator):
    """No aprende nada: llama enfermo a quien pasa de un valor fijo en una columna."""

    def __init__(self, column=0):
        self.column = column

    def fit(self, X, y):
        self.classes_ = np.array(["enfermo", "sano"])
        return self

    def predict(self, X):
        return np.where(X[:, self.column] > 1.25, "enfermo", "sano")

    def predict_proba(self, X):
        ill = 1 / (1 + np.exp(1.25 - X[:, self.column]))
        return np.column_stack([ill, 1 - ill])


class Fickle(Cut):
    """Todo su azar es de entrenamiento: responde siempre la clase de su fila más alta."""

    def fit(self, X, y):
        self.answer_ = y[X[:, 1].argmax()]
        return self

    def predict(self, X):
        return np.full(len(X), self.answer_)


@pytest.fixture(scope="module")
def duel():
    models = {"útil": Cut(0), "inútil": Cut(1), "copia": Cut(0)}
    metrics = [cl.accuracy, cl.recall, cl.roc_auc]
    return cl.cross_evaluate(models, X, Y, metrics, positive="enfermo", rng=0)


def test_values_and_predictions_are_those_of_scikit_learn():
    metrics = [cl.f1, cl.roc_auc, cl.brier_score]
    result = quick({"Bayes": GaussianNB()}, X, Y, metrics, positive="enfermo", cv=FOLDS)
    predicted = cross_val_predict(GaussianNB(), X, Y, cv=FOLDS)
    table = cross_val_predict(GaussianNB(), X, Y, cv=FOLDS, method="predict_proba")
    assert result.table().loc["Bayes"].to_dict() == pytest.approx(
        {
            "F1 de «enfermo»": cl.f1(cl.confusion_matrix(Y, predicted), positive="enfermo"),
            "AUC de «enfermo»": cross_val_score(
                GaussianNB(), X, Y, cv=FOLDS, scoring="roc_auc"
            ).mean(),
            "puntuación de Brier de «enfermo»": np.mean((table[:, 0] - ILL) ** 2),
        }
    )
    rows = result.predictions
    np.testing.assert_equal([rows.y_true, rows.y_pred["Bayes"]], [Y, predicted])
    np.testing.assert_allclose(rows.scores["Bayes"][["enfermo", "sano"]], table)


@pytest.mark.parametrize("positive", ["enfermo", "sano"])
def test_a_decision_function_ranks_either_class(positive):
    result = quick(RidgeClassifier(), X, Y, cl.roc_auc, pos_label=positive, cv=FOLDS)
    expected = cross_val_score(RidgeClassifier(), X, Y, cv=FOLDS, scoring="roc_auc").mean()
    assert result.table().iloc[0, 0] == pytest.approx(expected)
    assert result.predictions.scores == {}


def test_a_model_that_only_knows_the_prevalence_has_an_auc_of_one_half():
    result = quick(DummyClassifier(), X, ILL, cl.roc_auc, cv=KFold(10))
    assert result.table().iloc[0, 0] == pytest.approx(0.5)


def test_default_folds_are_shuffled_stratified_and_keep_groups_whole():
    order = np.argsort(Y)
    fold = quick(Cut(), X[order], Y[order]).predictions.fold
    assert np.ptp(pd.crosstab(Y[order], fold).to_numpy(), axis=1).max() <= 1
    assert (fold != quick(Cut(), X[order], Y[order], rng=1).predictions.fold).any()
    groups = RNG.integers(12, size=200)
    fold = quick(Cut(), X, Y, groups=groups).predictions.fold
    assert (pd.crosstab(groups, fold) > 0).sum(axis=1).tolist() == [1] * 12


def test_an_inner_search_by_groups_is_given_the_groups():
    search = GridSearchCV(
        Cut(),
        {"column": [1, 0]},
        cv=GroupKFold(2),
        scoring=lambda m, X, y: np.mean(m.predict(X) == y),
    )
    result = quick({"búsqueda": search, "fijo": Cut()}, X, Y, groups=np.arange(200) % 10, cv=2)
    assert result.table()["exactitud"].nunique() == 1


@pytest.mark.parametrize(
    "tuner",
    [
        partial(GridSearchCV, param_grid={"var_smoothing": [1e-9]}),
        CalibratedClassifierCV,
        partial(TunedThresholdClassifierCV, thresholds=5),
    ],
)
def test_a_step_that_validates_by_groups_is_given_them(tuner):
    model = make_pipeline(StandardScaler(), tuner(GaussianNB(), cv=GroupKFold(2)))
    assert quick(model, X, Y, groups=np.arange(200) % 10, cv=2).table().iloc[0, 0] > 0.8


def test_a_number_of_steps_is_not_a_pipeline():
    class Iterated(Cut):
        steps = 5

    assert quick(Iterated(), X, Y, groups=np.arange(200) % 10).table().iloc[0, 0] > 0.8


def test_ensembles_that_hold_other_models():
    calibrated, groups = CalibratedClassifierCV(GaussianNB(), cv=GroupKFold(2)), np.arange(200) % 10
    models = {
        "voto": VotingClassifier([("a", calibrated)]),
        "pila": StackingClassifier([("a", GaussianNB())], cv=2),
    }
    assert (quick(models, X, Y, groups=groups, cv=2).table() > 0.8).all(axis=None)
    with pytest.raises(ValueError, match="cv por grupos que no los recibe"):
        quick(StackingClassifier([("a", calibrated)], cv=2), X, Y, groups=groups)


@pytest.mark.parametrize("cv", [2, RepeatedStratifiedKFold(n_splits=2, n_repeats=2)])
def test_a_total_has_the_interval_of_its_mean_times_the_rows(cv):
    def cost(cm):
        return 5 * cm.count("enfermo", "sano") + cm.count("sano", "enfermo")

    metrics = {"total": cost, "media": lambda cm: 200 * cost(cm) / cm.total}
    result = cl.cross_evaluate(Cut(), X, Y, metrics, cv=cv, rng=0)
    total, mean = (result.interval(metric=name) for name in metrics)
    assert total.value == cost(cl.confusion_matrix(Y, Cut().fit(X, Y).predict(X)))
    assert (total.low, total.high, total.standard_error) == pytest.approx(
        (mean.low, mean.high, mean.standard_error)
    )


def test_a_function_without_an_interval_does_not_hide_the_others():
    metrics = {"a": cl.accuracy, "peor": lambda cm: min(cl.recall(cm), cl.specificity(cm))}
    result = cl.cross_evaluate(Cut(), X, Y, metrics, positive="enfermo", cv=2, rng=0)
    assert repr(result).count("[") == 1
    assert "elige entre varios valores" in repr(result)


def test_labels_order_the_steps_of_a_scale():
    iris, order = cl.datasets.iris(), ["versicolor", "setosa", "virginica"]
    result = quick(GaussianNB(), iris.X, iris.y, cl.kappa, weights="linear", labels=order)
    cm = cl.confusion_matrix(iris.y, result.predictions.y_pred["modelo"], labels=order)
    assert result.table().iloc[0, 0] == cl.kappa(cm, weights="linear")


def test_each_metric_takes_the_options_it_knows():
    iris = cl.datasets.iris()
    metrics = [cl.accuracy, cl.f1, partial(cl.recall, positive="setosa"), cl.top_k_accuracy]
    table = quick(GaussianNB(), iris.X, iris.y, metrics, average="macro", k=3).table()
    assert list(table) == ["exactitud", "F1 (macro)", "sensibilidad de «setosa»", "exactitud top-3"]
    named = quick(Cut(), X, Y, {"mía": lambda cm: cl.recall(cm)}, positive="enfermo").table()
    assert named.loc["modelo", "mía"] == np.mean(X[ILL, 0] > 1.25)


def test_a_class_missing_from_training_gets_probability_zero():
    y = np.where(np.arange(200) == 0, "aparte", Y)
    result = quick(GaussianNB(), X, y, cl.log_loss)
    assert result.predictions.scores["modelo"]["aparte"][0] == 0
    assert "probabilidad 0" in repr(result)


def test_a_repeated_splitter_scores_every_repetition_and_keeps_the_first():
    repeated = RepeatedStratifiedKFold(n_splits=2, n_repeats=3, random_state=0)
    model = KNeighborsClassifier(1)
    result = quick(model, X, Y, cv=repeated)
    assert result.table().iloc[0, 0] == pytest.approx(
        cross_val_score(model, X, Y, cv=repeated).mean()
    )
    assert (len(result.predictions.y_true), result.predictions.fold.max()) == (200, 1)


def test_without_training_noise_the_interval_is_near_the_binomial_one(duel):
    binomial = cl.proportion_interval(np.sum(Cut().predict(X) == Y), 200, method="exact")
    found = duel.interval("útil", cl.accuracy)
    assert found.value == binomial.value
    assert 0.95 < found.width / binomial.width < 1.3
    published = duel.interval("útil", "exactitud", method="conservative-z")
    assert published.standard_error == pytest.approx(np.sqrt(2) * found.standard_error)
    assert published.width == pytest.approx(2 * 1.96 * published.standard_error, rel=1e-3)


def test_training_noise_widens_the_interval_and_is_not_discounted():
    result = cl.cross_evaluate(Fickle(), X, Y, rng=0)
    assert result.interval().width > 0.5
    published = result.interval(method="conservative-z")
    assert result.interval().standard_error == pytest.approx(published.standard_error, rel=0.05)


def test_six_groups_can_show_a_clear_winner_even_if_one_ties():
    groups = np.arange(200) % 6
    features = np.column_stack([2.5 * ILL, np.where(groups == 0, 2.5 * ILL, X[:, 1] + 1.25)])
    result = cl.cross_evaluate({"A": Cut(0), "B": Cut(1)}, features, Y, groups=groups, rng=0)
    assert result.compare("A", "B").conclusive


def test_one_row_is_not_a_difference_even_if_the_halves_barely_vary():
    class Twin(Cut):
        """Falla la primera fila con casi todos los datos, y muy pocas veces con la mitad."""

        def fit(self, rows, y):
            self.slips_ = len(y) > 100 or rows[:, 1].mean() > X[:, 1].mean() + 0.1
            return super().fit(rows, y)

        def predict(self, rows):
            slip = self.slips_ & (rows[:, 0] == X[0, 0])
            return np.where(slip, "sano" if ILL[0] else "enfermo", super().predict(rows))

    result = cl.cross_evaluate({"A": Cut(), "B": Twin()}, X, Y, rng=0)
    assert 0 < result.compare("A", "B", method="conservative-z").pvalue < 0.2
    found = result.compare("A", "B")
    assert (found.difference, found.statistic) == pytest.approx((1 / 200, 1))


def test_three_positives_do_not_settle_a_difference_in_recall():
    y = np.where(np.arange(60) < 3, "enfermo", "sano")
    features = np.column_stack([2.5 * (y == "enfermo"), np.zeros(60)])
    result = cl.cross_evaluate(
        {"A": Cut(0), "B": Cut(1)}, features, y, cl.recall, positive="enfermo", rng=0
    )
    assert result.compare("A", "B").pvalue == pytest.approx(0.25)


def test_copies_of_each_row_in_a_group_do_not_narrow_the_interval(duel):
    rows = np.repeat(np.arange(200), 9)
    grouped = cl.cross_evaluate(Cut(), X[rows], Y[rows], groups=rows, rng=0).interval()
    alone = duel.interval("útil", cl.accuracy)
    assert grouped.standard_error == pytest.approx(alone.standard_error, rel=0.5)


def test_a_model_that_never_fails_is_not_certain():
    found = cl.cross_evaluate(Cut(), 2.5 * ILL[:30, None], Y[:30], rng=0).interval()
    assert (found.value, found.high) == (1, 1)
    assert found.low == pytest.approx(0.025 ** (1 / 30), abs=0.01)


def test_perfect_scores_never_get_an_interval_of_one_point():
    metrics = [cl.roc_auc, cl.average_precision, cl.top_k_accuracy, lambda cm: cl.f1(cm)]
    result = cl.cross_evaluate(
        Cut(), 2.5 * ILL[:, None], Y, metrics, positive="enfermo", k=1, rng=0
    )
    auc, precision, top, own = (result.interval(metric=metric) for metric in metrics)
    assert all(0.8 < found.low < 1 for found in (auc, precision, own))
    assert top.low == pytest.approx(0.025 ** (1 / 200))
    published = result.interval(metric=cl.roc_auc, method="conservative-z")
    assert np.isnan(published.low)
    assert "no se puede medir" in repr(published)


@pytest.mark.parametrize("metric", [cl.accuracy, cl.recall, cl.roc_auc])
def test_comparisons_are_paired(duel, metric):
    ahead, behind = duel.compare("útil", "inútil", metric), duel.compare("inútil", "útil", metric)
    assert ahead.pvalue < 0.01
    assert 0 < ahead.low < ahead.difference == -behind.difference
    assert duel.compare("útil", "copia", metric).pvalue == 1


def test_the_result_does_not_depend_on_the_other_models_or_on_the_workers(duel):
    with joblib.parallel_config("threading"):
        alone = cl.cross_evaluate({"inútil": Cut(1)}, X, Y, rng=0, n_jobs=2)
    assert alone.interval() == duel.interval("inútil", cl.accuracy)


def test_the_table_shows_intervals_and_escapes_names(duel):
    found = duel.interval("útil", cl.roc_auc)
    assert f"{found.value:.3f} [{found.low:.3f}, {found.high:.3f}]" in repr(duel)
    assert "<b>" not in quick({"<b>": Cut()}, X, Y, {"<b>": cl.accuracy})._repr_html_()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"intervals": False}, "intervals=False"),
        ({"cv": TimeSeriesSplit(4)}, "orden del tiempo"),
        ({"groups": np.arange(200) % 5}, "y hay 5"),
    ],
)
def test_a_table_without_intervals_says_why(options, cause):
    result = cl.cross_evaluate(Cut(), X, Y, **options)
    assert result.table().iloc[0, 0] > 0.8
    assert cause in repr(result)
    with pytest.raises(ValueError, match=cause):
        result.interval()
    assert any(cause in finding for finding in cl.report(result).findings)


def test_the_calibration_error_has_no_interval_because_none_would_cover():
    metrics = [cl.expected_calibration_error, cl.accuracy]
    models = {"A": Cut(), "B": Cut(1), "C": DummyClassifier()}
    result = cl.cross_evaluate(models, X, Y, metrics, positive="enfermo", rng=0)
    alone, paired = result.interval("A", metrics[0]), result.compare("A", "B", metrics[0])
    assert alone.value > 0
    assert np.isnan([alone.low, alone.high, paired.low, paired.high, paired.pvalue]).all()
    assert "El ECE no tiene intervalo" in repr(result)
    assert list(cl.report(result).ranking.values) == ["A", "C", "B"]  # por su exactitud


def test_two_spellings_of_a_class_are_not_two_classes():
    with pytest.raises(ValueError, match="solo difieren en mayúsculas"):
        quick(GaussianNB(), X, ["Sano", *Y[1:]])
    letters = pd.Series(np.where(ILL, "a", "A"), dtype="category")
    assert 0.9 in cl.cross_evaluate(GaussianNB(), X, letters, rng=0).interval()
    assert set(cl.MajorityVoteBagging(GaussianNB()).fit(X, letters).predict(X)) == {"a", "A"}


def test_a_model_need_not_beat_the_perfect_calibration_of_a_constant():
    metrics, y = [cl.expected_calibration_error, cl.roc_auc], np.arange(200) < 90
    result = cl.cross_evaluate(GaussianNB(), X[:, 1:] + 3 * y[:, None], y, metrics, rng=0)
    assert cl.report(result).findings[0].startswith("En AUC, mejora")


def test_an_undefined_metric_has_no_limits_and_says_why():
    alone = quick(Cut(), X[:20], Y[:20], cl.roc_auc, positive="enfermo", cv=LeaveOneOut())
    assert "en 20 de 20 no cuenta" in repr(alone)
    y = np.where(np.arange(200) == 0, "enfermo", "sano")
    found = cl.cross_evaluate(Cut(), X, y, cl.recall, positive="enfermo", rng=0).interval()
    assert np.isnan([found.low, found.high]).all()
    assert "no hay intervalo" in repr(found)


def test_a_model_that_fails_on_half_the_rows_points_to_the_way_out():
    with pytest.raises(ValueError, match=r"(?s)«lejos» ha fallado.*intervals=False"):
        cl.cross_evaluate({"lejos": KNeighborsClassifier(100)}, X, Y, rng=0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"estimators": [Cut(), Cut()]}, "diccionario"),
        ({"estimators": {}}, "diccionario"),
        ({"metrics": "accuracy"}, "lista de funciones"),
        ({"metrics": [f1_score]}, "Usa las del paquete"),
        ({"cv": KFold(300)}, "no ha podido repartir"),
        ({"metrics": []}, "lista de funciones"),
        ({"metrics": [cl.roc_auc]}, "Indica la clase positiva"),
        ({"metrics": [cl.fbeta], "positive": "sano"}, "beta="),
        ({"metrics": [cl.top_k_accuracy]}, "k="),
        ({"metrics": [lambda cm: 0, lambda cm: 1]}, "dos métricas"),
        ({"metrics": [cl.log_loss], "estimators": RidgeClassifier()}, "no tiene predict_proba"),
        (
            {
                "metrics": [cl.roc_auc],
                "average": "macro",
                "estimators": SVC(decision_function_shape="ovo"),
                "y": np.arange(200) % 3,
            },
            "una puntuación por clase",
        ),
        ({"positive": "malo"}, "ninguna de las clases"),
        ({"random_state": 0}, "rng="),
        ({"level": 95}, "level"),
        ({"cv": "5"}, "cv debe ser"),
        ({"cv": KFold}, "ya creado"),
        ({"cv": iter([])}, "ningún reparto"),
        ({"cv": [(range(150), range(100, 200))]}, "una misma fila"),
        ({"y": ["sano"] * 200}, "una sola clase"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        quick(**{"estimators": Cut(), "X": X, "y": Y} | options)


def test_asking_for_what_was_not_measured_lists_what_was(duel):
    with pytest.raises(ValueError, match="'útil', 'inútil', 'copia'"):
        duel.interval("otro", cl.accuracy)
    for metric in (cl.f1, None, partial(cl.recall, positive="sano")):
        with pytest.raises(ValueError, match="'exactitud', 'sensibilidad de «enfermo»'"):
            duel.interval("útil", metric)
