"""SkillOpt's trainer, with its default configuration scaled down to a budget of trials."""

import io
import json
import math
import os
import random
import tempfile
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from skillopt.engine.trainer import ReflACTTrainer
from skillopt.envs.base import EnvAdapter
from skillopt.optimizer.scheduler import build_scheduler

from benchmarks.peers.problem import Attempt, Found, Problem

Model = Callable[[str, str, str], str]
"""From SkillOpt's name for the stage, a system prompt and a message, to the reply."""
Items = list[dict[str, str]]

# From configs/_base_/default.yaml at v0.2.0, which the wheel leaves out.
_DEFAULTS = {
    "accumulation": 1,
    "minibatch_size": 8,
    "merge_batch_size": 8,
    "failure_only": False,
    "edit_budget": 4,
    "min_edit_budget": 2,
    "lr_scheduler": "cosine",
    "use_slow_update": True,
    "use_meta_skill": True,
    "use_gate": True,
    "sel_env_num": 0,
}
_SCALED = {
    "batch_size": 3,  # For 40. It is GEPA's size, and makes 150 trials on 16 scenarios the default 4 epochs.
    "slow_update_samples": 2,  # Half a batch, as 20 is of 40.
    "gate_metric": "soft",  # Advised for ten selection items or fewer. On pass-or-fail scores it equals `hard`.
    "eval_test": False,  # The benchmark does the testing, outside the budget.
    "analyst_workers": 1,
}
# Every request of this backend goes through the one function that `search` replaces.
_BACKEND = {"optimizer_backend": "openai_chat", "optimizer_model": "given", "target_model": "given"}


class _BudgetSpent(Exception):
    pass


class _Environment(EnvAdapter):
    def __init__(self, problem: Problem) -> None:
        self._problem, self._spent = problem, 0
        self.steps = math.ceil(len(problem.dev) / _SCALED["batch_size"])

    def setup(self, cfg: dict[str, Any]) -> None:
        super().setup(cfg)
        for name in ("analyst_workers", "failure_only", "minibatch_size", "edit_budget"):
            setattr(self, name, cfg[name])

    def planned_steps(self) -> int:
        """Those of the epochs that spend the budget if every step has a candidate. The first has no slow update."""
        dev, selection = len(self._problem.dev), len(self._problem.held_out)
        slow = 2 * min(dev, _SCALED["slow_update_samples"])
        epochs = math.ceil((self._problem.trials - selection + slow) / (dev + self.steps * selection + slow))
        return max(1, epochs) * self.steps

    def build_train_env(self, batch_size: int, seed: int, **_: Any) -> Items:
        """The trainer numbers an epoch's batches from its own seed. Any other seed is a slow update's."""
        if self._spent >= self._problem.trials:
            raise _BudgetSpent
        dev, batch = self._problem.dev, seed - self._problem.seed - 1
        if batch < self.steps:
            return [{"id": name} for name in dev[batch :: self.steps]]
        return [{"id": name} for name in random.Random(seed).sample(dev, min(batch_size, len(dev)))]

    def build_eval_env(self, env_num: int, split: str, seed: int, **_: Any) -> Items:
        return [{"id": name} for name in self._problem.held_out]

    def rollout(self, env_manager: Items, skill_content: str, out_dir: str, **_: Any) -> list[dict[str, Any]]:
        attempts = self._problem.run(skill_content, [item["id"] for item in env_manager])
        self._spent += len(attempts)
        for item, attempt in zip(env_manager, attempts, strict=True):
            item["task_description"] = attempt.task
            if item["id"] in self._problem.dev:
                folder = Path(out_dir, "predictions", item["id"])
                folder.mkdir(parents=True)
                (folder / "conversation.json").write_text(json.dumps([{"content": attempt.answer}]))
        return [item | _result(attempt) for item, attempt in zip(env_manager, attempts, strict=True)]

    def get_task_types(self) -> list[str]:
        return ["task"]


def _result(attempt: Attempt) -> dict[str, Any]:
    return {
        "hard": int(attempt.passed),
        "soft": attempt.score,
        "predicted_answer": attempt.answer,
        "fail_reason": "" if attempt.passed else attempt.feedback,
        "task_type": "task",
        "n_turns": 1,
    }


def search(problem: Problem, model: Model) -> Found:
    """The wheel leaves out skillopt/prompts too, so `model` gets each file's name in place of its text."""

    def chat(system: str, user: str, stage: str, **_: Any) -> tuple[str, dict[str, int]]:
        return model(stage, system, user), {}

    def schedule(**settings: Any) -> Any:
        return build_scheduler(**settings | {"total_steps": environment.planned_steps()})

    environment = _Environment(problem)
    with (
        tempfile.TemporaryDirectory() as out,
        redirect_stdout(io.StringIO()),
        patch.dict(os.environ),  # The trainer writes its settings there.
        patch("skillopt.model.azure_openai.chat_optimizer", chat),
        patch("skillopt.model.azure_openai._make_client", None),  # So no address or credential is ever looked up.
        patch("skillopt.engine.trainer.build_scheduler", schedule),
        patch("skillopt.prompts._read_file", lambda path: Path(path).name),
    ):
        first = Path(out, "first.md")
        first.write_text(problem.skill)
        run = {"out_root": out, "skill_init": str(first), "seed": problem.seed}
        # A step with no usable edit saves trials, so it is the budget that ends the run, not a count of epochs.
        sizes = {"train_size": len(problem.dev), "num_epochs": problem.trials}
        with suppress(_BudgetSpent):
            ReflACTTrainer(_DEFAULTS | _SCALED | _BACKEND | run | sizes, environment).train()
        best = Path(out, "best_skill.md")
        score = json.loads(Path(out, "runtime_state.json").read_text())["best_score"]
        return Found(best.read_text() if best.exists() else problem.skill, score)
