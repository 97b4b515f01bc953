"""Lista las palabras que hunspell no conoce en el libro, los cuestionarios y la documentación.

Si una es correcta, añádela a `book/_tools/palabras.txt`. El código y las fórmulas no se revisan.
"""

import argparse
import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from book._tools import notebooks

WORD_LIST = Path(__file__).with_name("palabras.txt")
SOURCES = ("*.md", "docs/*.md", "book/*.md", "book/apendices/*.md", "course_lib/**/quiz.toml")
# Sus títulos y sus autores están en otros idiomas.
FOREIGN_FILES = {"bibliografia.md"}
MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True)
# En cursiva van los términos ingleses: con «precision» en la lista, pasaría esa falta de tilde.
NOT_PROSE = 'em, code, pre, script, style, kbd, .math, [lang="en"]'
WORD = re.compile(r"\b[a-záéíóúüñ]{2,}\b", re.I)
ADDRESS = re.compile(r"https?://\S+")

Passage = tuple[str, str]  # dónde está, y su texto


class HunspellMissingError(Exception):
    """No está hunspell, o no tiene el diccionario de español."""


def default_paths() -> list[Path]:
    """Todo lo que se revisa."""
    others = [path for pattern in SOURCES for path in sorted(notebooks.ROOT.glob(pattern))]
    return notebooks.chapters() + [path for path in others if path.name not in FOREIGN_FILES]


def misspellings(paths: Iterable[Path]) -> list[tuple[str, str]]:
    """Cada palabra desconocida, con su lugar."""
    found = dict.fromkeys(
        (f"{_name(path)}, {place}", word)
        for path in paths
        for place, text in _passages(path)
        for word in WORD.findall(ADDRESS.sub(" ", text))
    )
    accepted = _accepted()
    unknown = _unknown({word for _, word in found if not {word, word.lower()} & accepted})
    return [(place, word) for place, word in found if word in unknown]


def _name(path: Path) -> str:
    """Todos los cuestionarios se llaman igual, y los distingue su carpeta."""
    return f"{path.parent.name}/{path.name}" if path.suffix == ".toml" else path.name


def _passages(path: Path) -> Iterator[Passage]:
    if path.suffix == ".ipynb":
        yield from _notebook_passages(path)
    elif path.suffix == ".toml":
        yield from _quiz_passages(path)
    else:
        yield from _markdown_passages(path.read_text(encoding="utf-8"))


def _notebook_passages(path: Path) -> Iterator[Passage]:
    for index, cell in enumerate(notebooks.read(path).cells):
        alt = cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")
        prose = [text for _, text in _markdown_passages(notebooks.markdown(cell))]
        comments = re.findall(r"(?:^\s*|  )# (.*)", cell.source, re.M)
        if "solution" in notebooks.tags(cell):  # su razonamiento está en los comentarios
            prose += [_prose(MARKDOWN.renderInline(comment)) for comment in comments]
        yield f"celda {index}", " ".join([alt, *prose])


def _quiz_passages(path: Path) -> Iterator[Passage]:
    questions = tomllib.loads(path.read_text(encoding="utf-8")).get("pregunta", [])
    for number, question in enumerate(questions, start=1):
        for part in [question, *question["opcion"]]:
            text = f"{part['texto']} {part.get('explicacion', '')}"
            yield f"pregunta {number}", _prose(MARKDOWN.renderInline(text))


def _markdown_passages(markdown: str) -> Iterator[Passage]:
    for token in MARKDOWN.parse(markdown):
        if token.map and token.type in {"inline", "html_block"}:
            yield f"línea {token.map[0] + 1}", _prose(MARKDOWN.renderInline(token.content))


def _prose(html: str) -> str:
    soup = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for element in soup.select(NOT_PROSE):
        element.replace_with(" ")
    return " ".join([soup.get_text(" "), *(str(image["alt"]) for image in soup.select("[alt]"))])


def _accepted() -> set[str]:
    lines = WORD_LIST.read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line and not line.startswith("#")}


def _unknown(words: set[str]) -> set[str]:
    try:
        result = subprocess.run(
            # Sin el diccionario personal del usuario, que cambiaría el resultado.
            ["hunspell", "-l", "-i", "utf-8", "-d", "es_ES", "-p", os.devnull],
            input="\n".join(words),
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"LC_ALL": "C.UTF-8"},
            check=True,
        )
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        raise HunspellMissingError(
            "Falta hunspell o su diccionario es_ES (en Debian, «apt install hunspell hunspell-es»)."
        ) from error
    return set(result.stdout.split())


def main(arguments: list[str] | None = None) -> int:
    """Imprime las palabras desconocidas. Devuelve 1 si hay alguna."""
    parser = argparse.ArgumentParser(prog="python -m book._tools.spelling", description=__doc__)
    parser.add_argument("archivos", nargs="*", type=Path, help=".ipynb, .md o .toml; o todos")
    try:
        found = misspellings(parser.parse_args(arguments).archivos or default_paths())
    except (HunspellMissingError, OSError) as error:
        parser.error(str(error))
    for place, word in found:
        print(f"{place}: {word}")
    print(f"Palabras desconocidas: {len({word for _, word in found})}.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
