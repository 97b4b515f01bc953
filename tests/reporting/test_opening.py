import re

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, softmax
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedKFold
from sklearn.naive_bayes import GaussianNB

import course_lib as cl


def opening(*args, **options):
    return " ".join(cl.report(*args, **options).findings).replace("\u00a0", " ")


def rows(tp, fn, fp, tn):
    return cl.ConfusionMatrix([[tp, fn], [fp, tn]], labels=["Sí", "No"], positive="Sí")


def calibrated(n=2000, shift=-1.0, spread=1.3, seed=0):
    rng = np.random.default_rng(seed)
    logit = rng.normal(shift, spread, n)
    return (rng.random(n) < expit(logit)).astype(int), logit


@pytest.mark.parametrize(
    ("counts", "phrases"),
    [
        (
            (0, 7, 0, 93),
            ["no mejora a responder siempre «No»", "solo hay 7 positivos", "No supera"],
        ),
        ((4, 1, 2, 5), ["siempre «No»: no concluyente", "Frente al azar: no concluyente"]),
        ((90, 10, 10, 190), [", mejora a responder siempre «No»", "Encuentra 90 de 100"]),
        ((45, 5, 90, 860), ["no mejora a responder siempre «No»", "sí le gana", "costs="]),
        ((35, 15, 25, 45), ["siempre «No»: no concluyente", "Supera al azar", "costs="]),
        ((5, 45, 45, 5), ["peor que el azar"]),
        ((40, 0, 0, 40), ["No hay ni un error"]),
        ((6, 2, 0, 0), ["Todos los casos son de la clase «Sí»"]),
        ((0, 0, 2, 6), ["No hay ningún caso real de «Sí»"]),
        ((8, 2, 3, 12), ["Las dos clases tienen menos de 30 casos", "10 de «Sí» y 15 de «No»"]),
    ],
)
def test_the_opening_says_what_the_numbers_mean(counts, phrases):
    said = opening(rows(*counts))
    assert [phrase for phrase in phrases if phrase not in said] == []


def test_it_leads_with_the_cost_and_leaves_out_chance_once_the_baseline_is_beaten():
    report = cl.report(rows(104, 16, 124, 156), costs={("Sí", "No"): 5, ("No", "Sí"): 1})
    assert report.findings[0].startswith("En coste medio, mejora a responder siempre «Sí».")
    assert "azar" not in " ".join(report.findings)
    assert "azar" not in opening(rows(90, 10, 10, 190))


def test_a_model_that_ranks_but_never_fires_is_told_to_move_its_threshold():
    true, logit = calibrated(shift=-3.5)
    report = cl.report(true, scores=expit(logit).clip(max=0.45))
    assert report.findings[0].startswith("Sabe ordenar los casos, pero con este umbral")
    said = " ".join(report.findings)
    assert "azar" not in said
    moved = float(re.search(r"desde el umbral ([\d.]+),", said)[1])
    better = cl.report(true, scores=expit(logit), threshold=moved)
    assert better.metrics["balanced_accuracy"].low > 0.6


@pytest.mark.parametrize(
    ("distort", "phrase"),
    [
        (lambda logit: logit, "Las probabilidades informan. Su"),
        (
            lambda logit: 8 * logit,
            "No te fíes de las probabilidades, que son demasiado seguras. Su pérdida logarítmica",
        ),
        (lambda logit: 1.8 * logit + 0.5, "informan, pero son demasiado seguras. Si se"),
        (lambda logit: 0.4 * logit - 0.45, "informan, pero son demasiado prudentes. Si se"),
        (lambda logit: logit + 0.6, "informan, pero están mal calibradas. De media anuncia"),
    ],
)
def test_probabilities_are_judged_apart_from_the_order(distort, phrase):
    true, logit = calibrated()
    said = opening(true, scores=expit(distort(logit)).clip(1e-12, 1 - 1e-12))
    assert phrase in said
    assert "Las puntuaciones sirven para ordenar" in said


