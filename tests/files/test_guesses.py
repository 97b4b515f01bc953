"""Archivos que admiten una lectura equivocada: o se leen bien, o se pregunta."""

import io

import numpy as np
import pandas as pd
import pytest

import course_lib as cl


def hits(data):
    return int((data.y_true == data.y_pred).sum()), len(data.y_true)


def used(data):
    """De cada modelo, su columna de predicción y las clases o el nombre de sus puntuaciones."""
    return {
        name: (
            getattr(predicted, "name", None),
            list(scores) if isinstance(scores, pd.DataFrame) else getattr(scores, "name", None),
        )
        for name, (predicted, scores) in data.models.items()
    }


COUNTED = "real,pred,{} / 0,0,90 / 0,1,10 / 1,0,5 / 1,1,95"
LABEL_IS_THE_ANSWER = "compra,Label,Score / 1,1,0.9 / 0,1,0.8 / 1,0,0.3 / 0,0,0.1"
HEADLESS = "a.jpg,0,0 / b.jpg,1,1 / c.jpg,2,3 / d.jpg,0,0 / e.jpg,1,0"
YES_NO = "real,pred\nsí,sí\nno,no\nsí,no\n"
RISK = "real,pred,riesgo / " + " / ".join(f"{i % 2},{int(i > 14)},0.{i + 35}" for i in range(30))
BY_SEX = "sexo,real,pred,gente / " + " / ".join(
    f"{s},{r},{p},{7 + 3 * r * p}" for s in "HM" for r in (0, 1) for p in (0, 1)
)

