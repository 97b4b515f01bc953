"""¿Tiene una matriz guardada la clase real en las filas, o la predicha?

Sin ningún rótulo vale el convenio del libro y de scikit-learn. Un rótulo que no se entiende entero
puede decir lo contrario, así que se pregunta.
"""

import re
from collections.abc import Iterable
from itertools import chain

from ..confusion.crosstab import ROLE, Role, role_of, roles
from .table import Table

_LINK = r"en|por|las?|los|son|in|the|are|clases?|class|valor(es)?|values?|etiquetas?|labels?"
#: Un rótulo, palabra a palabra: papeles, ejes («Real ↓», «columnas: predicción») y lo que los une.
_TOKEN = re.compile(
    rf"(?P<r>{ROLE})|(?P<o>\bmodelo?\b)"
    r"|(?P<m>(?P<down>[↓⬇▼]|\b(filas?|rows?|vertical|eje y|y.axis)\b)|(?P<arrow>[-=]>|[→➡►▶⇒])"
    r"|\b(columnas?|columns?|cols?|horizontal|eje x|x.axis)\b)"
    rf"|(?P<link>\b({_LINK})\b)|(?P<e>[:=])|(?P<x>\w+|[\\/|,;.])",
    re.IGNORECASE,
)
_ROLE_ALONE = re.compile(rf"(?:{_LINK}|[y\s_.(])*{ROLE}(?:{_LINK}|[\s_.:)])*(\(.*)?", re.IGNORECASE)

#: Un papel, y si se dice de las filas.
Claim = tuple[Role, bool]


def role_of_rows(table: Table, corners: list[str], claims: list[Claim]) -> Role:
    """``corners`` son los textos de la esquina, y ``claims``, lo que ya dicen las clases."""
    around = [
        ["", " ".join(row).strip()] if table.is_printed or any(map(_is_an_axis, row)) else row
        for row in table.above
    ]
    found = {text: _marked(text) for text in chain(corners, *around)}
    plain = [text for text in corners if found[text] == []]
    over = [text for row in around for text in row[1:] if found[text] == []]
    said = [*claims, *chain(*filter(None, found.values())), *_named(over, are_rows=False)]
    for of_rows, *of_columns in (re.split(r"[\\/|→]", corner) for corner in plain):
        # Al imprimir una tabla, pandas pone en la esquina el nombre de sus columnas.
        if said or of_columns or not table.is_printed:
            said += _named([of_rows], are_rows=True) + _named(of_columns, are_rows=False)
    answers = {(role == "true") == are_rows for role, are_rows in said}
    is_clear = len(answers) == 1 or not (answers or _may_be_turned(table, corners))
    if is_clear and None not in found.values():
        return "true" if all(answers) else "pred"
    raise ValueError(
        "Parece una matriz de confusión, pero sus rótulos se contradicen o no bastan para saber "
        'qué hay en sus filas. Si es la clase real, añade --filas real (rows="true" en Python); si '
        'es la predicha, --filas prediccion (rows="pred").'
    )


def _may_be_turned(table: Table, corners: list[str]) -> bool:
    """Solo no dice nada de los ejes un título que no nombra ninguno, ni ningún papel.

    R guarda sus tablas entre comillas y sin esos nombres, y suele poner la predicción en las filas.
    """
    labels = chain(corners, *(row[1:] * (not table.is_printed) for row in table.above))
    is_named = any(text.strip().lower() not in ("", "casos") for text in labels)
    tokens = (token for row in table.above for token in _TOKEN.finditer(" ".join(row)))
    return is_named or any(t["r"] or t["m"] for t in tokens) or table.starts_with_quotes


def _is_an_axis(text: str) -> bool:
    """Como «Filas:», cuyo papel va en la celda de al lado."""
    return [t.lastgroup for t in _TOKEN.finditer(text) if not (t["link"] or t["e"])] == ["m"]


def _named(texts: Iterable[str], *, are_rows: bool) -> list[Claim]:
    """El papel de los textos que nombran uno, y nada más: «Clase predicha», pero no «pred_rf»."""
    found = map(roles, filter(_ROLE_ALONE.fullmatch, texts))
    return [(named[0], are_rows) for named in found if len(named) == 1]


def _marked(text: str) -> list[Claim] | None:
    """Cada papel que va junto a una flecha o al nombre de un eje; ``None`` si no queda claro."""
    # Un paréntesis que trae su propio papel no habla de lo que va antes.
    text = re.sub(r"\([^)]*", lambda aside: "," * bool(roles(aside[0])) + aside[0], text)
    tokens = [token for token in _TOKEN.finditer(text) if not token["link"]]
    kinds = "".join(str(token.lastgroup) for token in tokens)
    if kinds.count("m") == 1 and (at := kinds.find("rmr")) >= 0 and tokens[at + 1]["arrow"]:
        return [(role_of(tokens[at]), True)]  # «Real → Predicho» se lee como una esquina partida
    # Eje y papel; papel y eje; o «papel: eje», si ese eje no lleva su propio papel detrás.
    pairs = list(re.finditer("me?[ro]|rm(?!e)|rem(?!e|r(?!e))", kinds))
    if kinds.count("r") > len(pairs) < kinds.count("m") and (pairs or len(set(roles(text))) > 1):
        return None
    ends = ((tokens[pair.start()], tokens[pair.end() - 1]) for pair in pairs)
    return [(role_of(a if a["r"] else b), bool(a["down"] or b["down"])) for a, b in ends]
