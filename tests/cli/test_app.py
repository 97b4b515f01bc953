import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import course_lib as cl
from course_lib.cli import main
from course_lib.teaching.exams import exam_files

SAMPLE = Path(__file__).parents[2] / "book" / "datos" / "predicciones.csv"
DATA = "real;predicción;probabilidad\nSí;Sí;0,9\nSí;no;0,4\nNo;Sí;0,6\nNo;No;0,2\nNo;No;0,1\n"
ENGLISH = re.compile(r"\b(usage|options?|missing|such|invalid|show|try|default|requires?)\b", re.I)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("datos.csv").write_text(DATA, encoding="cp1252")

    def run(line):
        code = main(line.split())
        return code, *capsys.readouterr()

    return run


def test_json_is_strict_and_alone_on_standard_output(run):
    code, out, err = run("informe datos.csv --positiva si --json -o informe.html")
    found = json.loads(out, parse_constant=pytest.fail)
    assert (code, found["n"], found["labels"]) == (0, 5, ["No", "Sí"])
    assert found["confusion_matrix"] == [[2, 1], [1, 1]]
    assert found["metrics"]["roc_auc"]["value"] == pytest.approx(5 / 6)
    assert "«no» como «No»" in err
    assert "«no» como «No»" in Path("informe.html").read_text("utf-8")


def test_without_a_positive_class_it_says_what_is_left_out(run):
    code, out, _ = run("informe datos.csv")
    assert code == 0
    assert re.search(r"Faltan el AUC.*--positiva", out, re.DOTALL)
    assert os.listdir() == ["datos.csv"]  # noqa: PTH208


def test_several_models_subgroups_and_outputs(run):
    rows = ["bajo,bajo,alto,bajo,m", "medio,alto,bajo,medio,h", "alto,alto,medio,alto,m"] * 12
    Path("t.csv").write_text("\n".join(["real,pred_uno,pred_dos,pred_tres,sexo", *rows]))
    line = "informe t.csv --por sexo --clases bajo,medio,alto --ordinal --nivel 90%"
    code, out, _ = run(f"{line} --metrica F1 --coma -o a.md -o b.csv --json")
    found = json.loads(out)
    assert (code, found["level"], found["labels"]) == (0, 0.9, ["bajo", "medio", "alto"])
    assert found["ranking"]["f1"]["order"] == ["tres", "uno", "dos"]
    assert {row["subgroup"] for row in found["subgroups"]} == {"m", "h"}
    assert "tres;kappa cuadrático;1,0;" in Path("b.csv").read_text("utf-8")
    assert "Subgrupos según «sexo»" in Path("a.md").read_text("utf-8")
    assert "--clases" in run("informe t.csv --ordinal")[2]
    assert "4 clases" in run("informe t.csv --ordinal --clases bajo,regular,medio,alto")[1]
    assert run("informe t.csv --clases bajo,alto")[0] == run("informe t.csv --nivel 95")[0] == 2


def test_a_numeric_scale_may_have_a_level_that_the_file_lacks(run):
    Path("t.csv").write_text("real,pred\n1,1\n2,4\n4,4\n")
    assert json.loads(run("informe t.csv --clases 1,2,3,4 --json")[1])["labels"] == [1, 2, 3, 4]


def test_the_command_of_the_last_chapter_gives_its_report(run):
    (chapter,) = SAMPLE.parents[1].glob("14_*.ipynb")
    text = "".join("".join(c["source"]) for c in json.loads(chapter.read_text("utf-8"))["cells"])
    line = re.search(r"```text\ncourse-lib (.*?)```", text, re.DOTALL)[1]
    Path("predicciones.csv").write_bytes(SAMPLE.read_bytes())
    assert "Cuesta 0.510 por caso" in " ".join(run(line)[1].split())


def test_threshold_and_costs(run):
    line = "informe datos.csv --positiva Sí --umbral 0,3 --coste Sí:No=5 --coste no:si=0,5 --json"
    found = json.loads(run(line)[1])
    assert found["confusion_matrix"] == [[2, 1], [0, 2]]
    assert found["metrics"]["expected_cost"]["value"] == pytest.approx(0.1)