ASKED = [
    ("compra,Label,Score / sí,1,.9 / no,1,.8 / sí,0,.3 / no,0,.1", {}, "«compra».*--real"),
    ("modelo,real,pred / rf,x,x / rf,z,z / svm,x,z / svm,z,z", {}, "«modelo» separa «rf» y «svm»"),
    ("split,real,pred / train,x,x / train,x,z / test,x,z / test,z,z", {}, "«split» separa"),
    ("real,a,b,c / a,2.1,.3,-1 / b,.3,1.7,2.9", {}, "«c».*clase sin casos"),
    ("real,pred_rf,pred_svm / a,a,0 / b,b,1", {}, "«pred_svm» parece una predicción"),
    ("real,pred_rf,pred_svm,prob / a,a,a,.2 / b,b,a,.7", {}, "de qué modelo es «prob»"),
    ("real,pred / 120,118 / 95,97 / 97,95 / 50,52", {}, "regresión"),
    ("real,p_a,p_b / a,.8,.2 / b,.1,.9 / Total,.9,1.1", {}, "Línea 4.*totales"),
    *[(COUNTED.format(n), {}, f"«{n}».*--recuento") for n in ("Freq", "n", "pacientes", "0")],
    *[(COUNTED.format(n), {}, f"«{n}».*--recuento") for n in ("id", "Cuenta de ID")],
    ("real;pred;N.º / 0;0;9.000 / 0;1;1.010 / 1;0;1.500 / 1;1;950", {}, "millares.*--recuento"),
    ("real;pred;casos de prueba / 0;0;9.000 / 0;1;1.010 / 1;0;1.500 / 1;1;950", {}, "--recuento"),
    ("real;pred;Total / no;no;90 / sí;sí;95", {}, "«Total».*--recuento"),
    ("real,pred,tipo,gente / 0,0,VN,90 / 0,1,FP,10 / 1,0,FN,5 / 1,1,VP,95", {}, "--recuento"),
    (
        "real,pred,muestra" + " / x,x,Entrenamiento / x,z,Validación" * 2,
        {},
        "separa",
    ),
    ("real,pred,is_valid / x,x,True / x,z,False / z,z,True", {}, "«is_valid» separa"),
    ("0,1 / 0,0 / 1,1 / 1,0", {"y_true": "0", "y_pred": "1"}, "cabecera que pone pandas"),
    (",0,1 / 0,0,0 / 1,1,1", {"header": False, "y_true": 2, "y_pred": 3}, "Quita --sin-cabecera"),
    ("real,pred / " + " / ".join(f"{i + 1},{i}" for i in range(25)), {}, "desde 0 y otra desde 1"),
    ('{"y_true": [0, 1, 1], "y_pred": [0, 1]}', {}, "«y_pred» tiene 2 valores, y otras, 3"),
    (RISK.replace(",0.", ","), {}, "«riesgo» parece la puntuación.*--probabilidad"),
    ("real,pred,proportion / 0,0,.45 / 0,1,.05 / 1,0,.1 / 1,1,.4", {}, "«proportion».*no valen"),
    ("real;pred;parte / a;a;90,5 / a;b;9,5 / b;a;20 / b;b;80", {}, "«parte».*no valen"),
    *[
        (f"real,pred / a,a / b,a / {gap} / b,b", {}, "Línea 4.*dato que falta")
        for gap in ("nan,nan", "NULL,NULL", "<NA>,a", "?,b")
    ],
    (YES_NO, {"header": False, "y_true": 1, "y_pred": 2}, "Línea 1.*Quita --sin-cabecera"),
    ("u,v" + " / 0,0 / 1,0 / 1,1" * 6, {"header": False, "y_true": 1, "y_pred": 2}, "Quita --sin"),
    ("real,pred / Clase real,Clase predicha / a,a / b,a", {}, "Línea 2.*nombres de columna"),
    (RISK.replace("riesgo", "confianza"), {}, "«confianza».*--probabilidad"),
    ("tipo,real,pred / train,x,x / train,x,z / test,x,z / test,z,z", {}, "«tipo» separa"),
    ("algoritmo,real,pred / u,x,x / u,z,z / v,x,z / v,z,z", {}, "«algoritmo» separa"),
    (RISK.replace(",0.", ",-1."), {}, "«riesgo» parece la puntuación.*--probabilidad"),
    ("real,pred,prob / 0,0,[0.9 0.1] / 1,1,[0.2 0.8]", {}, "es una lista.*«p_»"),
    ("real,pred,sexo / a,a,Mujer / b,a,mujer", {"by": "sexo"}, "Línea 3.*«sexo».*--grafias"),
    (BY_SEX, {}, "«gente».*--recuento"),
    ("real,pred,sample_weight / 0,0,.5 / 0,0,2 / 1,1,1", {}, "«sample_weight».*--ignorar"),
    ("real,pred,n / 0,0,0.5 / 1,1,2", {"counts": "n"}, "Línea 2.*no pesos"),
    ("real,pred,n / 0,0,-1 / 1,1,2", {"counts": "n"}, "Línea 2.*no es un recuento"),
    ("real;pred;n / 0;0;1.000 / 1;1;2", {"counts": "n"}, "Línea 2.*millares"),
    ("real,pred,n / 0,0,0 / 1,1,0", {"counts": "n"}, "ningún caso"),
    ("real,pred,n / 0,0,99999999999 / 1,1,1", {"counts": "n"}, "límite"),
    (LABEL_IS_THE_ANSWER, {}, "«compra».*«Label».*--real"),
    ("compra,Label,Score / 1,1,.9 / 0,1,.6 / 1,0,.7 / 0,0,.95", {}, "«compra».*--real"),
    ("especie,label,pred / gato,gato,perro / gato,perro,perro / perro,gato,gato", {}, "--real"),
    ("real,target,pred / 0,1,1 / 1,0,1 / 1,1,0", {}, "«target».*--real"),
    ("real,pred,bosque / gato,gato,perro / perro,perro,gato", {}, "«bosque».*--prediccion"),
    (HEADLESS, {"y_true": "3", "y_pred": "2"}, "--sin-cabecera"),
    (HEADLESS, {}, "--sin-cabecera"),
    ("c.jpg,2,3 / " + HEADLESS, {"y_true": "3", "y_pred": "2"}, "--sin-cabecera"),
    ("a,b / b,b / a,a / b,a", {"y_true": "a", "y_pred": "b"}, "--sin-cabecera"),
    ("a,a / b,a / real,pred / a,a / b,b / b,a", {}, "encima de la cabecera"),
    (YES_NO.encode() + "sí,sí\n".encode("cp1252"), {}, "Línea 2.*mezcla dos codificaciones"),
    (YES_NO + "s\ufffd,no\n", {}, "Línea 5.*estropeadas"),
    (YES_NO.encode("utf-16-le"), {}, "UTF-16 con BOM"),
    ('"real","pred" / "a","a" / NA,NA / "b","b"', {}, "Línea 3.*dato que falta"),
    ('"real","pred" / "NA","NA" / NA,NA / "b","b"', {}, "dato que falta"),
    ("real,pred / 0,0 / 1,1 / NA,NA", {}, "Línea 4.*dato que falta"),
    ("real,pred / TRUE,TRUE / FALSE,NA", {}, "Línea 3.*dato que falta"),
    ("real,pred / a,a / b,a / NA,NA / b,b", {}, "Línea 4.*dato que falta"),
    ("real,pred / a,a / b,? / b,b", {}, "Línea 3.*dato que falta"),
    ("real,pred,Probabilidad de impago / a,a,.1 / b,b,.9", {}, "impago».*--probabilidad"),
    ("real,pred,prob_impago / a,a,10 / b,b,90", {}, "impago».*--probabilidad"),
    (RISK, {}, "«riesgo».*--probabilidad"),
    (",clase_obs,salida / 0,1,1 / 1,0,1", {}, "son: «clase_obs» y «salida»"),
    ("noticia,salida / real,real / falsa,real", {}, "son: «noticia» y «salida»"),
    ("real,pred / 120,118.4 / 95,97.2", {}, "regresión"),
    ("real,pred / 0.25,0.31 / 0.75,0.62", {}, "regresión"),
    ("real,pred / 1,-0.4 / 0,2.5", {}, "--probabilidad"),
    ("real,pred / sí,yes / sí,yes / no,no", {}, "«yes».*nunca «sí»"),
    ("real,pred / 1,0 / 1,0 / 2,1 / 2,1", {}, "mismos nombres"),
    ("real,pred / (clase),(clase) / a,a / b,a", {}, "Línea 2.*unidades"),
    ("id,real,pred / 1,1,1 / 2,0,1 / 3,0,0 / Total,1,2", {}, "Línea 5.*totales"),
    ('real,pred,nota / a,a,"x / b,a,y / b,b,"z / a,a,w', {}, "Línea 2.*comillas"),
    ("real,x,y1,u / a,a,b,.1 / b,b,b,.2", {"y_pred": ["x", "y1"], "scores": "u"}, "de qué modelo"),
]


