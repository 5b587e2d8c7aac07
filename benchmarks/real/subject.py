"""One public task as a project: a skill that says next to nothing, a table of cases, and an exact check."""

import json
from dataclasses import dataclass
from pathlib import Path

import yaml

from harness._util.digests import digest
from harness._util.snapshot import Snapshot
from harness.project.repo.throwaway import make_project
from harness.project.targets import Target, find_target

# The same for every task, and the task's name appears nowhere: all that a tool can learn is in the cases.
NAME, BODY = "answer", "Give the right output for the user's input. Reply with the output alone."
_SUITE = {
    "goal": "Every reply is exactly the right output for its input.",
    "tools": [],
    "may_end_asking": True,
    "claims": [
        {
            "id": "exact",
            "says": 'The reply is "{{ answer }}", and nothing else.',
            "goal": True,
            "check": {"regex": r"\A\s*{{ answer }}\.?\s*\Z", "ignore_case": True},
        }
    ],
}
_SETTINGS = "[sampling.agent]\nmax_tokens = 24\n"  # No right answer is longer.
UNSEEN, SEEN = 50, 200

Row = dict[str, str]


def skill_file(body: str) -> str:
    return f"---\nname: {NAME}\ndescription: Gives the output for an input.\n---\n\n{body.strip()}\n"


@dataclass(frozen=True)
class Subject:
    name: str
    answers: dict[str, str]

    @property
    def unseen(self) -> list[Row]:
        return self._rows()[:UNSEEN]

    @property
    def seen(self) -> list[Row]:
        """What both tools get: half to learn from, and half to choose or prove on."""
        return self._rows()[UNSEEN : UNSEEN + SEEN]

    def _rows(self) -> list[Row]:
        tasks = enumerate(sorted(self.answers, key=digest))
        return [{"task": task, "answer": self.answers[task], "split": ("dev", "held-out")[n % 2]} for n, task in tasks]


def project(folder: Path, rows: list[Row], whole: bool = False) -> Target:
    """A repository with only these rows, so that no tool can come across others. `whole` makes each a scenario."""
    if not (folder / ".git").exists():
        source = {"table": "tasks.jsonl"} | ({"sample": len(rows)} if whole else {})
        files = {
            "harness.toml": _SETTINGS,
            f"skills/{NAME}/SKILL.md": skill_file(BODY),
            f"evals/local/{NAME}/eval.yaml": yaml.safe_dump(_SUITE | {"tasks": source}),
            f"evals/local/{NAME}/tasks.jsonl": "".join(json.dumps(row) + "\n" for row in rows),
        }
        make_project(folder, Snapshot.of_texts(files), "Add the skill and its suite")
    return find_target(NAME, folder)
