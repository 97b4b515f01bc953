name: Libro

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    name: Pruebas
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0  # las pruebas sacan del historial la versión 0.1.0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: make wheels test
        run: .ci/run

  deploy:
    name: Publicar en Pages
    needs: test
    if: >-
      github.event_name != 'pull_request' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v6
      - run: make book
        env:
          # Con estas dos, el sitio muestra los botones de Binder y del repositorio.
          COURSE_REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}
          COURSE_REPOSITORY_BRANCH: ${{ github.ref_name }}
          # De aquí instalan el paquete los cuadernos descargados, y aquí enlazan los apéndices.
          COURSE_SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - id: deployment
        uses: actions/deploy-pages@v5
