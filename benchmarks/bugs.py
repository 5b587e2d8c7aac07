"""Bugs that public skills once had in their scripts: ./run bench bugs --model MODEL [BUG...]

Each skill is cloned as it was just before its fix, and `improve` gets a suite that names neither cause nor fix.
Each finished row is kept, so the same command goes on where it stopped. With --check, only the probes run.

With --trusting-agent, the agent is scripted: it runs the bug's probe and hands on the result unchecked. It cannot
follow edited instructions, so only a repair of the script can help. MODEL still proposes and judges.
"""

# mypy: untyped-calls-exclude="tests"

import argparse
import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import yaml
from pydantic import BaseModel

from benchmarks.improving import improve_and_go_on
from harness._util.digests import digest
from harness._util.errors import BadInput, HarnessError, NotMeasured
from harness._util.files import write_atomically
from harness._util.scratch import scratch_folder
from harness._util.snapshot import File, Snapshot
from harness.agents import bubblewrap
from harness.cli.host import Host
from harness.cli.options import ModelOptions
from harness.cli.request import Request
from harness.project.repo.repository import Repository
from harness.project.repo.throwaway import make_project
from harness.report.summary import Summary
from harness.suite import Run
from tests.support.endpoint import Endpoint, acting

SUITES = Path(__file__).parent / "public_bugs"
# Above every seed that a task source is given, so no trial has had these tasks.
_PROBE_SEEDS = range(2**31, 2**31 + 12)
_COLUMNS = ("Bug", "Failed at first", "Mended", "Outcome", "Proven", "Trials", "Tokens")


class Bug(BaseModel, frozen=True):
    suite: Path
    repository: str
    fix: str
    skill: str
    """Its folder in the repository."""
    probe: str
    """A shell command that does a task with the script alone. The skill is in $SKILL."""


class Row(BaseModel, frozen=True):
    cells: tuple[str, ...]


def _passes(bug: Bug, skill: Snapshot, seed: int) -> bool:
    """In a sandbox, since the script is a stranger's or a model's."""
    code = runpy.run_path(str(bug.suite / "checks.py"))
    task = code["make_task"](seed)
    files = {path: File(held.encode() if isinstance(held, str) else held) for path, held in task["files"].items()}
    with scratch_folder() as scratch:
        work = scratch / "work"
        (Snapshot(files).moved_to("work") | skill.moved_to("skill")).write(scratch)
        command = bubblewrap.bare_system([Path(sys.prefix), scratch / "skill"], hidden=(), network=False)
        command += ["--bind", str(work), str(work), "--chdir", str(work)]
        variables = {"PATH": f"{sys.prefix}/bin:/usr/bin:/bin", "SKILL": str(scratch / "skill"), "LANG": "C.UTF-8"}
        try:
            subprocess.run([*command, "sh", "-c", bug.probe], env=variables, capture_output=True, timeout=60)
            return bool(code["is_right"](Run(files=Snapshot.read(work), facts=task["facts"])))
        except (AssertionError, FileNotFoundError, KeyError, ValueError, subprocess.TimeoutExpired):
            return False


def _probed(bug: Bug, skill: Snapshot) -> int:
    return sum(_passes(bug, skill, seed) for seed in _PROBE_SEEDS)


def _buggy_skill(bug: Bug, clone: Path) -> Snapshot:
    """Only if the probe tells it from the fixed one."""
    if not (clone / ".git").exists():
        clone.mkdir(parents=True, exist_ok=True)
        Repository(clone).text("clone", "--quiet", "--filter=blob:none", "--no-checkout", bug.repository, ".")
    buggy, fixed = (Repository(clone).read(commit, bug.skill) for commit in (f"{bug.fix}^", bug.fix))
    before, after = _probed(bug, buggy), _probed(bug, fixed)
    if (before, after) != (0, len(_PROBE_SEEDS)):
        raise NotMeasured(
            f"{bug.suite.name}: {before} probes pass before the fix and {after} after it. Mend the probe."
        )
    return buggy


@contextmanager
def _trusting(bug: Bug, options: ModelOptions) -> Iterator[ModelOptions]:
    """The scripted grader and verifier fail their controls, so the suite's code decides the goal."""
    roles = (f"{role}=openai-api/scripted/{role}" for role in ("agent", "grader", "verifier"))
    with Endpoint() as endpoint, patch.dict(os.environ, SCRIPTED_BASE_URL=f"{endpoint.url}/v1", SCRIPTED_API_KEY="x"):
        endpoint.models["agent"] = acting(("bash", {"command": f"SKILL=/skills/{Path(bug.skill).name}; {bug.probe}"}))
        yield replace(options, model_role=(*options.model_role, *roles))


