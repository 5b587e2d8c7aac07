"""The benchmark builds its project from the inside and runs seldom. So it is run small here, and no time is read."""

import subprocess
import sys

from tests.support.manual import ROOT


def test_it_plans_stored_receipts_and_reruns_only_the_edited_skill():
    command = [sys.executable, "-m", "benchmarks.speed", "--skills=20"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert "20 skills and 200 receipts" in done.stdout, done.stderr
    assert "0 model calls; inspect-ai imported: False" in done.stdout and "6 model calls, for p/s0\n" in done.stdout
