"""What MkDocs calls while it builds the site."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from docs_site import ROOT, c_reference, cpp_reference, github, links, plist_lexer, python_members, sources

PLAYGROUND = ROOT / "build/web/playground"
# The site keeps the introduction of each of these pages, and generates the sections.
REFERENCES = {
    "reference/c-reference.md": c_reference.body,
    "reference/cpp-reference.md": cpp_reference.body,
    "reference/python-reference.md": python_members.body,
}

_site_links = links.SiteLinks()
_origins: dict[str, Path] = {}  # The file or folder that each page shows.


def on_config(config: MkDocsConfig) -> None:
    plist_lexer.register()
    # MkDocs declares a list of names, but Markdown takes instances too.
    config.markdown_extensions += [_site_links, github.PipesInTables()]  # type: ignore[list-item]


def on_files(files: Files, config: MkDocsConfig) -> Files:
    _add_linked_sources(files, config)
    if not (PLAYGROUND / "index.html").exists():
        raise PluginError(f"{PLAYGROUND} has no playground; ./dev docs builds it")
    for path in PLAYGROUND.iterdir():
        files.append(File.generated(config, f"playground/{path.name}", abs_src_path=str(path)))
    return files


def _add_linked_sources(files: Files, config: MkDocsConfig) -> None:
    _origins.clear()
    _origins.update({file.src_uri: sources.DOCS / file.src_uri for file in files.documentation_pages()})
    unread = [(path.read_text("utf-8"), path) for path in _origins.values()]
    while unread:
        for path in links.targets_of(*unread.pop()):
            place = sources.place_of(path)
            if place in files.src_uris or sources.is_in_the_manual(path):
                continue
            if path.suffix in sources.IMAGES:
                files.append(File.generated(config, place, abs_src_path=str(path)))
                continue
            page, _origins[place] = sources.page_of(path), path
            # Notebooks are pages of the manual, so they must be in the navigation like any other.
            inclusion = InclusionLevel.INCLUDED if path.suffix == ".ipynb" else InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, place, content=page, inclusion=inclusion))
            unread.append((page, path))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    _site_links.origin = _origins[page.file.src_uri]
    config.mdx_configs["toc"]["slugify"] = github.anchors()
    if sections := REFERENCES.get(page.file.src_uri):
        return markdown.partition("\n## ")[0] + f"\n{sections()}\n"
    return markdown


def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    return links.link_names_in_code(html) if page.file.src_uri in REFERENCES else html
