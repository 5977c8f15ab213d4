"""A small game in a folder, and the editor's requests put in terms of its text."""

import re
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsprotocol import types

import mindstack as ms

FARM = {
    "farm.plist": """{
    mindstack = 1;
    vocabulary = { commands = (bleat, "shout:"); constants = { peckish = 40; }; claims = (graze); };
    archetypes = {
        sheep = { ai_type = Grazer; neighbor_radius = 9; tags = (Woolly); values = { hunger = 0; }; };
        dog = { ai_type = dogAI; neighbor_radius = 20; faction = farm; blackboard = (stray); };
        ram = { like = sheep; ai_type = Ram; };
    };
    brains = { Grazer = { behaviours = {
        eat = {
            when = "hunger > peckish and not tag.Woolly";
            considerations = ({ input = hunger; bookends = (0, 100); curve = rising; });
            on_start = ("addValue: hunger -10", "pushTask: action chew", bleat);
        };
        rest = { weight = 0.1; on_start = ("removeTag: Woolly"); };
    }; }; };
    trees = { Ram = { sequence = ({ name = stare; wait = "1 + hunger"; }, { task = "action chew"; }); }; };
}
""",
    "dogAI.plist": """{
    GLOBAL = { ENTER = ("setStateTo: WATCH"); };
    WATCH = {
        UPDATE = ("findNearest: Woolly where (target.hunger > 5)");
        TARGET_FOUND = ("remember: stray", "setStateTo: HERD");
    };
    HERD = {
        ENTER = ("setTarget: stray", "messageSelf: PENNED");
        PENNED = ("setAITo: napAI.plist", "setStateTo: DOZE");
        RESTARTED = ("setStateTo: WATCH");
    };
}
""",
    "more/napAI.plist": """{
    GLOBAL = { ENTER = ("setStateTo: WATCH"); };
    WATCH = { UPDATE = ("setStateTo: DOZE"); };
    DOZE = { UPDATE = (exitAI); };
}
""",
}
CURSOR = "¦"


def position_of(text, offset):
    lines = re.split(r"\r\n|\r|\n", text[:offset])
    return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le", "surrogatepass")) // 2)


def offset_of(text, position):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", text)
    units = lines[position.line].encode("utf-16-le", "surrogatepass")
    assert 2 * position.character <= len(units)
    return sum(map(len, lines[: position.line])) + len(units[: 2 * position.character].decode("utf-16-le"))


def within(text, span):
    return text[offset_of(text, span.start) : offset_of(text, span.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        text = text[: offset_of(text, edit.range.start)] + edit.new_text + text[offset_of(text, edit.range.end) :]
    return text


class Desk:
    """One folder in the editor. `texts` has each file as the editor shows it."""

    def __init__(self, editor, root):
        self.editor, self.root, self.texts, self._opened = editor, root, {}, set()
        self._folders(added=[types.WorkspaceFolder(root.as_uri(), "game")], removed=[])

    def leave(self):
        for name in self._opened:
            self.editor.close(self.uri(name))
        self._folders(added=[], removed=[types.WorkspaceFolder(self.root.as_uri(), "game")])
        self.configure()

    def _folders(self, **event):
        params = types.DidChangeWorkspaceFoldersParams(types.WorkspaceFoldersChangeEvent(**event))
        self.editor.tell(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, params)

    def configure(self, **settings):
        params = types.DidChangeConfigurationParams({"mindstack": settings})
        self.editor.tell(types.WORKSPACE_DID_CHANGE_CONFIGURATION, params)

    def uri(self, name):
        return (self.root / name).as_uri()

    def name(self, uri):
        return Path(unquote(urlparse(uri).path)).relative_to(self.root).as_posix()

    def save(self, files):
        for name, text in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(text.encode())
            self.texts[name] = text
        self.editor.tell(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, types.DidChangeWatchedFilesParams([]))

    def type(self, name, text):
        (self.editor.change if name in self._opened else self.editor.open)(self.uri(name), text)
        self._opened.add(name)
        self.texts[name] = text

    def replace(self, name, old, new):
        assert old in self.texts[name]
        self.type(name, self.texts[name].replace(old, new, 1))

    def close(self, name):
        self._opened.remove(name)
        self.editor.close(self.uri(name))

    def diagnostics(self):
        self.editor.settle()
        published = self.editor.client.diagnostics.items()
        return {self.name(uri): list(found) for uri, found in published if found and uri.startswith(self.root.as_uri())}

    def rules(self):
        return {name: [it.code for it in found] for name, found in self.diagnostics().items()}

    def assert_agrees_with_lint(self, **options):
        shown = [
            (name, it.range.start.line + 1, it.code, it.message.partition("\n")[0])
            for name, found in self.diagnostics().items()
            for it in found
        ]
        expected = [
            (Path(it.file).relative_to(self.root).as_posix(), max(it.line, 1), it.rule, it.message.partition("\n")[0])
            for it in ms.lint(self.root, **options)
        ]
        assert sorted(shown) == sorted(expected)
        return shown

    def at(self, name, marked):
        """The place of the cursor in a piece of that file."""
        text = self.texts[name]
        offset = text.index(marked.replace(CURSOR, "")) + marked.index(CURSOR)
        return {"text_document": types.TextDocumentIdentifier(self.uri(name)), "position": position_of(text, offset)}

    def complete(self, name, marked_text, context=None):
        text = marked_text.replace(CURSOR, "")
        self.type(name, text)
        place = types.TextDocumentIdentifier(self.uri(name)), position_of(text, marked_text.index(CURSOR))
        params = types.CompletionParams(*place, context=context)
        return {it.label: it for it in self.editor.ask(types.TEXT_DOCUMENT_COMPLETION, params)}

    def hover(self, name, marked):
        hover = self.editor.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(**self.at(name, marked)))
        return hover and hover.contents.value

    def _shown(self, locations):
        names = [self.name(it.uri) for it in locations]
        pairs = zip(names, locations, strict=True)
        return sorted(f"{name}:{it.range.start.line + 1} {within(self.texts[name], it.range)}" for name, it in pairs)

    def definition(self, name, marked):
        params = types.DefinitionParams(**self.at(name, marked))
        return self._shown(self.editor.ask(types.TEXT_DOCUMENT_DEFINITION, params) or [])

    def references(self, name, marked, declarations=True):
        params = types.ReferenceParams(types.ReferenceContext(declarations), **self.at(name, marked))
        return self._shown(self.editor.ask(types.TEXT_DOCUMENT_REFERENCES, params) or [])

    def rename(self, name, marked, new):
        """Gives all the files as they would be afterwards."""
        edit = self.editor.ask(types.TEXT_DOCUMENT_RENAME, types.RenameParams(new_name=new, **self.at(name, marked)))
        texts = dict(self.texts)
        for uri, edits in (edit.changes or {}).items():
            texts[self.name(uri)] = edited(texts[self.name(uri)], edits)
        for step in edit.document_changes or ():
            if isinstance(step, types.RenameFile):
                texts[self.name(step.new_uri)] = texts.pop(self.name(step.old_uri))
            else:
                file = self.name(step.text_document.uri)
                texts[file] = edited(texts[file], step.edits)
        return texts

    def outline(self, name):
        def nested(symbols):
            return {it.name: nested(it.children or ()) for it in symbols}

        params = types.DocumentSymbolParams(types.TextDocumentIdentifier(self.uri(name)))
        return nested(self.editor.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, params))
