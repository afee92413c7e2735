import os
import shutil
import subprocess
import sysconfig

import pytest


@pytest.fixture
def command(tmp_path):
    """Runs the installed `pager-live` in an empty folder. Keywords are environment variables."""
    program = shutil.which("pager-live", path=sysconfig.get_path("scripts"))

    def run(*arguments, **variables):
        done = subprocess.run(
            [program, *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {name: str(value) for name, value in variables.items()},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        assert "Traceback" not in done.stdout + done.stderr
        return done

    return run
