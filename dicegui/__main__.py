"""Runs a command, or else opens the window."""

import gc
import io
import os
import sys
from importlib import import_module

from dicegui.cli.arguments import build_parser
from dicegui.errors import InputError, SetupError


def main(argv: list[str] | None = None) -> int:
    """Returns the exit status: 2 for bad input, 1 for any other failure."""
    if argv is None and sys.argv[1:2] == ["--read-workbook"]:
        import_module("dicegui.logs.workbook").serve(*sys.argv[2:])
        return 0
    # dicegui's matrices are small, and starting BLAS threads only slows it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and thousands of sessions make many objects and no garbage.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        # Redirected output would take the system's code page, which may lack ¹⁵ and χ.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = build_parser("race" in (argv or sys.argv)).parse_args(argv)
    module = f"dicegui.cli.{arguments.command}" if arguments.command else "dicegui.ui.launch"
    try:
        import_module(module).run(arguments)
        print(end="", flush=True)  # does nothing where a launcher gives no console
    except InputError as error:
        return _fail(error.report(), 2)
    except SetupError as error:
        return _fail(str(error), 1)
    except KeyboardInterrupt:
        return _fail("Interrupted.", 1)
    except BrokenPipeError:
        # The reader has what it wants; keep Python from complaining as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        return _fail(f"Unexpected {type(error).__name__}: {error}", 1)
    return 0


def _fail(message: str, status: int) -> int:
    print(f"dicegui: {message}", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
