"""``tarea`` y ``calificar``, como los usan un docente y su clase."""

import gzip
import json
import re
import zipfile
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score

import course_lib as cl
from course_lib.cli import main
from course_lib.teaching.assignments import collecting

PUBLIC = Path("reto/para_estudiantes")
SEED = "--semilla 123456789012345678901234567890"


def patients(n=300):
    """Ordenada por clase, y con tres columnas que dicen dónde estaba cada fila."""
    rng = np.random.default_rng(0)
    ill = np.arange(n) < n // 3
    return pd.DataFrame(
        {
            "historia": np.arange(n) + 5000,
            "foto": [f"{'mal' if sick else 'bien'}_{rng.integers(10**9)}.jpg" for sick in ill],
            "hora": np.sort(rng.random(n)).round(5),
            "casa": [f"{'caso' if sick else 'control'} {i // 4}" for i, sick in enumerate(ill)],
            "fiebre": (37 + 2 * ill + rng.normal(size=n)).round(4),
            "zona": rng.choice(["norte", "=1+1", ""], n),
            "clase": np.where(ill, "enfermo", "sano"),
        }
    )


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    patients().to_csv("tabla.csv", sep=";", decimal=",")

    def run(line):
        code = main(line.split())
        return code, "".join(capsys.readouterr())

    return run


def key(folder="reto"):
    return json.loads(Path(folder, "clave_privada.json").read_text("utf-8"))


def answers():
    return pd.DataFrame(key()["casos"]).set_index("id")["clase"].rename("predicción")


def graded(run, source="entregas"):
    code, said = run(f"calificar {source} --clave reto -o notas")
    assert code == 0, said
    return pd.read_csv("notas.csv", index_col="estudiante", keep_default_na=False, dtype=str)


def test_the_split_is_stratified_and_keeps_each_row_whole(run):
    code, said = run("tarea tabla.csv -o reto --ignorar casa")
    assert code == 0
    assert "más acierta sola es «fiebre»" in said
    train, test = (pd.read_csv(PUBLIC / name) for name in ("entrenamiento.csv", "prueba.csv"))
    assert list(test) == ["id", "fiebre", "zona"]
    assert answers().value_counts().to_dict() == {"sano": 60, "enfermo": 30}
    both = pd.concat([train, test.assign(clase=answers()[test["id"]].to_numpy())])
    pairs = [sorted(zip(t["fiebre"], t["clase"], strict=True)) for t in (both, patients())]
    assert pairs[0] == pairs[1]
    rows = [case["fila"] - 1 for case in key()["casos"]]
    assert patients()["fiebre"][rows].tolist() == test["fiebre"].tolist()
    assert set(train["zona"].dropna()) == {"norte", "'=1+1"}


def test_nothing_public_gives_the_labels_away(run):
    run("tarea tabla.csv -o reto --grupo casa")
    run("tarea tabla.csv -o otro --grupo casa")
    run(f"tarea tabla.csv -o igual --grupo casa --semilla {key()['semilla']}")
    assert key("igual") == key()
    assert {c["fila"] for c in key("otro")["casos"]} != {c["fila"] for c in key()["casos"]}
    assert len(key()["semilla"]) > 30
    for path in PUBLIC.iterdir():
        assert not re.search(rf"{key()['semilla']}|control|\.jpg", path.read_text("utf-8"))
    train, test = (pd.read_csv(PUBLIC / name) for name in ("entrenamiento.csv", "prueba.csv"))
    assert set(train["grupo"]).isdisjoint(test["grupo"])
    original = [case["fila"] for case in key()["casos"]]
    assert test["id"].is_monotonic_increasing
    assert abs(np.corrcoef(original, test.index)[0, 1]) < 0.6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--real casa --ignorar clase --prueba 30", "--prueba va entre 0 y 1"),
        ("--metrica auc", "--metrica admite"),
        ("--positiva sano", "--metrica f1"),
        ("--metrica f1 --positiva quizá", "ninguna clase «quizá»"),
        ("--real fiebre --ignorar casa", "casos bastantes"),
        ("--grupo clase --ignorar casa", "grupos bastantes"),
        ("--ignorar casa --ignorar fiebre --ignorar zona", "ningún atributo"),
    ],
)
def test_an_impossible_assignment_writes_nothing(run, options, message):
    code, said = run(f"tarea tabla.csv -o reto {options}")
    assert code > 0
    assert message in said
    assert not Path("reto").exists()


def test_a_column_that_gives_the_class_is_a_question(run):
    patients().assign(alta=lambda t: t["clase"] == "sano").to_csv("tabla.csv")
    assert "«alta» delata la clase" in run("tarea tabla.csv -o reto --grupo casa")[1]
    run("tarea tabla.csv -o reto --ignorar casa --conservar alta --conservar hora")
    assert {"alta", "hora"} < set(pd.read_csv(PUBLIC / "prueba.csv"))


