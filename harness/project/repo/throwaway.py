"""A new repository to try something in. It needs neither the user's name nor their signing key."""

from pathlib import Path

from harness._util.snapshot import Snapshot
from harness.project.repo.repository import Repository


def make_project(folder: Path, files: Snapshot, message: str, author: str = "harness") -> Repository:
    files.with_text(".gitignore", "/eval-log/\n/receipts/\n").write(folder)
    repository = Repository(folder)
    repository.text("init", "--quiet", "--initial-branch=main")
    for setting in {"user.name": author, "user.email": "harness@example.invalid", "commit.gpgsign": "false"}.items():
        repository.text("config", *setting)
    repository.text("add", "--force", ".")
    repository.text("commit", "--quiet", "--message", message)
    return repository
