"""Los números de cada explorador, contra valores conocidos y contra la biblioteca, caso a caso."""

import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import precision_recall_fscore_support

import course_lib as cl
from course_lib.teaching import explorers
from course_lib.teaching.chapters.ch06.explorer import right_votes
from course_lib.teaching.chapters.explorer_data import calibrated

each_explorer = pytest.mark.parametrize("name", explorers.__all__)


def numbers(explorer, settings=None):
    return [
        float(text.replace("−", "-"))
        for text in re.findall(r"−?\d+(?:\.\d+)?", explorer.read(settings))
    ]


def beside(explorer, settings):
    """Cada texto del dibujo, con el que le sigue: el nombre de una barra y su cifra."""
    panels = [ElementTree.fromstring(p.svg().at(explorer.state(settings))) for p in explorer.panels]
    return dict(itertools.pairwise(text for panel in panels for text in panel.itertext()))


def some_settings(explorer, count=25):
    rng = np.random.default_rng(0)
    return [
        {c.name: c.values[rng.integers(len(c.values))] for c in explorer.controls}
        for _ in range(count)
    ]


def rounded(*values):
    return pytest.approx(list(values), abs=0.000501)


@each_explorer
def test_output_is_small_stable_and_documented(built, name):
    function, html = getattr(explorers, name), built(name)._repr_html_()
    assert len(html.encode()) < 250_000
    assert html == function()._repr_html_()
    assert not re.search(r"(?<![a-z])(nan|inf|None)(?![a-z])", re.sub(r'base64,[^"]+', "", html))
    manual = " ".join(function.__doc__.split())
    assert all(f"«{c.name}»" in manual for c in built(name).controls if c.kind != "toggle")


@each_explorer
def test_every_control_changes_the_picture(built, name):
    explorer = built(name)
    for control in explorer.controls:
        states = [explorer.state({control.name: value}) for value in control.values]
        drawings = [panel.svg() for panel in explorer.panels]
        assert len({tuple(svg.at(state) for svg in drawings) for state in states}) == len(states)


@pytest.mark.parametrize(
    ("settings", "message"), [({"b": 2}, "control «b»"), ({"β": 4}, "admite 4")]
)
def test_unknown_settings_are_refused(built, settings, message):
    with pytest.raises(ValueError, match=message):
        built("f_beta").read(settings)


def test_matrix(built):
    for settings in some_settings(built("matrix")):
        predicted = [settings[patient] for patient in "ABCDEFGHIJ"]
        cm = cl.confusion_matrix([True] * 4 + [False] * 6, predicted, labels=[True, False])
        table = cm.counts if settings["La matriz muestra"] == "recuentos" else cm.normalize()
        shown = beside(built("matrix"), settings)
        cells = [float(shown[cell]) for cell in ["VP", "FN", "FP", "VN"]]
        assert cells == pytest.approx(np.ravel(table), abs=0.005)


def test_ratios(built):
    expected = {
        "Exactitud": "0.890",
        "Tasa de error": "0.110",
        "Sensibilidad": "0.800",
        "Especificidad": "0.906",
        "Tasa de falsos positivos": "0.094",
        "Precisión": "0.600",
        "Valor predictivo negativo": "0.963",
        "Exactitud equilibrada": "0.853",
        "Media geométrica (G-mean)": "0.851",
        "Prevalencia": "0.150",
        "Exactitud de la clase mayoritaria": "0.850",
    }
    assert expected.items() <= beside(built("ratios"), {}).items()
    for s in some_settings(built("ratios")):
        cm = cl.ConfusionMatrix([[s["VN"], s["FP"]], [s["FN"], s["VP"]]])
        shown = beside(built("ratios"), s)
        for name, metric in [("Exactitud", cl.accuracy), ("Precisión", cl.precision)]:
            assert shown[name] == f"{metric(cm):.3f}".replace("nan", "no definida")


