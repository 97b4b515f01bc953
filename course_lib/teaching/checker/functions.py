"""Los ejercicios que se responden con una función."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .answers import is_blank, like, show
from .feedback import Feedback
from .hints import explain_error, hint
from .outcomes import Outcome, accepts, call, describe
from .values import ValueExercise

Cases = Sequence[tuple[Any, ...]]

_ONLY_POSSIBLE = "Se parece a un error típico, aunque el tuyo puede ser otro:"


@dataclass(frozen=True, kw_only=True)
class FunctionExercise:
    """Un ejercicio que se responde con una función, que se compara con ``solution``.

    ``cases`` es una lista de tuplas de argumentos, o una función que la devuelve. ``mistakes``
    asocia a cada mensaje una función que comete ese error.

    >>> exercise = FunctionExercise(
    ...     solution=lambda count, m: (count + 1) / (m + 1),
    ...     cases=[(0, 99), (4, 9)],
    ...     mistakes={"Falta sumar 1 arriba y abajo.": lambda count, m: count / m},
    ... )
    >>> exercise.check(lambda k, m: k / m)
    Ejercicio: todavía no.
    Casos superados: 0 de 2. Con `k` = `0`, `m` = `99`, tu función devuelve `0.0`.
    Falta sumar 1 arriba y abajo.
    """

    solution: Callable[..., Any]
    cases: Cases | Callable[[], Cases]
    tolerance: float = 1e-6
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    @cached_property
    def rubric(self) -> "Rubric":
        """Lo que dan la solución y cada error en cada caso."""
        cases = self.cases() if callable(self.cases) else self.cases
        mistakes = {message: _run(mistake, cases) for message, mistake in self.mistakes.items()}
        return Rubric(cases, _run(self.solution, cases), mistakes, self.tolerance)

    def check(self, answer: Any) -> Feedback:
        """Prueba una función con todos los casos."""
        return self.rubric.check(answer)


def _run(function: Callable[..., Any], cases: Cases) -> list[Outcome]:
    return [call(function, case) for case in cases]


@dataclass(frozen=True)
class Rubric:
    """Todo lo que hace falta para corregir una función. Son solo datos, y viajan a la página."""

    cases: Cases
    expected: list[Outcome]
    mistakes: dict[str, list[Outcome]]
    tolerance: float

    def check(self, answer: Any) -> Feedback:
        """Prueba una función con todos los casos."""
        unwritten = Feedback("sin intentar", ("Escribe la función y termínala con `return`.",))
        if not callable(answer):
            misuse = "Pasa la función misma, sin paréntesis ni argumentos: el corrector la llamará."
            return unwritten if is_blank(answer) else Feedback("todavía no", (misuse,))
        if not all(accepts(answer, case) for case in self.cases):
            count = len(self.cases[0])
            advice = f"Conserva los parámetros del enunciado: la función recibe {count}."
            return Feedback("todavía no", (advice,))
        outcomes = _run(answer, self.cases)
        if all(outcome.blank for outcome in outcomes):
            if "print" in getattr(getattr(answer, "__code__", None), "co_names", ()):
                advice = "Tu función no devuelve nada: `print` solo muestra un valor. Usa `return`."
                return Feedback("todavía no", (advice,))
            return unwritten
        problems = self._problems(answer, outcomes)
        if problems:
            return Feedback("todavía no", tuple(problems))
        return Feedback("correcto", (f"Casos superados: {len(outcomes)} de {len(outcomes)}.",))

    def _problems(self, answer: Callable[..., Any], outcomes: list[Outcome]) -> list[str]:
        failed = self._differences(outcomes, self.expected)
        if not failed:
            return self._side_effects(outcomes)
        named, first = self._likely_mistake(outcomes, failed)
        outcome = outcomes[first]
        result = f"devuelve {show(outcome.value)}" if outcome.error is None else "falla"
        summary = (
            f"Casos superados: {len(outcomes) - len(failed)} de {len(outcomes)}. "
            f"Con {describe(answer, self.cases[first])}, tu función {result}."
        )
        if outcome.error is not None:
            said, *general = explain_error(outcome.error)
            return [summary, said, *(named or general)]
        return [summary, *(named or [self._hint(outcome, self.expected[first])])]

    def _differences(self, ours: list[Outcome], theirs: list[Outcome]) -> set[int]:
        """Las posiciones de los casos en que dos funciones no coinciden."""
        return {
            i for i, outcome in enumerate(ours) if not outcome.agrees(theirs[i], self.tolerance)
        }

    def _likely_mistake(self, outcomes: list[Outcome], failed: set[int]) -> tuple[list[str], int]:
        """El error típico que explica los fallos, si lo hay, y el primer caso que lo muestra.

        Solo se afirma si coincide en todos los casos, y alguno es revelador. Si no, se da como
        posible: con otro descuido además, hacen falta dos casos a favor y ninguno en contra.
        """
        telling = {i for i, outcome in enumerate(outcomes) if outcome.telling}
        candidates = []
        for message, mistaken in self.mistakes.items():
            different = self._differences(outcomes, mistaken)
            evidence = telling & self._differences(mistaken, self.expected)
            if not different:
                return [message] if telling else [_ONLY_POSSIBLE, message], min(failed)
            if len(evidence) >= 2 and not evidence & different:
                candidates.append((len(different), min(evidence), message))
        if not candidates:
            return [], min(failed)
        _, first, message = min(candidates)
        return [_ONLY_POSSIBLE, message], first

    def _hint(self, outcome: Outcome, expected: Outcome) -> str:
        if expected.error is not None:
            return f"Con esos datos debe lanzar `{type(expected.error).__name__}`."
        if outcome.value is None:
            return "A alguna rama de tu función le falta el `return`."
        value = expected.value
        given = like(outcome.value, value)
        if isinstance(value, dict) and isinstance(given, dict):
            by_key = ValueExercise(answer=value, tolerance=self.tolerance)
            return " ".join(by_key.check(given).messages)
        by_hand = "Resuelve ese caso a mano y compáralo, paso a paso, con tu código."
        return hint(given, value, self.tolerance) or by_hand

    def _side_effects(self, outcomes: list[Outcome]) -> list[str]:
        if not any(
            a.mutated and not b.mutated for a, b in zip(outcomes, self.expected, strict=True)
        ):
            return []
        named = [
            message
            for message, mistaken in self.mistakes.items()
            if any(outcome.mutated for outcome in mistaken)
            and not self._differences(outcomes, mistaken)
        ]
        return named or [
            "Los resultados son correctos, pero tu función modifica los datos que recibe, y quien "
            "la llame los perderá. Trabaja sobre una copia (`.copy()`)."
        ]
