import pytest

from tests.site.pages import DESKTOP, Visit


@pytest.fixture
def open_page(browser):
    """Abre una página en una pestaña nueva, que se cierra al acabar la prueba."""
    tabs = []

    def open_(origin, path, viewport=DESKTOP, formulas=True, **options):
        tabs.append(browser.new_page(viewport=viewport, reduced_motion="reduce", **options))
        return Visit(tabs[-1], origin, formulas).open(path)

    yield open_
    for tab in tabs:
        tab.close()
