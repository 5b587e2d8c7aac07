import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks import head_to_head
from benchmarks.real import public, subject
from benchmarks.real.arena import Arena
from benchmarks.real.subject import BODY, Subject, skill_file
from harness.cli.options import ModelOptions
from tests.support.endpoint import proposing

ANSWERS = {f"word{number}x": f"(WORD{number}X)" for number in range(260)}
SUBJECT = Subject("navigate", ANSWERS)
RULE = "Write the input in capitals, in round brackets."


@pytest.fixture(name="options")
def scripted_models(endpoint, monkeypatch):
    monkeypatch.setenv("TEST_API_KEY", "x")
    endpoint.models["agent"] = lambda request: ANSWERS[request.asked] if RULE in request.system else request.asked
    endpoint.models["proposer"] = proposing(RULE)
    roles = tuple(f"{role}=openai-api/test/{role}" for role in ("proposer", "grader", "judge", "verifier"))
    return ModelOptions("openai-api/test/agent", f"{endpoint.url}/v1", roles)


@pytest.mark.parametrize(
    ("form", "passes"), [("{}", True), (" {}.\n", True), ("It is {}", False), ("{0} or {0}", False), ("", False)]
)
def test_only_the_right_answer_alone_passes(tmp_path, endpoint, options, form, passes):
    endpoint.models["agent"] = lambda request: form.format(ANSWERS[request.asked].lower()) or "?"
    arena = Arena(subject.project(tmp_path, SUBJECT.unseen[:2], whole=True), options, 0)
    assert arena.passes(skill_file(BODY)) == [passes] * 2


def test_a_peer_gets_every_dev_case_and_the_right_answers(tmp_path, options):
    problem = Arena(subject.project(tmp_path, SUBJECT.seen, whole=True), options, 0).problem(150)
    assert (len(problem.dev), len(problem.held_out)) == (100, 10)
    (failed,) = problem.run(BODY, problem.dev[:1])
    assert not failed.passed and ANSWERS[failed.task] in failed.feedback
    assert problem.run(RULE, problem.dev[:1])[0].score == 1


def test_a_gain_is_scored_on_cases_that_the_search_never_had_and_is_kept(
    tmp_path, endpoint, options, monkeypatch, capsys, project
):
    examples = [{"input": task, "target": answer} for task, answer in ANSWERS.items()]
    project.write({"bbh/navigate.json": json.dumps({"examples": examples})})
    project.commit()
    local = replace(public.COLLECTION_OF["navigate"], url=str(project.root), commit=project.git("rev-parse", "HEAD"))
    monkeypatch.setitem(public.COLLECTION_OF, "navigate", local)
    command = ["navigate", "--tool=harness", "--seed=1", "--trials=60", f"--out={tmp_path}/out", *options.arguments()]

    head_to_head.main(command)
    table = capsys.readouterr().out
    assert "| navigate | 1 | harness | 0 | +100 (" in table
    unseen = {row["task"] for row in SUBJECT.unseen}
    searched = endpoint.requests[: -2 * len(unseen)]
    assert len(unseen) == 50 and not any(task in request.whole for request in searched for task in unseen)

    endpoint.requests.clear()
    head_to_head.main(command)
    assert capsys.readouterr().out == table and not endpoint.requests


@pytest.mark.parametrize(
    ("command", "searches"),
    [
        ("letters_list sum web_of_lies sports_understanding", 16),
        ("letters_list web_of_lies --seed 1 --model-role proposer=openai-api/relay/proposer", 4),
    ],
)
def test_the_published_outcomes_give_the_figures_in_the_manual(tmp_path, capsys, monkeypatch, command, searches):
    monkeypatch.setattr(head_to_head, "_subject", pytest.fail)  # A search that is not kept would take half an hour.
    root = Path(head_to_head.__file__).parents[1]
    shutil.copy(root / "benchmarks/real/published.jsonl", tmp_path / "cells.jsonl")
    head_to_head.main([*command.split(), f"--out={tmp_path}"])
    table, leads = capsys.readouterr().out.split("\n\n")
    manual = (root / "docs/benchmarks.md").read_text()
    rows = [row.rsplit("|", 2)[0] for row in table.splitlines()[2:]]  # The manual leaves out the minutes.
    assert len(rows) == searches + 2 and [row for row in rows if row not in manual] == []
    assert [line.rpartition(": ")[2] in manual for line in leads.splitlines()] == [True, True]
