title: Evaluación de clasificadores
author: ""
copyright: "2027"
logo: book/_static/logo.svg
only_build_toc_files: true
exclude_patterns: [".*", "_build"]

# El sitio muestra las salidas guardadas, que son las que verifica nbval.
execute:
  execute_notebooks: "off"

# Solo lo que JupyterLab también entiende.
parse:
  myst_enable_extensions: [dollarmath, linkify, tasklist]

html:
  favicon: book/_static/logo.svg

latex:
  use_jupyterbook_latex: false

# Los botones de Binder y del repositorio dependen de COURSE_REPOSITORY_URL (docs/sitio.md).
repository:
  url: ""

sphinx:
  local_extensions:
    book._ext: .
  recursive_update: true
  config:
    # La lista entera, para dejar fuera Thebe y otras extensiones que el libro no usa.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_external_toc
      - sphinx_book_theme
      - sphinx_copybutton
      - sphinx.ext.autodoc
      - sphinx.ext.autosummary
      - sphinx_comments  # sin uso, pero Jupyter Book siempre le pasa su configuración
      - sphinx-mathjax-offline
      - book._ext
    project: Evaluación de clasificadores
    language: es
    include_patterns: ["book/**"]
    locale_dirs: [book/_ext/locale]
    templates_path: [book/_ext/templates]
    smartquotes: false
    myst_heading_anchors: 3
    myst_linkify_fuzzy_links: false
    nb_render_markdown_format: myst
    nb_merge_streams: true
    nb_code_prompt_show: Mostrar código
    nb_code_prompt_hide: Ocultar código
    # La referencia de course_lib. Los tipos y lo heredado están en inglés.
    autodoc_typehints: none
    autodoc_inherit_docstrings: false
    autodoc_member_order: bysource
    autodoc_default_options:
      members: true
      exclude-members: >-
        unchecked, require_single, from_totals, storage, with_counts, dot,
        set_fit_request, set_score_request
    autosummary_generate: false
    default_role: code
    toc_object_entries_show_parents: hide
    copybutton_selector: ":is(.cell_input, .highlight-python, .highlight-pycon, .doctest, .highlight-bash) pre"
    copybutton_exclude: .gp, .go
    mathjax3_config:
      chtml: {mtextInheritFont: true}
      # Sin «noundefined», una orden mal escrita es un error que las pruebas ven.
      tex: {packages: {"[-]": [noundefined]}}
      # El menú de MathJax solo existe en inglés.
      options: {enableMenu: false}
    html_static_path: [book/_static]
    html_css_files: [theme.css, content.css, landing.css, exercises.css, reading.css, print.css]
    html_js_files:
      - [progress.js, {defer: defer}]
      - [exercises.js, {defer: defer}]
      - [editor.js, {defer: defer}]
      - [contents.js, {defer: defer}]
      - [reading.js, {defer: defer}]
      - [search.js, {defer: defer}]
    html_copy_source: false
    html_use_index: false
    html_context: {default_mode: auto}
    html_sidebars:
      "**": [course-sidebar.html]
    html_theme_options:
      navbar_persistent: []  # sin esto, los menús no se abren en un móvil
      article_header_start: [course-menu-button.html]
      article_header_end: [course-actions.html]
      footer_content_items: [course-footer.html]
      back_to_top_button: false
      use_download_button: false
      toc_title: En esta página
      search_bar_text: Buscar en el libro
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: github-dark-high-contrast
