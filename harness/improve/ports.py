"""What the steps need from the world. Git, models and files are behind these, so a simulation can drive the loop."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from harness._util.records import Manifest
from harness._util.snapshot import Snapshot
from harness.grade.graders import Ruling
from harness.grade.replies import Reading
from harness.guard.interrogation import Judgement
from harness.improve.brief import Brief
from harness.improve.state import ObligationNote, SelfInterrogation, Verification
from harness.measure.bench import Order
from harness.measure.result import Result
from harness.project.edit import Edit
from harness.project.suites.documents import Split
from harness.project.suites.run import Run
from harness.project.suites.sources import Task
from harness.project.suites.suite import Scenario


class OutOfBudget(Exception):
    """The run has spent --max-cost."""


class Lab(Protocol):
    def stored(self, version: Snapshot, scenario: Scenario) -> list[Order]: ...

    def run(self, orders: Sequence[Order], model: str | None = None) -> list[Result]: ...

    def run_of(self, order: Order) -> Run: ...

    def judge(self, edits: Sequence[Edit]) -> list[Judgement]: ...

    def verifier(self) -> str | None:
        """The verifier's name, if it is qualified."""

    def verify(self, orders: Sequence[Order]) -> list[Reading[Ruling]]: ...

    def affordable_trials(self) -> int | None:
        """About how many trials --max-cost pays for, those of the run so far included. None if it sets no limit."""

    def cost_per_trial(self) -> float | None:
        """Dollars, grading included. None if a model has no known price."""

    def trials_at_once(self) -> int: ...

    def why_no_writer(self) -> str | None:
        """None if a qualified model can write tasks for this suite."""

    def write(self, split: Split, count: int, taken: Collection[str], like: Sequence[Scenario]) -> list[Task]: ...

    def is_worn(self, task: Task) -> bool:
        """Whether an earlier run has used this held-out task."""

    def keep(self, files: Snapshot) -> Manifest:
        """Store a task's starting files with the run."""

    def comments(self) -> list[str]:
        """What the author said of dev trials, in reviews of earlier runs."""

    def plan(self, version: Snapshot) -> list[ObligationNote]: ...

    def record_claims(self, version: Snapshot, results: Sequence[Result]) -> None: ...

    def record_goal(self, version: Snapshot, results: Sequence[Result], verification: Verification) -> str | None:
        """Return the receipt's path."""

    def current_pass(self, version: Snapshot) -> Verification | None: ...


@dataclass(frozen=True)
class Proposal:
    files: Snapshot | None
    """The whole skill, edited. None if the proposer gave nothing usable, and then `summary` says why."""
    summary: str
    self_check: SelfInterrogation | None = None
    approved: bool = False
    weakness: str | None = None
    """The id of the one that it is for, if not the brief's."""
    cause: str = ""
    expects: tuple[str, ...] = ()
    """The dev tasks that it should mend."""
    point: str = ""
    """The requirement that it only puts into words, if any. At most one edit with that point is kept."""


class Proposer(Protocol):
    def propose(self, skill: Snapshot, briefs: Sequence[Brief]) -> list[Proposal]:
        """One for each brief. Fewer mean that it has no more in this iteration."""


@dataclass(frozen=True)
class Delivered:
    landed: tuple[str, ...] = ()
    patch: str | None = None
    obstacle: str | None = None
    waiting: bool = False
    """Proven commits would have landed, had they been cleared."""


class Delivery(Protocol):
    def commit(self, keep: Sequence[str], changes: Sequence[Edit]) -> list[str]:
        """Follow the commits in `keep` with one for each change, and return the new ones' ids."""

    def deliver(self, commits: Sequence[str], changes: Sequence[Edit], proven: bool, cleared: bool) -> Delivered:
        """Land the commits if they are `cleared` to and the run is one that lands. Otherwise hand them over."""
