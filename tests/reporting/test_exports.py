import pickle
import re
import shutil
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from matplotlib.image import imread

import course_lib as cl

CLASSES = ["1.5", r"\input{x}_50% & $a^#~", "[x](http://a.b) <b>|*y*", "=1+1", "猫 α"]
MODELS = ["=SUMA(A1)", "[v1.2]", "-red"]


@pytest.fixture(scope="module")
def report():
    rng = np.random.default_rng(0)
    true = rng.integers(5, size=300)
    tables = (rng.dirichlet(np.ones(5), 300) * 0.7 + 0.3 * np.eye(5)[true] for _ in MODELS)
    scores = {m: pd.DataFrame(t, columns=CLASSES) for m, t in zip(MODELS, tables, strict=True)}
    return cl.report(np.array(CLASSES)[true], scores=scores, by=["*a", "2.5"] * 150)


def accuracy(report):
    return report.models[MODELS[0]]["accuracy"]


def test_the_table_has_every_model_and_metric(report):
    table, found = report.table(), accuracy(report)
    assert table.index.tolist() == MODELS
    assert table.loc[MODELS[0], "exactitud"].tolist() == [found.value, found.low, found.high]
    assert table.shape[1] == 3 * len(report.metrics)


@pytest.mark.parametrize(("decimal", "separator"), [(".", ","), (",", ";")])
def test_the_csv_holds_the_numbers_and_no_formula(report, tmp_path, decimal, separator):
    (path,) = report.save(tmp_path / "a.csv", decimal=decimal)
    table = pd.read_csv(path, sep=separator, decimal=decimal)
    assert table["modelo"].unique().tolist() == ["'=SUMA(A1)", "[v1.2]", "'-red"]
    assert table.loc[0, "inferior"] == pytest.approx(accuracy(report).low)


def test_the_workbook_keeps_names_as_text(report, tmp_path):
    book = openpyxl.load_workbook(*report.save(tmp_path / "a.xlsx", decimal=","))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {*CLASSES, *MODELS} <= {cell.value for cell in cells}
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    found = accuracy(report)
    written = f"{found.value:.3f} [{found.low:.3f};\u00a0{found.high:.3f}]".replace(".", ",")
    assert book["Tablas"]["B3"].value == written
    assert book["Cifras"]["C2"].value == pytest.approx(found.value)


def test_markdown_shows_names_as_they_are(report, tmp_path):
    (path,) = report.save(tmp_path / "a.md")
    tokens = MarkdownIt("commonmark").enable("table").parse(path.read_text("utf-8"))
    inline = [token.children for token in tokens if token.type == "inline"]
    assert {part.type for parts in inline for part in parts} <= {
        "text",
        "strong_open",
        "strong_close",
    }
    assert {*CLASSES, *MODELS} <= {"".join(part.content for part in parts) for parts in inline}


def test_a_decimal_comma_changes_every_number_and_no_name(report):
    text = str(report.with_decimal(",")).partition("Cómo se ha hecho")[0]
    assert set(re.findall(r"\d+\.\d+", text)) == {"1.5", "2.5", "1.2"}
    assert f"{accuracy(report).value:.3f}".replace(".", ",") in text


def test_latex_escapes_names(report, tmp_path):
    (path,) = report.save(tmp_path / "a.tex")
    assert r"\textbackslash{}input\{x\}\_50\% \& \$a\textasciicircum{}\#" in path.read_text("utf-8")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="necesita LaTeX")
