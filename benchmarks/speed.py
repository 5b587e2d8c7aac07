"""Start-up, reuse and planning, each beside its baseline: ./run bench speed [--skills N] [--offered]"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from harness.agents.orders import Outcome
from harness.cli.options import ModelOptions
from harness.measure.bench import Bench, Order
from harness.measure.receipts.proofs import Proofs
from harness.measure.setting import Setting
from harness.models.spending import Meter
from harness.project.suites.loading import load_suite
from harness.project.suites.run import Run
from harness.project.targets import SkillFolder, find_targets
from tests.support.endpoint import Endpoint
from tests.support.machine import scrubbed
from tests.support.project import SKILL_TEXT, Project

_CLAIMS = [{"id": f"c{n}", "says": f"Claim {n} holds.", "check": {"contains": "Done"}} for n in range(5)]
_PLAIN_SCRIPT = """
import hashlib, json, os
for parent, _, names in os.walk("."):
    for name in names:
        with open(os.path.join(parent, name), "rb") as file:
            content = file.read()
        json.loads(content) if name.endswith(".json") else hashlib.sha256(content).hexdigest()
"""


def cpu_seconds() -> float:
    """Of the commands that have ended, with their workers."""
    return os.times().children_user + os.times().children_system


def best_time(
    command: list[str], project: Project, repeats: int, clock: Callable[[], float] = time.perf_counter
) -> float:
    def once() -> float:
        began = clock()
        subprocess.run(
            [sys.executable, *command], cwd=project.root, env=project.environment, capture_output=True, check=True
        )
        return clock() - began

    return min(once() for _ in range(repeats))


def project_with(skills: int, folder: Path, endpoint: Endpoint) -> Project:
    """Each skill has 5 claims on 2 scenarios, so 10 receipts, from 6 stored trials. Only the agent is left out."""
    folder.mkdir()
    project = Project(folder, endpoint)
    for number in range(skills):
        project.write(
            {
                f"plugins/p/skills/s{number}/SKILL.md": f"{SKILL_TEXT}{number}\n",
                f"evals/p/s{number}/eval.yaml": {"reliability": 0.5, "tools": [], "claims": _CLAIMS},
            }
        )
        project.write(
            {f"scenarios/p/s{number}/{split}.yaml": {"task": "Go.", "split": split} for split in ("dev", "held-out")}
        )
    options = ModelOptions("openai-api/test/agent", f"{endpoint.url}/v1")
    spec = options.spec(project.root, n=1)
    for target in (target for target in find_targets(project.root) if isinstance(target, SkillFolder)):
        setting, version = Setting(target, load_suite(target), {}, spec), target.read()
        bench = Bench.of(setting, Meter())
        orders = [Order(f"t-{s.name}-{n}", version, s) for s in setting.suite.scenarios for n in range(3)]
        for order in orders:
            bench.store(order, Outcome("finished", run=Run("Done.")))
        Proofs(setting, version, None, 0.5).record_claims(bench.run(orders), "run")
    return project


def measure(folder: Path, endpoint: Endpoint, skills: int) -> None:
    small, large = (project_with(size, folder / str(size), endpoint) for size in (skills // 10, skills))
    bare, usage = best_time(["-c", "pass"], small, 10), best_time(["-m", "harness", "--help"], small, 10)
    print(f"--help: {usage:.3f} s, {usage / bare:.1f} times `python -c pass`")

    planning = ["-m", "harness", "plan", "--json", *small.models]
    tenth, whole, plain = (
        best_time(planning, small, 3),
        best_time(planning, large, 3),
        best_time(["-c", _PLAIN_SCRIPT], large, 3),
    )
    print(f"plan, {skills:,} skills and {len(list(large.root.glob('receipts/*/*/*.json'))):,} receipts: {whole:.2f} s")
    print(
        f"  {whole / plain:.1f} times the plain script ({plain:.2f} s); {whole / tenth:.1f} times a tenth of the size"
    )

    again = small.run_in_new_python("eval", "--json", *small.models, python=("-X", "importtime"))
    print(
        f"eval with nothing changed: {len(endpoint.requests)} model calls; inspect-ai imported: "
        f"{'inspect_ai' in again.err}"
    )
    small.write({"plugins/p/skills/s0/SKILL.md": f"{SKILL_TEXT}edited\n"})
    ran = [
        t["target"] for t in small.run_in_new_python("eval", "--json", *small.models).json["targets"] if t["trials_new"]
    ]
    print(f"one of {skills // 10} skills edited: {len(endpoint.requests)} model calls, for {', '.join(ran)}")


def offering(skills: int, folder: Path, endpoint: Endpoint) -> Project:
    """One plugin. Each skill has 4 trigger queries and a task, and in each is offered among all the others."""
    folder.mkdir()
    project = Project(folder, endpoint)
    for number in range(skills):
        text = f"---\ndescription: {number} {'word ' * 60}\n---\n" + "- Keep to [the style](../../style.md).\n" * 50
        project.write(
            {
                "plugins/p/style.md": "Be brief.",
                f"plugins/p/skills/s{number}/SKILL.md": text,
                f"evals/p/s{number}/eval.yaml": {"tools": [], "claims": _CLAIMS},
                f"evals/p/s{number}/triggers.yaml": {"should": ["Go.", "Run."], "should_not": ["Stay.", "Wait."]},
                f"scenarios/p/s{number}/task.yaml": {"task": "Do it.", "offered": True},
            }
        )
    return project


def measure_offered(folder: Path, endpoint: Endpoint, skills: int) -> None:
    projects = [offering(size, folder / str(size), endpoint) for size in (skills // 10, skills)]
    tenth, whole = (best_time(["-m", "harness", "plan", "--json", *p.models], p, 2, cpu_seconds) for p in projects)
    print(f"plan, {skills:,} offered skills: {whole:.2f} s of CPU, {whole / tenth:.1f} times a tenth ({tenth:.2f} s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skills", type=int, default=1000)
    parser.add_argument("--offered", action="store_true", help="Only `plan` on skills that are offered to the agent.")
    given = parser.parse_args()
    with scrubbed() as folder, Endpoint() as endpoint:
        (measure_offered if given.offered else measure)(folder, endpoint, given.skills)


if __name__ == "__main__":
    main()