@pytest.mark.parametrize("empty_row", [{"VP": 0, "FN": 0}, {"FP": 0, "VN": 0}])
def test_ratios_of_both_rows_are_undefined_with_an_empty_one(built, empty_row):
    shown = beside(built("ratios"), empty_row)
    assert shown["Exactitud equilibrada"] == shown["Media geométrica (G-mean)"] == "no definida"


def test_prevalence_follows_bayes(built):
    for settings in some_settings(built("prevalence")):
        p, specificity = settings.values()
        precision = 0.8 * p / (0.8 * p + (1 - specificity) * (1 - p))
        negative = specificity * (1 - p) / (specificity * (1 - p) + 0.2 * p)
        assert numbers(built("prevalence"), settings)[-2:] == rounded(precision, negative)


def test_f_beta_is_the_weighted_harmonic_mean(built):
    for settings in some_settings(built("f_beta")):
        beta, precision, recall = settings.values()
        mean = stats.hmean([precision, recall], weights=[1, beta**2])
        assert numbers(built("f_beta"), settings)[:4] == rounded(precision, recall, beta, mean)


@pytest.mark.parametrize(
    ("position", "metric"), list(enumerate(["precisión", "sensibilidad", "F1"]))
)
def test_averages_match_scikit_learn(built, position, metric):
    cells = [360, 20, 20, 10, 80, 10, 7, 7, 6]
    y_true, y_pred = np.divmod(np.repeat(np.arange(9), cells), 3)
    expected = [
        precision_recall_fscore_support(y_true, y_pred, average=average)[position]
        for average in ["macro", "weighted", "micro"]
    ]
    assert numbers(built("averages"), {"Métrica": metric})[-4:-1] == rounded(*expected)


@pytest.mark.parametrize(("n", "expected"), [(5, 0.672), (10, 0.651), (20, 0.642), (50, 0.636)])
def test_bootstrap_draws_n_copies_and_averages_them(built, n, expected):
    explorer, shares = built("bootstrap"), []
    for draw in range(1, 31):
        settings = {"Réplica": draw, "Filas (n)": n}
        _, inside, _, outside, mean, theory = numbers(explorer, settings)
        shares.append(inside / n)
        assert explorer.panels[0].svg().at(explorer.state(settings)).count("h0") == n + outside
        assert [inside + outside, mean, theory] == rounded(n, np.mean(shares), expected)


@pytest.mark.parametrize("correlation", [0, 0.05, 0.3, 0.9])
def test_votes_have_the_stated_accuracy_and_correlation(correlation):
    pmf, share = right_votes(11, correlation, 0.7), np.arange(12) / 11
    assert pmf @ share == pytest.approx(0.7)
    assert pmf @ (share - 0.7) ** 2 == pytest.approx(0.21 * (correlation + (1 - correlation) / 11))


def test_voters(built):
    assert numbers(built("voters")) == [0.922, 0.7, 0.922]
    assert numbers(built("voters"), {"Votantes": 3, "Exactitud de cada uno": 0.4})[0] == 0.352
    assert 0.7 < numbers(built("voters"), {"Votantes": 101, "Correlación": 0.9})[0] < 0.71


@pytest.mark.parametrize(
    ("model", "accuracy", "table"),
    [
        ("bueno", 0.8, [[24, 6], [6, 24]]),
        ("dudoso", 0.617, [[19, 11], [12, 18]]),
        ("al azar", 0.517, [[15, 15], [14, 16]]),
        ("constante", 0.5, [[30, 0], [30, 0]]),
    ],
)
def test_permutations_approach_fishers_exact_test(built, model, accuracy, table):
    settings = {"Clasificador": model, "Permutaciones (M)": 999}
    observed, count, *_, pvalue = numbers(built("permutations"), settings)
    exact = stats.fisher_exact(table, alternative="greater").pvalue
    assert [observed, pvalue] == rounded(accuracy, (count + 1) / 1000)
    assert abs(count / 999 - exact) <= 4 * np.sqrt(exact * (1 - exact) / 999)


