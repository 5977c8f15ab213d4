# The documentation site. Run it with ./dev docs, which builds what the hooks need and sets their import path.
site_name: Mindstack
site_description: An engine-neutral game-AI runtime
docs_dir: ../../../docs
site_dir: ../../../build/site
# Each page keeps its file's place, so that a plain web server needs no settings.
use_directory_urls: false
strict: true
hooks: [hooks.py]

# The hooks show these as highlighted pages.
exclude_docs: |
  /examples/

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: theme
  logo: assets/logo.svg
  favicon: assets/logo.svg
  # The system's fonts are used, so that no page asks another host for anything.
  font: false
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - navigation.top
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      toggle: { icon: material/weather-night, name: Switch to dark colours }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      toggle: { icon: material/weather-sunny, name: Switch to light colours }

extra_css: [assets/manual.css]

plugins:
  - search:
      # Punctuation ends a word, but an underscore does not, so that a key or a function is found by its whole name.
      separator: '[\s\-,:;!=\[\]()"`/.<>*&{}]+'

markdown_extensions:
  - sane_lists
  - toc: { permalink: true, toc_depth: 4 }
  - pymdownx.highlight
  - pymdownx.superfences

nav:
  - Home:
      - index.md
      - Concepts: concepts.md
      - Tutorial: tutorial.md
      - Installing: guide/installing.md
      - Platforms: guide/platforms.md
      - Glossary: glossary.md
      - Troubleshooting: troubleshooting.md
  - Guides:
      - A stealth guard: guide/stealth-guard.md
      - A colony: guide/colony.md
      - A boss: guide/boss.md
      - An Oolite mod: guide/oolite-mod.md
      - Your own engine: guide/engine-integration.md
      - Godot: guide/godot-tutorial.md
      - The web: guide/web.md
  - Topics:
      - The runtime:
          - guide/definitions.md
          - guide/world.md
          - guide/saving.md
          - guide/batches.md
      - Behaviour:
          - guide/choosing.md
          - guide/states.md
          - guide/machines.md
          - guide/brains.md
          - guide/trees.md
      - Data and cooperation:
          - guide/expressions.md
          - guide/memory.md
          - guide/jobs.md
      - Stealth and movement:
          - guide/senses.md
          - guide/ladder.md
          - guide/paths.md
          - guide/stealth-kit.md
          - guide/stock.md
  - Languages:
      - Python: guide/python.md
      - C: guide/c-api.md
      - Godot and GDScript: guide/godot.md
      - C# and Unity: guide/csharp.md
      - Rust: guide/rust.md
      - JavaScript: guide/javascript.md
      - LuaJIT and others: guide/bindings.md
  - Tools:
      - Running and watching:
          - guide/sandbox.md
          - guide/playground.md
          - guide/explaining.md
          - guide/debugging.md
          - guide/graphs.md
      - Checking:
          - guide/lint.md
          - guide/stuck.md
          - guide/testing-ais.md
      - Editing:
          - guide/editors.md
          - guide/schema.md
      - Notebooks:
          - guide/notebooks.md
          - notebooks/1-first-guard.md
          - notebooks/2-brain-curves.md
          - notebooks/3-compare-tunings.md
          - notebooks/4-wolves-and-sheep.md
  - Reference:
      - Overview: reference/overview.md
      - Files:
          - reference/file-formats.md
          - reference/commands.md
          - reference/recording-format.md
      - APIs:
          - reference/c-reference.md
          - reference/cpp-reference.md
          - reference/python-reference.md
          - reference/debugger-protocol.md
      - Guarantees:
          - reference/limits.md
          - reference/compatibility.md
          - reference/hardening.md
          - reference/performance.md
  - Internals:
      - internals/architecture.md
      - internals/contributing.md
  - Playground: playground/index.html
