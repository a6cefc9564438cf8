"""A server of the tests' own, and a page of it in Chromium on which any console error fails."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

import psutil
import pytest
from playwright.sync_api import ConsoleMessage, Error, Page, ViewportSize, expect, sync_playwright

ROOT = Path(__file__).parents[4]
UPSTAR = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "upstar"
VIEWPORT = ViewportSize(width=1280, height=720)

expect.set_options(timeout=20_000)


@dataclass
class Server:
    url: str
    process: psutil.Process


@pytest.fixture(scope="session")
def server() -> Iterator[Server]:
    command = [str(UPSTAR), "serve", "--port", "0", "--json", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            yield Server(json.loads(process.stdout.readline())["url"], psutil.Process(process.pid))
        finally:
            process.kill()


@pytest.fixture(scope="session")
def tab(server: Server) -> Iterator[Page]:
    """All tests share it, since to open one costs as much as a test."""
    chromium = shutil.which("chromium")
    assert chromium, "there is no `chromium` on the PATH"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=[offline])
        yield browser.new_page(base_url=server.url, viewport=VIEWPORT, reduced_motion="reduce")


@pytest.fixture
def start_afresh(tab: Page, server: Server) -> Callable[[], None]:
    """Leaves the tab as in a browser that has never seen the workbench."""

    def start_afresh() -> None:
        tab.goto("about:blank")
        tab.unroute_all(behavior="ignoreErrors")
        tab.set_viewport_size(VIEWPORT)
        stored = {"origin": server.url.rstrip("/"), "storageTypes": "local_storage"}
        tools = tab.context.new_cdp_session(tab)
        tools.send("Storage.clearDataForOrigin", stored)
        tools.detach()

    return start_afresh


@pytest.fixture
def page(tab: Page, start_afresh: Callable[[], None]) -> Iterator[Page]:
    errors: list[str] = []

    def hear(message: ConsoleMessage) -> None:
        if message.type in ("error", "warning"):
            errors.append(message.text)

    def catch(error: Error) -> None:
        errors.append(str(error.stack))

    tab.on("console", hear)
    tab.on("pageerror", catch)
    yield tab
    tab.remove_listener("console", hear)
    tab.remove_listener("pageerror", catch)
    start_afresh()
    assert errors == []


@pytest.fixture
def visit(page: Page) -> Callable[..., None]:
    """Opens a link to a page, with these fields."""

    def visit(name: str, **fields: str | list[str]) -> None:
        page.goto(f"/#{name}?{urlencode(fields, doseq=True)}")
        expect(page.locator("main h1")).to_be_visible()

    return visit