@pytest.mark.parametrize(("content", "options", "message"), ASKED)
def test_a_doubtful_file_is_refused_with_its_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        (COUNTED.format("Freq"), {"counts": "freq"}, (185, 200)),
        (COUNTED.format("Freq"), {"ignore": "Freq"}, (2, 4)),
        ("n,real,pred / 1,0,0 / 2,0,1 / 3,1,0 / 4,1,1", {}, (2, 4)),
        (LABEL_IS_THE_ANSWER, {"y_true": "compra", "y_pred": "Label"}, (2, 4)),
        (HEADLESS, {"y_true": 3, "y_pred": "2", "header": False}, (3, 5)),
        ("0,1 / a,a / b,a", {"y_true": "0", "y_pred": "1"}, (1, 2)),
        (",0,1 / 0,1,1 / 1,0,1 / 2,0,0", {"y_true": "0", "y_pred": "1"}, (2, 3)),
        ("# y_true y_pred fold / 1 1 0 / 0 1 1 / 0 0 1", {}, (2, 3)),
        ("#,real,pred / 1,a,a / 2,b,a", {}, (1, 2)),
        ("real,pred,true_idx,pred_idx / a,a,0,0 / b,a,1,0 / b,b,1,1", {}, (2, 3)),
        ('{"columns":["real","pred"],"index":[7,3],"data":[["a","a"],["b","a"]]}', {}, (1, 2)),
        ('```json / {"real":1,"pred":1}, / // otra / {"real":0,"pred":1} / ```', {}, (1, 2)),
        ("real,pred / None,a / a,a / b,b", {}, (2, 3)),
        ("viaje,real,pred / Train,x,x / Car,x,z / Train,z,z / Car,z,z", {}, (3, 4)),
        ("paciente,real,pred / 1,x,x / 2,x,z / 3,z,z", {}, (2, 3)),
        ("real,pred / +,x / -,- / x,x / +,+", {}, (3, 4)),
        ("real,pred / y,v / a,a / b,b / c,c", {}, (3, 4)),
        ("real,pred / +,+ / -,+", {}, (1, 2)),
        ("real,pred / NA,NA / EU,NA / EU,EU", {}, (2, 3)),
        ('"real","pred" / "NA","NA" / "EU","AS" / "AS","AS"', {}, (2, 3)),
        ("real,pred / 1,True / 0,False / 0,True", {}, (2, 3)),
        ("real,pred / 0.5,0.5 / 1.5,2.5 / 1.5,1.5", {}, (2, 3)),
        ("real,pred / meta,meta / meta,meta / gol,meta", {}, (2, 3)),
        *[
            (f"real,{name},prob / a,a,.1 / b,a,.2", {}, (1, 2))
            for name in ("PredicciÃ³n", "Predicci?n", "Predicci\ufffdn", "Predicci—n", "ypred")
        ],
        (
            "real\tpred\tx / discrete\ta b\tcontinuous / class\tmeta\t / a\ta\t1 / b\ta\t2",
            {},
            (1, 2),
        ),
    ],
)
def test_the_right_reading(read, content, options, expected):
    assert hits(read(content, **options)) == expected


def test_repeated_patients_are_the_groups_unless_told_otherwise(read):
    content = "id_paciente,real,pred / 1,x,x / 1,x,z / 2,z,z / 3,z,x"
    data = read(content)
    assert pd.factorize(data.groups)[0].tolist() == [0, 0, 1, 2]
    assert "«id_paciente» para el grupo" in data.summary[0]
    assert read(content, ignore="id_paciente").groups is None
    assert read(content.replace("/ 1,x,z", "/ 4,x,z")).groups is None


