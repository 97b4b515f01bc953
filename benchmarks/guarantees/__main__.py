"""Imprime las simulaciones que citan los docs: ``python -m benchmarks.guarantees [TABLA ...]``."""

import argparse

import numpy as np

from . import drawn, estimators, fixed, prevalence, procedures, reports


def main():
    of_fixed = *fixed.TABLES, drawn.drawn, *prevalence.TABLES, *reports.TABLES
    simulations = *of_fixed, estimators.bootstrap_632, *procedures.TABLES
    tables = {table.__name__: table for table in simulations}
    parser = argparse.ArgumentParser(description="Las garantías estadísticas, por simulación.")
    parser.add_argument("tablas", nargs="*", help=f"por defecto, todas: {', '.join(tables)}")
    chosen = parser.parse_args().tablas or tables
    if unknown := [name for name in chosen if name not in tables]:
        parser.error(f"no existe la tabla {unknown[0]}. Elige entre {', '.join(tables)}.")
    for name in chosen:
        print(f"\n## {name}\n")
        for position, row in enumerate(tables[name](np.random.default_rng(0))):
            print("|", " | ".join(map(str, row)), "|", flush=True)
            if position == 0:
                print("|" + " --- |" * len(row))


if __name__ == "__main__":
    main()
