"""A real `statgrade serve`, and people who use it over HTTP."""

import contextlib
import csv
import html
import re
import signal
import subprocess
import sys
import time
from urllib.parse import urlsplit

import requests

ROSTER = """Name,ID,Email
Fenna Quill,101,fenna@example.edu
Ash Reed,102,ash@example.edu
Ash Reed,103,reed@example.edu
"""


@contextlib.contextmanager
def server(*arguments, prelude="", **options):
    """The process, and the link that it prints."""
    script = f"{prelude}\nfrom grader.cli import main\nmain()"
    command = [sys.executable, "-P", "-c", script, "serve", "--no-browser", "--port=0"]
    command += map(str, arguments)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process, next(line for line in process.stdout if line.startswith("http")).strip()
        finally:
            process.send_signal(signal.SIGINT)


class Visitor:
    """Signed in, if the link is a personal one."""

    def __init__(self, link):
        self.link, self.root = link, f"http://{urlsplit(link).netloc}"
        self.session, self.token = requests.Session(), ""
        self.session.trust_env = False
        if "/in/" in link:
            self.get(urlsplit(link).path)
            self.post(urlsplit(link).path)

    def get(self, path, **options):
        return self._noted(self.session.get(self.root + path, **options))

    def post(self, path, files=None, allow_redirects=True, **form):
        form = {"csrf_token": self.token} | form
        options = {"files": files, "allow_redirects": allow_redirects}
        return self._noted(self.session.post(self.root + path, form, **options))

    def hand_in(self, assignment, content, name="hw.py"):
        return self.post(f"/work/{assignment}", files={"work": (name, content)})

    def wait_for(self, path, wanted, *, is_there=True):
        deadline = time.monotonic() + 120
        while (wanted in (said := text(self.get(path)))) != is_there:
            assert time.monotonic() < deadline, said
            time.sleep(0.2)
        return said

    def settled(self, assignment):
        """For staff: the rows of grades.csv by student, once nothing is waiting."""
        self.wait_for(f"/staff/{assignment}", "to be graded", is_there=False)
        rows = csv.DictReader(self.get(f"/staff/{assignment}/grades.csv").text.splitlines())
        return {row["student"]: row for row in rows}

    def student_links(self):
        table = self.get("/people/links.csv").content.decode("utf-8-sig")
        return {row["id"]: row["link"] for row in csv.DictReader(table.splitlines())}

    def staff_link(self, name):
        page = self.post("/people/staff", name=name).text
        return re.search(f'value="([^"]+)" aria-label="The link of {name}"', page)[1]

    def _noted(self, response):
        if found := re.search('name="csrf_token" value="([^"]+)"', response.text):
            self.token = found[1]
        return response


def text(response):
    """What a page says."""
    body = re.sub(r"<style>.*?</style>|<[^>]*>", "", response.text, flags=re.S)
    return " ".join(html.unescape(body).split())


def assert_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    serious = [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in SERIOUS]
    assert not serious, (page.url, serious)
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], page.url


SERIOUS = ("serious", "critical")