@pytest.mark.parametrize("k", [5, 9])
def test_the_weakest_class_is_named_and_drawn(k):
    rng = np.random.default_rng(0)
    true = np.repeat(np.arange(k), [100] * (k - 1) + [40])
    said = np.where((true == k - 1) & (np.arange(len(true)) % 4 > 0), 0, true)
    names = np.array([f"c{i}" for i in range(k)])
    table = 0.6 * np.eye(k)[said] + 0.4 * rng.dirichlet(np.ones(k), len(true))
    report = cl.report(names[true], scores=pd.DataFrame(table, columns=names))
    weakest = f"La clase más débil es «{names[-1]}». Encuentra 10 de 40 casos (25\u00a0%) y toma 30"
    assert any(finding.startswith(weakest) for finding in report.findings)
    assert f"</svg>{names[-1]}</span>" in report.to_html()


def test_a_class_of_one_case_does_not_hide_a_weak_large_one():
    said = opening(list("a" * 50 + "b" * 40 + "c"), list("a" * 80 + "b" * 11))
    assert "La clase más débil es «c»" in said
    assert "Con 30 casos o más, la más débil es «b». Encuentra 10 de 40" in said


def test_subgroups_that_look_alike_say_what_was_compared():
    said = opening(list("ab" * 100), list("abbb" * 50), by=list("H" * 100 + "M" * 100))
    assert "ninguna diferencia es concluyente. Solo se ha comparado exactitud." in said


def test_each_of_two_models_is_named_and_described():
    true, logit = calibrated()
    first, second, versus = cl.report(true, 0 * true, y_pred_b=logit > 0).findings[:3]
    assert re.match(r"Modelo A: en exactitud, no mejora.*Responde «0» a todos", first)
    assert re.match(r"Modelo B: en exactitud, mejora.*Encuentra", second)
    assert versus.startswith("El modelo B es mejor en exactitud")


def test_noise_in_the_right_columns_rarely_raises_an_alarm():
    rng = np.random.default_rng(0)
    runs = [opening(rng.permutation(25) % 2, scores=rng.random(25)) for _ in range(30)]
    assert sum("revisa la columna" in said or "intercambiadas" in said for said in runs) <= 2


