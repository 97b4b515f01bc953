"""De qué modelo y de qué clase es una columna de puntuaciones: los datos desmienten al nombre."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit, softmax
from sklearn.metrics import roc_auc_score

import course_lib as cl

RNG = np.random.default_rng(0)
Y = RNG.integers(2, size=300)
GOOD, WEAK = (expit(lead * (Y - 0.5) + RNG.normal(size=300)).round(4) for lead in (2, 1))
PRED = (GOOD >= 0.5).astype(int)
AUCS = [pytest.approx(roc_auc_score(Y, scores)) for scores in (GOOD, WEAK)]


def table(real=Y, **columns):
    return pd.DataFrame({"real": real, **columns}).to_csv(index=False)


def aucs(data, **options):
    return cl.report(data, **options).table()["AUC", "valor"].tolist()


@pytest.mark.parametrize(
    "columns",
    [
        {"Score": np.where(Y, RNG.integers(4, 6, 300), RNG.integers(1, 3, 300))},
        {"puntuación": RNG.integers(300, 850, 300)},
        {"score": (100 * np.maximum(GOOD, 1 - GOOD)).round(1)},
        {"prob": WEAK},
        {"prob": expit(logit(GOOD) + np.resize([-0.3, 0, 0.3], 300))},
    ],
    ids=["stars", "credit", "confidence", "another model", "a model much like it"],
)
def test_a_score_that_does_not_decide_the_predictions_is_a_question(read, columns):
    content, (name,) = table(pred=PRED, **columns), columns
    with pytest.raises(ValueError, match=f"no salen de poner un umbral a «{name}».*--ignorar"):
        read(content)
    assert read(content, ignore=name).scores is None
    assert read(content, scores=name).scores is not None


@pytest.mark.parametrize(
    "columns",
    [
        {"pred": PRED, "prob": GOOD.round(1)},
        {"pred": PRED, "score": (1000 * GOOD).round()},
        {"pred": 1 * (np.resize([0.45, 0.5, 0.55], 300) <= GOOD), "prob": GOOD},
        {"pred_bosque": PRED, "prob": GOOD},
        {"pred_bosque": 0 * PRED, "prob": GOOD / 3},
        {"pred_bosque": PRED, "p_0": 1 - GOOD, "p_1": GOOD},
    ],
)
def test_a_score_that_decides_them_is_of_their_model(read, columns):
    ((predicted, scores),) = read(table(**columns)).models.values()
    assert predicted is not None and scores is not None


@pytest.mark.parametrize("answers", [1 * (WEAK > 0.5), 0 * Y])
@pytest.mark.parametrize("scores", [{"prob": GOOD}, {"p_0": 1 - GOOD, "p_1": GOOD}])
def test_answers_that_may_be_of_a_rival_are_a_question(read, answers, scores):
    content, names = table(**scores, pred_medico=answers), list(scores)
    with pytest.raises(ValueError, match=r"«pred_medico» no salen de.*--prediccion-b"):
        read(content)
    assert len(read(content, scores=names, y_pred="pred_medico").models) == 1
    found = cl.report(read(content, scores=names, y_pred_b="pred_medico")).table()
    assert found["exactitud", "valor"].tolist() == [np.mean(PRED == Y), np.mean(answers == Y)]


@pytest.mark.parametrize("k", [2, 3])
def test_a_table_of_another_model_is_a_question(read, k):
    rng = np.random.default_rng(0)
    true = rng.integers(k, size=300)
    ours, theirs = softmax(np.eye(k)[true] + rng.normal(size=(2, 300, k)), axis=2)
    scores = {f"p_{j}": theirs[:, j] for j in range(k)}
    content = table(true, pred=ours.argmax(axis=1), **scores)
    with pytest.raises(ValueError, match=r"«pred» no salen de «p_0».*--ignorar"):
        read(content)
    assert read(content, scores=list(scores)).scores.shape == (300, k)


def test_scores_that_may_be_logits_are_a_question(read):
    rng = np.random.default_rng(0)
    true = rng.integers(3, size=300)
    logits = np.eye(3)[true] + rng.normal(size=(300, 3)) + 3 * rng.normal(size=(300, 1))
    shares = softmax(logits, axis=1)

    def saved(prefix, values):
        return table(true, **{f"{prefix}_{j}": values[:, j] for j in range(3)})

    with pytest.raises(ValueError, match=r"«score_0».*logits.*«logit_».*--tal-cual"):
        read(saved("score", logits))
    with pytest.raises(ValueError, match=r"«output_0».*logits"):
        read(saved("output", logits), scores=["output_0", "output_1", "output_2"])
    right = [pytest.approx(roc_auc_score(true, shares, multi_class="ovr"))]
    for content in (saved("logit", logits), saved("score", np.log(shares))):
        assert cl.report(read(content)).table().filter(like="AUC").iloc[:, 0].tolist() == right
    alone = read(saved("score", logits), as_is=True)
    assert alone.scores.to_numpy() == pytest.approx(logits)


def test_a_tie_may_go_to_any_of_its_classes(read):
    votes = RNG.multinomial(4, [1 / 3] * 3, 300) / 4
    scores = {f"p_{j}": votes[:, j] for j in (2, 1, 0)}
    data = read(table(RNG.integers(3, size=300), pred_knn=votes.argmax(axis=1), **scores))
    assert list(data.models) == ["knn"]


def test_a_column_of_answers_called_logit_is_a_prediction(read):
    np.testing.assert_array_equal(read(table(logit=PRED)).y_pred, PRED)
    assert read(table(logit=GOOD - 0.5)).y_pred is None


def test_two_thresholds_share_their_probability(read):
    data = read(table(prob=GOOD, pred_alto=PRED, pred_bajo=1 * (GOOD >= 0.3)))
    assert aucs(data) == AUCS[:1] * 2


@pytest.mark.parametrize(
    "scores", [{"prob_logit": GOOD}, {"prob_logit_0": 1 - GOOD, "prob_logit_1": GOOD}]
)
def test_a_model_may_be_called_logit(read, scores):
    data = read(table(pred_logit=PRED, **scores, pred_rf=1 * (WEAK > 0.5)))
    assert list(data.models) == ["logit", "rf"]
    np.testing.assert_array_equal(data.y_pred, PRED)
    assert cl.brier_score(Y, data.scores) == pytest.approx(cl.brier_score(Y, GOOD))


@pytest.mark.parametrize(
    ("classes", "names"),
    [
        ([0, 1], ["prob_efficientnet_b0", "prob_efficientnet_b1"]),
        ([0, 1], ["prob_fold_0", "prob_fold_1"]),
        ([0, 1], ["prob_l1", "prob_l2"]),
        ([0, 1], ["prob_modelo1", "prob_modelo2"]),
        ([1, 2], ["prob_modelo1", "prob_modelo2"]),
        (["B", "M"], ["prob", "prob_b"]),
    ],
)
def test_the_number_or_letter_of_a_model_is_not_a_class(read, classes, names):
    content = table(np.array(classes)[Y], **dict(zip(names, [GOOD, WEAK], strict=True)))
    for options in ({}, {"scores": names}, {"scores": names[0], "scores_b": names[1]}):
        assert aucs(read(content, **options), positive=classes[1]) == AUCS


@pytest.mark.parametrize("classes", [[0, 1], [1, 2], ["A", "B"]])
def test_two_columns_asked_for_as_two_models_are_not_of_two_classes(read, classes):
    a, b = (f"prob_{name}" for name in classes)
    data = read(table(np.array(classes)[Y], **{a: GOOD, b: WEAK}), scores=a, scores_b=b)
    assert aucs(data, positive=classes[1]) == AUCS


def test_logits_beside_their_probabilities_need_no_option(read):
    logit = np.log(GOOD / (1 - GOOD))
    assert read(table(pred=PRED, logit=logit, prob=GOOD)).scores.name == "prob"
    both = table(pred=PRED, logit_0=-logit, logit_1=logit, prob_0=1 - GOOD, prob_1=GOOD)
    np.testing.assert_array_equal(read(both).scores[1], GOOD)


def test_two_columns_that_rise_together_are_not_of_two_classes(read):
    with pytest.raises(ValueError, match="suben y bajan a la vez"):
        read(table(prob_0=GOOD, prob_1=WEAK))
    assert aucs(read(table(prob_fold0=1 - GOOD, prob_fold1=GOOD))) == AUCS[:1]


@pytest.mark.parametrize(
    ("classes", "name", "scores"),
    [([0, 1], "prob_0", 1 - GOOD), ([False, True], "prob_False", 1 - GOOD), ("YN", "y_prob", GOOD)],
)
def test_a_lone_column_is_of_the_class_that_it_names(read, classes, name, scores):
    data = read(table(np.array(list(classes))[Y], **{name: scores}))
    assert aucs(data, positive=classes[1]) == AUCS[:1]


@pytest.mark.parametrize("k", [2, 3])
def test_logits_rank_as_their_softmax(read, k):
    true = RNG.integers(k, size=300)
    logits = np.eye(k)[true] + RNG.normal(size=(300, k)) + 3 * RNG.normal(size=(300, 1))
    expected = pytest.approx(roc_auc_score(true == 1, softmax(logits, axis=1)[:, 1]))
    data = read(table(true, **{f"logit_{j}": logits[:, j] for j in range(k)}))
    assert cl.roc_auc(data.y_true, data.scores, positive=1) == expected
    assert "softmax" in data.summary[0]
    if k == 2:
        assert cl.roc_auc(true, logits) == expected
        assert aucs(true, scores=logits) == [expected]


@pytest.mark.parametrize("classes", [["fake", "real"], [False, True]])
def test_the_probability_of_a_class_is_not_the_truth(read, classes):
    columns = {"label": np.array(classes)[Y], str(classes[0]): 1 - GOOD, str(classes[1]): GOOD}
    data = read(pd.DataFrame(columns).to_csv(index=False))
    assert aucs(data, positive=classes[1]) == AUCS[:1]


@pytest.mark.parametrize("seed", range(60))
def test_an_ordinary_file_needs_no_option_and_keeps_each_column_with_its_model(read, seed):
    rng = np.random.default_rng(seed)
    k, n = rng.choice([2, 3, 15]), rng.choice([25, 200])
    classes = [np.arange(k), np.arange(k) + 1, np.array([*"ABCDEFGHIJKLMNO"])][seed % 3]
    true = np.sort(rng.choice(k, n, p=rng.dirichlet(np.full(k, 3))))
    columns, expected = {}, []
    for name in [[""], ["_rf", "_svm"], ["_1", "_2"], ["", "_b"]][seed % 4]:
        scores = softmax(2 * np.eye(k)[true] + rng.normal(size=(n, k)), axis=1)
        expected.append((classes[scores.argmax(axis=1)], scores.round(3)))
        columns[f"pred{name}"] = expected[-1][0]
        columns |= {f"prob_{classes[j]}{name}": scores[:, j].round(3) for j in range(k)}
    found = read(table(classes[true], **columns)).models.values()
    np.testing.assert_equal([tuple(map(np.asarray, model)) for model in found], expected)


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("y_true,y_pred,y_true_sexo,y_pred_sexo", {}),
        ("real,pred,sexo,pred_sexo", {}),
        ("real,pred,is_spam,pred_spam", {}),
        ("y_true,y_pred,y_true_2,y_pred_2", {}),
        ("real,pred,sexo_gt,sexo_pred", {}),
        ("y_test,y_pred_test,y_train,y_pred_train", {}),
        ("true_odio,pred_odio,true_burla,pred_burla", {"y_true": "true_odio"}),
        ("y_true_sexo,y_pred_sexo,y_true,y_pred", {"y_true": "y_true_sexo"}),
    ],
)
def test_the_answers_to_another_task_are_not_a_second_model(read, header, options):
    names, other = header.split(","), np.roll(Y, 1)
    content = pd.DataFrame(np.c_[Y, PRED, other, other], columns=names).to_csv(index=False)
    with pytest.raises(ValueError, match=r"parece la clase real de.*una sola tarea"):
        read(content, **options)
    assert read(content, y_true=names[2], y_pred=names[3]).y_pred.tolist() == other.tolist()


def test_another_task_is_known_by_its_data_too(read):
    rng = np.random.default_rng(1)
    other = rng.integers(2, size=len(Y))
    answers = other ^ (rng.random(len(Y)) < 0.1)
    with pytest.raises(ValueError, match="«genero» parece la clase real de «pred_gender»"):
        read(table(genero=other, edad=np.arange(len(Y)) / 7, pred=PRED, pred_gender=answers))


def test_another_task_is_known_beside_a_weak_model(read):
    rng = np.random.default_rng(1)
    other, weak = rng.integers(2, size=len(Y)), Y ^ (rng.random(len(Y)) < 0.4)
    answers = other ^ (rng.random(len(Y)) < 0.1)
    with pytest.raises(ValueError, match="«genero» parece la clase real de «pred_gender»"):
        read(table(genero=other, edad=np.arange(len(Y)) / 7, pred=weak, pred_gender=answers))


def test_columns_named_after_algorithms_are_models_if_there_is_nothing_else(read):
    data = read(table(id=np.arange(len(Y)), lr=PRED, svm=1 - PRED))
    assert {name: p.tolist() for name, (p, _) in data.models.items()} == {
        "lr": PRED.tolist(),
        "svm": (1 - PRED).tolist(),
    }
    with pytest.raises(ValueError, match="No se reconoce la columna con la predicción"):
        read(table(bosque=PRED, salida=1 - PRED))


@pytest.mark.parametrize(("name", "noise"), [("regla", 0.25), ("arbol", 0.5), ("2", 0.5)])
def test_a_model_may_lean_on_one_feature(read, name, noise):
    rng = np.random.default_rng(1)
    smokes = Y ^ (rng.random(len(Y)) < noise)
    models = {"pred_rf": PRED, f"pred_{name}": smokes ^ (rng.random(len(Y)) < 0.05)}
    assert len(read(table(fuma=smokes, edad=np.arange(len(Y)) / 7, **models)).models) == 2


def test_a_truth_may_share_a_word_with_one_of_its_models(read):
    columns = {"y_test": Y, "y_pred_test": PRED, "y_pred_rf": 1 * (WEAK > 0.5)}
    assert list(read(pd.DataFrame(columns).to_csv(index=False)).models) == ["test", "rf"]
    assert read(table(baja=np.where(Y, "se va", "sigue"), pred_baja=PRED)).y_pred is not None


def test_a_probability_pasted_under_another_models_name_is_a_question(read):
    other = 1 * (logit(GOOD) + np.resize([-0.8, 0, 0.8], 300) > 0)
    with pytest.raises(ValueError, match="«pred_rf» no salen de poner un umbral a «prob_rf»"):
        read(table(pred_lr=PRED, prob_lr=GOOD, pred_rf=other, prob_rf=GOOD))


def test_the_report_opens_with_everything_that_was_taken_as_is(read):
    header, rows = table(np.where(np.arange(300) % 9, Y, -100), pred=PRED).split("\n", 1)
    opening = " ".join(read(f"{header}\n{rows * 2}", as_is=True).summary)
    assert "«-100» parece un dato que falta" in opening
    assert "vuelve a empezar cada 300 filas" in opening


def test_a_second_truth_numbered_by_pandas_is_a_question(read):
    with pytest.raises(ValueError, match=r"«real.1» puede ser la clase real"):
        read(table(pred=PRED, **{"real.1": np.roll(Y, 1)}))


@pytest.mark.parametrize("name", ["{}", "class_{}", "output_{}"])
@pytest.mark.parametrize("as_logits", [False, True])
def test_a_table_of_scores_without_class_names_is_asked_about(read, name, as_logits):
    rng, classes = np.random.default_rng(0), np.array(["alto", "bajo", "medio"])
    real = rng.integers(3, size=90)
    logits = rng.normal(size=(90, 3)) + 2 * np.eye(3)[real]
    values = logits if as_logits else softmax(logits, axis=1)
    labels = {"real": classes[real], "pred": classes[logits.argmax(axis=1)]}
    with pytest.raises(ValueError, match=f"«{name.format(0)}».*de las que sale «pred»"):
        read(table(**labels, **{name.format(i): values[:, i] for i in range(3)}))
    features = {name.format(i): rng.normal(size=90) + (real == i) for i in range(3)}
    assert read(table(**labels, **features)).scores is None


def test_a_prediction_named_after_its_model_is_not_called_another_truth(read):
    columns = {"SVM": PRED, "prob_SVM": GOOD, "Bosque": (WEAK >= 0.5) * 1, "prob_Bosque": WEAK}
    assert aucs(read(table(**columns))) == AUCS
    content = table(edad=np.arange(len(Y)) / 7, **columns)
    with pytest.raises(ValueError, match=r"«SVM» parece la predicción.*--prediccion"):
        read(content)
    assert aucs(read(content, y_pred=["SVM", "Bosque"])) == AUCS


def test_a_measure_called_p_is_no_probability(read):
    assert aucs(read(table(P=100 * WEAK, pred=PRED, prob=GOOD))) == AUCS[:1]


def test_an_unnamed_table_of_two_classes_is_not_asked_about_column_by_column(read):
    names = np.array(["no", "sí"])
    columns = {"real": names[Y], "pred": names[1 * (GOOD > 0.5)], 0: 1 - GOOD, 1: GOOD}
    with pytest.raises(ValueError, match="«0» y «1» parecen las puntuaciones"):
        read(pd.DataFrame(columns).to_csv(index=False))


@pytest.mark.parametrize(("features", "classes"), [(2, 2), (30, 2), (4, 3)])
def test_features_that_pandas_numbers_are_not_scores(read, features, classes):
    rng = np.random.default_rng(0)
    true = rng.integers(classes, size=200)
    X = rng.normal(size=(200, features)) + true[:, None]
    answers = X.mean(axis=1).round().clip(0, classes - 1).astype(int)
    frame = pd.DataFrame(X).assign(y_true=true, y_pred=answers)
    assert read(frame.to_csv(index=False)).scores is None
    if classes == 2:
        probabilities = 1 / (1 + np.exp(0.5 - X.mean(axis=1)))
        data = read(frame.assign(y_prob=probabilities).to_csv(index=False))
        assert np.allclose(data.scores, probabilities)


def test_two_numbered_columns_that_decide_the_answers_are_asked_about(read):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(len(Y), 2)))
    content = frame.assign(y_true=Y, y_pred=frame.idxmax(axis=1)).to_csv(index=False)
    with pytest.raises(ValueError, match="«0» y «1» parecen las puntuaciones"):
        read(content)
    assert read(content, scores=["0", "1"]).scores.shape == (len(Y), 2)


@pytest.mark.parametrize("leak", [0.5, 0.15])
def test_a_feature_called_class_is_not_taken_for_the_truth(read, leak):
    ticket = Y ^ (np.random.default_rng(1).random(len(Y)) < leak)
    columns = {"Class": ticket, "edad": np.arange(len(Y)) / 7, "contento": Y, "pred": PRED}
    content = pd.DataFrame(columns).to_csv(index=False)
    with pytest.raises(ValueError, match="«contento» puede ser la clase real, igual que «Class»"):
        read(content)
    assert read(content, y_true="contento").y_true.tolist() == Y.tolist()


def test_a_class_among_the_features_is_doubted_however_well_it_is_predicted(read):
    ages = np.arange(len(Y)) / 7
    columns = {
        "edad": ages,
        "Class": Y,
        "km": ages[::-1],
        "contento": 1 * (WEAK > 0.5),
        "pred": PRED,
    }
    frame = pd.DataFrame(columns)
    with pytest.raises(ValueError, match="«contento» puede ser la clase real, igual que «Class»"):
        read(frame.to_csv(index=False))
    assert read(frame.rename(columns={"edad": "id"}).to_csv(index=False)).y_true.name == "Class"
    assert read(frame.assign(contento=np.roll(Y, 1)).to_csv(index=False)).y_true.name == "Class"


@pytest.mark.parametrize("tickets", [(0, 1), ("turista", "preferente")])
def test_a_class_that_the_scores_ignore_is_doubted(read, tickets):
    columns = {"Class": np.take(tickets, np.roll(Y, 1)), "contento": Y, "prob": GOOD}
    with pytest.raises(ValueError, match="«contento» puede ser la clase real"):
        read(pd.DataFrame(columns).to_csv(index=False))


@pytest.mark.parametrize("asked", [None, "y_pred_class"])
def test_the_output_of_a_network_may_be_called_y_pred(read, asked):
    data = read(table(y_pred=GOOD, y_pred_class=PRED), y_pred=asked)
    assert (data.y_pred.tolist(), data.scores.tolist()) == (PRED.tolist(), GOOD.tolist())


def test_a_truth_in_several_columns_is_told_to_be_one(read):
    true = pd.get_dummies(np.arange(30) % 3, prefix="true", dtype=int)
    with pytest.raises(ValueError, match=r"repartida entre «true_0».*argmax"):
        read(true.assign(pred=np.arange(30) % 3).to_csv(index=False))


@pytest.mark.parametrize(
    ("score", "asked"), [("Churn_Prob", None), ("Churn_Prob", "Churn_Prob"), ("prob_lr", "prob_lr")]
)
def test_predictions_cut_from_the_scores_are_not_lost(read, score, asked):
    answers = 1 * (WEAK > 0.3)
    content = pd.DataFrame({"Churn": Y, score: WEAK, "final_predicted": answers})
    data = read(content.to_csv(index=False), y_true="Churn", scores=asked)
    assert data.y_pred.tolist() == answers.tolist()
    assert np.allclose(data.scores, WEAK)


@pytest.mark.parametrize(
    "header",
    [
        "Actual Values,Predicted Values",
        "Valores reales,Valores predichos",
        "Actual Churn,Predicted Churn",
        "Survived,Predicted_Survived",
        "Loan Status,Predicted Loan Status",
        "true_sentiment,pred_sentiment",
        "y_val,y_pred",
    ],
)
def test_usual_names_for_the_truth(read, header):
    data = read(pd.DataFrame(np.c_[Y, PRED], columns=header.split(",")).to_csv(index=False))
    assert (data.y_true.tolist(), data.y_pred.tolist()) == (Y.tolist(), PRED.tolist())


@pytest.mark.parametrize("header", ["rf,pred_rf,enfermo", "sexo,pred_sexo,pred"])
def test_a_namesake_is_not_always_the_truth(read, header):
    frame = pd.DataFrame(np.c_[PRED, PRED, Y], columns=header.split(","))
    with pytest.raises(ValueError, match="No se reconoce la columna con la clase real"):
        read(frame.to_csv(index=False))


def test_more_numbered_probabilities_than_classes_are_not_matched_by_number(read):
    frame = pd.DataFrame(np.random.default_rng(0).dirichlet([1] * 6, 50)).add_prefix("prob_")
    with pytest.raises(ValueError, match="van numeradas"):
        read(frame.assign(real=np.arange(50) % 5 + 3).to_csv(index=False))