def test_ordinary_features_need_no_options(read):
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=300)
    score = np.clip(0.3 * y + 0.7 * rng.random(300), 0, 1)
    features = {
        "id": rng.permutation(300),
        "edad": rng.integers(18, 90, 300),
        "peso": rng.integers(50, 99, 300),
        "fuma": rng.integers(2, size=300),
        "credit_score": rng.integers(300, 850, 300),
        "x0": rng.random(300),
        "x1": rng.random(300),
        "modelo_coche": rng.choice(["Ibiza", "Clio"], 300),
        "precio_predicho": rng.normal(900, 9, 300),
        "clase_social": rng.choice(["alta", "baja"], 300),
        "fold": rng.integers(5, size=300),
    }
    for answers in ({"pred": (score > 0.5) * 1}, {"prob": score}):
        data = read(pd.DataFrame({**features, "y": y, **answers}).to_csv())
        assert data.y_true.tolist() == y.tolist()
        assert used(data) == {"A": ("pred", None) if "pred" in answers else (None, "prob")}


def test_two_multiclass_models_keep_their_own_probabilities(read):
    classes = ["a", "b", "muy b", "d", "e"]
    shares = np.random.default_rng(0).dirichlet(np.ones(5), size=(2, 60))
    columns = {"Real": classes * 12}
    for end, table in zip(("", " B"), shares, strict=True):
        columns[f"Predicción{end}"] = np.array(classes)[table.argmax(axis=1)]
        columns |= {f"p_{name}{end}": table[:, i] for i, name in enumerate(classes)}
    data = read(pd.DataFrame(columns).to_csv(index=False))
    assert data.labels == tuple(sorted(classes))
    np.testing.assert_array_equal(data.scores[classes], shares[0])
    np.testing.assert_array_equal(data.scores_b[classes], shares[1])


MODELS = [
    (
        "mal,sano,otro",
        "2.1,.3,-1 / .3,1.7,2.9",
        {"scores": ["mal", "sano", "otro"], "as_is": True},
        {"A": (None, ["mal", "sano", "otro"])},
    ),
    (
        "pred_bosque,red_pred,prob_red,Predicción del modelo SVM",
        "mal,sano,.1,mal / sano,sano,.7,mal",
        {},
        {
            "bosque": ("pred_bosque", None),
            "red": ("red_pred", "prob_red"),
            "SVM": ("Predicción del modelo SVM", None),
        },
    ),
    (
        "prob_bosque,prob_red",
        ".1,.2 / .7,.9",
        {},
        {"bosque": (None, "prob_bosque"), "red": (None, "prob_red")},
    ),
    (
        "p_mal_uno,p_sano_uno,p_mal_dos,p_sano_dos",
        ".1,.9,.2,.8 / .7,.3,.6,.4",
        {},
        {"uno": (None, ["mal", "sano"]), "dos": (None, ["mal", "sano"])},
    ),
    (
        "pred,p_mal,pred B,p_mal B",
        "mal,.9,mal,.8 / mal,.6,sano,.2",
        {},
        {"A": ("pred", ["mal"]), "B": ("pred B", ["mal"])},
    ),
    (
        "Tree,Tree (mal),Tree (sano),kNN,kNN (mal),kNN (sano)",
        "mal,.9,.1,mal,.6,.4 / mal,.8,.2,sano,.2,.8",
        {"y_pred": ["kNN", "Tree"]},
        {"kNN": ("kNN", ["mal", "sano"]), "Tree": ("Tree", ["mal", "sano"])},
    ),
    (
        "uno,dos,u,v",
        "mal,mal,.1,.2 / mal,sano,.3,.4",
        {"y_pred": ["uno", "dos"], "scores": ["u", "v"]},
        {"uno": ("uno", "u"), "dos": ("dos", "v")},
    ),
    (
        "P (Clase=mal),P (Clase=sano),Prediction (Clase)",
        ".9,.1,mal / .4,.6,sano",
        {"scores": ["P (Clase=mal)", "P (Clase=sano)"]},
        {"A": ("Prediction (Clase)", ["mal", "sano"])},
    ),
    ("P (Clase=sano)", ".9 / .4", {"scores": "P (Clase=sano)"}, {"A": (None, ["sano"])}),
    ("sano,mal,pred", "0,1,mal / 1,0,mal", {}, {"A": ("pred", None)}),
    (
        "p_mal,p_sano,p_valor",
        ".9,.1,.5 / .4,.6,.2",
        {"ignore": "p_valor"},
        {"A": (None, ["mal", "sano"])},
    ),
    ("pred,riesgo", "mal,.9 / mal,.7", {"scores": "riesgo"}, {"riesgo": ("pred", "riesgo")}),
    ("uno,prob", "mal,.9 / mal,.7", {"y_pred": "uno"}, {"uno": ("uno", "prob")}),
    (
        "pred,red",
        "mal,mal / mal,sano",
        {"y_pred_b": "red"},
        {"A": ("pred", None), "B": ("red", None)},
    ),
]


