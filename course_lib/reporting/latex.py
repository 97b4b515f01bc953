"""El informe como un documento de LaTeX, del que se puede copiar cualquier tabla."""

import unicodedata

from ..text import printable
from .blocks import Document, Table

_PREAMBLE = r"""% Informe de evaluación, escrito por course_lib
\documentclass[a4paper]{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{booktabs,float,graphicx,iftex}  % las tablas solo necesitan booktabs y graphicx
\floatplacement{table}{H}
\renewcommand{\tablename}{Tabla}
\sloppy"""
_MAX_LINES = 40  # las que caben en una página: una tabla más larga se reparte en varias

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_{}"}
    # Entre llaves, ni forman ligaduras, ni son opciones de «\\», ni los atrapa babel.
    | {character: f"{{{character}}}" for character in "[]*-`'"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
        "\u00a0": "~",
        "−": "$-$",
        "≤": r"$\le$",
        "≥": r"$\ge$",
        "∞": r"$\infty$",
    }
)


def as_latex(document: Document) -> str:
    findings = [f"\\item \\textbf{{{_tex(f.headline)}}} {_tex(f.body)}" for f in document.findings]
    parts = [f"\\section*{{{_tex(document.title)}}}", *map(_tex, document.subtitle)]
    parts.append("\n".join([r"\begin{itemize}", *findings, r"\end{itemize}"]))
    for title, blocks in document.without_figures():
        parts.append(f"\\subsection*{{{_tex(title)}}}")
        for block in blocks:
            if isinstance(block, str):
                parts.append(_tex(block))
            elif not block.folded:
                parts.extend(_tables(block))
    body = "\n\n".join(parts)
    return "\n".join([_PREAMBLE, *_fonts(body), r"\begin{document}", body, r"\end{document}", ""])


def _tex(text: str) -> str:
    return unicodedata.normalize("NFC", printable(text)).translate(_ESCAPES)


def _fonts(body: str) -> list[str]:
    """pdfLaTeX se detiene ante un carácter que no conoce; así, escribe su código y sigue."""
    rare = sorted({c for c in body if c > "\u00ff"})
    return [
        r"\ifPDFTeX",
        r"  \usepackage[T1]{fontenc}",
        r"  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}",
        *(
            rf"  \ifcsname u8:\detokenize{{{c}}}\endcsname\else"
            rf"\DeclareUnicodeCharacter{{{ord(c):04X}}}{{[U+{ord(c):04X}]}}\fi"
            for c in rare
        ),
        r"\fi",
    ]


def _tables(table: Table) -> list[str]:
    columns = "l" * table.text_columns + "r" * (len(table.header) - table.text_columns)
    header, *lines = (" & ".join(map(_tex, row)) + r" \\" for row in [table.header, *table.lines()])
    opening = [
        r"\begin{table}\centering\small",
        f"\\caption{{{_tex(table.caption)}}}\\smallskip",
        r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%",
        f"\\begin{{tabular}}{{{columns}}}\\toprule",
        header + r" \midrule",
    ]
    closing = [r"\bottomrule\end{tabular}}", r"\end{table}"]
    starts = range(0, len(lines), _MAX_LINES)
    return ["\n".join([*opening, *lines[at : at + _MAX_LINES], *closing]) for at in starts]
