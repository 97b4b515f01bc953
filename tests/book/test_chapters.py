"""Los capítulos del libro, tal como están guardados."""

import nbformat
import pytest

from book._tools import conventions, notebooks


def test_the_contents_list_every_page_once_and_no_missing_chapter():
    pages = [path for path in notebooks.BOOK.rglob("*.md") if path.name != "README.md"]
    names = [
        path.relative_to(notebooks.ROOT).with_suffix("").as_posix()
        for path in {*pages, *notebooks.chapters()}
        if ".ipynb_checkpoints" not in path.parts
    ]
    assert sorted(name for _, name in notebooks.contents()) == sorted(names)


def test_each_chapter_has_a_number_of_its_own():
    numbers = [int(path.name[:2]) for path in notebooks.in_folder()]
    assert len(set(numbers)) == len(numbers)
    assert set(notebooks.chapters()) <= set(notebooks.in_folder())


@pytest.mark.parametrize("path", notebooks.in_folder(), ids=lambda path: path.stem)
def test_the_conventions_hold(path):
    notebook = notebooks.read(path)
    nbformat.validate(notebook)
    assert list(conventions.problems(notebook)) == []
