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
from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright

ROOT = Path(__file__).parents[4]
UPSTAR = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "upstar"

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
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium")
    assert chromium, "there is no `chromium` on the PATH"
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[offline])


@pytest.fixture
def page(browser: Browser, server: Server) -> Iterator[Page]:
    errors: list[str] = []

    def hear(message: ConsoleMessage) -> None:
        if message.type in ("error", "warning"):
            errors.append(message.text)

    with browser.new_context(base_url=server.url, reduced_motion="reduce") as context:
        context.on("console", hear)
        context.on("weberror", lambda error: errors.append(str(error.error.stack)))
        yield context.new_page()
    assert errors == []


@pytest.fixture
def visit(page: Page) -> Callable[..., None]:
    """Opens a link to a page, with these fields."""

    def visit(name: str, **fields: str | list[str]) -> None:
        page.goto(f"/#{name}?{urlencode(fields, doseq=True)}")
        expect(page.locator("main h1")).to_be_visible()

    return visit
