"""Las plantillas, los estilos y los guiones que acompañan a cada salida en HTML."""

import re
from importlib import resources

import jinja2
from markupsafe import Markup, escape

_INLINE = re.compile(r"`([^`]+)`|\*\*(.+?)\*\*")


def inline(text: str) -> Markup:
    """Escapa un texto y da formato a su `código` y a sus **negritas**.

    >>> print(inline("**Ojo**: `a < b`"))
    <strong>Ojo</strong>: <code>a &lt; b</code>
    """

    def tag(match: re.Match[str]) -> str:
        if match[1]:
            return f"<code>{match[1]}</code>"
        return f"<strong>{_INLINE.sub(tag, match[2])}</strong>"

    return Markup(_INLINE.sub(tag, str(escape(text))))


def asset(name: str) -> Markup:
    """Un archivo de ``assets/``, listo para incrustarlo en la página."""
    return Markup(resources.files(__package__).joinpath("assets", name).read_text("utf-8"))


def environment(loader: jinja2.BaseLoader) -> jinja2.Environment:
    """Unas plantillas que escapan todo texto, y fallan si falta una variable."""
    templates = jinja2.Environment(
        loader=loader,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["inline"] = inline
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return templates


_TEMPLATES = environment(jinja2.PackageLoader(__package__, "assets"))
_TEMPLATES.globals["asset"] = asset


def render(template: str, **context: object) -> str:
    """Rellena una plantilla de ``assets/``."""
    return _TEMPLATES.get_template(template).render(context)
