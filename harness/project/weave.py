"""Combine any subset of edits to a skill.

Every line that any edit ever wrote keeps a fixed place in one sequence per file, as in an SCCS weave. A version shows
the lines that its edits wrote and did not remove. So two appended rules merge, and withdrawing one edit never moves
another.
"""

import codecs
import difflib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from harness._util.snapshot import File, Snapshot

_ORIGINAL = ""


@dataclass(eq=False)
class _Piece:
    """A line of a text file, a whole binary file, or a file's existence and mode."""

    content: bytes
    written_by: str
    removed_by: set[str] = field(default_factory=set)

    def shown_in(self, edits: Collection[str]) -> bool:
        return (self.written_by == _ORIGINAL or self.written_by in edits) and self.removed_by.isdisjoint(edits)


@dataclass
class _WovenFile:
    bom: bytes
    newline: bytes
    modes: list[_Piece] = field(default_factory=list)
    lines: list[_Piece] = field(default_factory=list)


class Weave:
    def __init__(self, original: Snapshot, outline: Snapshot | None = None) -> None:
        """Where there is no original, edits are made to the `outline`, which comes with the first of them."""
        self._original = original
        self._files: dict[str, _WovenFile] = {}
        self._needs: dict[str, set[str]] = {}
        self._touched: dict[str, set[str]] = {}
        self._whole_files: dict[str, set[str]] = {}
        self._points: dict[str, str] = {}
        self._rivals: dict[str, set[str]] = {}
        self.add(_ORIGINAL, (), outline or original)

    def add(self, edit: str, drafted_on: Collection[str], result: Snapshot, point: str = "") -> None:
        """Record `edit` as the change from the version made of `drafted_on` to `result`. `point` is what it says."""
        before, self._points[edit] = self.to_edit(drafted_on), point
        self._needs[edit], self._touched[edit], self._whole_files[edit] = set(), set(), set()
        for path in before.changed_paths(result):
            self._touched[edit].add(path)
            self._weave_file(edit, drafted_on, path, before.get(path), result.get(path))
        self._needs[edit].discard(_ORIGINAL)
        self._rivals[edit] = {other for other in self._rivals if other != _ORIGINAL and self._clash(edit, other)}
        for rival in self._rivals[edit]:
            self._rivals[rival].add(edit)

    def version(self, edits: Collection[str]) -> Snapshot:
        return self.to_edit(edits) if edits else self._original

    def to_edit(self, edits: Collection[str]) -> Snapshot:
        files = {}
        for path, woven in self._files.items():
            if mode := next((piece for piece in woven.modes if piece.shown_in(edits)), None):
                lines = [piece.content for piece in woven.lines if piece.shown_in(edits)]
                ended = [line if line.endswith(b"\n") else line + woven.newline for line in lines[:-1]]
                files[path] = File(woven.bom + b"".join(ended + lines[-1:]), executable=mode.content == b"x")
        return Snapshot(files)

    def with_needs(self, edit: str) -> list[str]:
        """The edits whose text this one changes, without which it makes no sense, and then itself."""
        return [*(earlier for needed in sorted(self._needs[edit]) for earlier in self.with_needs(needed)), edit]

    def fits(self, edit: str, others: Collection[str]) -> bool:
        return self._needs[edit].issubset(others) and self._rivals[edit].isdisjoint(others)

    def _clash(self, new: str, old: str) -> bool:
        """Alternatives make the same point or rewrite the same line, or one makes or removes the other's file."""
        if old in self._needs[new]:
            return False
        if self._points[new] and self._points[new] == self._points[old] and old not in self.with_needs(new):
            return True
        if self._whole_files[new] & self._touched[old] or self._whole_files[old] & self._touched[new]:
            return True
        shared = (self._files[path] for path in self._touched[new] & self._touched[old])
        return any({new, old} <= piece.removed_by for woven in shared for piece in woven.lines + woven.modes)

    def _weave_file(self, edit: str, base: Collection[str], path: str, old: File | None, new: File | None) -> None:
        if path not in self._files:
            assert new is not None
            marked = new.text is not None and new.content.startswith(codecs.BOM_UTF8)
            self._files[path] = _WovenFile(codecs.BOM_UTF8 if marked else b"", _newline_of(new.content))
        woven = self._files[path]
        mode = [piece for piece in woven.modes if piece.shown_in(base)]
        self._needs[edit].update(piece.written_by for piece in mode)
        if old is None or new is None or old.text is None or new.text is None:
            self._whole_files[edit].add(path)
        if old is None or new is None or old.executable != new.executable:
            self._remove(edit, mode)
            if new is not None:
                woven.modes.append(_Piece(b"x" if new.executable else b"-", edit))
        self._weave_lines(edit, base, woven, _split(new, woven, as_written=old is None) if new else [])

    def _weave_lines(self, edit: str, base: Collection[str], woven: _WovenFile, new: list[bytes]) -> None:
        old = [piece for piece in woven.lines if piece.shown_in(base)]
        matcher = difflib.SequenceMatcher(None, _bare(p.content for p in old), _bare(new), autojunk=len(new) > 2000)
        for action, start, end, new_start, new_end in matcher.get_opcodes():
            if action == "equal":
                continue
            self._remove(edit, old[start:end])
            if action == "insert":
                place = woven.lines.index(old[end]) if end < len(old) else len(woven.lines)
            else:
                place = woven.lines.index(old[end - 1]) + 1
            woven.lines[place:place] = [_Piece(line, edit) for line in new[new_start:new_end]]

    def _remove(self, edit: str, pieces: list[_Piece]) -> None:
        for piece in pieces:
            piece.removed_by.add(edit)
            self._needs[edit].add(piece.written_by)


def _newline_of(content: bytes) -> bytes:
    return b"\r\n" if content.count(b"\r\n") * 2 > content.count(b"\n") else b"\n"


def _split(file: File, woven: _WovenFile, as_written: bool) -> list[bytes]:
    """A file's lines. New lines in an existing file take its line ends, whatever the editor wrote."""
    if file.text is None:
        return [file.content]
    content = file.content.removeprefix(codecs.BOM_UTF8)
    if not as_written:
        content = content.replace(b"\r\n", b"\n").replace(b"\n", woven.newline)
    *ended, last = content.split(b"\n")
    return [line + b"\n" for line in ended] + ([last] if last else [])


def _bare(lines: Iterable[bytes]) -> list[bytes]:
    return [line.removesuffix(b"\n").removesuffix(b"\r") for line in lines]