@pytest.mark.parametrize(("header", "rows", "options", "expected"), MODELS)
def test_each_model_gets_its_columns(read, header, rows, options, expected):
    first, second = rows.split(" / ")
    assert used(read(f"real,{header} / mal,{first} / sano,{second}", **options)) == expected


def test_numbered_models_are_not_numbered_classes(read):
    data = read("real,pred1,prob1,pred2,prob2 / 1,1,.2,2,.6 / 2,2,.9,2,.7")
    assert used(data) == {"1": ("pred1", "prob1"), "2": ("pred2", "prob2")}


def test_counts_repeat_every_column(read):
    data = read(
        "sexo,real,pred,prob,n / H,0,0,.1,2 / M,1,0,.4,0 / M,1,1,.8,1", counts="n", by="sexo"
    )
    assert (data.by.tolist(), data.scores.tolist()) == (["H", "H", "M"], [0.1, 0.1, 0.8])
    assert data.summary[-1] == "Los recuentos suman 3 casos."


TRUTH = "id,real,sexo / 1,a,H / 2,b,M / 3,b,M"


@pytest.mark.parametrize("name", ["pred", "real", "respuesta"])
def test_two_files_are_joined_by_id_not_by_order(read, name):
    data = read(f"ID;{name} / 3;a / 1.0;a / 2;b", TRUTH, by="sexo")
    assert (data.y_true.tolist(), data.y_pred.tolist()) == (["a", "b", "b"], ["a", "b", "a"])
    assert data.by.tolist() == ["H", "M", "M"]
    assert [path.name for path in data.paths] == ["datos", "reales.csv"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,pred / 1,a / 2,b", "falta 1 .«3»"),
        ("id,pred / 1,a / 2,b / 3,a / 4,a / 5,a", "sobran 2 .«4», «5»"),
        ("id,pred / 1,a / 2,b / 3,a / 2,a", "«datos», línea 5.*repetido"),
        ("id,pred / 3,a / 2, / 1,a", "«datos», línea 3.*vacía"),
        ("caso,pred / 1,a / 2,b / 3,a", "--id"),
        ("id,real,pred / 1,a,a / 2,a,b / 3,b,a", "línea 3.*no coincide"),
    ],
)
def test_a_join_drops_no_row(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, TRUTH)


LONG = "real,prob,casa\n" + "".join(f"{i % 2},0.{i + 1001},1.{i % 9 + 1}\n" for i in range(400))


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,,1", "vacía"),
        ("1,inf,1", "«inf» no es un número"),
        ("1,1.50,1", "«1.50» no es una probabilidad"),
        ("1,0,5,1", "4 campos"),
        ("1,0.5,1,,,7", "6 campos"),
    ],
)
def test_a_fault_far_from_the_header_is_found(read, row, message):
    with pytest.raises(ValueError, match=f"Línea 403.*{message}"):
        read(f"{LONG}\n{row}\n")


def test_varied_columns_keep_their_text_and_their_gaps(read):
    rows = "".join(f"{i:04},a{i},{i % 2},{i % 2}\n" for i in range(300))
    assert read(f"n0,t,real,pred\n{rows}", groups="n0").groups.iloc[7] == "0007"
    with pytest.raises(ValueError, match=r"Línea 302, columna «t».*vacía"):
        read(f"n0,t,real,pred\n{rows}1,,1,1\n", groups="t")


def test_a_change_of_style_far_from_the_header_is_kept(read):
    data = read(f'{LONG} ,,\n01,"0,25",1.10\n', groups="casa")
    assert (data.y_true.iloc[-1], data.scores.iloc[-1]) == ("01", 0.25)
    assert data.groups.nunique() == 10


def rounded_regression(kind, n, noise, rng):
    real = {
        "ages": rng.integers(18, 90, n),
        "prices": 1000 * rng.integers(50, 400, n),
        "counts": rng.poisson(9, n),
        "mostly zeros": rng.poisson(12, n) * (rng.random(n) < 0.4),
        "tenths": rng.integers(0, 100, n),
    }[kind]
    step = 1000 if kind == "prices" else 1
    guess = real.mean() + (real - real.mean() + noise * real.std() * rng.normal(size=n)) / (
        1 + noise**2
    )
    frame = pd.DataFrame({"real": real, "pred": step * (guess / step).round().clip(0).astype(int)})
    return (frame / 10 if kind == "tenths" else frame).to_csv(index=False)


