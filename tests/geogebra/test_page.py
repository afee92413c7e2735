"""The page in a real browser, with a stand-in for GeoGebra that loads at once."""

import struct
import sys

import pytest

from pager_live.geogebra import browsers
from pager_live.geogebra.page import Page
from pager_live.screen.view import WINDOW

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the browser is a shell script")
APPLET = """
window.GGBApplet = class {
  constructor(parameters) { window.parameters = parameters; }
  setHTML5Codebase() {}
  inject() { parameters.appletOnLoad(new Proxy({}, { get: () => () => {} })); }
};
"""
FETCH = "address => fetch(address).then(answer => answer.text(), () => null)"
EMBED = """([tag, address]) => new Promise(resolve => {
  const element = Object.assign(document.createElement(tag), { src: address });
  element.onload = element.onerror = () => resolve();
  document.body.append(element);
})"""
SOCKET = """address => new Promise(resolve => {
  new WebSocket(address.replace("http", "ws")).onclose = () => resolve();
})"""
POPUP = """address => new Promise(resolve => {
  const popup = open(address);
  const left = () => {
    try { return !popup || popup.closed || popup.location.href !== "about:blank"; }
    catch { return true; }  // it is on another origin now, or shows the browser's error page
  };
  const poll = setInterval(() => left() && resolve(clearInterval(poll)), 10);
})"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "bundle").mkdir()
    (folder / "bundle" / "deployggb.js").write_text(APPLET)
    (folder / "bundle" / "font.js").write_text("the app's")
    (folder / "beside.txt").write_text("not the app's")
    return folder


@pytest.fixture(scope="module")
def window(folder):
    """In a browser set up as on a German machine with a dense screen.

    Chromium's own guard for local addresses is off: it would keep the page from the test's
    server, though not from the internet, and so hide a leak.
    """
    browser = folder / "browser"
    options = "--lang=de --accept-lang=de --force-device-scale-factor=2"
    options += " --disable-features=LocalNetworkAccessChecks"
    browser.write_text(f'#!/bin/sh\nLANGUAGE=de exec "{browsers.ensure()}" "$@" {options}\n')
    browser.chmod(0o755)
    window = Page(browser, folder / "bundle")
    yield window
    window.close()


def test_the_apps_files_are_served_with_or_without_a_query(window):
    assert window.evaluate(FETCH, "font.js") == window.evaluate(FETCH, "font.js?v=4") == "the app's"


def test_no_file_outside_the_bundle_is_served(window, folder):
    beside = folder / "beside.txt"
    for address in ("../beside.txt", "..%2Fbeside.txt", f"%2F{beside}", beside.as_uri()):
        assert window.evaluate(FETCH, address) is None


def test_a_fetch_reaches_no_server(window, server):
    server.files = {"/font.js": b"the server's"}
    assert window.evaluate(FETCH, server.address("/font.js")) is None
    assert server.asked == []


@pytest.mark.parametrize("tag", ["img", "script", "iframe"])
def test_an_element_reaches_no_server(window, server, tag):
    window.evaluate(EMBED, [tag, server.address("/element")])
    assert server.asked == []


def test_a_web_socket_reaches_no_server(window, server):
    window.evaluate(SOCKET, server.address("/socket"))
    assert server.asked == []


def test_a_new_window_reaches_no_server(window, server):
    window.evaluate(POPUP, server.address("/window"))
    assert server.asked == []


def test_the_language_is_pinned(window):
    assert window.evaluate("[navigator.language, parameters.language]") == ["en-US", "en"]
    assert window.evaluate("(1234.5).toLocaleString()") == "1,234.5"


def test_the_pixel_ratio_is_pinned(window):
    assert window.evaluate("[devicePixelRatio, innerWidth, innerHeight]") == [1, *WINDOW]
    assert struct.unpack(">II", window.screenshot()[16:24]) == WINDOW