def test_threshold_counts_rows_and_is_cheapest_near_the_theory(built):
    bad, scores = calibrated(300, 700, separation=1.15)
    for settings in some_settings(built("threshold")):
        cut, cost = settings.values()
        fn, fp = np.sum(bad & (scores < cut)), np.sum(~bad & (scores >= cut))
        *shown, cheapest, theory = numbers(built("threshold"), settings)
        assert [*shown, theory] == rounded(cut, fn, fp, (cost * fn + fp) / 1000, 1 / (1 + cost))
        at_theory = numbers(built("threshold"), settings | {"Umbral": round(theory, 2)})[3]
        assert 0 <= at_theory - cheapest < 0.01


def test_separation_has_the_binormal_auc_at_any_prevalence(built):
    for settings in some_settings(built("separation")):
        auc = stats.norm.cdf(settings["Separación"] / np.sqrt(2))
        assert numbers(built("separation"), settings)[0] == pytest.approx(auc, abs=0.001)
    precisions = [numbers(built("separation"), {"Prevalencia": p})[1] for p in [0.01, 0.1, 0.5]]
    assert precisions == sorted(set(precisions))


def test_distortion_worsens_every_score_but_the_auc(built):
    best = beside(built("calibration"), {})
    assert float(best["ECE"]) < 0.002
    for settings in some_settings(built("calibration")):
        shown = beside(built("calibration"), settings)
        assert shown["AUC (más es mejor)"] == "0.856"
        if list(settings.values()) != [1, 0]:
            assert all(
                float(shown[m]) > float(best[m]) for m in ["Brier", "Pérdida logarítmica", "ECE"]
            )


def test_coverage(built):
    # Con 20 casos y exactitud 0.95, Wald cubre con 16 a 19 aciertos, y Wilson, con 18 a 20.
    shown, pmf = beside(built("coverage"), {}), stats.binom(20, 0.95).pmf
    assert [float(shown["Wald"]), float(shown["Wilson"])] == rounded(
        pmf([16, 17, 18, 19]).sum(), pmf([18, 19, 20]).sum()
    )
    for settings in some_settings(built("coverage")):
        seen, _, exact, _ = numbers(built("coverage"), settings)
        assert stats.binomtest(int(seen), 40, min(exact, 0.999)).pvalue > 1e-4
        assert float(beside(built("coverage"), settings)["exacto"]) >= 0.95


@pytest.mark.parametrize(
    ("scheme", "fixed"), [("estratificado", 0), ("por paciente", 1), ("temporal", 2)]
)
def test_each_split_prevents_its_own_fault(built, scheme, fixed):
    def faults(name):
        return [
            numbers(built("folds"), {"Reparto": name, "Pliegues": k, "Sorteo": seed})[2 * fixed]
            for k, seed in itertools.product(range(2, 7), range(1, 6))
        ]

    assert not any(faults(scheme))
    assert any(faults("al azar"))


def test_paired_is_the_exact_binomial_test_of_the_disagreements(built):
    for settings in some_settings(built("paired")):
        a, b, n = settings.values()
        exact = stats.binomtest(a, a + b).pvalue if a + b else 1
        difference, _, low, high, pvalue = numbers(built("paired"), settings)
        assert [difference, pvalue] == rounded((a - b) / n, max(exact, 0.001))
        assert low <= difference <= high
        assert ("gana" in built("paired").read(settings)) == (exact <= 0.05)


def test_judge_is_biased_until_corrected(built):
    judges = {"indulgente": (0.98, 0.22), "severo": (0.8, 0.02), "parejo": (0.9, 0.1)}
    for settings in some_settings(built("judge")):
        rate, (recall, alarms) = settings["Tasa real"], judges[settings["Juez"]]
        _, raw, _, _, corrected, low, high = numbers(built("judge"), settings)
        assert [raw, corrected] == rounded(alarms + rate * (recall - alarms), rate)
        assert low < rate < high