@pytest.mark.parametrize("kind", ["ages", "prices", "counts", "mostly zeros", "tenths"])
@pytest.mark.parametrize(("n", "noise"), [(40, 0.5), (3000, 0.2), (3000, 2)])
def test_a_rounded_regression_is_not_a_classifier(read, kind, n, noise):
    with pytest.raises(ValueError, match=r"regresión.*--ordinal"):
        read(rounded_regression(kind, n, noise, np.random.default_rng(0)))


def test_a_useless_regression_is_not_a_classifier_either(read):
    with pytest.raises(ValueError, match="regresión"):
        read("real,pred / " + " / ".join(f"{age},45" for age in range(18, 80)))


def test_a_matrix_of_many_numbered_classes_is_not_a_regression(read):
    names = range(101, 131)
    matrix = pd.DataFrame(9 * np.eye(30, dtype=int) + 1, names, names)
    assert hits(read(matrix.to_csv())) == (300, 1170)


def test_a_long_scale_is_read_once_declared(read):
    content = rounded_regression("counts", 3000, 0.2, np.random.default_rng(0))
    assert len(read(content, ordinal=True).y_true) == 3000


@pytest.mark.parametrize("accuracy", [0, 0.3, 0.9])
@pytest.mark.parametrize(
    ("labels", "reach"),
    [
        (range(1, 6), 1),
        (range(11), 2),
        (range(0, 101, 25), 1),
        (range(1000), 1000),
        (range(20), 20),
    ],
)
def test_ratings_and_numbered_classes_are_classes(read, labels, reach, accuracy):
    rng, k = np.random.default_rng(0), len(labels)
    real = rng.integers(k, size=3000)
    wrong = (real + rng.integers(-reach, reach + 1, 3000)) % k
    answers = np.where(rng.random(3000) < accuracy, real, wrong)
    frame = pd.DataFrame({"real": np.array(labels)[real], "pred": np.array(labels)[answers]})
    assert read(frame.to_csv(index=False)).y_pred.tolist() == frame["pred"].tolist()


def test_small_weak_classifiers_are_not_regressions(read):
    rng, refused = np.random.default_rng(0), 0
    for k in [12, 20, 50] * 30:
        real, wrong = rng.integers(k, size=(2, 30))
        frame = pd.DataFrame({"real": real, "pred": np.where(rng.random(30) < 0.15, real, wrong)})
        try:
            read(frame.to_csv(index=False))
        except ValueError as error:
            refused += "regresión" in str(error)
    assert refused <= 1


def noisy_copies(order, n=400, **accuracies):
    """La clase real y unas columnas de ceros y unos que coinciden con ella con esa frecuencia."""
    rng = np.random.default_rng(0)
    real = rng.integers(2, size=n)
    columns = {name: real ^ (rng.random(n) > share) for name, share in accuracies.items()}
    columns |= {"real": real, "edad": rng.integers(18, 90, n), "u": 0.3 * real + rng.random(n) / 2}
    return pd.DataFrame(columns)[order.split()].to_csv(index=False)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("real,pred,svm / 1,1,0 / 0,1,0 / 1,0,1", "«svm».*--prediccion"),
        ("real,pred,Random Forest / sí,sí,no / no,sí,no / sí,no,sí", "Forest».*--prediccion"),
        ("real,prob,svm / 1,.9,.8 / 0,.2,.4", "«svm».*--probabilidad"),
        (noisy_copies("edad real pred mío", pred=0.8, mío=0.85), "«mío».*--prediccion"),
        (noisy_copies("real pred v w", pred=0.8, v=0.7, w=0.85), "«w».*--prediccion"),
        (noisy_copies("GPT-4o edad real pred", pred=0.9, **{"GPT-4o": 0.6}), "4o».*--prediccion"),
        (noisy_copies("real pred u", pred=0.8), "«u».*--probabilidad"),
    ],
    ids=range(7),
)
def test_a_column_that_behaves_as_a_model_is_a_question(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        noisy_copies("fuma u edad real pred", pred=0.85, fuma=0.72),
        noisy_copies("real pred fuma", pred=0.85, fuma=0.57),
        noisy_copies("real pred fuma", 12, pred=0.85, fuma=0.5),
        noisy_copies("real pred fuma", pred=0.9, fuma=0.75),
        noisy_copies("real pred fuma edad", pred=0.8, fuma=0.85),
        noisy_copies("fuma edad real pred", pred=0.8, fuma=0.85),
        noisy_copies("real pred u edad", pred=0.8),
    ],
    ids=range(7),
)
def test_an_informative_feature_is_not_a_model(read, content):
    assert used(read(content)) == {"A": ("pred", None)}


def test_a_feature_that_could_be_a_weak_model_is_named_at_the_top(read):
    data = read(noisy_copies("bebe edad real pred fuma", pred=0.9, fuma=0.7, bebe=0.5))
    assert "se parece a «fuma»: si ahí hay un modelo" in data.summary[0]


