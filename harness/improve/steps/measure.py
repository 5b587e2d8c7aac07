"""Screen the candidates together, each trial carrying a subset of them, and keep the best bundle."""

from collections.abc import Sequence

from harness._util.stats.betting import Stake
from harness._util.text import count
from harness.guard.form.damage import damage
from harness.improve.choosing import Gains, chooser
from harness.improve.context import Loop
from harness.improve.effects import Effects
from harness.improve.state import JUMP_POINTS, Edits, Standing, Status
from harness.improve.steps.hold import harmed_model, trials_to_hold
from harness.improve.steps.interrogate import admit_suspected, judge_total
from harness.project.edit import Edit

_NO_FIT = "It repeats an edit that was kept, or does not fit together with one."
_ROUND, _MOST_ROUNDS = 6, 25
_PROOF_ALLOWANCE = 5
"""Times what the proof is expected to need. Dev trials flatter the edits that they chose."""


def measure(loop: Loop) -> str:
    note = _measure_pool(loop)
    return _measure_pool(loop) if admit_suspected(loop) else note


def _measure_pool(loop: Loop) -> str:
    state = loop.state
    pool, before = state.with_status("pool"), state.kept
    if not pool and (len(before) < 2 or loop.spec.minimize):
        return "There is no candidate to measure."
    # A few unlucky trials can drop a good edit. It is judged and partly measured, so it may still come back.
    others = [*pool, *(e for e in state.with_status("dropped") if state.standings[e].trials and not loop.spec.minimize)]
    spent = _screen(loop, [*before, *others])

    choice = chooser(loop)
    _withdraw(loop, choice, _without_objections(choice, [*before, *others]))
    _keep_best(loop, choice, others)
    _settle_the_rest(loop, choice, pool)
    kept, withdrawn = [e for e in state.kept if e not in before], [e for e in before if e not in state.kept]
    outcome = f"kept {', '.join(kept) or 'none'}" + (f", withdrew {', '.join(withdrawn)}" if withdrawn else "")
    return f"Screened {count(len(pool), 'candidate')} in {count(spent, 'trial')}: {outcome}."