@pytest.mark.parametrize("option", ["--ignorar", "--grupo"])
def test_copies_of_a_case_stay_on_one_side(run, option):
    wines = cl.datasets.red_wine().frame.assign(lote=np.arange(1599) // 2)
    wines.to_csv("vinos.csv", index=False)
    assert "copia de otra: 240" in run(f"tarea vinos.csv --real calidad {option} lote -o reto")[1]
    train, test = (pd.read_csv(PUBLIC / name) for name in ("entrenamiento.csv", "prueba.csv"))
    assert len(train.drop_duplicates(list(train.columns[2:]))) + len(test) == 1599 - 240
    assert train.merge(test, on=list(test.columns[2:])).empty


def test_rows_that_are_equal_by_chance_are_not_copies(run):
    patients()[["fiebre", "zona", "clase"]].round().to_csv("tabla.csv", index=False)
    assert run("tarea tabla.csv -o reto")[0] == 0
    assert answers().value_counts().to_dict() == {"sano": 60, "enfermo": 30}
    assert "grupo" not in pd.read_csv(PUBLIC / "prueba.csv")


def test_a_key_is_never_overwritten(run):
    run("tarea tabla.csv -o reto --grupo casa")
    before = key()
    assert "Ya hay una tarea" in run("tarea tabla.csv -o reto --grupo casa")[1]
    assert key() == before


@pytest.mark.parametrize(
    "options",
    ["--ignorar casa", "--grupo casa --metrica f1 --positiva 01", "--grupo casa --metrica kappa"],
)
def test_the_starter_notebook_hands_in_what_the_grader_scores(run, options, monkeypatch):
    names = {"sano": "None"} if "kappa" in options else {"enfermo": "01", "sano": "2"}
    table = patients().replace(names)
    table.rename(columns={"clase": 'a"b\\$c'}).to_csv("tabla.csv")
    assert run(f'tarea tabla.csv -o reto --real a"b\\$c {options} {SEED}')[0] == 0
    notebook = nbformat.read(PUBLIC / "inicio.ipynb", as_version=4)
    nbformat.validate(notebook)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    names = {}
    with monkeypatch.context() as inside:
        inside.chdir(PUBLIC)
        bayes = "from sklearn.naive_bayes import GaussianNB as DummyClassifier"
        exec(code.replace("from sklearn.dummy import DummyClassifier", bayes), names)
    Path("entregas").mkdir()
    (PUBLIC / "entrega.csv").rename("entregas/Ana.csv")
    row = graded(run).loc["Ana"]
    score = names["metrica"](names["modelo"], names["X_prueba"], answers())
    assert float(row["puntuación"]) == pytest.approx(score, abs=1e-4)
    assert float(row["esperado"]) == pytest.approx(names["esperado"], abs=1e-4)
    assert row["supera la línea base"] == "sí"


def spoiled(truth, every):
    wrong = truth.map({"sano": "enfermo", "enfermo": "sano"})
    return truth.where(np.arange(len(truth)) % every > 0, wrong).to_frame()


@pytest.mark.parametrize("metric", ["equilibrada", "kappa"])
def test_an_interval_above_the_baseline_beats_it(run, metric):
    patients().iloc[80:].to_csv("tabla.csv")
    assert run(f"tarea tabla.csv -o reto --ignorar casa --metrica {metric} {SEED}")[0] == 0
    Path("entregas").mkdir()
    truth = answers()
    place = truth.groupby(truth).cumcount()
    flagged = place < np.where(truth == "enfermo", 5, 10)
    truth.where(flagged, "sano").mask(flagged, "enfermo").to_csv("entregas/Ana.csv")
    row = graded(run).loc["Ana"]
    assert float(row["inferior"]) > 0.5 * (metric == "equilibrada")
    assert row["supera la línea base"] == "sí"


def test_a_class_with_messy_files(run):
    run(f"tarea tabla.csv -o reto --ignorar casa {SEED}")
    truth = answers()
    good, fair = spoiled(truth, 15), spoiled(truth, 4)
    excel = good[::-1].map(str.upper).assign(Esperado=["93,5 %"] + [""] * 89)
    files = {
        "Ana Núñez_2_assignsubmission_file/entrega.csv": good.assign(esperado=0.93).to_csv(),
        "Ana Núñez_2_assignsubmission_file/prueba.csv": (PUBLIC / "prueba.csv").read_bytes(),
        "Ana Núñez_2_assignsubmission_file/modelo.py": "raise SystemExit",
        "Bruno_3_assignsubmission_file_mi_entrega.csv": excel.to_csv(sep=";").encode("cp1252"),
        "Eva_4_assignsubmission_file/a.csv": fair.assign(esperado=99).to_csv(),
        "Eva_5_assignsubmission_file/a.csv": spoiled(truth, 18)
        .set_axis(["clase"], axis=1)
        .to_csv(),
        "=1+1<b>_6_assignsubmission_file/a.csv": good.assign(predicción="sano").to_csv(),
        "corta_7_assignsubmission_file/a.csv": good[1:].to_csv(),
        "sin id_8_assignsubmission_file/a.csv": good.to_csv(index=False),
        "números_9_assignsubmission_file/a.csv": (good == "sano").astype(int).to_csv(),
        "dos_10_assignsubmission_file/a.csv": good.to_csv(),
        "dos_10_assignsubmission_file/b.csv": fair.to_csv(),
        "cuaderno_11_assignsubmission_file/inicio.ipynb": "{}",
        "vacía_12_assignsubmission_file/a.csv": "",
        "enorme_13_assignsubmission_file/a.csv": gzip.compress(b"x" * 21_000_000, 1),
        "../fuera.csv": good.to_csv(),
        "__MACOSX/._a.csv": "x",
    }
    with zipfile.ZipFile("moodle.zip", "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    table = graded(run, "moodle.zip")

    ana = table.loc["Ana Núñez"]
    expected = balanced_accuracy_score(truth, good)
    assert float(ana["puntuación"]) == pytest.approx(expected, abs=1e-4)
    assert float(ana["inferior"]) < expected < float(ana["superior"])
    assert (ana["participante"], ana["idéntica a"]) == ("2", "Bruno")
    verdicts = table[["supera la línea base", "como la mejor", "estimación"]]
    assert verdicts[table["puntuación"] != ""].T.to_dict("list") == {
        "'=1+1<b>": ["no", "no", ""],
        "Ana Núñez": ["sí", "sí", "compatible"],
        "Bruno": ["sí", "sí", "compatible"],
        "Eva (4)": ["sí", "no", "optimista"],
        "Eva (5)": ["sí", "sí", ""],
    }
    reasons = {
        "corta": "falta 1",
        "sin id": "columna «id»",
        "números": "no es ninguna de las clases",
        "dos": "predicciones distintas",
        "cuaderno": "ningún CSV",
        "vacía": "vacío",
        "enorme": "límite de 20 MB",
        "fuera": "ruta sale",
    }
    assert set(table.index[table["puntuación"] == ""]) == set(reasons)
    for name, reason in reasons.items():
        assert reason in table.loc[name, "observaciones"]
    page = Path("notas.html").read_text("utf-8")
    assert "=1+1&lt;b&gt;" in page
    assert "1<b>" not in page
    assert key()["semilla"] not in page


def test_folders_links_and_another_assignments_file(run):
    run("tarea tabla.csv -o reto --ignorar casa")
    other = answers().rename(lambda name: name + "0")
    Path("entregas/grupo 1/Ana").mkdir(parents=True)
    answers().to_excel("entregas/grupo 1/Ana/entrega.xlsx")
    other.to_csv("entregas/grupo 1/Luis.csv")
    Path("entregas/grupo 1/Mar.csv").symlink_to(Path("entregas/grupo 1/Luis.csv").absolute())
    table = graded(run)
    assert table["puntuación"].to_dict() == {"Ana": "1.0", "Luis": "", "Mar": ""}
    assert "faltan 90" in table.loc["Luis", "observaciones"]
    assert "enlace" in table.loc["Mar", "observaciones"]


def test_grading_loses_no_marks(run):
    run("tarea tabla.csv -o reto --ignorar casa")
    Path("entregas").mkdir()
    answers().to_csv("entregas/Ana.csv")
    table = Path("tabla.csv").read_bytes()
    assert "no lo ha escrito course-lib" in run("calificar entregas --clave reto -o tabla")[1]
    assert Path("tabla.csv").read_bytes() == table
    assert graded(run).equals(graded(run))
    assert not list(Path().glob("*anterior*"))
    edited = Path("notas.csv").read_bytes().replace(b"1.0", b"0.5")
    Path("notas.csv").write_bytes(edited)
    assert graded(run).loc["Ana", "puntuación"] == "1.0"
    assert Path("notas_anterior_1.csv").read_bytes() == edited


def test_grading_refuses_what_it_cannot_do(run, monkeypatch):
    run("tarea tabla.csv -o reto --ignorar casa")
    Path("entregas").mkdir()
    Path("futura.json").write_text(json.dumps(key() | {"version": 2}))
    for line, message in {
        "entregas --clave reto -o notas": "ninguna entrega",
        "entregas --clave reto -o entregas/notas": "entre las entregas",
        "entregas --clave futura.json -o notas": "versión «2»",
        "entregas --clave tabla.csv -o notas": "no es una clave",
        "tabla.csv --clave reto -o notas": "ni un ZIP",
        "tabla.csv --clave reto -o tabla": "archivo de entrada",
    }.items():
        assert message in run(f"calificar {line}")[1]
    Path("entregas/Ana.csv").write_text("nada")
    assert graded(run)["puntuación"].tolist() == [""]
    for limit in ("MAX_TOTAL_BYTES", "MAX_FILES"):
        monkeypatch.setattr(collecting, limit, 0)
        assert "límite" in run("calificar entregas --clave reto -o notas")[1]
