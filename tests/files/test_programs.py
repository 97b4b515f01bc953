"""Los mismos cuatro casos, tal como los escriben otros programas."""

import json
import math

import pandas as pd
import pytest

REAL, ANSWERS, YES = ["no", "sí", "sí", "no"], ["no", "sí", "no", "no"], [0.2, 0.9, 0.4, 0.3]
NO, CONFIDENCE = [0.8, 0.1, 0.6, 0.7], [0.8, 0.9, 0.6, 0.7]
CASES = list(zip(REAL, ANSWERS, NO, YES, strict=True))
COLUMNS = {"obs": REAL, "pred": ANSWERS, "p_no": NO, "p_sí": YES}


def lines(header, row):
    return "\n".join([header, *(row.format(i + 1, *case) for i, case in enumerate(CASES))])


def records(**columns):
    return pd.DataFrame(columns).to_json(orient="records", lines=True)


RANKED = [sorted([(no, "no"), (yes, "sí")], reverse=True) for no, yes in zip(NO, YES, strict=True)]
PAIRS = [[{"label": label, "score": score} for score, label in case] for case in RANKED]
WITH_PROBABILITIES = {
    "write.table": lines('"obs" "pred" "no" "sí"', '"{}" "{}" "{}" {} {}'),
    "write.csv2": lines('"";"obs";"pred";"no";"sí"', '"{}";"{}";"{}";{};{}').replace(".", ","),
    "tidymodels": lines(".row,Class,.pred_class,.pred_no,.pred_sí", "{},{},{},{},{}"),
    "spss": lines("id;Real;PredictedValue;p_no;p_sí", "{};{};{};{};{}").replace("0.", ","),
    "arff": lines(
        "% nota\n@RELATION r\n@attribute ID numeric\n@attribute class {no,sí}\n"
        "@attribute 'predicted class' {no,sí}\n@attribute no real\n@attribute sí real\n\n@data",
        "{},'{}',{},{},{}",
    ),
    "json.dump": json.dumps(COLUMNS, indent=2),
    "json.dump-with-more": json.dumps({"model": "bert", "classes": ["no", "sí"], **COLUMNS}),
    "orient-table": pd.DataFrame(COLUMNS).to_json(orient="table"),
    "to_json": pd.DataFrame(COLUMNS).to_json(),
    "top_k": records(label=REAL, pred=ANSWERS, scores=PAIRS),
    "top_k-parquet": pd.DataFrame({"label": REAL, "pred": ANSWERS, "probs": PAIRS}).to_parquet(),
    "zero-shot": records(
        real=REAL,
        pred=ANSWERS,
        labels=[[label for _, label in case] for case in RANKED],
        scores=[[score for score, _ in case] for case in RANKED],
    ),
}


@pytest.mark.parametrize("program", WITH_PROBABILITIES)
def test_each_program_gives_the_same_cases(read, program):
    data = read(WITH_PROBABILITIES[program])
    assert (data.y_true.tolist(), data.y_pred.tolist()) == (REAL, ANSWERS)
    assert data.scores["sí"].tolist() == YES


def test_the_score_of_a_pipeline_is_a_confidence(read):
    content = records(true_label=REAL * 3, label=ANSWERS * 3, score=[0.95, *CONFIDENCE[1:]] * 3)
    for options in ({}, {"y_true": "true_label"}):
        with pytest.raises(ValueError, match="«label» parece la predicción"):
            read(content, **options)
    data = read(content, y_pred="label")
    assert (data.y_pred.tolist(), data.scores) == (ANSWERS * 3, None)
    assert "«score» es la confianza" in data.notes[-1]


def test_a_model_that_only_numbers_its_classes(read):
    data = read(records(label=[0, 1], pred=["LABEL_1", "LABEL_1"], logits=[[-1, 2], [0, 3]]))
    assert data.y_pred.tolist() == [1, 1]
    assert data.scores[1].tolist() == pytest.approx([1 / (1 + math.exp(-3))] * 2)


def test_a_vector_of_spark_gives_one_probability_per_class(read):
    vectors = [{"type": 1, "size": None, "indices": None, "values": [1 - p, p]} for p in YES]
    assert read(records(label=[0, 1, 1, 0], probability=vectors)).scores[1].tolist() == YES


def test_scores_beside_a_single_label_go_by_position(read):
    data = read(records(labels=[0, 1], scores=[[0.8, 0.2], [0.3, 0.7]]))
    assert data.scores[1].tolist() == [0.2, 0.7]


def test_a_submission_is_named_as_the_truth(read):
    solution = "PassengerId,Survived,Usage / 7,1,Public / 8,0,Private"
    assert read("PassengerId,Survived / 8,1 / 7,0", solution).y_pred.tolist() == [0, 1]
    assert read("PassengerId,Survived / 8,.4 / 7,.9", solution).scores.tolist() == [0.9, 0.4]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("real,prob_0,prob_1 / a,.8,.2 / b,.1,.9", {}, "numeradas.*«p_a» y «p_b»"),
        ("real,prob_0,prob_1 / 1,.8,.2 / 2,.1,.9", {"scores": "prob_1"}, "numeradas"),
        ("real,x,PseudoProbability_1,PseudoProbability_2 / 0,0,.8,.2 / 1,1,.1,.9", {}, "numeradas"),
        ("y,p_0,p_1,p_2 / 1,.8,.1,.1 / 2,.1,.8,.1 / 3,.1,.1,.8", {}, "numeradas"),
        ("obs,pred,rowIndex / a,a,1 / b,a,2 / a,b,1 / b,b,2", {}, "«rowIndex».*repetidos"),
        ("real;pred / " + "a;a / b;a / " * 8 + "Aciertos;8", {}, "Línea 18.*totales"),
        ("real;pred / " + "1;1 / 0;1 / " * 8 + "8;16", {}, "Línea 18.*totales"),
        ("real;pred / " + "1;0 / 0;1 / " * 8 + "8;8", {}, "Línea 18.*totales"),
        (records(real=[["a", "b"], ["a"]], pred=["a", "a"]), {}, "Línea 1.*es una lista"),
        (WITH_PROBABILITIES["arff"].replace("3,'sí'", "3,?"), {}, "Línea 12.*vacía"),
        (b"$FL2@(#) IBM SPSS STATISTICS", {}, "formato de SPSS"),
    ],
)
def test_what_cannot_be_read_names_its_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)
