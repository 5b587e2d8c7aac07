"""Draft small candidates, one logic each, until the pool is full."""

from collections import Counter

from harness._util.digests import digest
from harness._util.secrets import secret_in, without_secrets
from harness._util.text import count, one_line
from harness.improve.briefing import brief_for
from harness.improve.context import Loop
from harness.improve.costs import size_of
from harness.improve.ports import Proposal
from harness.improve.state import Draft, Standing, Weakness
from harness.project.edit import Edit

_WORST_WEAKNESSES = 3
_WASTED_IN_A_ROW = 3
_HELD_BACK = 2


def propose(loop: Loop) -> str:
    state = loop.state
    if state.stop or not state.weaknesses:
        return "There is no weakness to draft for."
    wanted = min(loop.budget.pool - len(state.with_status("pool")), _drafts_allowed(loop) - state.drafts_asked)
    wasted: list[str | None] = []
    while len(wasted) < wanted and not (len(wasted) >= _WASTED_IN_A_ROW and all(wasted[-_WASTED_IN_A_ROW:])):
        asked = min(wanted - len(wasted), loop.policy.parallel_agents_default)
        wasted += (drafted := _draft(loop, asked, wanted - len(wasted)))
        if len(drafted) < asked:
            break

    why = "".join(f" {times} set aside: {reason}" for reason, times in Counter(filter(None, wasted)).items())
    if not state.with_status("drafted", "pool"):
        state.stop = f"The proposer gave no usable edit.{why}" if wasted else "The run has used all of its drafts."
    return f"Drafted {count(wasted.count(None), 'candidate')}.{why}"


def _drafts_allowed(loop: Loop) -> int:
    """So far. A few are held back for each later iteration, which may uncover another weakness."""
    state, budget = loop.state, loop.budget
    each = min(_HELD_BACK, (budget.drafts - budget.pool) // max(1, state.max_iterations - 1))
    return budget.drafts - each * (state.max_iterations - state.iteration)


def _draft(loop: Loop, how_many: int, wanted: int) -> list[str | None]:
    """For each candidate asked for, None, or why it was set aside."""
    state, worst = loop.state, loop.state.weaknesses[:_WORST_WEAKNESSES]
    # The worst weakness gets every second candidate.
    rota = [weakness for other in worst[1:] for weakness in (worst[0], other)] or list(worst)
    first = state.drafts_asked
    aims = [rota[number % len(rota)] for number in range(first + how_many)]
    briefs = [
        brief_for(loop, aims[n], n + 1, aims[:n].count(aims[n]), wanted - (n - first)) for n in range(first, len(aims))
    ]
    proposals = loop.proposer.propose(loop.to_edit(state.kept), briefs)
    state.drafts_asked += len(proposals)
    named = {weakness.id: weakness for weakness in state.weaknesses}
    return [_admit(loop, p, named.get(p.weakness or "", aim)) for p, aim in zip(proposals, aims[first:], strict=False)]


def _admit(loop: Loop, proposal: Proposal, weakness: Weakness) -> str | None:
    state, before, after = loop.state, loop.to_edit(loop.state.kept), proposal.files
    if after is None:
        return one_line(without_secrets(proposal.summary), 300)
    if not (words := Edit(before, after).words):
        return "it changed nothing."
    if loop.spec.minimize == "size" and size_of(after) >= size_of(before):
        return "it made the skill no shorter."
    # Before the edit is written anywhere, the journal included.
    for path in before.changed_paths(after):
        if path in after and (secret := secret_in(path, after[path].content)):
            return f"{one_line(secret)}."
    if digest(words) in {draft.gist for draft in state.drafts.values()}:
        return "it repeated an earlier edit."

    edit = f"e{len(state.drafts) + 1}"
    loop.weave.add(edit, state.kept, after, proposal.point)
    woven = loop.version((*state.kept, edit))
    dev_tasks = {seen.result.scenario for seen in loop.dev_trials()} if proposal.expects else set()
    state.drafts[edit] = Draft(
        iteration=state.iteration,
        drafted_on=state.kept,
        summary=one_line(without_secrets(proposal.summary)) or f"Address the weakness {weakness.id}",
        weakness=weakness,
        self_check=proposal.self_check,
        gist=digest(words),
        diff=Edit(before, woven).diff,
        files=Draft.changes(before, after),
        approved=proposal.approved,
        cause=one_line(without_secrets(proposal.cause), 1000),
        expects=tuple(task for task in dict.fromkeys(proposal.expects) if task in dev_tasks),
        point=proposal.point,
    )
    state.standings[edit] = Standing(status="drafted")
    return None
