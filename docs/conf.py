"""The manual as a site: `sphinx-build -W docs build/site`, with the extra `docs`."""

import re

from sphinx.application import Sphinx

import pinochle

project = "pinochle"
release = pinochle.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
# Headings get the anchors that they have on GitHub, and a link to one that is missing is a warning.
myst_heading_anchors = 4
default_role = "code"

autodoc_default_options = {
    "members": True,
    # Deal and View inherit from compiled classes. The standard library's bases are left out.
    "inherited-members": "object,BaseException,Mapping,Enum,tuple",
}
autodoc_typehints = "none"
napoleon_use_ivar = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"pinochle {release}"
html_copy_source = html_show_copyright = False


def add_sidebar(app: Sphinx, page: str, source: list[str]) -> None:
    """The sidebar is made from the lists in index.md, which thus stays plain Markdown."""
    if page == "index":
        for section in source[0].split("\n## ")[1:]:
            heading = section.partition("\n")[0]
            pages = "\n".join(re.findall(r"^- \[[^]]*\]\(([\w-]+)\.\w+\)", section, re.MULTILINE))
            source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {heading}\n\n{pages}\n```\n"


def setup(app: Sphinx) -> None:
    app.connect("source-read", add_sidebar)
