"""Lo que ``tarea`` impide sin ninguna opción, y las tablas honradas que debe dejar pasar."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.metrics import balanced_accuracy_score
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

import course_lib as cl
from course_lib.display import percent
from course_lib.teaching.assignments.splitting import make_assignment

N = 500
ROW = np.arange(N)
PERSON = ROW // 5
ILL = np.random.default_rng(1).random(N) < 0.4
CHANCE = np.random.default_rng(2).random(N)


def made(table, **options):
    return make_assignment(io.StringIO(table.to_csv(index=False)), seed=0, **options)


def noise(ill=ILL):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(N, 2)).round(3), columns=["a", "b"])
    return table.assign(clase=np.where(ill, "enfermo", "sano"))


def visits():
    """Cinco filas parecidas por paciente. La clase es al azar, y cambia en uno de ellos."""
    rng = np.random.default_rng(0)
    values = rng.normal(size=(N // 5, 4))[PERSON] + 0.05 * rng.normal(size=(N, 4))
    return pd.DataFrame(values.round(3), columns=list("abcd")).assign(
        clase=ILL[PERSON] ^ (ROW == 0)
    )


def census():
    rng = np.random.default_rng(0)
    values = rng.integers([20, 0, 0, 0], [80, 2, 2, 10], (1000, 4))
    table = pd.DataFrame(values, columns=["edad", "sexo", "fuma", "zona"])
    return table.assign(clase=np.where(rng.random(1000) < 0.2, "enfermo", "sano"))


def survey(rows, questions, answers):
    """Las respuestas dependen de un mismo rasgo, así que muchas filas coinciden."""
    rng = np.random.default_rng(0)
    trait = rng.normal(size=rows)
    values = trait[:, None] + rng.normal(size=(rows, questions))
    table = pd.DataFrame(np.digitize(values, np.quantile(values, np.arange(1, answers) / answers)))
    return table.add_prefix("p").assign(clase=trait + rng.normal(size=rows) > 0.5)


def dates(days):
    return (pd.Timestamp("2020-03-01") + pd.to_timedelta(days, "D")).strftime("%d/%m/%Y")


def memorised(assignment):
    train, test = (
        rows.drop(columns=["id", "grupo"], errors="ignore")
        for rows in (assignment.train, assignment.test)
    )
    labels = train.pop("clase")
    guesses = KNeighborsClassifier(1).fit(train.astype(float), labels).predict(test.astype(float))
    return balanced_accuracy_score([case.label for case in assignment.key.cases], guesses)


@pytest.mark.parametrize(
    ("name", "ignore"), [("paciente", []), ("paciente_id", []), ("paciente", ["paciente"])]
)
def test_a_repeated_person_is_the_group(name, ignore):
    assignment = made(visits().assign(**{name: PERSON}), ignore=ignore)
    tested = [case.row - 1 for case in assignment.key.cases]
    assert set(np.bincount(PERSON[tested])) == {0, 5}
    assert list(assignment.test) == ["id", "grupo", *"abcd"]
    assert memorised(assignment) < 0.7


@pytest.mark.parametrize(
    ("name", "values"),
    [("muestra_id", PERSON), ("ficha", PERSON + 1000), ("quién", [f"Ana {p}" for p in PERSON])],
)
def test_another_repeated_identifier_asks_for_the_group(name, values):
    table = visits().assign(**{name: values})
    for rows in (table, table.sample(frac=1, random_state=0)):
        with pytest.raises(ValueError, match=f"«{name}» parece identificar.*--grupo"):
            made(rows)
    assert memorised(made(table, groups=name)) < 0.7
    assert name in made(table, keep=[name, "clase"]).test


def test_what_stays_inside_a_group_is_no_leak():
    weight = (60 + 30 * CHANCE).round(3)[PERSON]
    table = visits().assign(paciente=PERSON, peso=weight, visita_id=2 * PERSON + ROW % 2)
    assert list(made(table).test) == ["id", "grupo", *"abcd", "peso"]
    with pytest.raises(ValueError, match="«paciente» parece identificar"):
        made(table, groups="visita_id")


GIVEAWAYS = {
    "gaps": np.where(ILL, 5 + 45 * CHANCE, np.nan),
    "most gaps": np.where(ILL & (CHANCE < 0.7), (ROW % 40).astype(str), "no procede"),
    "threshold": 0.6 * ILL + 0.4 * CHANCE,
    "both ends": np.where(ILL, (-1) ** ROW * (1 + CHANCE), CHANCE),
    "one mistake": ILL ^ (ROW == 0),
    "five mistakes": ILL ^ (ROW < 5),
    "units": [f"{value:.1f} mm" for value in 25 * ILL + 20 * CHANCE],
    "dates": dates(200 * ILL + (200 * CHANCE).astype(int)),
    "words": [f"fotos/{'mal' if ill else 'bien'}/imagen ({i}).png" for i, ill in enumerate(ILL)],
}


@pytest.mark.parametrize("kind", GIVEAWAYS)
def test_a_column_that_nearly_gives_the_class_stops_unless_kept(kind):
    table = noise().assign(pista=GIVEAWAYS[kind])
    with pytest.raises(ValueError, match=r"«pista» delata la clase.*--conservar"):
        made(table)
    assert "«pista»" in made(table, keep=["pista", "clase"]).notes[-1]


def test_a_rare_class_is_given_away_despite_a_few_false_alarms():
    with pytest.raises(ValueError, match="«pista» delata la clase"):
        made(noise(CHANCE < 0.03).assign(pista=CHANCE < 0.045))


PLACES = {
    "batch": ROW // 10,
    "few batches": ROW // 200,
    "named batch": [f"L{row // 10}" for row in ROW],
    "shuffled names": np.random.default_rng(0).permutation(50)[ROW // 10],
    "nearly sorted": ROW // 10 + (3 * CHANCE).astype(int),
    "count within class": np.r_[:245, :255],
    "dates": dates(ROW // 4),
}


@pytest.mark.parametrize("kind", PLACES)
def test_what_follows_the_order_of_a_sorted_table_is_removed(kind):
    table = noise(ROW < 245).assign(lote=PLACES[kind])
    assert list(made(table).test) == ["id", "a", "b"]
    assert "lote" in made(table, keep=["lote", "clase"]).test


@pytest.mark.parametrize("index", [None, "id", "historia"])
@pytest.mark.parametrize("drawn", [False, True])
def test_oversampling_cannot_be_memorised_or_counted(drawn, index):
    table = census()
    ill = table[table["clase"] == "enfermo"]
    table = pd.concat(
        [table, *([ill.sample(600, replace=True, random_state=0)] if drawn else [ill] * 3)]
    )
    assignment = made(table.reset_index(names=index) if index else table)
    assert memorised(assignment) < 0.6
    assert assignment.test.drop(columns="id").duplicated().mean() < 0.1


def cases(columns, signal):
    """200 casos, de los que 40 están enfermos."""
    values = np.random.default_rng(0).normal(size=(200, columns))
    risk = signal * values[:, 0] + CHANCE[:200]
    return values, risk > np.quantile(risk, 0.8)


def smote(values, ill):
    rng, rare = np.random.default_rng(0), values[ill]
    start = rng.integers(len(rare), size=120)
    end = NearestNeighbors().fit(rare).kneighbors()[1][start, rng.integers(5, size=120)]
    new = rare[start] + rng.random((120, 1)) * (rare[end] - rare[start])
    return np.r_[values, new], np.r_[ill, [True] * 120]


def jittered(values, ill, spread=0.1, only_ill=False):
    rows = np.r_[:200, np.tile(np.flatnonzero(ill | (not only_ill)), 2)]
    return np.random.default_rng(1).normal(values[rows], spread), ill[rows]


@pytest.mark.parametrize("signal", [0, 1])
@pytest.mark.parametrize(
    ("augment", "columns", "decimals"),
    [
        (smote, 2, 12),
        (smote, 8, 1),
        (jittered, 8, 2),
        (lambda *table: jittered(*table, only_ill=True), 8, 2),
    ],
    ids=["smote", "rounded smote", "jitter", "jitter in one class"],
)
def test_rows_made_from_others_stop_the_command(augment, columns, decimals, signal):
    values, ill = augment(*cases(columns, signal))
    table = pd.DataFrame(values.round(decimals)).add_prefix("x").assign(clase=ill)
    with pytest.raises(ValueError, match=r"SMOTE.*original.*--grupo.*--conservar.*«clase»"):
        made(table.sample(frac=1, random_state=0))


def test_similar_rows_go_out_if_the_class_is_kept():
    assert len(made(visits(), keep=["clase"]).test) == 150


def test_a_column_that_changes_between_measurements_does_not_hide_them():
    turns = {f"turno_{n}": np.random.default_rng(n).integers(2, size=N) for n in range(6)}
    with pytest.raises(ValueError, match="parecen salir de otras"):
        made(visits().assign(**turns))


def test_oversampling_among_few_combinations_is_not_handed_out():
    table = census().drop(columns="edad")
    ill = table[table["clase"] == "enfermo"]
    copies = ill.sample(len(table) - 2 * len(ill), replace=True, random_state=0)
    with pytest.raises(ValueError, match="repitiendo filas"):
        made(pd.concat([table, copies]))


def test_the_best_column_is_named_with_what_it_scores():
    clue = ILL ^ (ROW % 10 == 0)
    note = made(noise().assign(pista=clue)).notes[-1]
    score = percent(balanced_accuracy_score(ILL, clue))
    assert f"«pista»: en esta tabla, un {score} de exactitud equilibrada" in note


def test_a_few_irises_may_be_told_apart_by_their_petals():
    table = datasets.load_iris(as_frame=True).frame
    lucky = table[~table["petal length (cm)"].between(4.5, 5.1)]
    assert "«petal" in made(lucky.sample(40, random_state=0)).notes[-1]


@pytest.mark.parametrize(
    ("rows", "ill", "lead"), [(60, 30, 30), (200, 40, 30), (2000, 30, 30), (2000, 30, 3.3)]
)
def test_a_second_strong_column_does_not_excuse_a_giveaway(rows, ill, lead):
    rng = np.random.default_rng(0)
    is_ill = rng.permutation(rows) < ill
    second = rng.normal(size=rows) + is_ill * lead
    table = pd.DataFrame({"dosis": 20 * is_ill + rng.random(rows), "otra": second, "clase": is_ill})
    with pytest.raises(ValueError, match=r"«dosis».* delata la clase"):
        made(table.round(2))


@pytest.mark.parametrize("kind", ["threshold", "one mistake"])
def test_a_short_table_is_still_given_away(kind):
    with pytest.raises(ValueError, match="«pista» delata la clase"):
        made(noise().assign(pista=GIVEAWAYS[kind])[1:41])


HONEST = {
    "census": census,
    "sorted by age": lambda: census().sort_values("edad"),
    "sorted by class and age": lambda: census().sort_values(["clase", "edad"]),
    "sorted by sex and class": lambda: census().sort_values(["sexo", "clase"]),
    "derived column": lambda: census().assign(nacimiento=lambda t: 2020 - t["edad"]),
    "few combinations": lambda: census().drop(columns="edad"),
    "yes or no": lambda: survey(300, 8, 2),
    "scales": lambda: survey(1000, 6, 5),
    "cases and controls": lambda: census().drop(columns="edad").groupby("clase").head(150),
    "coded categories": lambda: (
        census()
        .drop(columns="edad")
        .assign(clase=lambda t: (t["zona"] % 2 == 0) ^ (t.index % 7 == 0))
    ),
    "gaps at random": lambda: noise().assign(c=np.where(CHANCE < 0.5, ROW % 7, np.nan)),
    "iris": lambda: datasets.load_iris(as_frame=True).frame,
    "wine": lambda: datasets.load_wine(as_frame=True).frame,
    "cancer": lambda: datasets.load_breast_cancer(as_frame=True).frame,
    "digits": lambda: datasets.load_digits(as_frame=True).frame[:600],
    "reviews": cl.datasets.hotel_reviews,
}


@pytest.mark.parametrize("kind", HONEST)
def test_an_honest_table_goes_out_whole_and_with_no_warning(kind):
    table = HONEST[kind]()
    assignment = made(table)
    assert [note.split(" es ")[0] for note in assignment.notes] == [
        "La columna que más acierta sola"
    ]
    assert len(assignment.train) + len(assignment.test) == len(table)
    assert set(assignment.train) == {"id", *table}


@pytest.mark.parametrize("name", ["german_credit", "hypothyroid", "red_wine"])
def test_a_bundled_table_keeps_its_columns(name):
    data = getattr(cl.datasets, name)()
    assert set(data.frame) < set(made(data.frame, target=data.y.name).train)


def test_the_frames_of_a_vowel_need_their_speaker():
    frame = cl.datasets.vowels().frame[:396]
    with pytest.raises(ValueError, match="--grupo"):
        made(frame, target="vocal")
    assert "grupo" in made(frame, target="vocal", groups="hablante").test


def amounts(cells):
    drawn = np.array(cells, dtype=object)[(len(cells) * CHANCE).astype(int)]
    return noise().assign(importe=drawn)[:60]


@pytest.mark.parametrize("cells", [["450", "2,500"], ["450", "2.500"], ["1,200", "2,500"]])
def test_what_may_be_thousands_is_refused_or_left_as_written(cells, tmp_path):
    amounts(cells).to_excel(tmp_path / "tabla.xlsx", index=False)
    with pytest.raises(ValueError, match=r"«importe».*millares"):
        made(amounts(cells))
    with pytest.raises(ValueError, match=r"«importe».*millares"):
        make_assignment(tmp_path / "tabla.xlsx", seed=0)
    assert set(made(amounts(cells), keep=["importe"]).test["importe"]) == set(cells)


@pytest.mark.parametrize(
    ("cells", "shared"),
    [
        (["2,5", "2,125", "3"], ["2.5", "2.125", "3"]),
        (["2,5", "n/a", "."], ["2.5", "n/a", "."]),
        (["2.125", "37.500"], ["2.125", "37.500"]),
        (["1,234.5", "2,000", "450"], ["1,234.5", "2,000", "450"]),
        ([2.125, 3.0], ["2.125", "3"]),
    ],
)
def test_clear_numbers_keep_their_value(cells, shared, tmp_path):
    path = tmp_path / "tabla.xlsx"
    amounts(cells).to_excel(path, index=False)
    is_typed = isinstance(cells[0], float)
    assignment = make_assignment(path, seed=0) if is_typed else made(amounts(cells))
    assert set(assignment.test["importe"]) == set(shared)


def test_three_decimals_follow_the_decimal_comma_of_the_table():
    text = amounts([2.125, 37.375]).astype({"importe": float}).to_csv(sep=";", decimal=",")
    assert set(make_assignment(io.StringIO(text), seed=0).test["importe"]) == {"2.125", "37.375"}


@pytest.mark.parametrize("kept", [["a"], ["a", "b"], ["a", "b", "c", "d"]])
def test_the_dummies_of_the_class_stop(kept):
    classes = pd.Series(np.random.default_rng(0).choice(list("abcd"), N))
    dummies = pd.get_dummies(classes)[kept].add_prefix("es_")
    with pytest.raises(ValueError, match=r"«es_a».* delata la clase"):
        made(noise().assign(clase=classes).join(dummies))


def test_a_subject_whose_rows_go_together_is_not_just_removed():
    table = noise(ROW < N // 2).assign(rata=ROW // 25)
    with pytest.raises(ValueError, match=r"«rata» parece identificar.*--grupo"):
        made(table)
    assert made(table, groups="rata").test["grupo"].nunique() == 6


@pytest.mark.parametrize("options", [{}, {"target": "class"}])
def test_letters_in_the_first_rows_are_not_the_header(options):
    letters = np.random.default_rng(0).choice(list("ypxsn"), (N, 8))
    table = pd.DataFrame(letters).add_prefix("rasgo").assign(**{"class": np.where(ILL, "p", "e")})
    found = made(table, **options)
    assert (found.key.target, len(found.train) + len(found.test)) == ("class", N)
