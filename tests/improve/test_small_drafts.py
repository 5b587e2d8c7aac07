"""The suite that is drafted for the embedded model."""

import re
from types import SimpleNamespace

import pytest
import yaml

from harness._util.digests import digest
from harness._util.snapshot import Snapshot
from harness.cli.options import ModelOptions
from harness.improve.drafting import plain
from harness.improve.drafting.by_rule import claims_for
from harness.improve.drafting.order import DraftOrder
from harness.models.asking import Answer
from harness.project.targets import find_target

SIGN_OFF = 'Every reply ends with "Kind regards".'


def drafted(project, goal, files=()):
    """eval.yaml, the table, and what was asked. Every ninth request that the model writes holds the sign-off."""
    project.write({"skills/bare/SKILL.md": "---\nname: bare\ndescription: Replies.\n---\n\nReply.\n"})
    spec, asked = ModelOptions().spec(project.root), []

    def ask(questions):
        asked.extend(questions)
        words = (" ".join(digest([q.seed, n])[-6:] for n in range(5)) for q in questions)
        return [Answer(text + " kind regards" * (n % 9 == 0)) for n, text in enumerate(words)]

    original = Snapshot.of_texts(dict.fromkeys(files, "Text."))
    order = DraftOrder(find_target("bare", project.root), spec, goal, original, will_run=True)
    evals, _ = plain.draft(order, {"goal": goal}, SimpleNamespace(model=spec.models["proposer"], ask=ask), print)
    return yaml.safe_load(evals.text("eval.yaml")), evals.text("tasks.jsonl"), asked


@pytest.mark.parametrize(
    ("goal", "says", "good", "bad"),
    [
        ('Every reply ends with the line "Yours (Al)".', "ends with", "Hi.\n**Yours (Al).**\n", "Yours (Al). Hi."),
        ("End each email with `Yours (Al)`.", "ends with", "Hi. Yours (Al)", "Hi. Yours Al"),
        ('Answers must always begin with: "Yours (Al)"', "starts with", "# Yours (Al). Hi.", "Hi. Yours (Al)"),
    ],
)
def test_quoted_words_are_checked_in_the_place_that_the_goal_gives_them(project, goal, says, good, bad):
    claim = drafted(project, goal)[0]["claims"][1]
    assert claim["says"] == f'The answer {says} "Yours (Al)".'
    assert re.search(claim["check"]["regex"], good) and not re.search(claim["check"]["regex"], bad)


def test_the_place_of_words_in_a_part_of_the_reply_is_not_taken_for_their_place_in_the_whole(project):
    claims = drafted(project, 'Each step in the list starts with "Now", and the reply ends with "Done".')[0]["claims"]
    assert [claim["check"] for claim in claims[1:]] == [{"contains": "Now"}, {"regex": r"Done\W*\Z"}]


@pytest.mark.parametrize(
    ("goal", "checks"),
    [
        ('Every reply starts with "Hi" and ends with "Bye".', [{"regex": r"\A\W*Hi"}, {"regex": r"Bye\W*\Z"}]),
        ('Open each email with "Hi", and close it with "Hi".', [{"regex": r"\A\W*Hi"}, {"regex": r"Hi\W*\Z"}]),
        ('Each step starts with "Hi" and ends with "Bye".', [{"contains": "Hi"}, {"contains": "Bye"}]),
    ],
)
def test_a_goal_may_give_both_ends_of_a_reply_in_one_sentence(project, goal, checks):
    assert [claim["check"] for claim in drafted(project, goal)[0]["claims"][1:]] == checks


@pytest.mark.parametrize(
    "goal",
    [
        'Every reply starts with "Approved" or "Refused".',
        'Every reply has a greeting, such as "Hello".',
        'If the order is late, the reply says "Sorry".',
    ],
)
def test_quoted_words_that_a_good_reply_may_lack_are_not_demanded(goal):
    assert [claim["id"] for claim in claims_for(goal)] == ["answers"]
    assert claims_for('Every reply says "Call if you like".')[1]["check"] == {"contains": "Call if you like"}


def test_the_words_that_a_reply_must_hold_reach_neither_the_writer_nor_a_task(project):
    _, table, asked = drafted(project, SIGN_OFF)
    assert len(table.splitlines()) == 36 and "kind regards" not in table
    assert not any("Kind regards" in question.text for question in asked)


@pytest.mark.parametrize(
    ("goal", "files", "has_tools"),
    [(SIGN_OFF, ["SKILL.md"], False), (SIGN_OFF, ["SKILL.md", "sign.py"], True), ("It writes out.md.", [], True)],
)
def test_the_agent_gets_tools_only_where_it_has_a_use_for_them(project, goal, files, has_tools):
    assert ("tools" not in drafted(project, goal, files)[0]) == has_tools
