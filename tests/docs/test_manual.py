"""The manual holds together: its links lead somewhere, and the README leads to every page."""

import re
import subprocess
from collections import Counter
from urllib.parse import unquote, urlsplit

import pytest

from tests.support.processes import ROOT

README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors(page):
    """As GitHub makes them from headings."""
    found, seen = set(), Counter()
    for heading in re.findall(r"^#+ +(.+)", prose(page), re.MULTILINE):
        text = re.sub(r"\]\([^)]*\)", "", heading).strip().lower()
        slug = re.sub(r"[^\w -]", "", text).replace(" ", "-")
        found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return found


def links(page):
    """The file and the anchor of each relative link."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in map(urlsplit, re.findall(r"\]\(([^)\s]+)", text)):
        if not (link.scheme or link.netloc):
            file = page.parent / unquote(link.path) if link.path else page
            yield file.resolve(), unquote(link.fragment)


def resolves(file, anchor):
    return file.exists() and (not anchor or file.suffix != ".md" or anchor in anchors(file))


def broken_links(page):
    return [f"{file.name}#{anchor}" for file, anchor in links(page) if not resolves(file, anchor)]


@pytest.mark.parametrize(
    "page", [README, ROOT / "CHANGELOG.md", *PAGES], ids=lambda page: page.name
)
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# It's `here`\n"
        "```sh\n# Comment\n[code](nowhere.md)\n```\n"
        "[good](#its-here) [outside](https://example.com/x) `[code](nowhere.md)`\n"
        "[no file](gone.md) [no heading](page.md#comment)\n"
    )
    assert broken_links(page) == ["gone.md#", "page.md#comment"]


def test_every_page_that_a_file_names_exists():
    pattern = r"docs/[a-z0-9_-]+\.md(#[a-z0-9_-]+)?"
    command = ["git", "grep", "-I", "--only-matching", "--extended-regexp", pattern]
    mentions = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    missing = []
    for mention in mentions:
        path, _, anchor = mention.rpartition(":")[2].partition("#")
        if not resolves(ROOT / path, anchor):
            missing.append(mention)
    assert missing == []


@pytest.mark.parametrize("name", ["architecture.md", "walks.md"])
def test_every_file_on_the_way_through_the_code_exists(name):
    paths = re.findall(r"`(\w+/[\w/]+\.\w+)`", prose(ROOT / "docs" / name))
    client = ROOT / "clients/wasm/parlor_client"
    assert paths
    assert [
        path for path in paths if not ((client / path).exists() or (ROOT / path).exists())
    ] == []


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in links(README)}
    assert [page.name for page in PAGES if page not in linked] == []
