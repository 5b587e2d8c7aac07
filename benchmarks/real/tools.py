"""Each tool's attempt at one task, in a project of its own."""

import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from benchmarks.improving import improve_and_go_on
from benchmarks.real.arena import Arena
from benchmarks.real.subject import Subject, project, skill_file
from harness._util.files import read_rows
from harness.cli.host import Host
from harness.cli.options import ModelOptions
from harness.cli.request import Request
from harness.improve.runs.places import SPENDING_FILE
from harness.models.spending import Meter
from harness.project.repo.repository import Repository

TOOLS = ("harness", "GEPA")


@dataclass(frozen=True)
class Terms:
    options: ModelOptions
    trials: int
    seed: int


class Delivery(BaseModel, frozen=True):
    skill_file: str
    best: str
    """For harness, with the edits that it kept and did not land. GEPA delivers its best."""
    calls: dict[str, int]
    """By role."""
    tokens: int
    seconds: float


def attempt(tool: str, subject: Subject, folder: Path, terms: Terms) -> Delivery:
    began = time.monotonic()
    delivered, best, ledger = (_ours if tool == "harness" else _gepa)(subject, folder, terms)
    return Delivery(
        skill_file=delivered,
        best=best,
        calls=Counter(row["role"] for row in read_rows(ledger)),
        tokens=Meter(ledger).usage.tokens,
        seconds=time.monotonic() - began,
    )


def _ours(subject: Subject, folder: Path, terms: Terms) -> tuple[str, str, Path]:
    target = project(folder, subject.seen)
    request = Request(
        target.name, level="detailed", max_trials=terms.trials, seed=terms.seed, yes=True, options=terms.options
    )
    summary = improve_and_go_on(request, target.root, Host())
    landed = (target.folder / "SKILL.md").read_text()
    waiting = summary.branch and Repository(target.root).read(summary.branch, target.path).text("SKILL.md")
    return landed, waiting or landed, Path(summary.run_dir) / SPENDING_FILE


def _gepa(subject: Subject, folder: Path, terms: Terms) -> tuple[str, str, Path]:
    from benchmarks.peers import with_gepa

    arena = Arena(project(folder, subject.seen, whole=True), terms.options, terms.seed)
    found = skill_file(with_gepa.search(arena.problem(terms.trials), model=arena.ask).skill)
    arena.require_no_failure()
    return found, found, arena.ledger
