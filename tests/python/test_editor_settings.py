"""The settings that are shipped for Neovim and Helix, in those editors."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

pytest.importorskip("pygls")

MACHINE = '{\r\n  GLOBAL = { ENTER = ("say: 🐑", "setStateTo: FLE"); };\r\n  FLEE = { UPDATE = (run); };\r\n}\r\n'
SESSION = """
local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
local function await(condition) assert(vim.wait(60000, condition, 10), "it took too long") end
local function session()
  await(function() return #errors() > 0 end)
  local found = errors()[1]
  local seen = { rule = found.code, marked = vim.fn.getline(found.lnum + 1):sub(found.col + 1, found.end_col) }
  seen.colour = vim.fn.synIDattr(vim.fn.synIDtrans(vim.fn.synID(found.lnum + 1, found.col + 2, 1)), "name")
  vim.fn.search("FLE")
  vim.cmd("normal! eaE")
  await(function() return #errors() == 0 end)
  vim.lsp.buf.rename("BOLT")
  await(function() return vim.fn.search("BOLT =", "n") > 0 end)
  vim.lsp.buf.definition()
  await(function() return vim.fn.line(".") == 3 end)
  vim.cmd.write()
  return seen
end
local _, seen = pcall(session)
io.write(vim.json.encode(seen))
vim.cmd("qall!")
"""


def installed(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


@pytest.fixture
def run(tmp_path):
    """Runs an editor with no settings but those in tmp_path, and with this package as `mindstack`."""
    launcher = tmp_path / "bin/mindstack"
    launcher.parent.mkdir()
    launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m mindstack "$@"\n')
    launcher.chmod(0o755)
    (tmp_path / "game").mkdir()
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind.lower()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    environment = os.environ | homes | {"PATH": f"{launcher.parent}{os.pathsep}{os.environ['PATH']}"}
    options = {"cwd": tmp_path / "game", "env": environment, "stdin": subprocess.DEVNULL, "timeout": 200}
    return lambda *command: subprocess.check_output(command, text=True, **options)


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())


def test_neovim_marks_a_typo_and_renames_a_state(run, mindstack, tmp_path):
    neovim = installed("nvim")
    if run(neovim, "--clean", "--headless", "+lua io.write(vim.fn.has('nvim-0.11'))", "+q") != "1":
        pytest.skip("Neovim is older than 0.11")
    save(tmp_path / "config/nvim/plugin/mindstack.lua", mindstack("lsp", "--settings", "neovim").out)
    save(tmp_path / "session.lua", SESSION)
    save(tmp_path / "game/sheepAI.plist", "\ufeff" + MACHINE)
    seen = json.loads(run(neovim, "--headless", "sheepAI.plist", "+lua vim.schedule(loadfile('../session.lua'))"))
    assert seen == {"rule": "missing-state", "marked": '"setStateTo: FLE"', "colour": "String"}
    expected = "\ufeff" + MACHINE.replace("FLEE", "BOLT").replace("FLE", "BOLT")
    assert (tmp_path / "game/sheepAI.plist").read_bytes().decode() == expected


@pytest.mark.parametrize("language", ["mindstack", "json"])
def test_helix_finds_the_server(run, mindstack, tmp_path, language):
    helix = installed("hx")
    save(tmp_path / "config/helix/languages.toml", mindstack("lsp", "--settings", "helix").out)
    health = re.sub(r"\x1b\[[\d;]*m", "", run(helix, "--health", language))
    assert f"✓ mindstack: {tmp_path}/bin/mindstack" in health
