"""Filas que no son independientes: por el nombre de su columna, o por lo que dicen los datos."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits
from sklearn.tree import DecisionTreeClassifier


def with_column(name, values):
    rng, n = np.random.default_rng(0), len(values)
    columns = {"real": rng.integers(2, size=n), "pred": rng.integers(2, size=n)}
    return pd.DataFrame({name: values, "edad": rng.integers(90, size=n), **columns}).to_csv(
        index=False
    )


@pytest.mark.parametrize("name", ["cod_paciente", "Nº paciente", "patient_nbr", "id del cliente"])
@pytest.mark.parametrize(
    "values", [np.arange(500) // 5, np.arange(500).clip(44)], ids=["every", "one"]
)
def test_a_person_with_many_rows_is_a_group(read, name, values):
    assert read(with_column(name, values)).groups.nunique() == len(set(values))


def test_the_visits_of_a_person_raise_no_further_question(read):
    rows = (f"{i // 4},{i // 2},{i % 2},{i % 3 % 2}" for i in range(60))
    assert read(" / ".join(["paciente,visit_id,real,pred", *rows])).groups.nunique() == 15


def test_the_order_of_a_long_file_does_not_decide_its_groups(read):
    assert read(with_column("paciente", np.tile(np.arange(30_000), 2))).groups is not None
    twice_at_the_top = np.r_[np.arange(60), np.arange(60_000)]
    assert read(with_column("id", twice_at_the_top)).groups is None


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("subject", ["S1", "S2", "S3", "S4"]),
        ("paciente", ["ambulatorio", "ingresado", "urgencias"]),
        ("user_id", [*map(str, range(30)), ""]),
    ],
)
def test_a_doubtful_person_is_a_question(read, name, values):
    with pytest.raises(ValueError, match=f"«{name}» repite valores.*--grupo.*--ignorar"):
        read(with_column(name, np.resize(values, 200)))


@pytest.mark.parametrize("name", ["id", "image_id", "grupo", "cliente"])
def test_another_identifier_that_repeats_is_a_question(read, name):
    content = with_column(name, np.arange(200) // 4)
    with pytest.raises(ValueError, match=f"«{name}» repite valores.*--grupo"):
        read(content)
    assert read(content, groups=name).groups.nunique() == 50
    assert read(with_column(name, np.arange(200).clip(1))).groups is None


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("region_id", range(30)),
        ("grupo", range(4)),
        ("cliente", ["nuevo", "antiguo", "de paso"]),
        ("student_name", [f"Ana {i}" for i in range(90)]),
        ("model", ["Golf", "Polo", "LR4"]),
    ],
)
def test_a_repeated_category_is_a_feature(read, name, values):
    assert read(with_column(name, np.random.default_rng(1).choice(values, 200))).groups is None


def patients(n=60, rows=10, icc=0.3, seed=0):
    """Cada paciente tiene su propia probabilidad de acierto, de 0.8 de media."""
    rng, spread = np.random.default_rng(seed), 1 / icc - 1
    who, real = np.repeat(range(n), rows), rng.integers(2, size=n * rows)
    hit = rng.random(n * rows) < rng.beta(0.8 * spread, 0.2 * spread, n)[who]
    return pd.DataFrame({"ficha": who, "real": real, "pred": np.where(hit, real, 1 - real)})


def shuffled(frame):
    return frame.sample(frac=1, random_state=0)


def with_scores_alone(frame):
    noise = np.random.default_rng(0).random(len(frame))
    return frame.assign(pred=(frame.pred + noise) / 2).rename(columns={"pred": "prob"})


@pytest.mark.parametrize(
    "frame",
    [
        patients(),
        shuffled(patients()),
        shuffled(patients()).eval("ficha = ficha * 37 % 101").astype(str).replace("0", "O"),
        shuffled(patients(8, 200, 0.1)).assign(ficha=lambda f: "S" + f.ficha.astype(str)),
        shuffled(patients(30, 100, 0.05)),
        with_scores_alone(patients()),
        patients(icc=0.001).eval("real = ficha // 30"),
        patients(20_000, 3),
    ],
    ids=["runs", "shuffled", "text", "serials", "weak", "scores", "one-class-each", "long"],
)
def test_rows_that_fail_together_are_a_question_under_any_name(read, frame):
    content = frame.to_csv(index=False)
    with pytest.raises(ValueError, match=r"mismo valor de «ficha».*--grupo.*--ignorar"):
        read(content)
    assert read(content, groups="ficha").groups.nunique() == frame.ficha.nunique()
    assert read(content, ignore="ficha").groups is None


def test_the_unit_is_named_before_its_attributes(read):
    frame = patients(200)
    frame.insert(0, "edad", frame.ficha * 37 % 61)
    with pytest.raises(ValueError, match=r"mismo valor de «ficha».*pasa con «edad»"):
        read(frame.to_csv(index=False))


def test_stacked_runs_are_seen_in_the_index_or_in_their_seed(read):
    runs = [
        shuffled(patients(100, 1)).drop(columns="ficha").sample(frac=1, random_state=i)
        for i in range(3)
    ]
    with pytest.raises(ValueError, match="sin nombre repite casos"):
        read(pd.concat(runs).to_csv())
    with pytest.raises(ValueError, match=r"«seed».*casos repetidos"):
        read(pd.concat(run.assign(seed=i) for i, run in enumerate(runs)).to_csv(index=False))
    folds = pd.concat(patients(100, 1, seed=i).drop(columns="ficha") for i in range(5))
    assert len(read(folds.to_csv()).y_true) == 500


@pytest.mark.parametrize("n", [100, 1000, 30_000])
@pytest.mark.parametrize("is_sorted", [False, True])
def test_features_that_explain_the_errors_are_not_groups(read, n, is_sorted):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"edad": rng.integers(18, 90, n), "horas": rng.poisson(30, n)})
    risk = 1 / (1 + np.exp((50 - frame.edad) / 8 + (30 - frame.horas) / 6))
    frame = frame.assign(real=rng.random(n) < risk, pred=risk > 0.5)
    data = read((frame.sort_values("edad") if is_sorted else frame).to_csv(index=False))
    assert "errores" not in data.summary[0]


def test_a_few_categories_that_change_the_errors_are_named_at_the_top(read):
    frame = shuffled(patients(8, 400, 0.1)).assign(
        ficha=lambda f: f.ficha.map("ABCDEFGH".__getitem__)
    )
    assert "Los errores cambian con «ficha»" in read(frame.to_csv(index=False)).summary[0]


@pytest.mark.parametrize("k", [5, 15])
def test_the_name_of_a_numbered_class_is_not_a_group(read, k):
    rng, true = np.random.default_rng(0), np.arange(600) * k // 600
    predicted = np.where(rng.random(600) < 0.8, true, rng.integers(k, size=600))
    names = np.array([f"flor {letter}" for letter in "abcdefghijklmno"])
    table = pd.DataFrame({"class_name": names[true], "y_true": true, "y_pred": predicted})
    assert read(table.to_csv(index=False)).groups is None


def test_a_fold_is_not_a_group(read):
    assert read(with_column("id", [f"Fold{i // 30:02}" for i in range(300)])).groups is None


def test_pixels_are_not_groups(read):
    X, y = load_digits(return_X_y=True, as_frame=True)
    model = DecisionTreeClassifier(max_depth=4, random_state=0).fit(X[::2], y[::2])
    table = X[1::2].assign(real=y, pred=model.predict(X[1::2]))
    assert read(table.to_csv(index=False)).groups is None


def runs(n_runs, order):
    """Los mismos 150 casos, con las respuestas de varios ajustes."""
    rng = np.random.default_rng(0)
    real = rng.integers(2, size=150)
    fits = [pd.DataFrame({"fit": i, "real": real, "prob": rng.random(150)}) for i in range(n_runs)]
    return pd.concat(map(order, fits))


@pytest.mark.parametrize("name", ["epoch", "Época", "global_step", "epoch_num", "experimento"])
@pytest.mark.parametrize("rows", [450, 410], ids=["whole", "cut short"])
def test_stacked_fits_are_a_question_in_any_order(read, name, rows):
    table = runs(3, lambda fit: fit.sort_values("prob"))[:rows].rename(columns={"fit": name})
    with pytest.raises(ValueError, match=f"«{name}» parece señalar casos repetidos"):
        read(table.to_csv(index=False))


@pytest.mark.parametrize("name", ["round", "época"])
def test_an_attribute_may_be_called_like_a_fit(read, name):
    assert len(read(with_column(name, np.arange(600) // 30)).y_true) == 600


def test_fits_appended_without_a_name_are_refused(read):
    table = runs(2, lambda fit: fit)
    with pytest.raises(ValueError, match="vuelve a empezar cada 150 filas"):
        read(table.drop(columns="fit").to_csv(index=False))
    assert len(read(table.to_csv(index=False), ignore="fit").y_true) == 300


@pytest.mark.parametrize("copies", [2, 3])
@pytest.mark.parametrize("key", ["real", "prob"])
def test_copied_rows_are_refused_in_any_order(read, copies, key):
    table = pd.concat([runs(1, lambda fit: fit)] * copies).sort_values(key)
    with pytest.raises(ValueError, match=f"«prob» salen de {copies} en {copies}"):
        read(table.to_csv(index=False))
    assert len(read(table.to_csv(index=False), as_is=True).y_true) == 150 * copies


def test_a_short_pattern_typed_many_times_is_not_a_copy(read):
    assert len(read("real,pred" + " / 1,1 / 1,0 / 0,0 / 0,0 / 0,1" * 40).y_true) == 200


@pytest.mark.parametrize(
    ("columns", "problem"),
    [
        ({"k": np.repeat([1, 3, 5], 60), "foto": [f"{i}.jpg" for i in range(60)] * 3}, "«k»"),
        ({"foto": [f"{i}.jpg" for i in range(60)] * 3}, "vuelve a empezar cada 60"),
        ({"red": np.repeat(["vgg16", "resnet50", "mobilenet"], 60)}, "«red» separa"),
        ({"fold": np.repeat([1, 2, 3], 60), "foto": [f"{i}.jpg" for i in range(180)]}, None),
    ],
)
def test_models_stacked_over_a_sorted_test_set_are_not_pooled(read, columns, problem):
    real = np.tile(np.repeat([0, 1, 2], 20), 3)
    pred = np.where(np.random.default_rng(0).random(180) < 0.8, real, (real + 1) % 3)
    content = pd.DataFrame({**columns, "real": real, "pred": pred}).to_csv(index=False)
    if problem is None:
        assert len(read(content).y_true) == 180
    else:
        with pytest.raises(ValueError, match=problem):
            read(content)


def test_one_error_cannot_show_that_rows_go_together(read):
    real = np.arange(54) % 3
    measure = np.r_[np.arange(53) // 3 * 2 + 80, 91]
    table = pd.DataFrame({"magnesio": measure, "real": real, "pred": np.r_[real[:-1], 0]})
    assert len(read(table.sample(frac=1, random_state=0).to_csv(index=False)).y_true) == 54


def test_codes_that_several_columns_share_are_categories(read):
    rng = np.random.default_rng(0)
    level, real = np.arange(600) % 5, rng.integers(2, size=600)
    pred = real ^ (rng.random(600) < np.array([0.1, 0.3] * 3)[level])
    table = pd.DataFrame({"empleo": [f"A7{i}" for i in level], "real": real, "pred": pred})
    with pytest.raises(ValueError, match="«empleo»"):
        read(table.to_csv(index=False))
    table["fin"] = [f"A4{i}" for i in rng.integers(6, size=600)]
    assert len(read(table.to_csv(index=False)).y_true) == 600
