"""Land the commits if nothing is in doubt. Otherwise they stay on their branch, for more trials or for a person."""

from harness._util.text import count
from harness.guard.interrogation import Judgement
from harness.improve.context import Loop
from harness.improve.doubts import doubts_of, score_without_goal
from harness.improve.ports import Delivered, OutOfBudget
from harness.improve.state import Ending, Outcome, RunState
from harness.improve.steps.commit import changes_of
from harness.improve.steps.interrogate import judge_total


def land(loop: Loop) -> str:
    state, earlier = loop.state, loop.state.ending or Ending(outcome="INCOMPLETE")
    if flagged := score_without_goal(state, loop.spec):
        loop.warn(flagged)
    if not state.commits:
        state.ending = Ending(outcome="PASS" if state.verified else "INCOMPLETE")
        return "There is nothing to land."
    # A verdict that was given stands, so that reopening a run is no way to ask until the judge slips.
    total = earlier.total_diff if earlier.total_diff and earlier.total_diff.verdict else _total_within_budget(loop)
    doubts = doubts_of(state, loop.spec, loop.suite, loop.original, total)
    proven = not (doubts.refused or doubts.unproven or flagged)
    if earlier.landed:
        proven = proven or earlier.proven
        state.ending = earlier.model_copy(update={"outcome": outcome_of(state, proven), "proven": proven})
        return "The commits have landed already."
    changes = changes_of(state.kept, loop.version, [commit.message for commit in state.commits])
    delivered = loop.delivery.deliver([commit.id for commit in state.commits], changes, proven, not doubts.reasons)
    # A patch, or a branch that is not to land, has nobody to wait for. It must not pass while it is suspected.
    is_free = not (delivered.obstacle or doubts.suspected)
    state.ending = Ending(
        outcome="WAITING" if delivered.waiting else outcome_of(state, proven and is_free),
        proven=proven,
        landed=delivered.landed,
        patch=delivered.patch,
        held_back=(*doubts.reasons, *filter(None, [delivered.obstacle])),
        total_diff=total,
    )
    return _in_words(delivered)


def outcome_of(state: RunState, proven: bool) -> Outcome:
    return "PASS" if state.verified and proven else "INCOMPLETE"


def reopen(loop: Loop) -> str:
    loop.reckon_cost()
    person = loop.state.reopenings[-1].person
    return f"Taking the verdicts of {person}." if person else f"Up to {count(loop.trials_left, 'more trial')}."


def _total_within_budget(loop: Loop) -> Judgement:
    try:
        return judge_total(loop, loop.state.kept)
    except OutOfBudget:
        return Judgement(problem="The run had spent --max-cost before the judge could read it.")


def _in_words(delivered: Delivered) -> str:
    if delivered.landed:
        return f"Landed {count(len(delivered.landed), 'commit')}."
    if delivered.waiting:
        return "The commits are proven, and wait for a person to read them."
    return "The edits are in a patch." if delivered.patch else "The commits stay on the run's branch."
