"""JupyterLite, usado como lo usa un alumno."""

from playwright.sync_api import expect

PATIENCE = 180_000  # ms: arrancar Python en una máquina ocupada
PROBLEMS = ".jp-OutputArea-output:is([data-mime-type$='stderr'], [data-mime-type$='error'])"
UNTIL_STORED = """async (text) => {
  const result = (query) => new Promise((done) => (query.onsuccess = () => done(query.result)));
  for (let tries = 0; tries < 300; tries++) {
    for (const { name } of await indexedDB.databases()) {
      const base = await result(indexedDB.open(name));
      const files = base.objectStoreNames.contains("files") &&
        await result(base.transaction("files").objectStore("files").getAll());
      base.close();
      if (JSON.stringify(files).includes(text)) return;
    }
    await new Promise((resume) => setTimeout(resume, 200));
  }
  throw new Error("El cuaderno no se ha guardado solo.");
}"""


def accept_download(page):
    page.get_by_role("button", name="Descargar Python y abrir").click()
    wait_for_notebook(page)


def wait_for_notebook(page):
    expect(page.locator(".jp-Notebook h1")).to_be_visible(timeout=PATIENCE)


def run_all(page):
    # El botón no hace nada hasta que el cuaderno tiene asignado su núcleo.
    kernel = page.locator(".jp-KernelStatus-icon-container > :not(.jp-KernelStatus-none)")
    expect(kernel).to_be_attached(timeout=PATIENCE)
    page.get_by_text("Ejecutar todo", exact=True).click()


def reach(page, target, timeout=PATIENCE):
    """Espera a que la ejecución llegue a `target` sin errores ni avisos, y lo devuelve."""
    expect(target.or_(page.locator(PROBLEMS)).first).to_be_attached(timeout=timeout)
    problems = page.locator(PROBLEMS).all_text_contents()
    assert not problems, "\n".join(problems)
    return target


def press(page, name):
    reach(page, page.get_by_role("button", name=name, exact=True)).click()


def choose_file(page, file):
    button = reach(page, page.get_by_role("button", name="Elegir un archivo"))
    with page.expect_file_chooser() as chooser:
        button.click()
    chooser.value.set_files(file)


def reach_the_end(page, timeout=PATIENCE):
    reach(page, page.locator(".jp-CodeCell").last.locator(".jp-OutputArea-output"), timeout)
