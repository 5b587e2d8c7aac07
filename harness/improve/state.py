"""All that a run knows. Values are frozen and only ever replaced, so each step's changes can be journalled."""

import base64
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel

from harness._util.documents import Closed, Words
from harness._util.records import Manifest
from harness._util.snapshot import File, Snapshot
from harness.guard.interrogation import Judgement
from harness.improve.spec import Quantity
from harness.measure.receipts.receipt import Verifier
from harness.measure.result import Result
from harness.measure.summary import Estimate
from harness.project.suites.documents import Split
from harness.project.weave import Weave

Status = Literal["drafted", "pool", "kept", "dropped", "discarded", "waiting"]
"""`pool`: being measured. `dropped`: it did not help. `discarded`: a guard refused it. `waiting`: for a person."""
Stage = Literal["search", "sample", "screen", "verify", "confirm", "conclude", "hold"]
"""`search` looks for hard tasks. `verify` is an early look at the goal and `conclude` the last. `hold` seeks harm."""
Outcome = Literal["PASS", "INCOMPLETE", "ACCEPTED", "WAITING"]
Drift = Literal["initial", "aligned", "compressing", "stagnant", "widening", "oscillating"]
Edits = tuple[str, ...]

JUMP_POINTS = 10
"""An edit that moves the score by more is judged again."""


class SelfInterrogation(Closed):
    is_generator_improvement: bool
    rationale: Words


class ObligationNote(Closed):
    id: str
    fingerprint: str
    action: str
    reason: str
    evidence_path: str | None


class Weakness(BaseModel, frozen=True):
    id: str
    says: str
    trials: tuple[str, ...]
    """The dev trials that showed it."""
    of: int


class StoredFile(BaseModel, frozen=True):
    base64: str
    executable: bool


class Draft(BaseModel, frozen=True):
    iteration: int
    drafted_on: Edits
    summary: str
    weakness: Weakness
    self_check: SelfInterrogation | None
    gist: str
    """Equal for edits that differ only in place, case or spacing."""
    diff: str
    files: dict[str, StoredFile | None]
    """The changed files. None is a deletion."""
    approved: bool = False
    """A person allowed it to be measured, after it had waited in an earlier run."""
    cause: str = ""
    expects: tuple[str, ...] = ()
    """The proposer's own account: why trials failed, and which dev tasks this should mend."""
    point: str = ""
    """The requirement that it only puts into words, if any. Edits with the same point are alternatives."""

    @staticmethod
    def changes(before: Snapshot, after: Snapshot) -> dict[str, StoredFile | None]:
        def stored(file: File | None) -> StoredFile | None:
            if file is None:
                return None
            return StoredFile(base64=base64.b64encode(file.content).decode(), executable=file.executable)

        return {path: stored(after.get(path)) for path in before.changed_paths(after)}

    def applied_to(self, before: Snapshot) -> Snapshot:
        changed = {path: File(base64.b64decode(f.base64), f.executable) for path, f in self.files.items() if f}
        return Snapshot({path: file for path, file in before.items() if path not in self.files}) | changed


class Expectation(BaseModel, frozen=True):
    """A dev task that an edit was to mend. Each pair is the trials that met the goal, and all trials."""

    task: str
    with_edit: tuple[int, int]
    without: tuple[int, int]

    def __str__(self) -> str:
        with_edit = "the goal held in {} of {} trials".format(*self.with_edit) if self.with_edit[1] else "no trial"
        return "{}: {} with the edit, and {} of {} met it without".format(self.task, with_edit, *self.without)


class Standing(BaseModel, frozen=True):
    status: Status
    reason: str = ""
    rule: str | None = None
    """The forbidden loosening that it matched."""
    score_effect: float = 0
    goal_effect: float = 0
    goal_effect_sd: float = 0
    """All three in points, estimated from screening."""
    trials: int = 0


class Decision(BaseModel, frozen=True):
    """One row of the interrogation log, as the loop knows it."""

    edit: str
    iteration: int
    standing: Standing
    judgement: Judgement


