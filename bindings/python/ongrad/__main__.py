"""The command line: `ongrad`, or `python -m ongrad`."""

import os
import sys
import warnings
from collections.abc import Sequence

from ._cli.arguments import make_parser
from ._cli.terminal import complain, escape_what_cannot_be_encoded
from ._errors import Error, NotFiniteError

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit code, or raises SystemExit for a usage error, --help and --version."""
    escape_what_cannot_be_encoded()
    try:
        options = make_parser().parse_args(arguments)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: complain(f"warning: {message}")
            options.run(options)
        return 0
    except KeyboardInterrupt as interrupt:
        complain("; ".join(["interrupted", *interrupt.args]))
        return 130
    except NotFiniteError as error:
        complain(f"error: {error}; try a lower --learning-rate, or scale the data")
    except (Error, MemoryError) as error:
        complain(f"error: {str(error) or 'out of memory'}")
    except ModuleNotFoundError as error:
        complain(f"error: this needs the module {error.name}; install it with: pip install 'ongrad[cli]'")
    except OSError as error:
        if error.filename is None:  # Python would fail again as it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        complain(f"error: {error.filename or 'standard output'}: {error.strerror}")
    return 1


if __name__ == "__main__":
    sys.exit(main())
