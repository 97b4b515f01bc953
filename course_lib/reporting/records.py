"""El informe como datos: tablas de pandas, o tipos de JSON con ``None`` por lo no definido."""

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd

from ..inference import Comparison, Interval
from ..metrics import per_class
from .analysis import Analysis
from .subgroups import Breakdown

_PARTS = {"valor": "value", "inferior": "low", "superior": "high"}
_PER_CLASS = {
    "precisión": "precision",
    "sensibilidad": "recall",
    "especificidad": "specificity",
    "F1": "f1",
}


def interval_table(
    rows: Mapping[Any, Mapping[str, Interval]], names: Mapping[str, str], index: str
) -> pd.DataFrame:
    """Tres columnas por métrica: ``valor``, ``inferior`` y ``superior``."""
    cells = [
        [getattr(row.get(key), field, math.nan) for key in names for field in _PARTS.values()]
        for row in rows.values()
    ]
    columns = pd.MultiIndex.from_tuples(
        [(name, part) for name in names.values() for part in _PARTS]
    )
    return pd.DataFrame(cells, pd.Index(list(rows), name=index, tupleize_cols=False), columns)


def long_table(analysis: Analysis) -> pd.DataFrame:
    """Una fila por modelo y métrica, que es como la esperan otros programas."""
    rows = [
        (model, analysis.names[key], e.value, e.low, e.high, e.level, e.baseline)
        for model, estimates in analysis.estimates.items()
        for key, e in estimates.items()
    ]
    return pd.DataFrame(rows, columns=["modelo", "métrica", *_PARTS, "nivel", "trivial"])


def as_dict(analysis: Analysis, findings: tuple[str, ...]) -> dict[str, Any]:
    """Las claves del primer modelo van arriba; con varios, ``models`` trae las de cada uno."""
    cases = analysis.cases
    each = {name: _model(analysis, name) for name in cases.models}
    return {
        "version": 2,
        "n": len(cases.true),
        "labels": list(cases.labels),
        "positive": cases.positive,
        "average": "macro" if cases.positive is None and len(cases.labels) > 2 else None,
        "level": analysis.level,
        "procedure": analysis.is_procedure,
        **next(iter(each.values())),
        "models": each if len(each) > 1 else None,
        "comparison": {key: _difference(c) for key, c in analysis.comparison.items()} or None,
        "ranking": {
            key: {
                "order": list(ranking.values),
                "tied": ranking.tied,
                "against_best": {name: _difference(c) for name, c in ranking.comparisons.items()},
            }
            for key, ranking in analysis.rankings.items()
        }
        or None,
        "subgroups": [row for found in analysis.breakdowns for row in _breakdown(found)] or None,
        "findings": list(findings),
    }


def _model(analysis: Analysis, name: str) -> dict[str, Any]:
    cases, found, cm = analysis.cases, analysis.estimates[name], analysis.cases.models[name].matrix
    chance, best = analysis.chance(name), analysis.thresholds.get(name)
    against = {key: _difference(c) for key, c in analysis.against_trivial[name].items()}
    return {
        "confusion_matrix": cm.counts.tolist(),
        "metrics": {key: _numbers(e, *_PARTS.values()) for key, e in found.items()},
        "interval_notes": {key: list(e.notes) for key, e in found.items() if e.notes},
        "baseline": {
            "label": cases.majority,
            "metrics": {key: _finite(e.baseline) for key, e in found.items()},
            "accuracy_difference": against.get("accuracy"),
        },
        "per_class": [
            {"label": label, "support": int(row["soporte"])}
            | {key: _finite(row[column]) for column, key in _PER_CLASS.items()}
            for label, row in zip(cases.labels, per_class(cm).to_dict("records"), strict=True)
        ],
        "chance": chance and {"pvalue": _finite(chance.pvalue), "at_floor": chance.at_floor},
        "cost": analysis.costs
        and {
            "cheapest_label": analysis.answer,
            "difference": against["expected_cost"],
            "best_threshold": best and _numbers(best, "threshold", "value"),
        },
    }


def _breakdown(found: Breakdown) -> list[dict[str, Any]]:
    return [
        {
            "model": found.model,
            "column": found.column,
            "subgroup": str(name),
            "n": int(cm.total),
            "support": cm.true_totals.tolist(),
            "too_small": name in found.small,
            "metrics": {
                k: _numbers(x.interval, *_PARTS.values()) for k, x in found.sides[name].items()
            },
            "gaps": {key: _difference(c) for key, c in found.gaps.get(name, {}).items()},
        }
        for name, cm in found.matrices.items()
    ]


def _difference(found: Comparison) -> dict[str, Any]:
    sides = {"a": _finite(found.value_a), "b": _finite(found.value_b)}
    numbers = _numbers(found, "difference", "low", "high", "pvalue")
    return {**sides, **numbers, "conclusive": bool(found.conclusive)}


def _numbers(source: object, *names: str) -> dict[str, float | None]:
    return {name: _finite(getattr(source, name)) for name in names}


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None
