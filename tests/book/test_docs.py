"""Las cifras, las órdenes y las rutas de la documentación son las del código."""

import re
import tomllib
from pathlib import Path

import pytest
import typer

from book._ext.launch import MEGABYTES
from book._tools import notebooks
from course_lib.cli.app import app
from course_lib.cli.values import secret_seed
from course_lib.teaching import chapters
from course_lib.teaching.assignments import collecting
from course_lib.teaching.checker import load_exercises
from course_lib.teaching.exams import MAX_VARIANTS, exam_files, templates
from course_lib.teaching.exams.question import Question

ROOT = notebooks.ROOT
PAGES = ["README.md", "CHANGELOG.md", *(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]


def read(name):
    return " ".join((ROOT / name).read_text("utf-8").split())


@pytest.mark.parametrize(
    ("page", "phrase"),
    [
        ("examenes", f"Cuántas, hasta {MAX_VARIANTS}."),
        ("examenes", f"una de {len(str(secret_seed(None)))} cifras"),
        ("examenes", f"La tolerancia es {Question.tolerance} "),
        ("tareas", f"semilla de {len(str(secret_seed(None)))} cifras"),
        ("tareas", f"descomprimido | {collecting.MAX_FILE_BYTES // 10**6} MB"),
        ("tareas", f"entregadas | {collecting.MAX_TOTAL_BYTES // 10**6} MB"),
        ("tareas", f"el ZIP | {collecting.MAX_FILES:_} |".replace("_", " ")),
        ("navegador", f"anuncia {MEGABYTES} MB"),
    ],
)
def test_a_limit_is_the_one_in_the_code(page, phrase):
    assert phrase in read(f"docs/{page}.md")


def test_the_bank_weighs_what_is_said():
    bank = exam_files(Path("banco.xml"), variants=30, seed=1, concepts=True)[Path("banco.xml")]
    assert f"ocupa {len(bank.encode()) / 10**6:.0f} MB" in read("docs/examenes.md")


def test_every_count_of_the_course_is_true():
    right = {
        "capítulos": len(chapters.folders()),
        "ejercicios": sum(len(load_exercises(chapter)) for chapter in chapters.folders()),
        "plantillas": len(templates()),
    }
    text = " ".join(map(read, [*PAGES, "book/index.md", "book/apendices/guia_docente.md"]))
    said = re.findall(rf"(\d\d+) ({'|'.join(right)})", text.replace("diecisiete", "17"))
    assert said
    assert [(count, noun) for count, noun in said if int(count) != right[noun]] == []


@pytest.mark.parametrize(
    ("page", "commands"), [("examenes", ["examen"]), ("tareas", ["tarea", "calificar"])]
)
def test_a_page_names_the_options_of_its_commands_and_no_others(page, commands):
    known = typer.main.get_command(app).commands
    options = {option.opts[0] for name in commands for option in known[name].params}
    named = set(re.findall(r"[` ](--?[a-z]+)", read(f"docs/{page}.md")))
    assert named == {option for option in options if option.startswith("-")}


def test_every_make_target_is_explained_and_every_one_named_exists():
    targets = set(re.findall(r"^(\w+):.*## ", (ROOT / "Makefile").read_text("utf-8"), re.M))
    assert targets - set(re.findall(r"`make (\w+)", read("docs/adaptar.md"))) == {"help"}
    assert set(re.findall(r"`make (\w+)", " ".join(map(read, PAGES)))) <= targets


def test_the_table_of_layers_is_the_one_that_is_enforced():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    rows = re.findall(r"^\| (`.*?`) \|", (ROOT / "docs/arquitectura.md").read_text("utf-8"), re.M)
    assert [set(re.findall(r"\w+", row)) for row in rows] == [
        set(re.findall(r"\w+", layer)) for layer in layers
    ]


@pytest.mark.parametrize("page", PAGES)
def test_paths_and_links_lead_somewhere(page):
    text = read(page)
    paths = re.findall(r"`((?:book|course_lib|tests|benchmarks|docs|\.github)/[\w./-]*)`", text)
    assert [path for path in paths if "NN" not in path and not (ROOT / path).exists()] == []
    for name, anchor in re.findall(r"\]\(([\w./]*\.md)?(?:#([\w-]+))?\)", text):
        target = (ROOT / page).parent / name if name else ROOT / page
        titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
        anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
        assert not anchor or anchor in anchors, (name, anchor)