def test_what_looks_like_a_slip_can_be_confirmed(run):
    Path("b.csv").write_text("real,pred\n0,0\n1,1\n-1,0\n", "utf-8")
    assert "--tal-cual" in run("informe b.csv")[2]
    assert json.loads(run("informe b.csv --tal-cual --json")[1])["labels"] == [-1, 0, 1]


def test_the_rows_of_a_matrix_may_be_the_predictions(run):
    Path("m.csv").write_text('"","a","b"\n"a",8,1\n"b",2,9\n', "utf-8")
    found = json.loads(run("informe m.csv --filas Predicción --json")[1])
    assert found["confusion_matrix"] == [[8, 2], [1, 9]]


def test_columns_groups_spellings_and_a_second_model(run):
    Path("b.csv").write_text("v,uno,dos,quién\na:1,a:1,b,x\nA:1,b,b,x\nb,b,b,y\n", "utf-8")
    line = "informe b.csv --real v --prediccion uno --prediccion-b dos --grupo quien --json"
    assert "--grafias unir" in run(line)[2]
    found = json.loads(run(f"{line} --grafias unir --coste a:1:b=3")[1])
    assert found["comparison"]["expected_cost"]["difference"] == pytest.approx(-1)
    assert json.loads(run(f"{line} --grafias separar")[1])["labels"] == ["A:1", "a:1", "b"]


@pytest.mark.parametrize(("one", "zero"), [("1", "0.0"), ("VERDADERO", "FALSO")])
def test_numbers_and_booleans_can_be_named_positive(run, one, zero):
    Path("b.csv").write_text(f"y,pred\n{one},{one}\n{zero},{one}\n")
    for option, recall in (("", 1), (f"--positiva {zero}", 0)):
        found = json.loads(run(f"informe b.csv --json {option}")[1])
        assert found["metrics"]["recall"]["value"] == recall


@pytest.mark.parametrize("line", ["", "--help", "informe --help", "informe -h", "examen --ayuda"])
def test_help_is_in_spanish(run, line):
    code, out, _ = run(line)
    assert code == 0
    assert out.startswith("Uso: course-lib")
    assert not ENGLISH.search(out)


@pytest.mark.parametrize(
    ("line", "code", "message"),
    [
        ("informe", 2, "Falta el argumento ARCHIVO"),
        ("infrome", 2, "No existe la orden «infrome». ¿Querías «informe»?"),
        ("zzz", 2, "No existe la orden «zzz»"),
        ("--", 2, "Falta la orden"),
        ("informe datos.csv --positivo Sí", 2, "¿Querías --positiva?"),
        ("informe datos.csv -z", 2, "No existe la opción -z"),
        ("informe datos.csv --real", 2, "--real le falta su valor"),
        ("informe datos.csv --json=1", 2, "no lleva ningún valor"),
        ("informe datos.csv otro.csv", 2, "Sobra «otro.csv»"),
        ("informe datos.csv --umbral alto", 2, "--umbral espera un número"),
        ("informe datos.csv --semilla -1", 2, "--semilla espera un entero"),
        ("informe datos.csv --grafias no", 2, "«unir» y «separar»"),
        ("informe datos.csv --filas no", 2, "«real» y «prediccion»"),
        ("informe datos.csv --coste 5", 2, "REAL:PREDICHA=COSTE"),
        ("informe datos.csv --coste Sí:No=1.000", 2, "millares"),
        ("informe datos.csv --coste Sí:No=1 --coste si:no=2", 2, "repite"),
        ("informe datos.csv -o otros.docx", 2, "Termina su nombre en .html"),
        ("examen", 2, "Falta la opción -o"),
        ("examen -o a.xml --variantes dos", 2, "--variantes espera un entero"),
        ("informe ~$nada.xlsx", 1, "No existe el archivo"),
        (f"informe {'a' * 300}", 1, "No se puede leer"),
        ("examen -o a.xml --capitulos 1,4-2", 2, "--capitulos espera una lista"),
        ("examen -o examen.pdf", 1, ".xml"),
        ("examen -o a.xml --variantes 0", 1, "varia"),
        ("informe nada.csv", 1, "No existe el archivo"),
        ("informe datos.csv --positiva quizá", 1, "«No» y «Sí»"),
        ("informe datos.csv --coste Sí:quizá=1", 1, "ninguna clase «quizá»"),
        ("informe datos.csv --umbral 0.3", 1, "--positiva"),
        ("informe datos.csv --probabilidad probabilidad", 1, "--positiva"),
        ("informe datos.csv --hoja 1", 1, "no tiene hojas"),
        ("informe datos.csv -o no/a.html", 1, "No existe la carpeta"),
        ("informe datos.csv -o .", 1, "no es un archivo"),
    ],
)
def test_errors_are_in_spanish(run, line, code, message):
    found, out, err = run(line)
    assert (found, out) == (code, "")
    assert message in err
    assert not ENGLISH.search(err)


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_overwritten(run, link):
    if link:
        link("datos.csv", "enlace.html")
    code, _, err = run(f"informe datos.csv -o {'enlace.html' if link else './datos.csv'}")
    assert code == 1
    assert "archivo de entrada" in err
    assert Path("datos.csv").read_text("cp1252") == DATA


