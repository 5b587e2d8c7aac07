"""A run of `improve` inside a benchmark's own process."""

import signal
from pathlib import Path

from harness.cli.host import Host
from harness.cli.improving import improve
from harness.cli.request import Request
from harness.report.summary import Summary


def improve_and_go_on(request: Request, folder: Path, host: Host) -> Summary:
    handlers = {stop: signal.getsignal(stop) for stop in (signal.SIGINT, signal.SIGTERM)}
    summary = improve(request, folder, host)
    for stop, handler in handlers.items():  # A landing switches these off, since its process is about to end.
        signal.signal(stop, handler)
    return summary
