import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy.special import expit
from sklearn.metrics import recall_score, roc_auc_score

import course_lib as cl


def clinic(n=1200, k=3, worse=0.0, seed=0):
    rng = np.random.default_rng(seed)
    true, site = rng.integers(2, size=n), rng.integers(k, size=n)
    missed = rng.random(n) < 0.15 + worse * (site == 0) * true
    return true, np.where(missed, 1 - true, true), pd.Series(site, name="centro")


def test_each_subgroup_has_its_size_prevalence_and_intervals():
    true, said, site = clinic()
    table = cl.by_subgroup(true, said, site, metrics=[cl.recall, cl.f1]).table()
    for name, row in table.iterrows():
        here = site == name
        assert row["casos"].item() == here.sum()
        assert row["prevalencia"].item() == true[here].mean()
        assert row["sensibilidad", "valor"] == recall_score(true[here], said[here])
        exact = cl.proportion_interval(int((true & said)[here].sum()), int(true[here].sum()))
        assert row["sensibilidad", "inferior"] == pytest.approx(exact.low)
        assert row["F1", "inferior"] < row["F1", "valor"] < row["F1", "superior"]


def test_a_real_gap_is_found_named_and_measured():
    true, said, site = clinic(k=2, worse=0.3)
    result = cl.by_subgroup(true, said, site)
    assert result.findings[0].startswith("Hay diferencias según «centro». En «0», sensibilidad")
    gaps = result.gaps()
    assert gaps["concluyente"].tolist()[:2] == [True, False]
    corrected, alone = gaps.loc[(0, "sensibilidad")], result.gap(0, 1, cl.recall)
    assert corrected["inferior"] < alone.low < -0.3 < alone.high < corrected["superior"] < 0
    assert ((gaps["p"] <= 0.05) == (gaps["inferior"] * gaps["superior"] > 0)).all()


def test_the_worst_of_many_equal_subgroups_rarely_raises_an_alarm():
    results = [cl.by_subgroup(*clinic(k=20, seed=seed), cl.recall) for seed in range(20)]
    assert sum(result.gaps()["concluyente"].any() for result in results) <= 2
    assert all(np.ptp(result.table()["sensibilidad", "valor"]) > 0.1 for result in results)


def test_small_and_empty_subgroups_are_pointed_out():
    true, said, site = clinic(k=2)
    site[np.flatnonzero(true == 0)[:5]] = 7
    result = cl.by_subgroup(true, said, site)
    assert result.too_small == [7]
    assert "«7» (5 casos)" in result.findings[-1]
    assert "no tiene casos reales" in " ".join(str(result).split())
    assert "nan" not in str(result) + result._repr_html_().replace("nante", "")


def test_repeated_rows_of_a_group_add_no_evidence():
    true, said, site = (np.asarray(column) for column in clinic(300, k=2))
    once = cl.by_subgroup(true, said, site).gap(0, 1)
    columns = (np.repeat(column, 8) for column in (true, said, site))
    grouped = cl.by_subgroup(*columns, groups=np.repeat(np.arange(300), 8)).gap(0, 1)
    assert grouped.high - grouped.low == pytest.approx(once.high - once.low, rel=0.15)


def test_bands_keep_their_order_and_are_drawn():
    true, said, _ = clinic()
    bands = pd.cut(np.arange(len(true))[::-1] % 100, [-1, 9, 99], labels=["niños", "adultos"])
    ax = cl.by_subgroup(true, said, bands).plot(cl.precision, ax=Figure().add_subplot(), c="red")
    assert ax.lines[0].get_color() == "red"
    assert [label.get_text() for label in ax.get_yticklabels()] == ["niños", "adultos"]
    assert ax.get_xlabel() == "Precisión"


def test_the_report_breaks_down_every_model_by_every_column():
    true, said, site = clinic(worse=0.4)
    by = pd.DataFrame({"centro": site, "turno": np.arange(len(true)) % 2})
    report = cl.report(true, {"justo": clinic()[1], "injusto": said}, by=by)
    alarms = [finding for finding in report.findings if "hay diferencias" in finding]
    assert [alarm.partition(".")[0] for alarm in alarms] == [
        "Modelo «injusto»: hay diferencias según «centro»"
    ]
    assert len(report.to_dict()["subgroups"]) == 2 * (3 + 2)


