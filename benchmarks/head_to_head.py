"""harness and GEPA on public tasks with a real model: ./run bench head_to_head [TASK...] [--seed N] [--tool T]

Each finished search and each trial on unseen cases is kept, so the same command goes on where it stopped.
"""

import argparse
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel
from scipy.stats import sem, t

from benchmarks.real.arena import Arena
from benchmarks.real.public import COLLECTION_OF, COLLECTIONS, Collection
from benchmarks.real.subject import BODY, Subject, project, skill_file
from benchmarks.real.tools import TOOLS, Delivery, Terms, attempt
from harness._util.digests import digest
from harness._util.errors import HarnessError
from harness._util.files import append_row, read_rows, write_atomically
from harness._util.stats.intervals import paired_interval
from harness.cli.options import ModelOptions
from harness.measure.summary import Estimate

_FROM_EACH, _SURVEYED, _HIGHEST_START = 2, 20, 0.6
_COLUMNS = ("Task", "Seed", "Tool", "Original", "Gain", "With unproven edits", "Trials", "Calls", "Tokens", "Minutes")


class Cell(BaseModel, frozen=True):
    """One tool's search on one task, and what came of it. It holds no text of a task, so it can be published."""

    task: str
    seed: int
    tool: str
    terms: str
    """A digest of the models and the budget, so that a kept cell is never the wrong one."""
    calls: dict[str, int]
    tokens: int
    seconds: int
    changed: bool
    waits: bool
    before: str
    """For each unseen case, 1 if it passed and 0 if not."""
    after: str
    best: str


def _subject(name: str) -> Subject:
    return Subject(name, COLLECTION_OF[name].answers(name))


def _with_room(collection: Collection, options: ModelOptions, out: Path) -> Iterator[str]:
    """Tasks are chosen by the original's score alone, on cases that are not the unseen ones."""
    for name in collection.in_order():
        arena = Arena(project(out / name / "survey", _subject(name).seen[:_SURVEYED], whole=True), options, 0)
        score = fmean(arena.passes(skill_file(BODY)))
        print(f"The original scores {100 * score:.0f} on {name}.", file=sys.stderr)
        if score <= _HIGHEST_START:
            yield name


