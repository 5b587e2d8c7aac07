"""A first suite without a model: checks for what the goal states outright, and tasks to be replaced by real ones."""

import re
from collections.abc import Iterator
from typing import Any

from harness._util.text import one_line

Written = dict[str, Any]

_QUOTED = re.compile(r'"[^"]{2,60}"|`[^`]{2,60}`|「[^」]{2,60}」')
_FILE = re.compile(r"(?<![\w/.])(?:[\w-]+/)*[\w-]+\.(?:md|json|csv|txt|ya?ml|html|py|xlsx|docx|pdf)\b")
_WORD_LIMIT = re.compile(r"(at most|no more than|under|fewer than|within) (\d{1,3}) words", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:no(?! more)|not|never|without|avoids?)\b|ない", re.IGNORECASE)
# Quoted words that are one choice of several, an example, or due only sometimes.
_NOT_ALWAYS = re.compile(
    r'"",? or (?:\w+ ){0,4}""|\b(?:such as|like|e\.g\.|for example)[,:]? ""|\b(?:if|when|unless)\b', re.IGNORECASE
)
_REPLY = r"(?:repl(?:y|ies)|answers?|responses?|messages?|e?mails?)"
_EDGE = r"(?:(start|begin|open)|end|close|finish)(?:e?s)?"
_MODALS, _WITH = r"(?:(?:must|should|always) )*", r" with(?: the(?: exact)? \w+)?:? "
# Only of the reply as a whole: "each bullet starts with" says nothing of how the reply does.
_AT_AN_EDGE = re.compile(
    rf"\b(?:{_REPLY} {_MODALS}{_EDGE}|{_EDGE} (?:every|each|all|the|your) {_REPLY}){_WITH}\Z", re.IGNORECASE
)
_AND_AT_AN_EDGE = re.compile(rf",? and {_MODALS}{_EDGE}(?: it| them)?{_WITH}", re.IGNORECASE)
_TASKS = (
    "Make up a small, typical example, and do this for it: {}",
    "I am new to this. Show me the finished result on a short example of your own: {}",
    "Make up an example in which one detail is missing, and do this for it: {}",
    "I am in a hurry. Pick any simple case and do this for it: {}",
    "Make up an unusual example, and do this for it: {}",
    "Invent a realistic request from a colleague, then carry it out: {}",
)


def quoted_in(goal: str) -> list[str]:
    return [*dict.fromkeys(quote[0][1:-1] for quote in _QUOTED.finditer(goal))]


def claims_for(goal: str) -> list[Written]:
    claims = [{"id": "answers", "says": "The agent gives an answer.", "check": {"regex": r"\S"}}]
    stated: list[tuple[str, Written]] = []
    if limit := _WORD_LIMIT.search(goal):
        most = max(1, int(limit[2]) - (limit[1].lower() in ("under", "fewer than")))
        stated.append((f"The answer has at most {most} words.", {"regex": rf"\A\s*+(?:\S++\s*+){{1,{most}}}\Z"}))
    # With a "not" in the goal, a rule cannot tell whether a thing is wanted or banned.
    if not _NEGATION.search(goal):
        files = list(dict.fromkeys(_FILE.findall(goal)))
        stated += [(f"The file {name} exists at the end.", {"file_exists": name}) for name in files]
        if not files and not _NOT_ALWAYS.search(_QUOTED.sub('""', goal)):
            stated += dict(_about_quoted_words(goal)).items()
        if not files and re.search(r"\bJSON\b", goal):
            stated.append(("The answer is JSON and nothing else.", {"json_schema": {"type": ["object", "array"]}}))
    return claims + [{"id": f"stated-{n}", "says": s, "check": c, "goal": True} for n, (s, c) in enumerate(stated, 1)]


def _about_quoted_words(goal: str) -> Iterator[tuple[str, Written]]:
    """A claim that dropped the place would be met by replies that miss the goal."""
    edge, since = None, 0
    for quote in _QUOTED.finditer(goal):
        before, words, since = goal[since : quote.start()], quote[0][1:-1], quote.end()
        edge = (_AND_AT_AN_EDGE.fullmatch(before) if edge else None) or _AT_AN_EDGE.search(before)
        pattern = re.escape(words).replace("\\ ", " ")
        if not edge:
            yield f'The answer includes "{words}".', {"contains": words}
        elif any(edge.groups()):
            yield f'The answer starts with "{words}".', {"regex": rf"\A\W*{pattern}"}
        else:
            yield f'The answer ends with "{words}".', {"regex": rf"{pattern}\W*\Z"}


def scenarios_for(name: str, description: str) -> list[Written]:
    job = one_line(description, 300) or f"use the skill {name}."
    return [{"name": f"example-{n}", "task": task.format(job)} for n, task in enumerate(_TASKS, start=1)]