@pytest.mark.parametrize("copies", [2, 3, 10])
def test_the_same_cases_stacked_are_not_more_cases(read, copies):
    rng = np.random.default_rng(0)
    cases = pd.DataFrame({"caso": range(60), "real": rng.integers(2, size=60)})
    runs = [cases.assign(semilla=i, pred=rng.integers(2, size=60)) for i in range(copies)]
    content = pd.concat(runs).to_csv(index=False)
    with pytest.raises(ValueError, match=r"«semilla».*casos repetidos"):
        read(content)
    assert read(content, groups="caso").groups.nunique() == 60


@pytest.mark.parametrize("fold", [[0] * 15 + [1] * 15, [0, 1] * 15], ids=["sorted", "cyclic"])
def test_stratified_folds_are_not_stacked_copies(read, fold):
    frame = pd.DataFrame({"fold": np.repeat(range(5), 30), "real": fold * 5, "pred": 1})
    assert hits(read(frame.to_csv(index=False))) == (75, 150)


def test_several_breakdowns_with_their_spellings_merged(read):
    content = "real,pred,sexo,sede / a,a,Mujer,N / b,a,mujer,S / b,b,Mujer,S / a,a,Hombre,N"
    data = read(content, by=["sexo", "sede"], spellings="merge")
    assert data.by.to_dict("list") == {"sexo": ["Mujer"] * 3 + ["Hombre"], "sede": list("NSSN")}
    assert all(f"Subgrupos según «{name}»" in str(cl.report(data)) for name in data.by)


@pytest.mark.parametrize(("models", "lost"), [(["uno", "otro"], 1), (["svm", "otro"], 200)])
def test_stacked_models_are_refused_though_some_rows_are_missing(read, models, lost):
    cases = pd.DataFrame(
        np.random.default_rng(0).integers(2, size=(500, 2)), None, ["real", "pred"]
    )
    stacked = pd.concat([cases.assign(modelo=name) for name in models])[:-lost]
    with pytest.raises(ValueError, match="«modelo» separa"):
        read(stacked.to_csv(index=False))


@pytest.mark.parametrize("mark", ".,")
def test_a_score_that_may_have_thousands_is_refused(read, mark):
    content = "real;puntuación / 1;1.344 / 0;985 / 1;12.500 / 0;".replace(".", mark)
    with pytest.raises(ValueError, match=r"Línea 2.*decimales o millares"):
        read(content + "663")
    assert read(content + f"6{mark}5").scores.tolist() == [1.344, 985, 12.5, 6.5]


@pytest.mark.parametrize("kind", ["xlsx", "jsonl"])
def test_thousands_kept_as_text_are_refused_in_any_format(read, kind):
    table, file = pd.DataFrame({"real": [1, 0], "score": ["1,147", "942"]}), io.BytesIO()
    table.to_excel(file) if kind == "xlsx" else table.to_json(file, orient="records", lines=True)
    with pytest.raises(ValueError, match="decimales o millares"):
        read(file.getvalue())


def test_the_suffixes_of_a_merge_name_two_models(read):
    assert set(read("real,pred_x,pred_y / 1,1,0 / 0,1,1").models) == {"pred_x", "pred_y"}


def test_the_truth_is_no_breakdown(read):
    with pytest.raises(ValueError, match="«real» es la clase real"):
        read(YES_NO, by="real")
    with pytest.raises(ValueError, match="Indícala con --real"):
        read("survived,class,pred / 1,1,0 / 0,3,0", by="class")


@pytest.mark.parametrize("classes", ["01", ["no", "sí"]])
@pytest.mark.parametrize("footer", ["VP,22 / VN,20 / FP,4 / FN,4", "Aciertos,39 / Errores,1"])
def test_several_summary_rows_are_not_cases(read, classes, footer):
    rows = (f"{classes[i % 2]},{classes[i % 5 % 2]}" for i in range(40))
    with pytest.raises(ValueError, match=r"Línea 43.*fila de totales"):
        read(" / ".join(["real,pred", *rows, ",", footer]))


@pytest.mark.parametrize("footer", ["40,40", "20,20 / 20,20"])
def test_a_row_that_counts_or_adds_the_rows_is_not_a_case(read, footer):
    with pytest.raises(ValueError, match=r"Línea 42.*fila de totales"):
        read(" / ".join(["real,pred", *["0,0", "1,1"] * 20, footer]))


def test_rare_classes_at_the_end_are_cases(read):
    rows = ["a,a", "b,b", "a,b"] * 10
    assert hits(read(" / ".join(["real,pred", *rows, "c,c", "d,a", "e,d"]))) == (21, 33)


@pytest.mark.parametrize("last", ["6,4", "5+,2", "otro,otro"])
def test_the_last_case_of_a_sorted_file_is_a_case(read, last):
    rows = sorted(["1,1", "2,2", "3,3"] * 10)
    assert len(read(" / ".join(["real,pred", *rows, last])).y_true) == 31