def _screen(loop: Loop, edits: list[str]) -> int:
    """Kept edits are screened too, so that one that only looked good is found out before the proof."""
    state, spent = loop.state, 0
    # With several iterations, the last is left for edits that the one before had no room for.
    iterations = 1 if state.stop else max(1, state.max_iterations - state.iteration + (state.max_iterations < 3))
    size = max(_ROUND, loop.policy.parallel_agents_default, loop.budget.trials // _MOST_ROUNDS)
    untried = any(not loop.effects.trials_with(edit) for edit in edits)
    while spent < 2 * untried or not chooser(loop).is_settled(edits):
        # Trials that are kept for a proof are of no use until some edit has been tried.
        least = min(
            _ROUND - spent, loop.spare_trials if any(map(loop.effects.trials_with, edits)) else loop.trials_left
        )
        spare = max(least, loop.spare_trials - trials_to_hold(loop))
        allowance = min(spare, max(_ROUND, (spare + spent) // iterations) - spent)
        if not (pairs := min(allowance, size) // 2) > 0:
            break
        subsets = [
            _those_that_fit(loop, loop.chance.sample(s, len(s)), edits) for s in chooser(loop).subsets(edits, pairs)
        ]
        tasks = loop.tasks.for_screening(pairs, (seen.result for seen in loop.dev_trials()))
        spent += len(loop.run("screen", [(subset, tasks[n // 2]) for n, subset in enumerate(subsets)]))
        _set_reserve(loop, edits)
    return spent


def _set_reserve(loop: Loop, edits: Sequence[str]) -> None:
    """A large gain is soon proved, which leaves more trials for the search."""
    budget, state = loop.budget, loop.state
    if loop.spec.minimize or not budget.pairs:
        return
    forecast = loop.forecast(chooser(loop).bundle(edits))
    needed = Stake(loop.policy.false_land_rate).more_needed(forecast)
    pairs = min(budget.pairs, round(_PROOF_ALLOWANCE * needed)) if needed else budget.pairs
    for_a_pass = max(0, 2 * budget.passes - pairs) if forecast.new > loop.spec.reliability else 0
    state.reserve = 2 * pairs + for_a_pass + budget.for_holding


def _without_objections(choice: Gains, edits: Sequence[str]) -> list[str]:
    bundle = choice.bundle(edits)
    refused = [edit for edit in bundle if choice.objection(edit)]
    return _without_objections(choice, [edit for edit in edits if edit not in refused]) if refused else bundle


def _those_that_fit(loop: Loop, chosen: list[str], edits: list[str]) -> Edits:
    carried: list[str] = []
    for edit in chosen:
        for needed in loop.weave.with_needs(edit):
            if needed in edits and needed not in carried and loop.weave.fits(needed, carried):
                carried.append(needed)
    return tuple(sorted(carried))


def _withdraw(loop: Loop, choice: Gains, bundle: Sequence[str]) -> None:
    staying: list[str] = []
    for edit in loop.state.kept:
        objection = choice.objection(edit)
        if objection or edit not in bundle or not _goes_with(loop, edit, staying):
            reason = f"Withdrawn. {objection or 'Later trials no longer support it, or an edit that it builds on.'}"
            loop.decide(edit, _standing(choice.effects, edit, "discarded" if objection else "pool", reason))
        else:
            staying.append(edit)
    loop.state.kept = tuple(staying)


def _goes_with(loop: Loop, edit: str, others: Sequence[str]) -> bool:
    """Edits that are sound alone may not be together: one can delete the file that another links to."""
    return loop.weave.fits(edit, others) and not damage(Edit(loop.original, loop.version((*others, edit))))


def _keep_best(loop: Loop, choice: Gains, others: list[str]) -> None:
    """An edit that is refused here makes room for the next best."""
    state, room = loop.state, loop.policy.batch_per_iter_max - loop.state.kept_this_iteration
    while room:
        bundle = _without_objections(choice, [*state.kept, *others])
        if not (edit := next((edit for edit in bundle if edit not in state.kept), None)):
            break
        others, standing = [other for other in others if other != edit], _examined_again(loop, choice, edit)
        if standing.status == "kept":
            state.kept, room = (*state.kept, edit), room - 1
        loop.decide(edit, standing)
        loop.tell(f"{edit} {standing.status}: {state.drafts[edit].summary}")


def _examined_again(loop: Loop, choice: Gains, edit: str) -> Standing:
    if not _goes_with(loop, edit, loop.state.kept):
        return _standing(choice.effects, edit, "dropped", _NO_FIT)
    standing = _standing(choice.effects, edit, "kept", choice.why_kept)
    if standing.score_effect > JUMP_POINTS:
        # This time as part of the whole, since a cheat can be split over several edits.
        again = judge_total(loop, (*loop.state.kept, edit))
        if again.verdict == "loosening":
            loop.state.judgements[edit] = again
            refused = {"status": "discarded", "reason": again.reason, "rule": loop.policy.rule_against_jumps}
            return standing.model_copy(update=refused)
        if again.verdict is None:
            return _standing(choice.effects, edit, "dropped", f"Its jump got no verdict: {again.problem}")
    if model := harmed_model(loop, edit):
        return _standing(choice.effects, edit, "discarded", f"It harms {model}.")
    return standing


def _settle_the_rest(loop: Loop, choice: Gains, pool: list[str]) -> None:
    state, effects = loop.state, choice.effects
    rest = [edit for edit in pool if state.standings[edit].status == "pool"]
    bundle = _without_objections(choice, [*state.kept, *rest])
    for edit in rest:
        if edit in bundle:
            standing = _standing(effects, edit, "pool", "It helps, but this iteration had no room for it.")
        elif objection := choice.objection(edit):
            standing = _standing(effects, edit, "discarded", objection)
        elif not loop.weave.fits(edit, state.kept):
            standing = _standing(effects, edit, "dropped", _NO_FIT)
        elif choice.is_needless(edit, state.kept):
            standing = _standing(effects, edit, "dropped", "The skill does as well without it.")
        elif effects.trials_with(edit) >= choice.fewest_trials and choice.is_hopeless(edit):
            standing = _standing(effects, edit, "dropped", choice.why_dropped)
        else:
            standing = _standing(effects, edit, "pool", choice.why_undecided)
        has_row = any(decision.iteration == state.iteration for decision in state.decisions.values())
        if standing.status != "pool" or state.drafts[edit].iteration == state.iteration or not has_row:
            loop.decide(edit, standing)
        state.standings[edit] = standing


def _standing(effects: Effects, edit: str, status: Status, reason: str) -> Standing:
    goal, score = effects.goal.effects[edit], effects.score.effects[edit]
    return Standing(
        status=status,
        reason=reason,
        score_effect=round(100 * score.mean, 1),
        goal_effect=round(100 * goal.mean, 1),
        goal_effect_sd=round(100 * goal.sd, 1),
        trials=effects.trials_with(edit),
    )