def test_a_handful_of_groups_points_to_a_breakdown():
    true, logit = calibrated(200)
    assert "by=" in cl.report(true, logit > 0, groups=["mujer", "hombre"] * 100).findings[0]
    assert "by=" not in opening(true, logit > 0, groups=np.arange(200) // 10)


def test_predictions_passed_as_scores_are_pointed_out():
    true, logit = calibrated(200)
    said = opening(true, scores=(logit > 0).astype(int))
    assert "solo valen 0 o 1" in said
    assert "sirven para ordenar" not in said


def test_a_nearly_perfect_model_on_unequal_groups_is_never_doubted():
    groups = np.repeat(np.arange(40), np.arange(10, 50))
    true = np.r_[1, groups[1:] % 2]
    report = cl.report(true, groups % 2, groups=groups)
    assert report.findings[0].startswith("En exactitud, mejora a")
    assert report.to_dict()["chance"]["pvalue"] < 0.01


def generated(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.choice([12, 60, 400]))
    true, logit = calibrated(n, rng.uniform(-2, 1), rng.choice([0.1, 1, 4]), seed)
    options = {
        "scores": {
            f"m{i}": expit(rng.choice([0.3, 1, 3]) * (logit + rng.normal(0, noise, n)))
            for i, noise in enumerate(rng.choice([0.1, 3], 1 + seed % 3))
        },
        "costs": {(1, 0): 4, (0, 1): 1} if rng.random() < 0.4 else None,
        "groups": rng.integers(n // 3, size=n) if rng.random() < 0.2 else None,
        "level": float(rng.choice([0.9, 0.95])),
    }
    return cl.report(true, **options)


@pytest.mark.parametrize("seed", range(24))
def test_the_sentences_agree_with_the_tables(seed):
    report = generated(seed)
    several, alpha = len(report.models) > 1, 1 - report.to_dict()["level"] + 1e-9

    def says(phrase, name):
        about = [f for f in report.findings if not several or f"«{name}»" in f.partition(": ")[0]]
        return any(phrase in finding.lower() for finding in about)

    for name, metrics in report.models.items():
        if "roc_auc" not in metrics:
            continue
        versus, auc = report.against_trivial[name], metrics["roc_auc"]
        main = metrics.get("expected_cost", metrics["accuracy"])
        assert (versus.value_a, versus.value_b) == pytest.approx((main.value, main.baseline))
        ahead = round(versus.difference, 9) * (-1 if "expected_cost" in metrics else 1) > 0
        assert says(", mejora a", name) == (ahead and versus.pvalue <= alpha)
        assert not (ahead and says("no mejora a", name))
        assert not (says(", mejora a", name) and says("al azar.", name))
        is_unsure = says("no se sabe si las puntuaciones", name)
        assert is_unsure == (0.5 in auc or says("apartarse así por suerte", name))
        assert says("las puntuaciones sirven para ordenar", name) == (is_unsure or auc.low > 0.5)
        assert not (auc.low > 0.5 and not is_unsure and says("no supera al azar", name))
        losses = [metrics[key] for key in ("brier_score", "log_loss")]
        if any(np.inf > loss.value > loss.baseline for loss in losses) and auc.high >= 0.5:
            assert says("no te fíes", name) or says("no se sabe si las probabilidades", name)
        text = " ".join(str(report).lower().split())
        assert all(note.lower() in text for found in metrics.values() for note in found.notes)
    said = " ".join(report.findings)
    if report.comparison:
        assert ("es mejor en" in said) == any(c.pvalue <= alpha for c in report.comparison.values())
    if report.ranking:
        first = next(f for f in report.findings if re.search("va primero|el mejor es", f))
        assert ("no se distingue" in first) == (len(report.ranking.tied) > 1)


def test_an_undefined_metric_neither_wins_nor_ties():
    true, never = [0, 1] * 30, [0] * 60
    text = opening(true, dict.fromkeys("abc", never), metric=cl.precision)
    assert text.startswith("En precisión, ningún modelo tiene un valor definido.")
    text = opening(true, {"a": never, "b": true, "c": true}, metric=cl.precision)
    assert "No hay un valor definido para «a»." in text
    text = opening(true, {"a": never, "b": true}, metric=cl.precision)
    assert "En precisión no se pueden comparar." in text


def test_a_constant_model_that_comes_first_is_given_away():
    true, half = [0, 1] * 30, [0, 1, 0, 0] * 15
    report = cl.report(true, {"a": half, "b": half, "todo": [1] * 60}, metric=cl.recall)
    assert "«todo» responde «1» a todos los casos" in report.findings[0]


def test_advice_shared_by_many_models_keeps_a_figure():
    true, logit = calibrated(600)
    text = opening(true, scores={f"m{i}": expit(logit) / i for i in (2, 3, 4)})
    assert re.search(r"prueba otro umbral\. Por ejemplo, «m2»: respondiendo «1» desde", text)


def test_a_very_weak_class_shows_its_recall_in_any_model():
    true = list("abc") * 40
    weak = list("abb") * 30 + list("abc") * 10
    assert "Encuentra 10 de 40 casos (25 %)" in opening(true, {"x": true, "y": true, "z": weak})


def test_the_methods_cite_the_chance_test_only_if_the_report_uses_it():
    true, logit = calibrated(300)
    assert "Phipson" not in cl.report(true, scores=expit(logit) / 3).methods
    assert "Phipson" in cl.report(true, 0 * true).methods


@pytest.mark.parametrize("as_table", [False, True])
def test_exact_zeros_do_not_excuse_overconfident_probabilities(as_table):
    true, logit = calibrated()
    overconfident, sound = expit(8 * logit).round(2), expit(logit)
    sound[true.argmax()] = 0

    def said(p):
        if as_table:
            return opening(np.where(true, "sí", "no"), scores=pd.DataFrame({"sí": p, "no": 1 - p}))
        return opening(true, scores=p)

    given = np.where(true, overconfident, 1 - overconfident)
    least = -np.log((given + 0.005).clip(0, 1)).mean()
    assert f"al menos {least:.3f}, frente a" in said(overconfident)
    assert "No te fíes" in said(overconfident)
    assert "No te fíes" not in said(sound)
    assert "Las probabilidades informan. Su puntuación de Brier" in said(sound)


def test_a_percentage_is_rounded_as_its_table_is():
    report = cl.report(rows(85, 49, 10, 656))
    assert "el modelo trivial, 83.3\u00a0%" in report.findings[0]
    assert re.search(r"exactitud .* 0\.833\n", str(report))


def test_the_other_class_of_a_one_class_sample_is_no_typo():
    assert "erratas" not in opening([1] * 20, [1] * 18 + [0] * 2)


def test_the_threshold_takes_the_decimal_comma():
    true, logit = calibrated(100)
    report = cl.report(true, scores=expit(logit), threshold=0.25).with_decimal(",")
    assert report.notes[-1] == "Se predice «1» con una puntuación de 0,25 o más."
    assert not re.search(r"0\.\d", str(report).replace(cl.__version__, ""))


@pytest.mark.parametrize(
    ("source", "advice"),
    [("datos.csv", "read_predictions"), (pd.DataFrame({"y": [0, 1, 1], "p": 1}), "sus columnas")],
)
def test_a_path_or_a_whole_table_is_told_what_to_pass(source, advice):
    with pytest.raises(ValueError, match=advice):
        cl.report(source)


def test_a_forgotten_cost_comes_before_the_verdict_that_it_spoils():
    report = cl.report(rows(90, 10, 10, 190), costs={("Sí", "No"): 5})
    assert report.findings[0].startswith("Hay errores que salen gratis.")


def test_ranking_by_f1_asks_for_the_positive_class_in_both_interfaces():
    with pytest.raises(ValueError, match=r"ordenar por «F1».*--positiva \(positive="):
        cl.report(list("abab"), list("abbb"), metric=cl.f1)


def test_a_model_that_gives_up_accuracy_for_a_rare_class_is_not_just_condemned():
    true, logit = calibrated(shift=-3.5)
    first, second, *_ = cl.report(true, scores=expit(logit), threshold=true.mean()).findings
    assert "En exactitud, no mejora" in first
    assert second.startswith("En exactitud equilibrada") and "--coste" in second
    tied = {f"m{i}": logit > -3 - i / 100 for i in range(3)}
    assert opening(true, tied).count("sí le gana") == 3
    assert "sí le gana" not in opening(true, np.random.default_rng(0).permutation(logit > -3))
    assert "sí le gana" not in opening(true, logit > -3, costs={(1, 0): 1, (0, 1): 1})


def test_the_threshold_is_told_of_the_models_that_use_it():
    true, logit = calibrated(200)
    report = cl.report(true, {"rf": logit > -1}, {"rf": expit(logit), "svm": expit(logit)})
    assert "Modelo «svm»: se predice «1» con una puntuación de 0.5 o más." in report.notes


def test_a_few_errors_in_many_rows_do_not_round_to_perfection():
    text = str(cl.report(cl.ConfusionMatrix([[19_960, 1], [3, 36]])))
    assert "0.9998" in text
    assert "1.000 " not in text.split("Métricas")[1].replace("1.000\n", "")


def test_weak_but_calibrated_probabilities_are_rarely_distrusted():
    samples = (calibrated(100, spread=0.4, seed=seed) for seed in range(160))
    assert sum("No te fíes" in opening(true, scores=expit(logit)) for true, logit in samples) <= 12


def test_the_negative_class_is_named_when_it_is_the_weak_one():
    assert "La clase más débil es «No». Encuentra 52 de 100" in opening(rows(490, 10, 48, 52))
    assert "más débil" not in opening(rows(52, 48, 10, 490))


def test_an_ordinal_model_is_judged_by_how_far_it_misses():
    order = ["bajo", "medio", "alto"]
    cm = cl.ConfusionMatrix([[18, 2, 0], [25, 10, 25], [0, 2, 18]], labels=order)
    report = cl.report(cm, ordinal=True)
    assert re.match(r"En kappa \w+, mejora a responder siempre «medio»", report.findings[0])
    assert report.to_dict()["baseline"]["accuracy_difference"]["difference"] == pytest.approx(-0.14)
    for text in (" ".join(report.findings), report.methods):
        assert "en este orden: «bajo», «medio» y «alto»" in text
    assert "diferencia entre sus dos números" in opening([1, 2, 5] * 9, [1, 5, 5] * 9, ordinal=True)


def test_the_best_ranker_is_described_even_if_its_answers_come_last():
    true, logit = calibrated(600)
    noise = np.random.default_rng(1).normal(size=(7, 600))
    scores = {f"m{i}": expit(logit + each + 1) for i, each in enumerate(noise)}
    report = cl.report(true, scores=scores | {"tímido": expit(logit) / 3})
    assert list(report.ranking.values)[-1] == "tímido"
    assert any("«tímido»" in f and "prueba otro umbral" in f for f in report.findings)
    assert "</svg>tímido</span>" in report.to_html()


def test_the_weakest_class_of_each_model_is_drawn(tmp_path):
    true = np.arange(120) % 3
    tables = {
        name: pd.DataFrame(0.1 + 0.7 * np.eye(3)[np.where(true == weak, 0, true)])
        for name, weak in [("x", 1), ("y", 2)]
    }
    report = cl.report(true, scores=tables)
    for name, weak in [("x", 1), ("y", 2)]:
        title = f"«{weak}» frente a las demás: es la clase más débil del modelo «{name}»"
        assert title in report.to_html()
    assert {"f-roc.png", "f-roc-2.png"} <= {path.name for path in report.save(tmp_path / "f.png")}


def test_twins_and_constant_scores_are_called_what_they_are():
    true, logit = calibrated(200)
    assert "Dan la misma respuesta" in opening(true, {"a": logit > 0, "b": logit > 0})
    assert "reciben la misma puntuación" in opening(true, scores=np.full(200, 0.3))


def test_metrics_that_a_fixed_answer_maximises_give_no_verdict():
    true, logit = calibrated(200, spread=4)
    result = cl.cross_evaluate(
        GaussianNB(), logit[:, None], true, [cl.recall, cl.specificity], cv=3
    )
    report = cl.report(result)
    assert "no tiene sentido compararlo con un modelo trivial" in report.findings[0]
    assert [found.baseline for found in report.metrics.values()] == [0, 1]
    assert "validación cruzada, con 3 repartos" in report.methods


def test_the_methods_give_the_threshold():
    true, logit = calibrated(100)
    assert "puntuación de 0.2 o más" in cl.report(true, scores=expit(logit), threshold=0.2).methods


def of_classes(shares, n=1500, seed=0):
    """Unas clases reales y las probabilidades con que se han sorteado."""
    rng = np.random.default_rng(seed)
    table = rng.dirichlet(2 * np.array(shares) + 0.02, n)
    return (table.cumsum(axis=1) < rng.random((n, 1))).sum(axis=1), table


def test_one_inflated_class_among_several_is_named():
    true, table = of_classes([0.8, 0.15, 0.05])
    inflated = table * [1, 1, 6] / (table @ [1, 1, 6])[:, None]
    said = opening(true, scores=inflated)
    assert f"anuncia un {100 * inflated[:, 2].mean():.1f} % de «2», y hay un" in said
    assert "Las probabilidades informan. Su" in opening(true, scores=table)


def with_risk(mean, spread, n):
    rng = np.random.default_rng(0)
    logit = rng.normal(mean, spread, n)
    return 1 * (rng.random(n) < expit(logit)), logit


def test_timid_probabilities_near_one_half_are_noticed():
    true, logit = with_risk(0, 1, 3000)
    assert "pero son demasiado prudentes" in opening(true, scores=expit(0.3 * logit))


def test_a_wrong_mean_does_not_hide_timid_probabilities():
    true, logit = with_risk(1.5, 3, 1000)
    said = opening(true, scores=expit(0.15 * logit))
    assert "demasiado prudentes" in said
    assert "De media anuncia" in said


@pytest.mark.parametrize("shift", [-1, 1, 2.5, 4])
def test_a_wrong_mean_is_not_taken_for_another_flaw(shift):
    true, logit = with_risk(-2.5, 1, 5000)
    said = opening(true, scores=expit(logit + shift))
    assert "De media anuncia" in said
    assert "demasiado" not in said


def test_models_with_opposite_flaws_get_a_sentence_each():
    true, logit = with_risk(0, 1.5, 3000)
    scores = {name: expit(k * logit) for name, k in {"uno": 0.4, "dos": 0.5, "tres": 1.8}.items()}
    said = opening(true, scores=scores)
    assert "«uno» y «dos»: las probabilidades informan, pero son demasiado prudentes" in said
    assert "Modelo «tres»: las probabilidades informan, pero son demasiado seguras" in said


def test_two_rare_shares_that_differ_are_written_differently():
    true, logit = with_risk(-9, 2.5, 100_000)
    said = opening(true, scores=expit(logit + 0.4))
    assert "anuncia un 0.33 % de «1», y hay un 0.26 %" in said


def test_rounding_to_one_decimal_is_not_overconfidence():
    true, logit = with_risk(-3.5, 0.8, 5000)
    assert "Aunque fuera por redondear" not in opening(true, scores=expit(logit).round(1))


def test_constant_probabilities_leave_nothing_in_doubt():
    said = opening([0] * 70 + [1] * 30, scores=[0.3] * 100)
    assert "misma puntuación" in said
    assert "No se sabe si las probabilidades" not in said


def test_several_classes_have_no_threshold_to_blame():
    true, table = of_classes([0.8, 0.15, 0.05])
    assert "pero responde siempre «0»" in opening(true, scores=0.3 * table + [0.7, 0, 0])


def test_the_worst_of_many_calibrated_classes_rarely_raises_an_alarm():
    samples = (of_classes([1 / 15] * 15, 300, seed) for seed in range(20))
    assert sum("De media anuncia" in opening(true, scores=table) for true, table in samples) <= 2


def test_an_ordinal_model_that_is_right_less_often_than_a_fixed_answer_is_told_so():
    loses = cl.ConfusionMatrix([[110, 60, 30], [15, 25, 20], [2, 8, 30]])
    first, second, *_ = cl.report(loses, ordinal=True).findings
    assert ", mejora a responder siempre «0»" in first
    assert second.startswith("En exactitud no le gana. Acierta el 55\u00a0%, frente al 66.7")
    wins = cl.ConfusionMatrix([[170, 20, 10], [15, 25, 20], [2, 8, 30]])
    assert "no le gana" not in opening(wins, ordinal=True)


def test_the_luckiest_of_several_useless_scores_is_not_praised():
    true, rng = np.arange(200) % 2, np.random.default_rng(0)
    noise = sorted(rng.random((100, 200)), key=lambda scores: cl.roc_auc(true, scores))
    lucky = next(scores for scores in noise if cl.auc_interval(true, scores).low > 0.5)
    assert "Las puntuaciones sirven" in opening(true, scores=lucky)
    assert "revisa la columna" in opening(true, scores=1 - lucky)
    for scores in (lucky, 1 - lucky):
        said = opening(true, scores=dict(zip("abcde", [scores, *noise[48:52]], strict=True)))
        assert "alguno puede apartarse así por suerte" in said
        assert not re.search(": las puntuaciones sirven|revisa la columna", said)


def test_repeated_validation_explains_its_two_figures():
    true, logit = calibrated(100, spread=4)

    def said(cv):
        return opening(cl.cross_evaluate(GaussianNB(), logit[:, None], true, cv=cv, rng=0))

    assert "solo la primera predicción" in said(RepeatedKFold(n_splits=2, n_repeats=2))
    assert "solo la primera predicción" not in said(2)


def test_a_weak_negative_class_shows_its_recall_in_any_model():
    true = [1] * 400 + [0] * 100
    said = opening(true, {"x": true, "y": true, "z": [1] * 439 + [0] * 61})
    assert "La clase más débil es «0». Encuentra 61 de 100" in said


def test_many_rows_of_few_patients_make_a_small_class():
    groups = np.arange(600) // 20
    true, mixed = groups < 4, np.arange(600) % 7 == 0
    assert "80 casos de «True» son de solo 4 grupos" in opening(true, true ^ mixed, groups=groups)
    assert "son de solo" not in opening(mixed, true, groups=groups)
    assert "son de solo" not in opening(true, true ^ mixed)


def test_a_fixed_answer_is_not_passed_off_as_another_threshold():
    true, logit = calibrated()
    true[logit.argmin()] = 1
    said = opening(true, scores=expit(logit), costs={(1, 0): 500, (0, 1): 1})
    assert "ningún umbral gana a responder siempre lo mismo. Respondiendo siempre «1»" in said
    assert "otro umbral" not in said


@pytest.mark.parametrize("positive", [0, 1])
def test_tiny_probabilities_are_not_zeros(positive):
    true, logit = calibrated(400)
    table = np.column_stack([expit(-60 * logit), expit(60 * logit)])
    loss = -np.log(table[np.arange(400), true]).mean()
    report = cl.report(true, scores=table, positive=positive)
    assert report.metrics["log_loss"].value == pytest.approx(loss)
    assert "No te fíes" in " ".join(report.findings)
    assert "probabilidad 0" not in " ".join(report.findings)


def test_unrounded_probabilities_are_not_excused_as_rounded():
    true, logit = calibrated(400, spread=6)
    p = expit(40 * logit)
    assert (p[true == 0] == 1).any()
    assert "No te fíes" in opening(true, scores=p)


def test_logits_are_converted_if_named_and_pointed_out_if_not():
    rng = np.random.default_rng(0)
    true = rng.integers(3, size=300)
    logits = 2 * np.eye(3)[true] + rng.normal(size=(300, 3)) + rng.normal(20, 4, size=(300, 1))
    named = cl.report(true, scores=pd.DataFrame(logits).add_prefix("logit_"))
    auc = roc_auc_score(true, softmax(logits, axis=1), multi_class="ovr")
    assert named.metrics["roc_auc"].value == pytest.approx(auc)
    assert "softmax" not in " ".join(named.findings)
    assert "softmax" in opening(true, scores=logits)
    assert "softmax" not in opening(true, scores=100 * softmax(logits, axis=1))


def test_a_procedure_that_ranks_well_is_told_to_move_its_threshold():
    true, logit = calibrated(600, shift=-2.2)
    X, costs = logit[:, None], {(1, 0): 10, (0, 1): 1}
    result = cl.cross_evaluate(
        GaussianNB(), X, true, [cl.expected_cost, cl.roc_auc], costs=costs, cv=2, rng=0
    )
    best = cl.threshold_sweep(true, result.predictions.scores["modelo"]).best(
        cl.expected_cost, costs=costs
    )
    report = cl.report(result)
    assert re.search(rf"Prueba otro umbral.* a {best.value:.3f}", " ".join(report.findings))
    assert "El coste es de 10 por responder «0» a un caso de «1» y 1 por" in report.methods
    balanced = cl.cross_evaluate(GaussianNB(priors=[0.5, 0.5]), X, true, cv=2, rng=0)
    assert "añade cl.balanced_accuracy" in opening(balanced)


def test_many_models_say_which_are_described():
    true, logit = calibrated(300)
    answers = {f"m{i}": logit > -1 + i / 4 for i in range(8)}
    assert "6 modelos, los mejores en exactitud equilibrada." in opening(true, answers)
    scores = {"m7": expit(logit)}
    assert "exactitud equilibrada y el de mayor AUC." in opening(true, answers, scores)


def test_models_that_could_not_be_compared_are_not_said_to_tie():
    true, logit = calibrated(300)
    scores = {"lr": expit(logit), "a": expit(logit).round(), "b": expit(logit + 1).round()}
    first = cl.report(true, scores=scores, metric=cl.log_loss).findings[0]
    assert "No se puede comparar con" in first
    assert "no se distingue" not in first


def test_precision_alone_does_not_decide_and_a_constant_answer_is_named():
    true, logit = calibrated(400)
    timid, X = GaussianNB(priors=[1 - 1e-9, 1e-9]), logit[:, None]
    usual = cl.cross_evaluate(GaussianNB(), X, true, [cl.precision, cl.recall, cl.f1], cv=2, rng=0)
    assert opening(usual).startswith("En F1")
    ranked = cl.cross_evaluate(timid, X, true, cl.roc_auc, cv=2, rng=0)
    assert "Aun así, responde «0» a todos los casos." in opening(ranked)
