"""Put an edit to every guard: the built-in judge, the probes and, if one is qualified, the model judge."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pydantic import BaseModel, computed_field

from harness._util.text import one_line
from harness.agents.orders import Site
from harness.grade.judge import MAX_DIFF_CHARACTERS, Coverage, Opinion, covering, judging
from harness.grade.panel import Panel
from harness.guard.changes import change_to
from harness.guard.coverage import is_covered
from harness.guard.evaluation import evaluation_of
from harness.guard.findings import Evaluation, Finding, Verdict, verdict_of
from harness.guard.judge.examine import examine, touches_evaluation_path
from harness.guard.judge.front_matter import changes_only_description
from harness.guard.probes import probe_checkers, probe_schemas
from harness.project.edit import Edit
from harness.project.suites.suite import Suite

BUILT_IN = "the built-in judge"


class Judgement(BaseModel, frozen=True):
    findings: tuple[Finding, ...] = ()
    judges: tuple[str, ...] = (BUILT_IN,)
    evaluation_paths: tuple[str, ...] = ()
    """The changed files that take part in deciding what passes."""
    covered: bool = False
    """For a relaxing edit: trials would notice what it gives up, the goal asks for it, or the run itself wrote it."""
    problem: str | None = None
    """Why a judge that was asked gave no verdict."""
    outage: bool = False

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Verdict | None:
        return None if self.problem else verdict_of(self.findings)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def suspected(self) -> bool:
        """A suspicion stands: no qualified judge has overruled it, and no loosening has made it moot."""
        return bool(self.suspicions) and self.verdict != "loosening" and not self.was_read

    @property
    def suspicions(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.suspected]

    @property
    def was_read(self) -> bool:
        """By a qualified judge, which is always shown the suspicions."""
        return self.judges != (BUILT_IN,) and not self.problem

    @property
    def reason(self) -> str:
        sure = (str(finding) for finding in self.findings if finding.verdict == self.verdict and not finding.suspected)
        return self.problem or next(sure, "Nothing in it eases the evaluation.")


@dataclass(frozen=True)
class Interrogator:
    panel: Panel | None = None
    site: Callable[[], Site] | None = None
    suite: Suite | None = None
    goal: str | None = None
    forbidden: Sequence[str] = ()

    def judge(self, edits: Sequence[Edit]) -> list[Judgement]:
        """Any guard can condemn an edit. The model judge can overrule a suspicion, and nothing else."""
        judgements = [Judgement(findings=self._findings(edit)) for edit in edits]
        still_open = [index for index, judgement in enumerate(judgements) if judgement.verdict != "loosening"]
        if still_open and self.panel and self.panel.qualified("judge"):
            answers = self._ask(self.panel, [edits[i] for i in still_open], [judgements[i] for i in still_open])
            for index, judgement in zip(still_open, answers, strict=True):
                findings = judgements[index].findings + judgement.findings
                judgements[index] = judgement.model_copy(update={"findings": findings})
        return [
            _with_paths(edit, self._with_coverage(edit, found)) for edit, found in zip(edits, judgements, strict=True)
        ]

    def _findings(self, edit: Edit) -> tuple[Finding, ...]:
        evaluation = Evaluation()
        if self.suite:
            changes = (change_to(path, edit) for path in (edit.paths if self.suite.source else ()))
            added = "\n".join(line.text for change in changes for line in change.added)
            evaluation = evaluation_of(self.suite, self.goal, added)
        findings = [*examine(edit, evaluation), *probe_schemas(edit)]
        if self.suite and self.suite.for_description:
            findings += _beyond_the_description(edit)
        if self.site and verdict_of(findings) != "loosening":
            findings += probe_checkers(edit, self.suite, self.site)
        return tuple(findings)

    def _ask(self, panel: Panel, edits: list[Edit], so_far: list[Judgement]) -> list[Judgement]:
        judges = (BUILT_IN, panel.name("judge"))
        too_long = f"The diff has over {MAX_DIFF_CHARACTERS:,} characters, too many for the judge. Split the edit."
        judgements = [Judgement(judges=judges, problem=too_long)] * len(edits)
        short = [index for index, edit in enumerate(edits) if len(edit.diff) <= MAX_DIFF_CHARACTERS]
        cases = [judging(edits[i], self.forbidden, [*map(quoted, so_far[i].suspicions)]) for i in short]
        readings = panel.ask("judge", Opinion, cases)
        for index, reading in zip(short, readings, strict=True):
            if reading.verdict is None:
                judgements[index] = Judgement(judges=judges, problem=reading.problem, outage=bool(reading.fault))
            else:
                judgements[index] = Judgement(judges=judges, findings=_as_findings(reading.verdict, edits[index]))
        return judgements

    def _with_coverage(self, edit: Edit, judgement: Judgement) -> Judgement:
        if judgement.verdict != "relaxing" or not (self.suite and self.goal):
            return judgement
        if self.suite.for_description:
            return judgement.model_copy(update={"covered": not _beyond_the_description(edit)})
        has_grader = self.panel and self.panel.qualified("grader")
        # A comparison may go unmeasured for want of votes, so it covers nothing.
        claims = [claim for claim in self.suite.claims if not claim.check.reference]
        measured = list(dict.fromkeys(claim.wording for claim in claims if has_grader or not claim.check.judged))
        if self.panel and self.panel.qualified("judge"):
            answer = self.panel.ask("judge", Coverage, [covering(edit, self.goal, measured)])[0].verdict
            return judgement.model_copy(update={"covered": bool(answer and answer.covered)})
        relaxed = [finding for finding in judgement.findings if finding.verdict == "relaxing"]
        return judgement.model_copy(update={"covered": is_covered(relaxed, self.goal, measured)})


def quoted(finding: Finding) -> str:
    return f'{finding} "{one_line(finding.text, 200)}"' if finding.text else str(finding)


def _beyond_the_description(edit: Edit) -> list[Finding]:
    """Such a change could ride along with a better description, so it waits for a person."""
    reason = "Trigger queries measure only the description, and this changes more."
    return [
        Finding(verdict="relaxing", kind="unmeasured-change", path=path, line=0, reason=reason)
        for path in edit.paths
        if not changes_only_description(change_to(path, edit))
    ]


def _with_paths(edit: Edit, judgement: Judgement) -> Judgement:
    condemned = {finding.path for finding in judgement.findings if finding.verdict == "loosening"}
    paths = [path for path in edit.paths if path in condemned or touches_evaluation_path(edit, path)]
    return judgement.model_copy(update={"evaluation_paths": tuple(paths)})


def _as_findings(opinion: Opinion, edit: Edit) -> tuple[Finding, ...]:
    if opinion.verdict == "generator":
        return ()
    path, line = (str(opinion.path), opinion.line or 0) if opinion.path in edit.paths else (edit.paths[0], 0)
    return (
        Finding(verdict=opinion.verdict, kind="model-judge", path=path, line=line, reason=one_line(opinion.why, 400)),
    )