@pytest.mark.parametrize(
    ("by", "message"),
    [(np.arange(1200), "tramos"), ([None, "a"] * 600, "faltan valores"), ([1, 2], "longitudes")],
)
def test_a_column_that_cannot_be_a_breakdown_is_refused(by, message):
    with pytest.raises(ValueError, match=message):
        cl.by_subgroup(*clinic()[:2], by)


def test_several_models_are_sent_to_the_report():
    with pytest.raises(ValueError, match=r"un solo modelo.*cl\.report"):
        cl.by_subgroup([0, 1], {"a": [0, 1], "b": [1, 1]}, ["x", "y"])


def test_the_class_of_a_metric_is_never_guessed():
    with pytest.raises(ValueError, match="positive="):
        cl.by_subgroup(["sí", "no"] * 4, ["sí"] * 8, [0] * 4 + [1] * 4, cl.recall)


def test_an_average_is_not_compared_across_different_classes():
    """Las clases a y b se aciertan siempre y la c nunca, igual en los dos centros."""
    true = np.array([*"abc"] * 100 + [*"ab"] * 100)
    site = ["norte"] * 300 + ["sur"] * 200
    metrics = [cl.balanced_accuracy, cl.accuracy]
    gaps = cl.by_subgroup(true, np.where(true == "c", "a", true), site, metrics).gaps()
    assert gaps["concluyente"].tolist() == [False, True]
    assert gaps["diferencia"].isna().tolist() == [True, False]


def visits(rng, link, n=60, size=10):
    """Cada paciente va a dos centros; ``link`` repite su dificultad, o la invierte."""
    hardness = rng.uniform(-0.25, 0.25, n)
    error = np.r_[0.3 + hardness, 0.3 + link * hardness].repeat(size)
    true = rng.integers(2, size=2 * n * size)
    said = np.where(rng.random(len(true)) < error, 1 - true, true)
    scores = (said + rng.random(len(true))) / 2
    options = {"groups": np.tile(np.arange(n).repeat(size), 2), "scores": scores}
    site = np.repeat([0, 1], n * size)
    return cl.by_subgroup(true, said, site, [cl.accuracy, cl.roc_auc, cl.brier_score], **options)


@pytest.mark.parametrize("link", [-1, 1])
def test_a_gap_knows_that_its_sides_share_groups(link):
    rng = np.random.default_rng(0)
    results = [visits(rng, link) for _ in range(40)]
    for metric in (cl.accuracy, cl.roc_auc, cl.brier_score):
        gaps = [result.gap(0, 1, metric) for result in results]
        independent = [np.hypot(*(r.interval(i, metric).width for i in (0, 1))) for r in results]
        widening = np.mean([gap.width for gap in gaps]) / np.mean(independent)
        assert widening > 1.15 if link < 0 else widening < 0.85
        assert sum(gap.conclusive for gap in gaps) <= 4


def risks(rng, shifts, skills, n=1500):
    site = np.arange(len(shifts)).repeat(n)
    shift, skill = np.take(shifts, site), np.take(skills, site)
    true = (rng.random(len(site)) < expit(shift)).astype(int)
    return true, shift + skill * true + rng.normal(size=len(site)), site


def test_the_auc_of_each_subgroup_is_measured_and_compared():
    true, scores, site = risks(np.random.default_rng(0), [0, 0], [0.5, 1.5])
    result = cl.by_subgroup(true, scores, site, cl.roc_auc)
    for name in (0, 1):
        found, here = result.interval(name), site == name
        assert found.value == pytest.approx(roc_auc_score(true[here], scores[here]))
        assert found.low == cl.auc_interval(true[here], scores[here]).low
    assert "AUC de 0.6" in result.findings[0]
    assert result.matrices == {}
    rows = cl.report(true, scores=expit(scores), by=site).to_dict()["subgroups"]
    assert rows[0]["gaps"]["roc_auc"]["difference"] == pytest.approx(result.gap(0, 1).difference)


