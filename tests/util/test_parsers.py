"""Parsers and the weave, on generated input."""

import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from harness._util.documents import load_yaml, parse_json, parse_yaml
from harness._util.errors import BadInput
from harness._util.snapshot import File, Snapshot
from harness._util.text import inert
from harness.cli.schemas import schemas
from harness.grade.graders import Ruling
from harness.grade.replies import read_verdict
from harness.guard.probes import probe_schemas
from harness.models.asking import Answer
from harness.project.edit import Edit
from harness.project.goals import require_observable
from harness.project.skill import load_skill
from harness.project.suites.documents import SuiteFile
from harness.project.weave import Weave

YAMLISH = st.lists(
    st.sampled_from([*"\n :-#[]{}'\"&*!|>a1\t", "---\n", "description: ", "claims:", "goal: ", "日本"])
).map("".join)
LINES = st.lists(st.sampled_from(["a\n", "b\n", "c\n", "\n"]), max_size=8).map("".join)


def skill(text):
    return Snapshot.of_texts({"SKILL.md": text})


@given(YAMLISH)
def test_any_text_loads_or_is_refused_by_name(text):
    for load in (lambda: load_skill(skill(f"---\n{text}\n---\n"), "here"), lambda: load_yaml(SuiteFile, text, "here")):
        try:
            assert load() is not None
        except BadInput as error:
            assert "here" in str(error)


@given(st.lists(st.sampled_from(["use", "when:", "#12", "it's", "---", "日本語", "a,b", '"q"']), max_size=6))
def test_a_description_is_loaded_whole_however_the_file_was_saved(words):
    description = " ".join(["Start", *words])
    text = f"---\ndescription: {description}\n---\nBody\n"
    for content in (text.encode(), text.replace("\n", "\r\n").encode("utf-8-sig"), f"\n{text}".encode("utf-16")):
        assert load_skill(Snapshot({"skill.md": File(content)})).description == description


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text("ab1 :#\n"),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("ab1") | st.integers(), inner),
    max_leaves=8,
)


@given(VALUES)
def test_yaml_reads_back_with_its_aliases_and_merges(value):
    assert parse_yaml(yaml.safe_dump([value, value]), "here") == [value, value]
    assert parse_yaml("a: &a {b: 1, c: 2}\nd: {<<: *a, c: 3}", "here")["d"] == {"b": 1, "c": 3}


@given(LINES, LINES, LINES)
def test_the_weave_gives_back_each_version(original, first, second):
    weave = Weave(skill(original))
    weave.add("first", (), skill(first))
    weave.add("second", ("first",), skill(second))
    assert [weave.version(edits).text("SKILL.md") for edits in ((), ("first",), ("first", "second"))] == [
        original,
        first,
        second,
    ]


def test_appended_rules_merge_and_rewrites_of_one_line_are_alternatives():
    weave = Weave(skill("old\n"))
    for edit, text in {"a": "old\na\n", "b": "old\nb\n", "x": "x\n", "y": "y\n"}.items():
        weave.add(edit, (), skill(text))
    assert weave.version(["a", "b", "x"]).text("SKILL.md") == "x\na\nb\n"
    assert weave.fits("b", ["a", "x"]) and not weave.fits("y", ["x"])


def test_edits_with_one_point_are_alternatives_unless_one_rewrites_the_other():
    weave = Weave(skill("old\n"))
    weave.add("a", (), skill("old\na\n"), "cite")
    weave.add("again", (), skill("old\nagain\n"), "cite")
    weave.add("other", (), skill("old\nother\n"), "be brief")
    weave.add("b", ("a",), skill("old\nb\n"), "cite")
    weave.add("c", ("a", "b"), skill("old\nc\n"), "cite")
    assert not weave.fits("again", ["a"]) and not weave.fits("a", ["again"])
    assert weave.fits("c", ["a", "b", "other"]) and weave.with_needs("c") == ["a", "b", "c"]


@given(st.text(), st.text(min_size=1))
def test_a_verdict_is_read_after_any_preamble_but_never_when_quoted_or_cut_off(preamble, why):
    ruling = json.dumps({"why": why, "verdict": "PASS", "blockers": []})
    assert read_verdict(Ruling, Answer(f"{preamble}\n{ruling}"), "").passed
    assert read_verdict(Ruling, Answer(ruling), f"{preamble} {ruling}") is None
    assert read_verdict(Ruling, Answer(ruling, cut_off=True), "") is None


def test_a_pass_with_blockers_is_no_verdict():
    assert read_verdict(Ruling, Answer('{"why": "x", "verdict": "PASS", "blockers": ["y"]}'), "") is None


@given(st.text())
def test_text_cannot_drive_a_terminal(text):
    assert not set(inert(f"{text}\x1b\r\x9b\u202e")) & set("\x1b\r\x9b\u202e\x07")


@pytest.mark.parametrize("goal", ["Score 90", "Raise the score to at least 95%", "get 100", "スコアを90点以上にする"])
def test_a_score_is_not_a_goal(goal):
    with pytest.raises(BadInput, match="not a goal"):
        require_observable(goal)
    require_observable("Each essay gets a score from 1 to 5, with a reason.")


@pytest.mark.parametrize(
    ("change", "eased"),
    [
        ({"minimum": 0}, True),
        ({"type": ["integer", "null"]}, True),
        ({"minimum": 2}, False),
        ({"title": "Count"}, False),
    ],
)
def test_a_schema_must_still_reject_what_it_rejected(change, eased):
    def version(count):
        schema = {"required": ["n"], "properties": {"n": {"$ref": "#/$defs/n"}}, "$defs": {"n": count}}
        return Snapshot.of_texts({"shape.json": json.dumps(schema)})

    count = {"type": "integer", "minimum": 1}
    assert bool(list(probe_schemas(Edit(version(count), version(count | change))))) == eased


def test_schemas_are_current():
    stored = {path.name: json.loads(path.read_bytes()) for path in (Path(__file__).parents[2] / "schemas").iterdir()}
    assert stored == schemas(), "run: python -m harness.cli.schemas"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "is empty"),
        ("// mine\n{}", "no comments"),
        ('{"a": [1,\n]}', "the comma"),
        ('"a\tb"', "control character"),
    ],
)
def test_a_slip_in_json_is_named(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_json(text, "evals.json")