def _searched(tool: str, subject: Subject, folder: Path, terms: Terms) -> Delivery:
    """A search that was interrupted starts again, so that no tool gains trials by it."""
    record = folder / "delivery.json"
    if not record.exists():
        print(f"{tool} is working on {subject.name} ...", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        write_atomically(record, attempt(tool, subject, folder / "project", terms).model_dump_json(indent=2).encode())
    return Delivery.model_validate_json(record.read_bytes())


def _cell(name: str, tool: str, terms: Terms, out: Path) -> Cell:
    key, record = digest([terms.options.arguments(), terms.trials])[-8:], out / "cells.jsonl"
    for cell in map(Cell.model_validate, read_rows(record)):
        if (cell.task, cell.seed, cell.tool, cell.terms) == (name, terms.seed, tool, key):
            return cell
    subject = _subject(name)
    found = _searched(tool, subject, out / name / f"{tool}-{terms.seed}-{key}", terms)
    unseen = Arena(project(out / name / "unseen", subject.unseen, whole=True), terms.options, 0)
    texts = {"before": skill_file(BODY), "after": found.skill_file, "best": found.best}
    cell = Cell(
        task=name,
        seed=terms.seed,
        tool=tool,
        terms=key,
        calls=found.calls,
        tokens=found.tokens,
        seconds=round(found.seconds),
        changed=texts["after"] != texts["before"],
        waits=texts["best"] != texts["after"],
        **{side: "".join(str(int(passed)) for passed in unseen.passes(text)) for side, text in texts.items()},
    )
    append_row(record, cell.model_dump())
    return cell


def _by_case(cells: Sequence[Cell], side: str) -> list[float]:
    """Seeds share the unseen cases, so each case counts once, with its mean over them."""
    found = defaultdict(list)
    for cell in cells:
        for number, passed in enumerate(getattr(cell, side)):
            found[cell.task, number].append(int(passed))
    return [fmean(passes) for passes in found.values()]


def _gain(new: Sequence[float], old: Sequence[float]) -> str:
    gains = [after - before for after, before in zip(new, old, strict=True)]
    return f"{Estimate.of(fmean(gains), paired_interval(gains)):+}"


def _print_lead(ours: Sequence[Cell], theirs: Sequence[Cell]) -> None:
    """Over cases, the interval is for the skills as delivered. Over searches, it also allows for a search's luck."""
    print(f"\nharness less GEPA, over cases: {_gain(_by_case(ours, 'after'), _by_case(theirs, 'after'))}")
    leads = [fmean(map(int, a.after)) - fmean(map(int, b.after)) for a, b in zip(ours, theirs, strict=True)]
    if len(leads) > 1:
        mean, half = fmean(leads), t.ppf(0.975, len(leads) - 1) * sem(leads)
        print(f"Over searches: {Estimate.of(mean, (max(-1, mean - half), min(1, mean + half))):+}")


def _print_row(task: str, seed: object, cells: Sequence[Cell]) -> None:
    before = _by_case(cells, "before")
    row = (
        *(task, seed, cells[0].tool, f"{100 * fmean(before):.0f}"),
        _gain(_by_case(cells, "after"), before) if any(cell.changed for cell in cells) else "no edit",
        _gain(_by_case(cells, "best"), before) if any(cell.waits for cell in cells) else "",
        f"{fmean(cell.calls.get('agent', 0) for cell in cells):.0f}",
        f"{fmean(sum(cell.calls.values()) for cell in cells):.0f}",
        f"{fmean(cell.tokens for cell in cells):,.0f}",
        f"{fmean(cell.seconds for cell in cells) / 60:.1f}",
    )
    print(f"| {' | '.join(map(str, row))} |", flush=True)


def _arguments(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", help="Default: the first two of each collection with room.")
    parser.add_argument("--tool", action="append", choices=TOOLS, help="May be repeated. Default: both.")
    parser.add_argument("--seed", action="append", type=int, help="May be repeated. Default: 1 and 2.")
    parser.add_argument("--trials", type=int, default=150, help="Each tool's budget for each task.")
    parser.add_argument("--model", help="As for `harness improve`. Default: the embedded model.")
    parser.add_argument("--model-base-url")
    parser.add_argument("--model-role", action="append", default=[], metavar="ROLE=NAME")
    parser.add_argument("--out", type=Path, default=Path("eval-log/head-to-head"))
    given = parser.parse_args(arguments)
    if unknown := set(given.tasks) - set(COLLECTION_OF):
        parser.error(f"there is no task {min(unknown)}. Choose from {', '.join(COLLECTION_OF)}.")
    if given.trials < 1:
        parser.error("--trials must be at least 1.")
    return given


def main(arguments: Sequence[str] | None = None) -> None:
    given = _arguments(arguments)
    options = ModelOptions(given.model, given.model_base_url, tuple(given.model_role)).with_full_paths(Path.cwd())
    out, tools = given.out.resolve(), given.tool or TOOLS
    names = given.tasks or [name for c in COLLECTIONS for name in islice(_with_room(c, options, out), _FROM_EACH)]
    print(f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|", flush=True)
    cells: dict[str, list[Cell]] = defaultdict(list)
    for name, seed, tool in product(names, given.seed or (1, 2), tools):
        cells[tool].append(_cell(name, tool, Terms(options, given.trials, seed), out))
        _print_row(name, seed, cells[tool][-1:])
    for own in cells.values():
        _print_row("mean", "", own)
    if len(cells) == len(TOOLS):
        _print_lead(*(cells[tool] for tool in TOOLS))
    print(f"Each delivered SKILL.md is in a delivery.json under {given.out}.", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except HarnessError as error:
        sys.exit(str(error))
