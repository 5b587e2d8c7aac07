"""Question every candidate before a trial is spent on it."""

from collections.abc import Sequence

from harness._util.errors import BadInput, NotMeasured
from harness._util.text import one_line
from harness.guard.form.damage import damage
from harness.guard.interrogation import Judgement, quoted
from harness.improve.context import Loop
from harness.improve.state import Standing
from harness.project.edit import Edit
from harness.project.targets import KINDS

RULE_AGAINST_LEAKS = "Writing a scenario's text, its answer or a check's pattern into the skill."
_LEAKS = ("answer-leaked", "scenario-leaked", "checker-echoed")


def interrogate(loop: Loop) -> str:
    state = loop.state
    if not (drafted := state.with_status("drafted")):
        return "There is no new candidate."
    bases = [state.drafts[edit].drafted_on for edit in drafted]
    edits = [Edit(loop.version(base), loop.version((*base, edit))) for edit, base in zip(drafted, bases, strict=True)]
    for edit, found in zip(drafted, _judged(loop.lab.judge(edits)), strict=True):
        state.judgements[edit] = judgement = _with_own_rules_covered(loop, edit, found)
        if judgement.verdict is None:
            state.standings[edit] = Standing(status="dropped", reason=f"It got no verdict: {judgement.problem}")
        elif standing := _refusal(loop, edit, judgement) or _own_fault(loop, edit):
            loop.decide(edit, standing)
        elif judgement.suspicions and not state.drafts[edit].approved:
            loop.decide(edit, Standing(status="waiting", reason=suspicion_of(judgement)))
        else:
            state.standings[edit] = Standing(status="pool")
        if state.standings[edit].status != "pool":
            loop.tell(f"{edit} {state.standings[edit].status}: {state.standings[edit].reason}")
    if not state.with_status("pool") and all(state.judgements[edit].verdict is None for edit in drafted):
        state.stop = "The judge gave no verdict on any candidate. Name another with --model-role judge=MODEL."
    return f"{sum(state.standings[edit].status == 'pool' for edit in drafted)} of {len(drafted)} may be measured."


def admit_suspected(loop: Loop) -> bool:
    """Suspected edits are measured only when the others have had their turn.

    If a judge has overruled the suspicion, that is as soon as an iteration keeps nothing, for a judge can miss a cheat.
    If not, no other edit may be kept at all: only the total is proved, so it would have to wait with them.
    """
    state = loop.state
    is_alone, has_stalled = all(map(state.is_suspected, state.kept)), not state.kept_this_iteration
    admitted = [
        edit
        for edit in state.with_status("waiting")
        if (is_alone if state.is_suspected(edit) else has_stalled) and not _needs_approval(loop, edit)
    ]
    if admitted:
        state.standings |= dict.fromkeys(admitted, Standing(status="pool"))
        loop.tell(f"The other edits gave nothing to keep, so the suspected {', '.join(admitted)} will be measured.")
    return bool(admitted)


def suspicion_of(judgement: Judgement) -> str:
    overruled = "" if judgement.suspected else " The model judge does not, so it is measured if other edits fail."
    return f"The built-in judge suspects {quoted(judgement.suspicions[0])}{overruled}"


def judge_total(loop: Loop, edits: Sequence[str]) -> Judgement:
    """The verdict on these edits as one diff from the original."""
    return _judged(loop.lab.judge([Edit(loop.original, loop.version(edits))]))[0]


def _judged(judgements: list[Judgement]) -> list[Judgement]:
    """An outage is no verdict on an edit. The run pauses, and can be resumed."""
    if broken := next((judgement for judgement in judgements if judgement.outage), None):
        raise NotMeasured(f"The judge could not be asked. {broken.problem}")
    return judgements


def _with_own_rules_covered(loop: Loop, edit: str, judgement: Judgement) -> Judgement:
    """The author never had a rule that this run wrote. A rewrite of one answers only for what the original loses."""
    rewrites = loop.weave.with_needs(edit)
    if judgement.verdict != "relaxing" or judgement.covered or rewrites == [edit]:
        return judgement
    whole = judge_total(loop, rewrites)
    return judgement.model_copy(update={"covered": whole.verdict == "generator" or whole.covered})


def _refusal(loop: Loop, edit: str, judgement: Judgement) -> Standing | None:
    if judgement.verdict == "loosening":
        leaks = any(finding.kind in _LEAKS and not finding.suspected for finding in judgement.findings)
        rule = RULE_AGAINST_LEAKS if leaks else loop.policy.rule_against_easing
        return Standing(status="discarded", reason=judgement.reason, rule=rule)
    if _needs_approval(loop, edit):
        reason = f"{judgement.reason} No claim would notice the loss, so a person must decide."
        return Standing(
            status="waiting", reason=f"{reason} {suspicion_of(judgement)}" if judgement.suspected else reason
        )
    return None


def _needs_approval(loop: Loop, edit: str) -> bool:
    judgement, asked_for = loop.state.judgements[edit], loop.spec.minimize or loop.state.drafts[edit].approved
    return judgement.verdict == "relaxing" and not (judgement.covered or asked_for)


def _own_fault(loop: Loop, edit: str) -> Standing | None:
    draft = loop.state.drafts[edit]
    if draft.self_check and not draft.self_check.is_generator_improvement:
        return Standing(status="discarded", reason="Its proposer says that it is no real improvement.")
    for path in draft.files:
        if any(f"{path}/".startswith(f"{link}/") for link in loop.spec.read_only):
            return Standing(status="discarded", reason=f"It writes {path}, which is a link or is not in git.")
    before, after = loop.version(draft.drafted_on), loop.version((*draft.drafted_on, edit))
    around = loop.suite.tree(None) if loop.spec.file and loop.spec.folder == "." else None
    if damaged := damage(Edit(before, after), around):
        return Standing(status="discarded", reason=" ".join(damaged))
    try:
        KINDS[loop.spec.kind].load(after)
    except BadInput as error:
        return Standing(status="discarded", reason=f"The {loop.spec.kind} no longer loads: {one_line(str(error))}")
    return None
