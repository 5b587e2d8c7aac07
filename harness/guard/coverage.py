"""Whether trials would notice the loss of a rule. Without a qualified judge, shared words are the only guide."""

import re
from collections.abc import Iterable

from harness.guard.findings import Finding

_WORD = re.compile(r"[a-z]{4,}|[\u30a1-\u9fff]{2}")
_COMMON = re.compile(
    "about|after|also|always|answer|before|does|each|every|from|have|into|must|never|only|reply|should|skill|"
    "than|that|their|them|then|there|they|this|user|what|when|where|which|will|with|your"
)
_ASKS_FOR_LESS = re.compile(
    r"\b(?:shorter|less rigid|fewer (?:rules|steps|instructions)|simpler)\b|短く|簡潔", re.IGNORECASE
)


def is_covered(relaxed: Iterable[Finding], goal: str, claims: Iterable[str]) -> bool:
    if _ASKS_FOR_LESS.search(goal):
        return True
    standards = [goal, *claims]
    return all(shares_a_subject(finding.text, standards) for finding in relaxed)


def shares_a_subject(rule: str, standards: Iterable[str]) -> bool:
    stems = _stems(rule)
    return any(len(stems & _stems(standard)) >= max(1, min(2, len(stems) // 2)) for standard in standards)


def _stems(text: str) -> set[str]:
    words = (word for word in _WORD.findall(text.lower()) if not _COMMON.fullmatch(word))
    return {word.removesuffix("s")[:5].removesuffix("e") for word in words}