def test_latex_compiles(report, tmp_path):
    report.save(tmp_path / "a.tex", decimal=",")
    command = ["pdflatex", "-halt-on-error", "-draftmode", "-interaction=batchmode", "a.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode == 0


def test_each_figure_gets_its_file(tmp_path):
    report = cl.report(["$a^", "_b"] * 10, scores=np.linspace(1, 0, 20), positive="_b")
    files = report.save(tmp_path / "f.pdf")
    assert [f.name for f in files] == [
        f"f-{n}.pdf" for n in ("matriz", "roc", "precision", "calibracion")
    ]
    assert all(file.read_bytes().startswith(b"%PDF") for file in files)


def test_no_label_is_cut_at_the_edge_of_a_figure(tmp_path):
    names = ["setosa", "versicolor", "virginica"]
    cl.report(names * 9, names * 9).save(tmp_path / "f.png")
    image = imread(tmp_path / "f-matriz.png")
    assert (image[[0, -1]] == 1).all() and (image[:, [0, -1]] == 1).all()


def test_the_methods_name_the_version_and_list_what_they_cite(report):
    paragraph, *works = report.methods.split("\n\n")
    assert f"course_lib {cl.__version__}" in paragraph
    listed = {re.match(r"(\w+), .*?\((\d{4})\)", work).groups() for work in works}
    assert {("Holm", "1979"), ("Clopper", "1934")} <= listed
    assert all(re.search(rf"{name}[^()]* \({year}\)", paragraph) for name, year in listed)


def test_an_unknown_format_is_refused(report, tmp_path):
    with pytest.raises(ValueError, match=r"\.xlsx"):
        report.save(tmp_path / "a.docx")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".tex", ".md"])
def test_a_report_replaces_an_earlier_report_and_nothing_else(tmp_path, suffix):
    report, path = cl.report([0, 1], [0, 1]), tmp_path / f"a{suffix}"
    report.save(path)
    assert report.save(path, decimal=",") == [path]
    openpyxl.Workbook().save(path) if suffix == ".xlsx" else path.write_text("real,pred\n1,0\n")
    before = path.read_bytes()
    with pytest.raises(ValueError, match="no lo ha escrito course-lib"):
        report.save(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_a_report_that_was_edited_is_not_replaced(tmp_path, suffix):
    report, path = cl.report(["sí", "no"], ["sí", "no"]), tmp_path / f"a{suffix}"
    text = report.save(path)[0].read_text("utf-8")
    for edited in (text + "Mis conclusiones.", text.replace("exactitud", "acierto", 1)):
        path.write_text(edited, "utf-8")
        with pytest.raises(ValueError, match="se ha editado"):
            report.save(path)
        assert path.read_text("utf-8") == edited
    path.write_text(text, "utf-8", newline="\r\n")  # como lo deja Git en Windows
    assert report.save(path) == [path]


def test_a_workbook_with_a_note_added_is_not_replaced(report, tmp_path):
    book = openpyxl.load_workbook(path := report.save(tmp_path / "a.xlsx")[0])
    book["Tablas"]["K1"] = "mi nota"
    book.save(path)
    with pytest.raises(ValueError, match="se ha editado"):
        report.save(path)


def test_a_long_paragraph_has_room_in_the_workbook(report, tmp_path):
    sheet = openpyxl.load_workbook(*report.save(tmp_path / "a.xlsx"))["Texto"]
    longest = max(sheet["A"], key=lambda cell: len(cell.value))
    lines = len(longest.value) / sheet.column_dimensions["A"].width
    assert sheet.row_dimensions[longest.row].height >= 15 * lines > 100


def test_a_report_can_be_sent_to_another_process(report):
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


@pytest.mark.parametrize("suffix", [".tex", ".md"])
def test_a_long_table_is_written_whole_or_said_to_be_elsewhere(tmp_path, suffix):
    names = [f"c{i:02}" for i in range(50)]
    (path,) = cl.report(names * 2, names * 2).save(tmp_path / f"a{suffix}")
    text = path.read_text("utf-8")
    assert all(name in text for name in names)
    assert "La matriz completa (50 clases): en el HTML y en el XLSX." in text


@pytest.mark.parametrize("kind", ["pdf", "png"])
def test_a_figure_only_replaces_one_of_its_own(tmp_path, kind):
    report = cl.report([0, 0, 1, 1], [0, 1, 1, 1])
    (path,) = report.save(tmp_path / f"tesis.{kind}")
    assert report.save(tmp_path / f"tesis.{kind}") == [path]
    path.write_bytes(b"mi figura")
    with pytest.raises(ValueError, match="ya existe"):
        report.save(tmp_path / f"tesis.{kind}")
    assert path.read_bytes() == b"mi figura"
