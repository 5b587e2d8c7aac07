"""Where a skill's suite is kept: in our own two folders, or in the eval files of another tool."""

import glob
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from harness._util.errors import BadInput
from harness._util.files import is_below, path_from
from harness._util.ignored import Folder
from harness._util.snapshot import Snapshot
from harness.project.suites.documents import SuiteFile, load_document
from harness.project.suites.suite import GOALS_FOLDER, SUITE_FILE, is_suite_file, is_triggers_file
from harness.project.targets import BESIDE_A_SUITE, SkillFolder, Target

if TYPE_CHECKING:
    from harness.project.suites.existing.translation import Translation


@dataclass(frozen=True)
class SuitePlace:
    target: Target
    evals: Path
    scenarios: Path
    named_evals: Path | None = None
    """Another tool's file or folder, from --suite."""

    @classmethod
    def of(cls, target: Target, named: Path | None = None) -> "SuitePlace":
        """The target's own suite, or the one named by its file or folder."""
        if named is None:
            return cls(target, target.area("evals"), target.area("scenarios"))
        from harness.project.suites.existing.finding import is_another_tools

        folder = named.resolve().parent if named.is_file() else named.resolve()
        in_layout = folder.parent.parent.name == "evals" and not (folder / "scenarios").is_dir()
        scenarios = folder.parents[2] / "scenarios" / folder.parent.name / folder.name if in_layout else None
        place = cls(target, folder, scenarios or folder / "scenarios")
        may_be_ours = not named.is_file() or is_suite_file(named.name) or is_triggers_file(named.name)
        if may_be_ours and (place.has_suite_file or place._has_triggers_file) and not is_another_tools(folder):
            return place
        place = cls(target, target.area("evals"), target.area("scenarios"), named.resolve())
        if not place.translation.sources:
            said = "".join(f" {notice}" for notice in place.translation.notices)
            raise BadInput(f"{named} holds no {SUITE_FILE}, and no evals that can be read. Give --suite others.{said}")
        return place

    @property
    def has_suite_file(self) -> bool:
        """Then other tools' files are not read."""
        return not self.named_evals and any(map(is_suite_file, self._names))

    def exists(self) -> bool:
        try:
            is_ours = self.has_suite_file or self._has_triggers_file
            return is_ours or (self._may_be_another_tools and bool(self.translation.sources))
        except BadInput:
            return True  # Reading it will say what is wrong.

    def is_found(self) -> bool:
        """Also of a suite that cannot be read, which must not drop out of a run over all skills in silence."""
        return self.exists() or (self._may_be_another_tools and bool(self.translation.passed_over))

    @property
    def inputs(self) -> list[Path]:
        """Every place that holds the suite, or the files that it was converted from."""
        from harness.project.suites.existing.finding import places_of

        places = [self.evals, self.scenarios, *places_of(self.target), *filter(None, [self.named_evals])]
        named = [self.target.place / name for name in BESIDE_A_SUITE if self.target.hides(name)]
        with suppress(BadInput):
            named += [*self.translation.sources, *filter(self.target.bars, self.translation.inputs_read)]
        return [*places, *(path for path in named if not any(is_below(place, path) for place in places))]

    @cached_property
    def translation(self) -> "Translation":
        from harness.project.suites.existing.finding import places_of, translate  # Most suites are our own.

        if self.named_evals:
            return translate(self.target, [self.named_evals], named=True)
        return translate(self.target, places_of(self.target) if self.evals == self.target.area("evals") else [])

    def open(self, include: Sequence[str] | None = None) -> dict[Path, Folder]:
        """Those of the two folders that exist. By default, with the ignored files that their eval.yaml includes."""
        folders = {path: self._open(path, include or ()) for path in (self.evals, self.scenarios) if path.is_dir()}
        if include is None and any(folder.left_out for folder in folders.values()) and self.has_suite_file:
            files = _whole(folders[self.evals])
            name = next(filter(is_suite_file, files))
            where = path_from(self.target.root, self.evals / name)
            return self.open(load_document(SuiteFile, files[name], where).include_ignored)
        return folders

    def read(self, opened: dict[Path, Folder] | None = None) -> tuple[Snapshot, Snapshot]:
        """The files of both folders, as if other tools' evals had been converted."""
        folders = self.open() if opened is None else opened
        files, scenario_files = _whole(folders.get(self.evals)), _whole(folders.get(self.scenarios))
        if self.has_suite_file:
            return files, scenario_files
        from harness.project.suites.existing.finding import suite_files

        if self.named_evals:
            files, scenario_files = files.under(GOALS_FOLDER).moved_to(GOALS_FOLDER), Snapshot()
        translated = suite_files(self.translation, files, has_tasks=bool(scenario_files))
        return translated, self.translation.scenario_files | scenario_files

    def notices(self, files: Snapshot) -> tuple[str, ...]:
        if not self.has_suite_file:
            return self.translation.notices
        unread = f"{self.target.path}/evals"
        if self.target.prefix and os.path.isdir(f"{self.target.place}/evals"):  # noqa: PTH112  Asked of every skill.
            converted = f"# From {unread}" in (files.text(next(filter(is_suite_file, files))) or "")
            if not converted and self.evals == self.target.area("evals"):
                return (f"{unread} is not read, since the skill has an {SUITE_FILE}. Run it with --suite {unread}.",)
        return ()

    @property
    def _may_be_another_tools(self) -> bool:
        """Their readers are slow to import, and every plugin is a target, mostly with no suite."""
        return bool(self.named_evals) or isinstance(self.target, SkillFolder)

    @property
    def _has_triggers_file(self) -> bool:
        return any(map(is_triggers_file, self._names))

    @property
    def _names(self) -> list[str]:
        return os.listdir(self.evals) if self.evals.is_dir() else []  # noqa: PTH208  No Path for each name.

    def _open(self, folder: Path, include: Sequence[str]) -> Folder:
        """Links may lead anywhere in the project, so suites can share code and data."""
        inside = is_below(self.target.folder, folder) and path_from(self.target.folder, folder)
        if inside and not self.target.hides(inside):
            raise BadInput(f"{folder} is part of the skill, so the agent could read the suite. Move it to evals/.")
        root, inner = self.target.root, path_from(folder, self.scenarios)
        within = root if is_below(root, folder) else folder.parents[min(2, len(folder.parents) - 1)]
        # To leave out a scenario that its author keeps private would change the suite in silence.
        documents = ["*.[yY]*[lL]"] if folder == self.scenarios else ["[eE]val.y*l", "[tT]riggers.y*l", GOALS_FOLDER]
        always = [f"{glob.escape(folder.name)}/{name}" for name in documents]
        return Folder(folder, lambda path: path == inner, within, [*include, *always])


def _whole(folder: Folder | None) -> Snapshot:
    if folder is None:
        return Snapshot()
    return folder.files | folder.included if folder.included else folder.files
