"""A small model cannot write an edit, but it can word a rule: from a requirement, or from failures and successes.

Each weakness takes turns among the methods that its evidence allows, and trials decide between their drafts.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from harness._util.digests import digest, seed_from
from harness._util.text import one_line
from harness.improve.brief import Brief, Example
from harness.models.asking import Answer, Question

Shots = tuple[tuple[str, str], ...]

_RESTATE = "You turn a requirement into one short instruction for an assistant. Keep every detail of the requirement."
_RESTATE_SHOTS = (
    (
        "Requirement: The summary has at most three sentences (all in the past tense) and names the author.",
        "Write at most three sentences (all in the past tense), and name the author.",
    ),
    (
        "Requirement: Each step starts with a verb, and a warning comes before its step, never after it.",
        "Start each step with a verb, and put a warning before its step, never after it.",
    ),
)
_ILLUSTRATE = "You make up one short example that meets a requirement. Give only the example."
_ILLUSTRATE_SHOTS = (
    (_RESTATE_SHOTS[0][0], "Lee compared two bridges. The older one lasted longer."),
    (_RESTATE_SHOTS[1][0], "Beware of the steam. Open the lid."),
)
_INDUCE = (
    "You get several tasks with their right answers. Write one short instruction that gives the right answer to all "
    "of them, and to new tasks of the kind. Do not mention any one task or answer."
)
# Short and unlike each other, since a small model copies any turn of phrase that they share.
_INDUCE_SHOTS = (
    (
        "Task: Lyon\nRight: France\nWrong: a city\n\nTask: Osaka\nRight: Japan\n\nTask: Turin\nRight: Italy",
        "Name the country that the city is in.",
    ),
    (
        "Task: Room 214\nRight: floor 2\nWrong: second door\n\nTask: Room 530\nRight: floor 5\n\n"
        "Task: Room 108\nRight: floor 1",
        'Write "floor" and the first digit of the room number.',
    ),
)
_GROUP = "Say in a few general words what the first tasks have in common, and the others lack."
_GROUP_SHOTS = (
    ("First:\n- My cake sank.\n- The bread will not rise.\nOthers:\n- The soup is too salty.", "It is about baking."),
    (
        "First:\n- It is 12 miles off.\n- We walked 3 miles.\nOthers:\n- It took 2 hours.",
        "It gives a distance in miles.",
    ),
)
_FORM, _CASE = "{} An example of the form: {}", "If this holds of the task: {} Then: {}"
_VERBATIM = "Make sure of this: {}"
_CHOICES = "Reply with whichever of these fits, and nothing else: {}."
_WORKED = "Examples:"

_SHOTS = (_RESTATE_SHOTS, _ILLUSTRATE_SHOTS, _INDUCE_SHOTS, _GROUP_SHOTS)
PROMPTS = (_RESTATE, _ILLUSTRATE, _INDUCE, _GROUP, *_SHOTS, _FORM, _CASE, _VERBATIM, _CHOICES, _WORKED)

CUT_OFF = "the proposer was cut off at its token limit."
_TRIES, _SEVERAL, _WORKED_EXAMPLES, _COPIED_WORDS, _LONGEST = 3, 3, 8, 5, 300
_PLACE = re.compile(r"<\w+>")


@dataclass(frozen=True)
class Drafted:
    rule: str | None
    problem: str = ""
    point: str = ""


@dataclass(frozen=True)
class _Method:
    asks: tuple[tuple[str, Shots, str], ...]
    """Each a system prompt, its shots, and the question."""
    rule: Callable[..., str] = lambda line: line
    """From the answers."""
    point: str = ""
    """The requirement, if the rule only words it anew."""


def rules_for(briefs: Sequence[Brief], ask: Callable[[list[Question]], list[Answer]]) -> list[Drafted]:
    """A draft that is empty, cut off or only one task's answer is asked for again."""
    methods, drafts = [_method(brief) for brief in briefs], [Drafted(None)] * len(briefs)
    for attempt in range(_TRIES):
        waiting = [n for n, draft in enumerate(drafts) if draft.rule is None]
        questions = [
            Question(system, text, shots, max_tokens=90, temperature=0.8, seed=seed_from(briefs[n].seed, attempt))
            for n in waiting
            for system, shots, text in methods[n].asks
        ]
        answers = iter(ask(questions))
        for n in waiting:
            drafts[n] = _drafted(methods[n], [next(answers) for _ in methods[n].asks], briefs[n])
    return drafts


def restates(text: str, brief: Brief) -> bool:
    """Whether it gives the answer to just one task, or quotes just one. Naming several tasks' answers is a rule."""
    said, public = _words(text), _words(" ".join([brief.goal, _requirement(brief) or ""]))
    owners = Counter(mark for example in brief.examples for mark in _marks(example))

    def is_given_away(mark: tuple[str, ...]) -> bool:
        return owners[mark] == 1 and all(part in said for part in mark) and not all(part in public for part in mark)

    return 0 < sum(any(map(is_given_away, _marks(example))) for example in brief.examples) < _SEVERAL


def _drafted(method: _Method, answers: list[Answer], brief: Brief) -> Drafted:
    lines = [_line(answer.text) for answer in answers]
    if any(answer.cut_off for answer in answers):
        return Drafted(None, CUT_OFF)
    if not all(lines):
        return Drafted(None, "the proposer gave an empty reply.")
    if restates(" ".join(lines), brief):
        return Drafted(None, "it only restated one task's answer.")
    return Drafted(method.rule(*lines), point=method.point)


