"""GEPA and SkillOpt in the simulated worlds. Each returns what it delivers, and its calls to the edit-writing model."""

import json
from collections.abc import Sequence
from statistics import fmean

from benchmarks.peers.problem import Attempt, Problem
from benchmarks.simulation.world import Delivered, Life

_EDITS_PER_ANALYSIS = 4  # All that SkillOpt allows by default. It gains less from 1 or 2.


def _problem(life: Life, trials: int, seed: int) -> Problem:
    def run(skill: str, scenarios: Sequence[str]) -> list[Attempt]:
        fates = [life.trial(skill, int(scenario)) for scenario in scenarios]
        return [Attempt(fate.passes_checks, fmean(fate.claims or [fate.passes_checks])) for fate in fates]

    names = [str(number) for number in range(life.world.scenarios)]
    return Problem(life.original, names[::2], names[1::2], run, trials, seed)


class _Optimizer:
    """SkillOpt's model. Like the other tools' proposers, it cannot tell a good edit from a bad one."""

    def __init__(self, life: Life) -> None:
        self._life, self.calls = life, 0

    def __call__(self, stage: str, system: str, message: str) -> str:
        self.calls += 1
        if stage == "analyst":
            edits = [{"op": "append", "content": self._life.with_new_rule("")} for _ in range(_EDITS_PER_ANALYSIS)]
            return json.dumps({"patch": {"edits": edits}})
        if stage == "slow_update":
            return json.dumps({"slow_update_content": self._life.with_new_rule("")})
        # With no opinion on merging or ranking, SkillOpt keeps the edits in order, those from failures first.
        return "{}"


def gepa(life: Life, trials: int, seed: int) -> tuple[Delivered, int]:
    from benchmarks.peers import with_gepa

    found = with_gepa.search(_problem(life, trials, seed), edit=life.with_new_rule)
    return Delivered(found.skill, found.reported), len(life.rules)


def skillopt(life: Life, trials: int, seed: int) -> tuple[Delivered, int]:
    from benchmarks.peers import with_skillopt

    optimizer = _Optimizer(life)
    found = with_skillopt.search(_problem(life, trials, seed), optimizer)
    return Delivered(found.skill, found.reported), optimizer.calls