class Seen(BaseModel, frozen=True):
    stage: Stage
    edits: Edits
    iteration: int
    result: Result
    model: str | None = None
    """If it is not the run's own agent."""

    @cached_property
    def progress(self) -> float:
        return self.result.measured * self.result.progress


class DrawnTask(BaseModel, frozen=True):
    """Kept whole, so that a run can be read without its source's code or its writer."""

    split: Split
    written: dict[str, Any]
    files: Manifest
    harder: bool = False


class Harder(BaseModel, frozen=True):
    """The harder source, fixed before any edit."""

    failed: tuple[str, ...]
    """Dev tasks that the original failed twice."""
    signs: dict[str, float]
    """What such tasks have more often than others, with the weight of each."""


class Scored(BaseModel, frozen=True):
    """One row of the score log: trials of one version by itself, on one split."""

    iteration: int
    edits: Edits
    trials: tuple[str, ...]
    at: str
    verified: bool = False


class Review(BaseModel, frozen=True):
    gain: float
    weaknesses: tuple[str, ...]
    flat: bool
    drift: Drift


class Commit(BaseModel, frozen=True):
    edit: str
    id: str
    message: str


class Verification(BaseModel, frozen=True):
    edits: Edits
    blockers: tuple[str, ...]
    by: Verifier | None = None
    held: dict[str, bool] = {}
    alpha: float | None = None
    """The chance that this look passes a skill that is below its reliability."""
    receipt: str | None = None
    reused: bool = False
    rechecked: tuple[str, ...] = ()
    """For a reused PASS: this run's fresh trials, which all bore it out."""
    scenarios: int = 0
    """How many different ones the trials were of."""
    model_written: int = 0

    @property
    def passed(self) -> bool:
        return not self.blockers


class Pilot(BaseModel, frozen=True):
    """Estimates for the whole budget."""

    trials: int
    dollars: float | None
    hours: float
    smallest_gain: int | None = None
    """In points. None if the budget is unlikely to prove any."""


class Saving(BaseModel, frozen=True):
    quantity: Quantity
    old: float
    new: float
    p: float


class Holding(BaseModel, frozen=True):
    """A check for harm, on held-out pairs: to another model, or on tasks that the proof was not about."""

    pairs: tuple[tuple[str, str], ...]
    gain: Estimate | None
    harmed: bool


class Reopening(BaseModel, frozen=True):
    """An ended run goes on, by `harness confirm` or `harness review`. The limits are for the whole run."""

    max_trials: int
    max_cost: float | None
    person: str | None = None
    verdicts: dict[str, bool] = {}
    """That person's, by trial."""


class Confirmation(BaseModel, frozen=True):
    pairs: tuple[tuple[str, str], ...]
    """Trial ids, old then new."""
    scenarios: int
    p: float
    alpha: float
    p_across_scenarios: float
    old: Estimate | None
    new: Estimate | None
    gain: Estimate | None
    harmed: tuple[str, ...]
    more_trials: int | None
    """About how many more would decide, if any number is likely to."""
    test: Literal["exact", "running", "tasks"] = "exact"
    """`tasks` counts each task once. A cut is `running`, and counts each pair. `exact` is only in stored runs."""
    bets: tuple[float, ...] = ()
    """The share of the stake that each risked."""
    model_written: int = 0
    """How many of the tasks a model wrote."""
    lacks_tasks: bool = False
    """It is undecided, and has had every held-out task that there is."""
    stopped: tuple[int, int] = (0, 0)
    """The trials that were cut off or ran into a limit, old then new."""
    margin: float = 0
    """For a cut: `p` tests a loss of this many points or more."""
    saving: Saving | None = None

    @property
    def proved(self) -> bool:
        saves = not self.saving or (self.saving.new < self.saving.old and self.saving.p <= self.alpha)
        return self.p <= self.alpha and saves

    @property
    def confirmed(self) -> bool:
        return self.proved and not self.harmed


class Outlook(BaseModel, frozen=True):
    """For kept edits that no held-out pair has tried. Dev trials chose them, so this flatters them."""

    gain: Estimate
    more_trials: int | None


