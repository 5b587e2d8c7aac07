"""The manual's pages, and the commands that they show."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def shell_blocks(page):
    return re.findall(r"^```sh\n(.*?)^```", page.read_text().replace("\\\n", ""), re.MULTILINE | re.DOTALL)


def commands_of(page):
    """What follows `harness` or `./run` in each line."""
    lines = (line for block in shell_blocks(page) for line in block.splitlines())
    return [found[1] for line in lines if (found := re.match(r"(?:\w+=\S+ )*(?:harness|\./run) (.*)", line))]
