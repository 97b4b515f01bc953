# Avisa de lo que romperán las próximas versiones. No publica ni cambia requirements.txt.
name: Bibliotecas más recientes

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    name: Pruebas con todo al día
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0  # las pruebas sacan del historial la versión 0.1.0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
          check-latest: true
      - run: make lock ARGS=--upgrade
      - name: Versiones que cambian
        run: git diff --unified=0 requirements.txt
      - name: make wheels test released
        run: .ci/run --keep-going released
      - name: Figuras que han cambiado
        if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: figuras
          path: _build/figuras
          if-no-files-found: ignore
