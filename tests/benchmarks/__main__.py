"""./run bench [SECTION ...]: each figure beside its peer and its target, from one run."""

import compileall
import os
import subprocess
import sys
import tempfile
from importlib import import_module

SECTIONS = (
    "rolling",
    "race",
    "games",
    "samples",
    "odds",
    "logs",
    "commands",
    "startup",
    "sessions",
    "window",
)

if os.environ.get("DICEGUI_BENCH_SECTION"):
    import_module(f"tests.benchmarks.{os.environ['DICEGUI_BENCH_SECTION']}").measure()
else:
    # An installed program is compiled, as its peers are; a checkout may not be yet.
    compileall.compile_dir("dicegui", quiet=1)
    # A process for each section keeps one's caches and memory out of the next.
    for section in sys.argv[1:] or SECTIONS:
        print(
            f"\n{section.upper():46}{'dicegui':>11}{'peer':>11}{'ratio':>10}  {'target':19}peak",
            flush=True,
        )
        with tempfile.TemporaryDirectory() as folder:
            env = os.environ | {"DICEGUI_BENCH_SECTION": section, "DICEGUI_DATA_DIR": folder}
            env["OPENBLAS_NUM_THREADS"] = "1"  # as the program sets it
            subprocess.run([sys.executable, "-m", "tests.benchmarks"], env=env, check=True)
