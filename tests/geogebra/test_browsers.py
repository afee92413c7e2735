"""Finding and getting a browser, on a pretended machine where nothing is really installed."""

import os
import subprocess
import sys

import pytest

from pager_live.errors import Fault
from pager_live.geogebra import browsers

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs executable bits")
PLAYWRIGHT = "-m playwright install --no-shell chromium"
APT = ["update", "install -y chromium"]


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.ran = []
        self.gives = {}  # the program that appears when a command with these arguments is run

    def put(self, name):
        program = self.folder / name
        program.parent.mkdir(parents=True, exist_ok=True)
        program.touch(mode=0o755)
        return program

    def run(self, command, **_):
        self.ran.append(arguments := " ".join(command[1:]))
        if arguments in self.gives:
            self.put(self.gives[arguments])


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    for folder in browsers.WINDOWS_FOLDERS:
        monkeypatch.delenv(folder, raising=False)
    monkeypatch.setattr(browsers, "MAC_APPS", ())
    monkeypatch.setattr(browsers, "_playwrights", lambda: tmp_path / "playwright" / "chrome")
    monkeypatch.setattr(browsers, "_starts", lambda _: True)
    monkeypatch.setattr(subprocess, "run", machine.run)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    return machine


@pytest.mark.parametrize("name", ["chromium", "google-chrome", "microsoft-edge"])
def test_an_installed_browser_comes_before_playwrights(machine, name):
    machine.put("playwright/chrome")
    program = machine.put(name)
    assert browsers.ensure() == program
    assert machine.ran == []


def test_edge_is_found_in_its_windows_folder(machine, monkeypatch):
    monkeypatch.setenv("PROGRAMFILES(X86)", str(machine.folder / "programs"))
    edge = machine.put("programs/Microsoft/Edge/Application/msedge.exe")
    assert browsers.installed() == edge


def test_a_named_browser_comes_first(machine):
    machine.put("chromium")
    mine = machine.put("elsewhere/brave")
    assert browsers.ensure(mine) == mine


def test_a_named_browser_that_is_missing_is_not_replaced(machine):
    machine.put("chromium")
    with pytest.raises(Fault, match=r"no browser at .*nowhere"):
        browsers.ensure(machine.folder / "nowhere")
    assert machine.ran == []


def test_playwrights_is_fetched_where_there_is_none(machine):
    machine.gives = {PLAYWRIGHT: "playwright/chrome"}
    assert browsers.ensure() == machine.folder / "playwright" / "chrome"
    assert machine.ran == [PLAYWRIGHT]


def test_root_falls_back_on_the_systems_package(machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    machine.put("apt-get")
    machine.gives = {APT[-1]: "chromium"}
    assert browsers.ensure() == machine.folder / "chromium"
    assert machine.ran == [PLAYWRIGHT, *APT]


@pytest.mark.parametrize(
    ("tool", "advice"),
    [
        ("apt-get", "sudo apt-get install -y chromium"),
        ("dnf", "sudo dnf install -y chromium"),
        ("something-else", "Install Chrome, Edge or Chromium"),
    ],
)
def test_other_users_are_told_what_to_install(machine, tool, advice):
    machine.put(tool)
    with pytest.raises(Fault, match=advice) as caught:
        browsers.ensure()
    assert caught.value.code == "browser_missing"
    assert machine.ran == [PLAYWRIGHT]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have the libraries")
def test_playwrights_does_not_count_if_it_cannot_start(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(browsers, "_playwrights", lambda: tmp_path / "chrome")
    for code, found in ((0, tmp_path / "chrome"), (127, None)):
        (tmp_path / "chrome").write_text(f"#!/bin/sh\nexit {code}\n")
        (tmp_path / "chrome").chmod(0o755)
        assert browsers.installed() == found
