# Cada objetivo prepara .venv si hace falta. Otro intérprete: make book PYTHON=python3.13
# Las rutas son relativas, para que la carpeta del curso pueda llevar espacios y tildes.
PYTHON ?= python3
JOBS ?= auto
ARGS ?=

OLDEST := 3.11
NEWEST := 3.15
PLATFORMS := x86_64-manylinux_2_28 x86_64-pc-windows-msvc aarch64-apple-darwin

BIN := .venv/bin
UV := $(BIN)/uv --system-certs
PINS := .venv/versiones.txt
# $(READY) instala requirements.txt entero, y $(READY)-book, solo ese grupo de pyproject.toml.
READY := .venv/.instalado
INSTALL := $(UV) pip install --quiet --python .venv --build-constraints $(PINS)
# Ya hay un proceso en cada núcleo, y los archivos más lentos son los primeros.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n $(JOBS) --no-loadscope-reorder

# uv no compila los módulos al instalarlos: Python guarda los que importa, salvo con esta variable.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.PHONY: help book test lint pytest nbval rerun refresh lab slides pdf handouts pyodide cdn released guarantees bench lock wheels

help: ## Muestra esta lista
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-11s %s\n", $$1, $$2}' Makefile

book: $(READY)-book ## Construye el sitio en _build/html
	$(BIN)/jupyter-book build . --all -W --keep-going

# De dos en dos, para que ningún núcleo espere a un navegador. Lo que falla pronto va primero.
test: $(READY) $(READY)-book $(READY)-notebooks ## Lo comprueba todo: lint, pytest, nbval y rerun
	$(MAKE) --no-print-directory -j2 lint pytest nbval rerun

lint: $(READY) ## Comprueba el estilo, los tipos y las capas de importación
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: $(READY) book ## Prueba el paquete, el sitio, las diapositivas, el PDF y la ortografía
	$(PYTEST) --dist loadfile $(ARGS)

nbval: $(READY) ## Ejecuta los capítulos y compara sus salidas y figuras con las guardadas
	$(PYTEST) --dist loadscope --nbval --nbval-current-env book/[0-9][0-9]_*.ipynb

rerun: $(READY)-notebooks ## Comprueba las soluciones y que las diapositivas se repiten en cualquier orden
	$(BIN)/python -m book._tools.rerun $(ARGS)

refresh: $(READY)-notebooks ## Ejecuta los capítulos y guarda sus salidas (uno solo: ARGS=book/02_ratios.ipynb)
	$(BIN)/python -m book._tools.refresh $(ARGS)

lab: $(READY)-lab ## Abre el curso en JupyterLab
	$(BIN)/python -m book._tools.lab $(ARGS)

slides: $(READY)-lab $(READY)-browser ## Dice qué diapositivas no caben o tienen la letra pequeña
	$(BIN)/python -m book._tools.slides $(ARGS)

pdf: book $(READY)-browser ## Escribe el libro en _build/pdf
	$(BIN)/python -m book._tools.pdf

handouts: $(READY)-book ## Escribe los cuadernos sin soluciones en _build/handouts
	$(BIN)/python -m book._tools.handouts

pyodide: $(READY) ## Ejecuta los cuadernos con las versiones de Pyodide, en un entorno aparte
	$(BIN)/python -m pytest tests/on_request/test_versions.py $(ARGS)

cdn: $(READY) book ## Ejecuta los cuadernos en Chromium con el Pyodide de Internet
	$(BIN)/python -m pytest tests/on_request/test_cdn.py $(ARGS)

released: $(READY) ## Prueba la versión 0.1.0, con sus cuadernos, contra el paquete de hoy
	$(PYTEST) tests/released tests/on_request/test_released.py $(ARGS)

guarantees: $(READY)-package ## Mide por simulación las garantías estadísticas
	$(BIN)/python -m benchmarks.guarantees $(ARGS)

bench: $(READY) book ## Mide la velocidad frente a otras bibliotecas, en un entorno aparte
	$(BIN)/python -m benchmarks.run $(ARGS)

lock: $(PINS) ## Regenera requirements.txt desde pyproject.toml (todo al día: ARGS=--upgrade)
	$(UV) pip compile pyproject.toml --universal --python-version $(OLDEST) --all-extras \
		$(addprefix --group ,package book lab browser test versions) --no-header --quiet -o $(PINS) $(ARGS)
	echo '-e .' | cat $(PINS) - > requirements.txt

wheels: $(PINS) ## Comprueba que requirements.txt se instala sin compilar en Linux, Windows y macOS
	@for python in $(OLDEST) $(NEWEST); do for platform in $(PLATFORMS); do \
		echo "Python $$python en $$platform"; \
		$(INSTALL) --dry-run --reinstall --only-binary :all: -r $(PINS) \
			--python-version $$python --python-platform $$platform || exit; \
	done; done

$(BIN)/pip:
	@"$(PYTHON)" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo 'Hace falta Python 3.11 o posterior. Indica cuál: make PYTHON=python3.12 …' >&2; exit 1; }
	"$(PYTHON)" -m venv .venv

# Las versiones fijadas, sin el propio paquete, y el uv que las instala.
$(PINS): requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet $$(grep '^uv==' $<)
	grep -v '^-e ' $< > $@

$(READY): $(PINS) pyproject.toml
	$(INSTALL) -r requirements.txt
	touch $@

$(READY)-%: $(PINS) pyproject.toml
	$(INSTALL) -c $(PINS) -e . --group $*
	touch $@
