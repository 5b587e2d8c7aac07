"""The proposer for models that cannot write an edit."""

import re
from itertools import count

from harness.improve.brief import Brief, Example, Flaw
from harness.improve.proposers.rules import restates, rules_for
from harness.models.asking import Answer

DESKS = (("A tap drips.", "plumber"), ("No flush.", "plumber"), ("A socket sparks.", "electrician"), ("Mud.", "porter"))
DESKS += (("A leak.", "plumber"), ("No light.", "electrician"))


def brief(turn, says='The desk is "plumber".', general=False, rows=DESKS):
    examples = [
        Example(task=t, expected={"desk": d}, answer="Repairs", unmet=(f'The desk is "{d}".',)) for t, d in rows
    ]
    examples += [Example(task="Lost keys.", expected={}, answer="reception", unmet=())] * bool(rows)
    flaw = Flaw(says=says, failed=4, of=5, general=general)
    return Brief.model_construct(goal="It is routed.", weakness=flaw, examples=examples, turn=turn, seed=turn)


def drafted(briefs, *replies):
    """The drafts, and what was asked."""
    asked, left = [], iter(replies)

    def ask(questions):
        asked.extend(questions)
        return [Answer(reply) if isinstance(reply := next(left), str) else reply for _ in questions]

    return rules_for(briefs, ask), asked


def test_a_requirement_becomes_a_rule_with_a_made_up_example_and_without():
    briefs = [brief(turn, "It is JSON.", True, rows=()) for turn in range(3)]
    drafts, _ = drafted(briefs, "- One.\n\nChatter.", '```json\n{"a":\n 1}\n```', Answer("Tw", cut_off=True), "Two.")
    assert [draft.rule for draft in drafts] == [
        'One. An example of the form: {"a": 1}',
        "Make sure of this: It is JSON.",
        "Two.",
    ]


def test_answers_become_worked_examples_a_case_and_a_rule_induced_from_failures_and_successes():
    (worked, case, induced), asked = drafted(list(map(brief, range(3))), "It is about water.", "Name the trade.")
    assert all(f"Assistant: {desk}" in worked.rule for desk in ("plumber", "electrician", "porter", "reception"))
    assert case.rule.endswith("It is about water. Then: Answer plumber") and induced.rule == "Name the trade."
    assert asked[0].text.startswith("First:\n- A tap drips.\n- No flush.\n- A leak.\nOthers:\n- A socket sparks.")
    assert all(part in asked[1].text for part in ("Right: porter\nWrong: Repairs", "Lost keys.\nRight: reception"))


def test_successes_are_worked_examples_where_no_failure_has_a_known_answer():
    successes = [Example(task=f"Send {n} nails.", expected={}, answer=f"nails: {n}", unmet=()) for n in (2, 5, 9)]
    failure = Example(task="A saw.", expected={"item": "saw", "count": "1"}, answer="No.", unmet=("It is an order.",))
    asked_for = brief(2, "It is an order.", True).model_copy(update={"examples": [failure, *successes]})
    (draft,), _ = drafted([asked_for])
    assert draft.rule.count("Assistant: nails") == 3 and "saw" not in draft.rule


def test_a_few_answers_that_keep_coming_back_are_listed():
    rows = [(f"Fault {n}.", ("plumber", "porter")[n % 2]) for n in range(6)]
    (draft,), asked = drafted([brief(3, rows=rows)])
    assert draft.rule.endswith(": plumber, porter, reception.") and not asked


def test_two_tasks_that_share_an_answer_by_chance_are_no_case():
    rows = (("sun", "s"), ("salt", "s"), ("hat", "h"), ("mud", "m"), ("gap", "g"))
    (draft,), _ = drafted([brief(1, rows=rows)], "Give the first letter.")
    assert draft.rule == "Give the first letter."


def test_being_stopped_at_a_limit_is_no_requirement_to_restate():
    stopped = brief(0).model_copy(update={"weakness": Flaw(says="It finishes.", failed=4, of=5, limit=True)})
    (draft,), asked = drafted([stopped])
    assert "User: Mud.\n  Assistant: porter" in draft.rule and not asked


def test_a_draft_that_restates_one_answer_is_asked_for_again_and_at_last_set_aside():
    (draft,), asked = drafted([brief(2)], "Answer porter.", "Name the trade.")
    assert draft.rule == "Name the trade." and asked[0].seed != asked[1].seed
    (draft,), _ = drafted([brief(2)], *["Answer porter."] * 3)
    assert (draft.rule, draft.problem) == (None, "it only restated one task's answer.")


def test_worked_examples_are_measured_and_restated_answers_cost_no_trial(project, endpoint):
    project.suite(tools=[], claims=[])
    endpoint.models["agent"] = lambda _: "I do not know."
    endpoint.models["proposer"] = lambda r: "Say 222 grams."
    done = project.improve("--max-trials", "12").json
    worked = [c for c in done["candidates"] if c["diff"].count("Assistant: ") >= 3]
    assert worked and not [c["reason"] for c in worked if c["suspected"] or c["status"] == "discarded"]
    assert not any("Say 222" in c["diff"] for c in done["candidates"])
    assert not any("Say 222" in request.system for request in endpoint.asked("agent"))


def test_one_wording_of_a_claim_is_kept_and_no_trial_carries_two(project, endpoint):
    project.suite(tools=[])
    wordings = (f"Cite the source, in way {chr(n)}." for n in count(ord("a")))
    endpoint.models["proposer"] = lambda _: next(wordings)
    done = project.improve("--max-trials", "40").json
    assert sum("Cite the source" in candidate["diff"] for candidate in done["candidates"]) > 1
    assert [candidate["status"] for candidate in done["candidates"]].count("kept") == 1
    rules = re.compile(r"(?m)^- (?:Cite the source|Make sure of this)")
    assert max(len(rules.findall(request.system)) for request in endpoint.asked("agent")) == 1


def test_a_made_up_example_may_share_one_value_with_a_task():
    order = Example(task="Two ladders.", expected={"item": "ladder", "count": "2"}, answer="", unmet=("It is JSON.",))
    asked = brief(0, "It is JSON.", True).model_copy(update={"examples": [order]})
    assert not restates('{"item": "pizza", "count": 2}', asked) and restates('{"item": "ladder", "count": 2}', asked)