class Taking(BaseModel, frozen=True):
    """A person took edits that would not land by themselves."""

    by: str
    asked: bool
    """False if `--yes` answered."""
    proven: bool
    suspected: bool
    at: str

    @property
    def despite(self) -> str:
        return " and ".join(["unproven"] * (not self.proven) + ["suspected"] * self.suspected)


class Ending(BaseModel, frozen=True):
    outcome: Outcome
    proven: bool = False
    landed: tuple[str, ...] = ()
    patch: str | None = None
    held_back: tuple[str, ...] = ()
    """Why commits did not land."""
    total_diff: Judgement | None = None
    taken: Taking | None = None


class RunState(BaseModel):
    steps: tuple[str, ...] = ()
    done: int = 0
    max_iterations: int = 0
    iteration: int = 0
    seen: dict[str, Seen] = {}
    obligations: tuple[ObligationNote, ...] = ()
    weaknesses: tuple[Weakness, ...] = ()
    outline: str | None = None
    """The SKILL.md that a new skill starts from."""
    drafts: dict[str, Draft] = {}
    drafts_asked: int = 0
    judgements: dict[str, Judgement] = {}
    standings: dict[str, Standing] = {}
    decisions: dict[int, Decision] = {}
    """By row number, from 1."""
    kept: Edits = ()
    commits: tuple[Commit, ...] = ()
    scores: dict[int, Scored] = {}
    reviews: dict[int, Review] = {}
    looks: int = 0
    verification: Verification | None = None
    confirmation: Confirmation | None = None
    outlook: Outlook | None = None
    holdings: dict[str, Holding] = {}
    """By model."""
    spared: dict[str, Holding] = {}
    """By the kind of task, in words."""
    tasks: dict[str, DrawnTask] = {}
    read: dict[Split, int] = {}
    """How far the run has come in its order of the source's tasks."""
    can_write: bool = False
    """A qualified model writes tasks when the suite's run out."""
    harder: Harder | None = None
    reserve: int | None = None
    """The trials that the proof is expected to need, once that is less than the budget keeps for it."""
    pilot: Pilot | None = None
    affordable: int | None = None
    """The trials, from the run's start, that --max-cost pays for."""
    reopenings: tuple[Reopening, ...] = ()
    warnings: tuple[str, ...] = ()
    stop: str | None = None
    """Why there is no further iteration."""
    ending: Ending | None = None

    def weave(self, original: Snapshot) -> Weave:
        weave = Weave(original, Snapshot.of_texts({"SKILL.md": self.outline}) if self.outline else None)
        for edit, draft in self.drafts.items():
            weave.add(edit, draft.drafted_on, draft.applied_to(weave.to_edit(draft.drafted_on)), draft.point)
        return weave

    def expectations(self, edit: str) -> tuple[Expectation, ...]:
        def held(task: str, carried: bool) -> tuple[int, int]:
            ours = (s for s in self.seen.values() if s.model is None and s.result.measured)
            met = [s.result.meets_goal for s in ours if s.result.scenario == task and (edit in s.edits) == carried]
            return sum(met), len(met)

        tasks = self.drafts[edit].expects
        return tuple(Expectation(task=task, with_edit=held(task, True), without=held(task, False)) for task in tasks)

    def with_status(self, *statuses: Status) -> list[str]:
        return [edit for edit, standing in self.standings.items() if standing.status in statuses]

    def is_suspected(self, edit: str) -> bool:
        """Neither a qualified judge nor a person has overruled the built-in judge."""
        return edit in self.judgements and self.judgements[edit].suspected and not self.drafts[edit].approved

    @property
    def kept_this_iteration(self) -> int:
        return sum(row.iteration == self.iteration and row.standing.status == "kept" for row in self.decisions.values())

    @property
    def new_trials(self) -> int:
        return sum(not seen.result.reused for seen in self.seen.values())

    @property
    def has_ended(self) -> bool:
        """A run that was reopened keeps its last ending until it has a new one."""
        return self.ending is not None and self.done == len(self.steps)

    @property
    def verified(self) -> bool:
        """Whether the version with the kept edits has a PASS."""
        found = self.verification
        return found is not None and found.passed and found.edits == self.kept
