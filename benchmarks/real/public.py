"""Two public collections of tasks with one short right answer. They are fetched, and never kept in this repository."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from harness._util.digests import digest
from harness._util.scratch import cache_folder
from harness.project.repo.repository import git


@dataclass(frozen=True)
class Collection:
    url: str
    commit: str
    path: str
    """With a blank for the task's name."""
    pairs: Callable[[Any], Iterable[tuple[str, str]]]
    """From a file's `examples` to inputs and their answers."""
    names: tuple[str, ...]
    """Tasks with about 250 cases or more, an input of a line or two, and one right answer of a few words."""

    def in_order(self) -> list[str]:
        """An order that nobody chose."""
        return sorted(self.names, key=digest)

    def answers(self, name: str) -> dict[str, str]:
        """By input."""
        clone = cache_folder() / "benchmarks" / self.url.rpartition("/")[2]
        if not clone.exists():
            clone.parent.mkdir(parents=True, exist_ok=True)
            git(clone.parent, "clone", "--quiet", "--bare", self.url, clone.name)
        written = json.loads(git(clone, "show", f"{self.commit}:{self.path.format(name)}"))
        return {task.strip(): answer.strip().removesuffix(".") for task, answer in self.pairs(written["examples"])}


# Honovich, Shaham, Bowman and Levy (2022), and Suzgun and others (2022).
COLLECTIONS = (
    Collection(
        "https://github.com/orhonovich/instruction-induction",
        "f7304ae0a35239c9819a08f93fd58426f6b4e4c1",
        "data/raw/induce/{}.json",
        lambda examples: ((one["input"], one["output"]) for one in examples.values()),
        (
            "active_to_passive",
            "antonyms",
            "diff",
            "first_word_letter",
            "larger_animal",
            "letters_list",
            "num_to_verbal",
            "second_word_letter",
            "sentiment",
            "singular_to_plural",
            "sum",
        ),
    ),
    Collection(
        "https://github.com/suzgunmirac/BIG-Bench-Hard",
        "9ee07bd481feebf959a6b59d61ea57bdcf30964d",
        "bbh/{}.json",
        lambda examples: ((one["input"], one["target"]) for one in examples),
        (
            "boolean_expressions",
            "hyperbaton",
            "movie_recommendation",
            "multistep_arithmetic_two",
            "navigate",
            "object_counting",
            "ruin_names",
            "sports_understanding",
            "web_of_lies",
        ),
    ),
)
COLLECTION_OF = {name: collection for collection in COLLECTIONS for name in collection.names}