def test_a_class_called_real_does_not_hide_the_header(read):
    rows = ["fake,fake", "real,real", "real,fake"] * 3
    assert hits(read(" / ".join(["Detector,v2", "real,pred", *rows]))) == (6, 9)


def test_columns_with_one_name_must_be_renamed(read):
    with pytest.raises(ValueError, match=r"varias columnas que se llaman «pred».*pred_bosque"):
        read("real,pred,pred / 0,0,1 / 1,1,1")


def test_a_model_may_predict_a_class_without_cases_and_never_one_that_has_them(read):
    content = "real,pred / gato,gato / lince,puma / perro,perro" + " / lince,puma" * 4
    with pytest.raises(ValueError, match=r"«puma».*nunca «lince».*--tal-cual"):
        read(content)
    assert read(content, as_is=True).labels == ("gato", "lince", "perro", "puma")


@pytest.mark.parametrize("mark", [-100, -1, 255, 9, "sin etiqueta", "<PAD>"])
def test_a_value_that_marks_a_missing_label_is_not_a_class(read, mark):
    content = f"real,pred / 0,0 / 1,1 / {mark},1 / 1,0"
    with pytest.raises(ValueError, match=f"Línea 4.*«{mark}» parece un dato que falta.*--tal-cual"):
        read(content)
    assert mark in read(content, as_is=True).labels


def test_minus_one_is_a_class_if_any_model_predicts_it_but_minus_a_hundred_is_not(read):
    content = "real,pred_bert,pred_lexico / 0,0,0 / 1,1,1 / -1,-1,1 / 1,0,0"
    assert read(content).labels == (-1, 0, 1)
    with pytest.raises(ValueError, match="«-100» parece un dato que falta"):
        read(content.replace("-1", "-100"))


def test_the_same_classes_as_numbers_and_as_names_are_refused(read):
    rows = " / 1,1 / 0,0 / 1,0 / sí,sí / no,no / no,sí" * 6
    with pytest.raises(ValueError, match="con números en unas filas y con nombres en otras"):
        read("real,pred" + rows)
    assert len(read(f"real,pred{rows} / no,0").labels) == 4
    assert len(read("real,pred" + rows, as_is=True).labels) == 4


@pytest.mark.parametrize("mark", [-1, "?"])
def test_a_test_set_without_labels_says_so(read, mark):
    with pytest.raises(ValueError, match=r"sin etiquetar.*--verdad"):
        read(f"real,pred / {mark},0 / {mark},1 / {mark},1")


def test_percentages_are_not_counts(read):
    with pytest.raises(ValueError, match="«porcentaje» parece traer porcentajes"):
        read("real,pred,porcentaje / a,a,86 / a,b,14 / b,b,70 / b,a,30", counts="porcentaje")


@pytest.mark.parametrize("name", ["0", "veces"])
def test_the_few_counts_of_a_good_model_are_not_cases(read, name):
    content = f"real,pred,{name} / 0,0,16 / 1,1,17 / 1,2,1 / 2,2,11"
    with pytest.raises(ValueError, match="--recuento"):
        read(content)
    assert len(read(content, counts=name).y_true) == 45


def test_a_model_that_never_fails_is_not_left_out(read):
    with pytest.raises(ValueError, match="«svm» tiene las mismas clases"):
        read("real,pred,svm / 0,0,0 / 1,0,1 / 1,1,1 / 0,0,0")


@pytest.mark.parametrize(
    ("content", "n"),
    [
        (
            "fold,real,pred,veces / 1,0,0,40 / 1,0,1,3 / 1,1,1,52 / 2,0,0,38 / 2,1,0,6 / 2,1,1,47",
            186,
        ),
        ("real,pred,veces / a,a,60 / b,b,35 / c,c,44", 139),
    ],
)
def test_counts_by_fold_or_without_errors_are_not_cases(read, content, n):
    with pytest.raises(ValueError, match=r"«veces».*--recuento"):
        read(content)
    assert len(read(content, counts="veces").y_true) == n


def test_counts_spread_over_several_columns_are_not_read_in_part(read):
    content = "real,pred,H,M / 0,0,40,38 / 0,1,3,4 / 1,0,5,6 / 1,1,52,47"
    with pytest.raises(ValueError, match="«M» también parece traer recuentos"):
        read(content, counts="H")
    assert len(read(content, counts="H", ignore="M").y_true) == 100


def test_a_second_column_of_predictions_renamed_by_pandas_is_asked_about(read):
    with pytest.raises(ValueError, match=r"«pred\.1» tiene las mismas clases"):
        read("real,pred,pred.1 / 0,0,1 / 1,0,1 / 1,1,0 / 0,0,0")