def _method(brief: Brief) -> _Method:
    requirement = _requirement(brief)
    rights = [(example, _right_answer(example, bool(requirement))) for example in brief.examples]
    solved = [(example, right) for example, right in rights if right and len(example.task + right) <= 2 * _LONGEST]
    methods = [*filter(None, [_by_case(brief, rights)])]
    mends_a_failure = any(example.unmet for example, _ in solved)
    if len(solved) >= _SEVERAL and mends_a_failure:
        # A small model seldom induces the right rule, so that comes last, and is tried more often.
        methods = [_worked(solved), *(methods or [_induced(solved)]), _induced(solved), *_choices(solved)]
    if requirement or not methods:
        point = requirement or brief.goal
        asked = f"Requirement: {point}"
        restated, shown = (_RESTATE, _RESTATE_SHOTS, asked), (_ILLUSTRATE, _ILLUSTRATE_SHOTS, asked)
        # A small model drops details, so the requirement is also tried as it stands.
        verbatim = [_Method((), lambda: _VERBATIM.format(_flat(point)), point)] if requirement else []
        # A made-up example may help an agent or be copied by it, so the rule is tried with one and without.
        methods = [
            _Method((restated, shown), _FORM.format, point),
            *methods[:1],
            *verbatim,
            *methods[1:],
            _Method((restated,), point=point),
        ]
    if len(solved) >= _SEVERAL and not mends_a_failure:
        # The agent's own successes show it the form on real tasks, which a made-up example does less well.
        methods = [one for method in methods for one in (_worked(solved), method)]
    return methods[brief.turn % len(methods)]


def _requirement(brief: Brief) -> str | None:
    """The weakness in words, unless those are about one task or a limit, or have a blank for the answer."""
    flaw = brief.weakness
    return flaw.says if flaw.general and not (flaw.limit or _PLACE.search(flaw.says)) else None


def _right_answer(example: Example, has_requirement: bool) -> str | None:
    """A success's own answer, or the one expected value. Several values do not say how an answer is to put them."""
    if not example.unmet and len(example.answer) <= _LONGEST:
        return example.answer
    if len(example.expected) != 1:
        return None
    (value,) = example.expected.values()
    # An answer that has the value and failed lacks something else.
    return None if example.unmet and has_requirement and _words(value) in _words(example.answer) else value


def _worked(solved: list[tuple[Example, str]]) -> _Method:
    """As many different answers as there are, or the agent would learn to give just one."""
    rank = [[right for _, right in solved[:n]].count(answer) for n, (_, answer) in enumerate(solved)]
    chosen = [solved[n] for n in sorted(range(len(solved)), key=rank.__getitem__)[:_WORKED_EXAMPLES]]
    # In an order of their own, so that the same ones are known for a repeat and like answers do not stand together.
    turns = sorted((f"\n\n  User: {_flat(e.task)}\n  Assistant: {_flat(right)}" for e, right in chosen), key=digest)
    return _Method((), lambda: _WORKED + "".join(turns))


def _choices(solved: list[tuple[Example, str]]) -> list[_Method]:
    """Where a few answers keep coming back, an agent may only lack their words."""
    answers = sorted({_flat(right) for _, right in solved})
    return [_Method((), lambda: _CHOICES.format(", ".join(answers)))] * (1 < len(answers) <= len(solved) / 2)


def _induced(solved: list[tuple[Example, str]]) -> _Method:
    def pair(example: Example, right: str) -> str:
        wrong = f"\nWrong: {one_line(example.answer, 80)}" if example.unmet else ""
        return f"Task: {_flat(example.task)}\nRight: {_flat(right)}{wrong}"

    failed, passed = ([one for one in solved if bool(one[0].unmet) == side] for side in (True, False))
    return _Method(((_INDUCE, _INDUCE_SHOTS, "\n\n".join(pair(*one) for one in failed[:4] + passed[:2])),))


def _by_case(brief: Brief, rights: list[tuple[Example, str | None]]) -> _Method | None:
    """Failed tasks that were due the same thing, as others were not, are one case, which a rule can name."""
    says = one_line(brief.weakness.says, 400)
    unmet = None if _PLACE.search(says) else says
    due = [(e, f"Answer {_flat(right)}" if right else unmet if says in e.unmet else None) for e, right in rights]
    failed = Counter(what for example, what in due if what and example.unmet)
    cases = [what for what, times in failed.most_common() if 1 < times < len(due)]
    # Where most tasks have an answer of their own, two that share one are chance, and no case.
    if not cases or len({what for _, what in due}) > (len(due) + 1) / 2:
        return None
    case = cases[brief.turn // _SEVERAL % len(cases)]
    first, others = ("".join(f"\n- {_flat(e.task)}" for e, what in due if (what == case) == s) for s in (True, False))
    return _Method(((_GROUP, _GROUP_SHOTS, f"First:{first}\nOthers:{others}"),), lambda it: _CASE.format(it, case))


def _marks(example: Example) -> set[tuple[str, ...]]:
    """What would point at this task: all its expected values, a figure or a quotation, or a run of its words."""
    task = _words(example.task).split()
    runs = (" ".join(task[n : n + _COPIED_WORDS]) for n in range(max(1, len(task) - _COPIED_WORDS + 1)))
    figures = re.findall(r"\d{3,}", example.task) + re.findall(r'\d\d+|"[^"]+"', " ".join(example.unmet))
    marks = [*((text,) for text in (*runs, *figures)), (*example.expected.values(),)]
    return {tuple(map(_words, mark)) for mark in marks if mark}


def _words(text: str) -> str:
    return " " + " ".join(re.findall(r"[a-z]+|\d+|[^\W_]", text.casefold())) + " "


def _flat(text: str) -> str:
    return one_line(text, 2 * _LONGEST)


def _line(text: str) -> str:
    first = re.sub(r"```\w*", "", text).strip().split("\n\n")[0]
    return " ".join(re.sub(r"^(?:[-*]|Instruction:)\s*", "", first).split())
