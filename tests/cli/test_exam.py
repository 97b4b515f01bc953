"""La orden `examen`: la semilla es secreta, y ninguna clave se pierde."""

import re
from pathlib import Path

import pytest

from course_lib.cli import main

each_format = pytest.mark.parametrize("name", ["e.xml", "e.html"])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(options):
        assert main(f"examen --variantes 2 --capitulos 1-3 {options}".split()) == 0
        return capsys.readouterr()

    return run


def text(name):
    return Path(name).read_text("utf-8")


def seed_in(key):
    return re.search(r"\d{30,}", text(key))[0]


@each_format
def test_the_drawn_seed_is_only_in_the_key_and_repeats_the_exam(run, name):
    out, err = run(f"-o {name} --conceptos")
    seed, exam = seed_in("e_clave.html"), text(name)
    public = (
        exam + text("e_clave.csv") + out + err + " ".join(path.name for path in Path().iterdir())
    )
    assert not any(seed[start : start + 9] in public for start in range(len(seed) - 8))
    assert "semilla" not in public.lower()
    command = re.search("course-lib (.*)</code>", text("e_clave.html"))[1]
    assert main(re.sub("</?b>", "", command).split()) == 0
    assert text(name.replace("e.", "copia.")) == exam
    assert run(f"-o {name} --conceptos --semilla {seed}").err == ""
    assert not list(Path().glob("*anterior*"))


@each_format
def test_each_run_draws_another_exam_and_keeps_the_earlier_keys(run, name):
    exams, keys = [], []
    for _ in range(3):
        run(f"-o {name}")
        exams.append(text(name))
        keys.append(text("e_clave.html"))
    assert len(set(exams)) == 3
    assert [text(f"e_clave_anterior_{number}.html") for number in (1, 2)] == keys[:2]


def test_the_same_seed_with_other_chapters_keeps_the_earlier_key_too(run):
    run("-o e.html")
    first = text("e_clave.html")
    run(f"-o e.html --semilla {seed_in('e_clave.html')} --capitulos 4")
    assert text("e_clave_anterior_1.html") == first != text("e_clave.html")


def test_a_table_of_answers_with_marks_added_stops_the_command(run):
    run("-o e.html")
    Path("e_clave.csv").write_text(text("e_clave.csv").replace("\n", ",nota\n", 1), "utf-8")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["examen", "--variantes", "2", "-o", "e.html"]) == 1
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@each_format
def test_a_short_seed_works_unseen_and_with_a_warning(run, name):
    assert "se encuentra probando" in run(f"-o {name} --semilla 86420").err
    assert "86420" not in text(name)
    assert "86420" in text("e_clave.html")
