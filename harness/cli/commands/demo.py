import shlex
import tempfile
from contextlib import chdir
from pathlib import Path

import click

from harness._util.errors import BadInput, ExitCode
from harness._util.snapshot import Snapshot
from harness.cli.flags import json_flag, model_flags
from harness.cli.hosting import TerminalHost, show
from harness.cli.improving import improve
from harness.cli.options import ModelOptions
from harness.cli.request import Request
from harness.cli.terminal import tell
from harness.project.repo.throwaway import make_project
from harness.project.suites.loading import load_suite
from harness.project.targets import find_target

EXAMPLE = Path(__file__).parent.parent / "example"
_TARGET, _TRIALS = "shop/order-intake", 100


@click.command("demo")
@click.option(
    "--dir", "folder", type=Path, help="A new or empty folder to work in. Default: a temporary one, which is kept."
)
@click.option("--seed", type=int, help="Fixes the loop's random choices, and the embedded model's.")
@model_flags
@json_flag
def command(folder: Path | None, seed: int | None, options: ModelOptions, as_json: bool) -> ExitCode:
    """Copy an example skill with a real flaw to a new repository, and improve it."""
    options = options.with_full_paths(Path.cwd())
    folder = (folder or Path(tempfile.mkdtemp(prefix="harness-demo-"))).resolve()
    if folder.exists() and any(folder.iterdir()):
        raise BadInput(f"{folder} is not empty. Give --dir a new folder.")
    make_project(folder, Snapshot.read(EXAMPLE), "Add the order-intake skill and its suite", "harness demo")
    goal = str(load_suite(find_target(_TARGET, folder)).written.goal)
    flags = [
        "--goal",
        goal,
        "--level",
        "detailed",
        "--max-trials",
        str(_TRIALS),
        "--yes",
        *(["--seed", str(seed)] * (seed is not None)),
    ]
    tell(
        f"$ cd {shlex.quote(str(folder))}\n$ "
        f"{shlex.join(['harness', 'improve', _TARGET, *flags, *options.arguments()])}\n",
        "bold",
    )
    request = Request(_TARGET, goal, level="detailed", max_trials=_TRIALS, seed=seed, yes=True, options=options)
    with chdir(folder):
        summary = improve(request, folder, TerminalHost(as_json))
    return show(summary, as_json)  # The next command is for the user's own folder.
