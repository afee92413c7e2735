"""Finding a Chromium-based browser, and getting one where there is none."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from pager_live.errors import Fault
from pager_live.geogebra.cache import alone

COMMANDS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
)
MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
WINDOWS_APPS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
PACKAGES = {
    "apt-get": [["apt-get", "update"], ["apt-get", "install", "-y", "chromium"]],
    "dnf": [["dnf", "install", "-y", "chromium"]],
    "pacman": [["pacman", "-S", "--noconfirm", "chromium"]],
    "apk": [["apk", "add", "chromium"]],
}
INSTALL_SECONDS = 900


def installed(named: Path | None = None) -> Path | None:
    """The named browser, else an installed Chromium, Chrome or Edge, else Playwright's."""
    if named is not None:  # a Path drops the ./ of ./chrome, which then looks like a command
        found = shutil.which(str(named.absolute())) or shutil.which(str(named))
        return Path(found) if found else None
    places = [
        *COMMANDS,
        *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MAC_APPS),
        *(
            str(Path(os.environ[folder], app))
            for app in WINDOWS_APPS
            for folder in WINDOWS_FOLDERS
            if folder in os.environ
        ),
    ]
    if found := next(filter(None, map(shutil.which, places)), None):
        return Path(found)
    with ThreadPoolExecutor(1) as thread:  # Playwright's sync API fails inside a running loop
        own = thread.submit(_playwrights).result()
    return own if own.exists() and _starts(own) else None


def _starts(browser: Path) -> bool:
    """On Linux, Playwright downloads its browser even where the system lacks its libraries."""
    if sys.platform != "linux":
        return True
    try:
        return not subprocess.run(
            [browser, "--version"], capture_output=True, timeout=60
        ).returncode
    except (OSError, subprocess.TimeoutExpired):
        return False


def _playwrights() -> Path:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        return Path(playwright.chromium.executable_path)


def advice() -> str:
    if commands := _package_commands():
        return f"Install one with `sudo {' '.join(commands[-1])}`."
    return "Install Chrome, Edge or Chromium, or name one with --browser."


def ensure(named: Path | None = None, say: Callable[[str], None] = print) -> Path:
    if found := installed(named):
        return found
    if named is not None:
        raise Fault(
            "browser_missing",
            f"There is no browser at {named}. Correct --browser or PAGER_LIVE_BROWSER, "
            "or leave it out to have one found.",
        )
    with alone():  # a package manager refuses a second install
        return installed() or _fetched(say)


def _fetched(say: Callable[[str], None]) -> Path:
    attempts = [[[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        attempts.append(_package_commands())
    for commands in attempts:
        for command in commands:
            say(f"Getting a browser: {' '.join(command).replace(sys.executable, 'python')}")
            with suppress(subprocess.TimeoutExpired, OSError):
                subprocess.run(
                    command, capture_output=True, stdin=subprocess.DEVNULL, timeout=INSTALL_SECONDS
                )
        if found := installed():
            return found
    raise Fault("browser_missing", f"No browser was found, and none could be fetched. {advice()}")


def _package_commands() -> list[list[str]]:
    return next((commands for tool, commands in PACKAGES.items() if shutil.which(tool)), [])