def _improved(bug: Bug, skill: Snapshot, folder: Path, request: Request) -> tuple[Summary, Snapshot]:
    """With the version that the run kept, landed or not. The project has none of upstream's history."""
    name = Path(bug.skill).name
    files = skill.moved_to(f"skills/{name}") | Snapshot.read(bug.suite).moved_to(f"evals/local/{name}")
    shutil.rmtree(folder, ignore_errors=True)
    project = make_project(folder, files, f"Add {name}")
    summary = improve_and_go_on(request, folder, Host(lambda line: print(line, file=sys.stderr, flush=True)))
    return summary, project.read(summary.branch or "HEAD", f"skills/{name}")


def _row(bug: Bug, options: ModelOptions, given: argparse.Namespace) -> Row:
    """A run that was interrupted starts again, so that it gains no trials."""
    name = bug.suite.name
    terms = [options.arguments(), given.trials, given.seed, bug.fix, bug.probe, Snapshot.read(bug.suite).digest]
    folder = given.out / f"{name}-{digest(terms)[-8:]}"
    if (record := folder / "row.json").exists():
        return Row.model_validate_json(record.read_bytes())
    skill = _buggy_skill(bug, given.out / "upstream" / name)
    request = Request(
        Path(bug.skill).name, level="standard", max_trials=given.trials, n=given.n, seed=given.seed, options=options
    )
    summary, kept = _improved(bug, skill, folder / "project", request)
    if not summary.scores:
        raise NotMeasured(f"harness gave no score. See {summary.run_dir}.")
    first, passed = summary.scores[0], _probed(bug, kept)
    row = Row(
        cells=(
            name,
            f"{round(first.trials * (1 - first.goal_achievement / 100))} of {first.trials}",
            f"{'yes' if passed == len(_PROBE_SEEDS) else 'no'} ({passed} of {len(_PROBE_SEEDS)} probes)",
            summary.outcome + (", landed" if summary.landed else ", on its branch" if summary.branch else ", no edit"),
            "yes" if summary.proven else "no",
            str(summary.trials_new),
            f"{summary.tokens:,}",
        )
    )
    write_atomically(record, row.model_dump_json(indent=2).encode())
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bugs", nargs="*", metavar="BUG", help="Default: all.")
    parser.add_argument("--check", action="store_true", help="Only try each probe before and after upstream's fix.")
    parser.add_argument("--trusting-agent", action="store_true", help="A scripted agent that only runs the script.")
    parser.add_argument("--model", help="As for `harness improve`.")
    parser.add_argument("--model-base-url")
    parser.add_argument("--model-role", action="append", default=[], metavar="ROLE=NAME")
    parser.add_argument("--trials", type=int, default=30, help="The budget for each bug.")
    parser.add_argument("--n", type=int, help="Trials at once.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--suites", type=Path, default=SUITES, help="A folder with bugs.yaml and the bugs' suites.")
    parser.add_argument("--out", type=lambda path: Path(path).resolve(), default="eval-log/bugs")
    given = parser.parse_args()
    listed = yaml.safe_load((given.suites / "bugs.yaml").read_text())
    if unknown := set(given.bugs) - set(listed):
        parser.error(f"There is no bug {min(unknown)}. Choose from {', '.join(listed)}.")
    if problem := bubblewrap.why_unusable():
        raise BadInput(f"The probes need a sandbox, and {problem}.")
    bugs = [Bug(suite=given.suites / name, **listed[name]) for name in given.bugs or listed]
    if given.check:
        for bug in bugs:
            _buggy_skill(bug, given.out / "upstream" / bug.suite.name)
            print(f"{bug.suite.name}: every probe fails before the fix and passes after it.")
        return
    options = ModelOptions(given.model, given.model_base_url, tuple(given.model_role)).with_full_paths(Path.cwd())
    if given.trusting_agent:
        print("With a scripted agent that trusts the script. Only a repair of the script can help.\n")
    print(f"| {' | '.join(_COLUMNS)} |\n{'|---' * len(_COLUMNS)}|", flush=True)
    for bug in bugs:
        with _trusting(bug, options) if given.trusting_agent else nullcontext(options) as models:
            print(f"| {' | '.join(_row(bug, models, given).cells)} |", flush=True)


if __name__ == "__main__":
    try:
        main()
    except HarnessError as error:
        sys.exit(str(error))