def test_subgroups_of_different_risk_and_equal_auc_raise_no_alarm():
    true, scores, site = risks(np.random.default_rng(0), [-2, 0, 2], [1, 1, 1])
    assert roc_auc_score(true[site != 1], scores[site != 1]) > 0.9  # por separado, 0.76
    gaps = cl.by_subgroup(true, scores, site, cl.roc_auc).gaps()
    assert gaps["diferencia"].abs().max() < 0.05
    assert not gaps["concluyente"].any()


def test_a_subgroup_with_one_class_has_no_auc_and_spoils_no_other_gap():
    true, scores, site = risks(np.random.default_rng(0), [0, 0, -99], [1, 1, 1], n=200)
    result = cl.by_subgroup(true, expit(scores), site, [cl.roc_auc, cl.brier_score])
    assert result.gaps()["inferior"].isna().tolist() == [False, False, True] + [False] * 3
    assert "le falta alguna clase" in " ".join(str(result).split())


def test_a_metric_of_scores_asks_for_them():
    with pytest.raises(ValueError, match="scores="):
        cl.by_subgroup(*clinic(), [cl.recall, cl.roc_auc])


def test_scores_that_are_set_aside_are_mentioned():
    true, said, site = clinic()
    assert "contradicen" in cl.by_subgroup(true, said, site, scores=0.9 - 0.8 * said).findings[0]


def test_a_subgroup_of_one_group_and_one_class_has_values_and_no_interval():
    true, site = [0, 1] * 20 + [1] * 4, ["grande"] * 40 + ["solo"] * 4
    found = cl.by_subgroup(true, true, site, groups=np.arange(44) // 4).interval("solo")
    assert found.value == 1
    assert np.isnan(found.low)


def test_two_spellings_are_two_subgroups_only_if_declared():
    true, said, site = clinic()
    sex = site.map(dict(enumerate(["Mujer", "mujer", "hombre"])))
    with pytest.raises(ValueError, match="solo se distinguen en mayúsculas"):
        cl.by_subgroup(true, said, sex)
    assert len(cl.by_subgroup(true, said, sex.astype("category")).table()) == 3


def test_a_model_that_comes_last_is_still_broken_down():
    true, sex = np.arange(800) % 2, np.repeat(["H", "M"], 400)
    fair = {f"m{i}": true ^ (np.arange(800) // 2 % 20 == i) for i in range(6)}
    biased = true ^ ((sex == "M") & (np.arange(800) // 2 % 2 == 0))
    report = cl.report(true, fair | {"sesgado": biased}, by=sex)
    assert any(f.startswith("Modelo «sesgado»: hay diferencias") for f in report.findings)
    assert len({row["model"] for row in report.to_dict()["subgroups"]}) == 7


def test_a_gap_that_prevalence_explains_says_so():
    """Los dos subgrupos tienen una sensibilidad de 0.6 y una especificidad de 0.9."""
    counts = [48, 32, 92, 828, 300, 200, 50, 450]
    true, said = (np.repeat(column * 2, counts) for column in ([1, 1, 0, 0], [1, 0, 1, 0]))
    age = np.repeat(["joven", "mayor"], 1000)
    (alarm,) = cl.by_subgroup(true, said, age).findings
    assert "«1» es el 8\u00a0% de «joven» y el 50\u00a0% en «mayor»" in alarm
    names = np.array(["sano", "enfermo"])
    unnamed = cl.by_subgroup(names[true], names[said], age)
    assert "ya puede cambiar su exactitud" in unnamed.findings[0]
    assert unnamed.table()["prevalencia", "enfermo"].tolist() == [0.08, 0.5]
    assert "La prevalencia de cada clase" in str(unnamed)


@pytest.mark.parametrize("rare", [("grave", "medio"), ("grave",), ("alto",)])
def test_a_gap_that_the_mix_of_classes_explains_says_so(rare):
    true, predicted, by = [], [], []
    for name, size in (("A", 50), ("B", 110)):
        true += ["leve"] * (1000 - size * len(rare)) + [c for c in rare for _ in range(size)]
        predicted += ["leve"] * (1000 - size * len(rare))
        predicted += [c if i < size / 5 else "leve" for c in rare for i in range(size)]
        by += [name] * 1000
    alarm, *_ = cl.by_subgroup(true, predicted, by).findings
    assert "Hay diferencias" in alarm
    assert "eso solo ya puede cambiar su exactitud" in alarm