def test_a_failed_run_leaves_the_earlier_report_whole(run, monkeypatch):
    def fill_the_disk(path, content):
        path.write_text("<!doc")
        raise OSError

    Path("informe.html").write_text("anterior")
    assert run("informe datos.csv --real nada -o informe.html")[0] == 1
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "No se puede escribir" in run("informe datos.csv -o informe.html")[2]
    assert Path("informe.html").read_text() == "anterior"
    assert sorted(path.name for path in Path().iterdir()) == ["datos.csv", "informe.html"]


@pytest.mark.parametrize("name", ["banco.xml", "examen.html"])
def test_exam_writes_and_lists_its_files(run, name):
    code, out, _ = run(f"examen --variantes 2 --semilla 7 --capitulos 1-3,9 -o {name}")
    expected = exam_files(Path(name), variants=2, seed=7, chapters=[1, 2, 3, 9])
    assert code == 0
    assert set(out.splitlines()) == {f"Escrito: {path}" for path in expected}
    assert {path: path.read_text("utf-8") for path in expected} == expected


def test_the_sample_matches_its_data_set():
    data = cl.read_predictions(SAMPLE, groups="Solicitud")
    rows = data.groups.astype(int).to_numpy() - 1
    assert data.y_true.tolist() == cl.datasets.german_credit().y.iloc[rows].tolist()
    assert ((data.scores >= 0.5) == (data.y_pred == "malo")).all()


def test_the_program_runs_on_the_sample_on_an_ascii_terminal():
    command = [sys.executable, "-m", "course_lib.cli", "informe", SAMPLE, "--positiva", "malo"]
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, env=ascii_only, capture_output=True, check=True)
    assert "Encuentra 55 de 120 casos de «malo»" in " ".join(done.stdout.decode().split())


def test_reading_options_reach_the_reader(run):
    Path("a.csv").write_text("7,a,a,3\n8,a,b,1\n9,b,b,2\n")
    found = run("informe a.csv --sin-cabecera --real 2 --prediccion 3 --recuento 4 --json")[1]
    assert json.loads(found)["confusion_matrix"] == [[3, 1], [0, 2]]
    Path("b.csv").write_text("caso,uno,dos,Freq\n8,b,a,5\n7,a,a,9\n")
    Path("reales.html").write_text("caso,real\n7,a\n8,b\n")
    line = "informe b.csv --verdad reales.html --id caso --prediccion uno --prediccion dos"
    assert json.loads(run(f"{line} --ignorar Freq --json")[1])["metrics"]["accuracy"]["value"] == 1
    assert "archivo de entrada" in run(f"{line} -o reales.html")[2]
