"""Un ejercicio de valores como formulario: sus campos y lo que gana cada respuesta posible.

La página no corrige, consulta. Los números se reparten en tramos dentro de los cuales el corrector
dice siempre lo mismo, y aquí se le pregunta una vez por tramo y por opción.
"""

import itertools
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from .answers import band, is_number, options
from .feedback import Feedback
from .hints import slips
from .values import ONLY, ValueExercise

# La inicial de un rótulo, salvo que sea un símbolo, como en «p-valor» o «k».
_INITIAL = re.compile(r"^¿?[a-záéíóú](?=[a-záéíóúñ])")
_YES_NO = {True: "Sí", False: "No"}


@dataclass(frozen=True)
class Field:
    """Un campo. ``samples`` tiene un valor por cada cosa distinta que se puede responder en él."""

    key: str
    label: str
    samples: list[Any]


@dataclass(frozen=True)
class NumberField(Field):
    """Un número. Cada tramo empieza en uno de los ``cuts``, salvo el primero."""

    cuts: list[float]
    decimals: int
    signed: bool


@dataclass(frozen=True)
class ChoiceField(Field):
    """Una opción entre varias o, si es ``multiple``, un conjunto de ellas."""

    choices: list[str]
    multiple: bool

    def texts(self) -> list[list[str]]:
        """Las casillas que hay que marcar para dar cada muestra."""
        chosen = [set(map(_text, s if self.multiple else [s])) for s in self.samples]
        return [[choice for choice in self.choices if choice in texts] for texts in chosen]


def fields(exercise: ValueExercise) -> list[NumberField | ChoiceField]:
    """Los campos de un ejercicio, en orden.

    >>> [field.choices for field in fields(ValueExercise(answer={"sirve": False}))]
    [['Sí', 'No']]
    """
    return [_field(exercise, key) for key in exercise.expected]


def lookup_table(exercise: ValueExercise, number: str) -> dict[str, Any]:
    """Todo lo que el corrector puede decir de un ejercicio, listo para escribirlo en JSON.

    ``openings`` da el comienzo del veredicto según cada campo esté bien (b), mal (m) o vacío (v).
    En cada campo, ``earns`` tiene una entrada por muestra: ``None`` si es correcta y, si no, los
    mensajes candidatos, cada uno con las muestras que deben tener otros campos para decirlo.
    """
    form = fields(exercise)
    patterns = map("".join, itertools.product("bmv", repeat=len(form)))
    return {
        "openings": {pattern: _opening(exercise, number, pattern) for pattern in patterns},
        "fields": [
            ({"cuts": field.cuts} if isinstance(field, NumberField) else {"texts": field.texts()})
            | {"earns": [_earns(exercise, form, field.key, sample) for sample in field.samples]}
            for field in form
        ],
    }


def _field(exercise: ValueExercise, key: str) -> NumberField | ChoiceField:
    right = options(exercise.expected[key])[0]
    label = _INITIAL.sub(lambda m: m[0].upper(), exercise.labels.get(key, key or "Tu respuesta"))
    given = exercise.choices
    choices = list(given.get(key, ()) if isinstance(given, Mapping) else given)
    if isinstance(right, bool):
        choices = list(_YES_NO)
    if not choices:
        return _number_field(exercise, key, label)
    samples = choices
    if multiple := isinstance(right, set):
        sizes = range(1, len(choices) + 1)
        samples = [set(some) for size in sizes for some in itertools.combinations(choices, size)]
    if not any(exercise.matches(key, sample, exercise.expected[key]) for sample in samples):
        raise ValueError(f"«{label}»: la respuesta correcta no está entre sus opciones (choices=).")
    return ChoiceField(key, label, samples, list(map(_text, choices)), multiple)


def _number_field(exercise: ValueExercise, key: str, label: str) -> NumberField:
    rights, tolerance = options(exercise.expected[key]), exercise.tolerance_of(key)
    if not all(is_number(right) and math.isfinite(right) for right in rights):
        raise ValueError(f"«{label}» no es un número: da sus opciones en choices=.")
    answers = [exercise.expected, *exercise.mistaken.values()]
    known = [value for answer in answers if key in answer for value in options(answer[key])]
    bands = [band(value, tolerance) for value in known if math.isfinite(value)]
    bands += [band(slip.values[0], slip.tolerance) for slip in slips([rights[0]], tolerance)]
    cuts = sorted({cut for low, high in bands for cut in (low, math.nextafter(high, math.inf))})
    decimals = 0 if isinstance(rights[0], int) else max(round(-math.log10(tolerance)), 0)
    return NumberField(key, label, [cuts[0] - 1, *cuts], cuts, decimals, min(known) < 0)


def _text(choice: object) -> str:
    return _YES_NO[choice] if isinstance(choice, bool) else str(choice)


def _opening(exercise: ValueExercise, number: str, pattern: str) -> dict[str, Any]:
    states = dict(zip(exercise.expected, pattern, strict=True))
    if set(pattern) == {"b"}:
        feedback = Feedback("correcto", (), number)
    elif set(pattern) == {"v"}:
        feedback = Feedback("sin intentar", ("Escribe o elige tu respuesta.",), number)
    else:
        answered = [key for key, state in states.items() if state != "v"]
        wrong = [key for key, state in states.items() if state == "m"]
        summary = () if ONLY in states else (exercise.summary(answered, wrong),)
        feedback = Feedback("todavía no", summary, number)
    return feedback.to_dict()


def _earns(
    exercise: ValueExercise, form: list[NumberField | ChoiceField], key: str, sample: Any
) -> list[dict[str, Any]] | None:
    if exercise.matches(key, sample, exercise.expected[key]):
        return None

    def needs(other: str, value: Any) -> tuple[int, list[int]]:
        position = list(exercise.expected).index(other)
        samples = enumerate(form[position].samples)
        return position, [i for i, given in samples if exercise.matches(other, given, value)]

    return [
        {"message": message, "needs": [needs(*item) for item in others.items()]}
        for message, others in exercise.candidates(key, sample)
    ]
