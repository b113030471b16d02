import os
import re
import signal
import subprocess

from playwright.sync_api import expect

from authoring import COMMAND, ENVIRONMENT


def test_the_preview_reloads_on_save_and_shows_errors(notes, browser):
    command = [*COMMAND, "serve", notes.write("First").content, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | ENVIRONMENT) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            page = browser.new_page()
            page.goto(address)
            expect(page.locator("main")).to_contain_text("First", timeout=60_000)
            notes.write("Second\n{{ '<b>' | nope }}")
            expect(page.get_by_role("alert")).to_contain_text("index.md:2: unknown filter", timeout=60_000)
            expect(page.locator("main")).to_contain_text("First")
            notes.write("Third")
            expect(page.locator("main")).to_contain_text("Third", timeout=60_000)
            expect(page.get_by_role("alert")).to_have_count(0)
            page.close()
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
