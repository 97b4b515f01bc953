"""Enlaza con el glosario la primera vez que una página escribe un término en negrita."""

import re
from functools import cache

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.nodes import make_refnode

from course_lib.text import strip_accents

GLOSSARY = "book/apendices/glosario"


def term_key(text: str) -> str:
    """Lo que tienen en común «Falsos positivos (FP)» y «falso positivo»."""
    words = re.findall(r"[\w+′]+", strip_accents(re.sub(r"\(.*?\)", "", text.lower())))
    return " ".join(re.sub(r"(?<=\w{3})(es|e|s)$", "", word).replace("z", "c") for word in words)


@cache
def term_anchors(env: BuildEnvironment) -> dict[str, str]:
    """El ancla de cada término, es decir, de cada título de tercer nivel."""
    return {
        term_key(term[0].astext()): term["ids"][0]
        for term in env.get_doctree(GLOSSARY).findall(nodes.section)
        if isinstance(term.parent.parent, nodes.section)
    }


def is_linkable(bold: nodes.strong) -> bool:
    in_prose = not isinstance(bold.parent, nodes.reference | nodes.title)
    has_link = bold.next_node(nodes.reference) is not None
    return in_prose and not has_link and "box-label" not in bold["classes"]


def link_terms(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if docname in (GLOSSARY, app.config.root_doc):
        return
    pending = dict(term_anchors(app.env))
    for bold in list(filter(is_linkable, doctree.findall(nodes.strong))):
        anchor = pending.pop(term_key(bold.astext()), None)
        if anchor is not None:
            link = make_refnode(
                app.builder, docname, GLOSSARY, anchor, bold.deepcopy(), "Ver en el glosario"
            )
            link["classes"].append("glossary-link")
            bold.parent.replace(bold, link)


def depend_on_glossary(app: Sphinx, doctree: nodes.document) -> None:
    """Si cambia el glosario, hay que rehacer las páginas que lo enlazan."""
    app.env.note_dependency(str(app.env.doc2path(GLOSSARY)))


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", depend_on_glossary)
    app.connect("doctree-resolved", link_terms)
