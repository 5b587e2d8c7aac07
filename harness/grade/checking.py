"""Decide the checks that need neither a model nor a sandbox, and say what any check's grade depends on."""

import inspect
import sys

from harness._util.digests import digest
from harness._util.snapshot import Snapshot
from harness.grade import comparing, graders
from harness.grade.rendering.documents import Unrenderable, text_of
from harness.models.settings import Models
from harness.project.suites.checks import Grade
from harness.project.suites.checks.judged import ORIGINAL
from harness.project.suites.claims import Check, Claim
from harness.project.suites.code import SuiteFolder
from harness.project.suites.fields import MATCH_SECONDS
from harness.project.suites.run import Run
from harness.project.suites.suite import Scenario, Suite

_TOO_SLOW = f"the pattern ran for over {MATCH_SECONDS} s. Remove nested repeats such as `(a+)+`."


def decide(check: Check, run: Run, suite: Suite | None = None) -> Grade:
    """`suite` may be left out for a check that reads nothing of it."""
    try:
        return check.decider.decide(run, suite.code if suite else SuiteFolder(Snapshot(), ""), text_of)
    except Unrenderable as error:
        return Grade(status="not-measured", detail=str(error))
    except TimeoutError:
        return Grade(status="not-measured", detail=_TOO_SLOW)
    except Exception as error:
        if not check.model_extra:
            raise
        return Grade(status="not-measured", detail=f"`{check.kind}` raised {type(error).__name__}: {error}")


def check_digest(claim: Claim, scenario: Scenario, suite: Suite, models: Models, original: Snapshot | None) -> str:
    """All that could change this claim's grade on a given trial."""
    parts: list[object] = [
        check.model_dump(mode="json" if check.model_extra else "python", exclude_defaults=True)
        for check in claim.checks
    ]
    deciders = [check.decider for check in claim.checks]
    if any(decider.reads_suite for decider in deciders):
        parts += [suite.support.digest, repr(scenario.written.facts)]
    if deciders[0].judged:
        parts += [claim.says, scenario.written.refusal, graders.PROMPTS, models["grader"].identity]
    if reference := deciders[0].reference:
        version = None if original is None else original.digest
        parts += [comparing.PROMPTS, version if reference == ORIGINAL else suite.support.digest]
    # A kind that another package adds can change with no change here.
    added = (type(check.decider) for check in claim.checks if check.model_extra)
    return digest([*parts, *(inspect.getsource(sys.modules[kind.__module__]) for kind in added)])
