"""The commands and their flags."""

import math
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable
from typing import NoReturn

from .. import __version__
from .objective import METRICS
from .report import inspect
from .terminal import complain
from .train import OPTIMIZERS, train

_EXIT_CODES = "Exit codes: 0 done, 1 a problem with a file or with training, 2 a wrong flag, 130 interrupted."


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        complain(f"error: {message}; see {self.prog} --help")
        self.exit(2)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        print(end="", flush=True)  # A closed pipe then fails here, and not as Python ends.
        super().exit(status, message)


def _between(kind: type[float], least: float, most: float, expected: str) -> Callable[[str], float]:
    def number(text: str) -> float:
        try:
            if least <= (value := kind(text)) <= most:
                return value
        except ValueError:
            pass
        raise ArgumentTypeError(f"{text!r} is not {expected}")

    return number


_POSITIVE = _between(int, 1, 2**31 - 1, "a whole number from 1")
_EPOCHS = _between(int, 0, 2**31 - 1, "a whole number from 0")
_SEED = _between(int, 0, 2**63 - 1, "a whole number from 0")
_THREADS = _between(int, 1, 256, "a whole number from 1 to 256")
_RATE = _between(float, math.ulp(0), 1e18, "a number above 0, and at most 1e18")


def _add_train_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("files").add_argument
    add("--data", metavar="FILE", required=True, help="an npz file with an array for each input, and the target")
    add("--output", metavar="FILE", required=True, help="where to write the trained model")
    add("--validation", metavar="FILE", help="an npz file like --data; the model that scores best on it is written")
    add("--target", metavar="NAME", help="the array to predict (default: y, labels, target or the like)")

    add = parser.add_argument_group("training").add_argument
    add("--loss", metavar="NAME", choices=METRICS, help="%(choices)s (default: chosen from the target, and printed)")
    add("--model-output", metavar="NAME", help="the output that the loss reads, if the model has several")
    add("--epochs", metavar="N", type=_EPOCHS, default=5, help="passes over the data (default: 5)")
    add("--batch-size", metavar="N", type=_POSITIVE, default=64, help="rows in each step (default: 64)")
    add("--optimizer", metavar="NAME", choices=OPTIMIZERS, default="adamw", help="%(choices)s (default: adamw)")
    add("--learning-rate", metavar="RATE", type=_RATE, default=1e-3, help="the optimizer's rate (default: 0.001)")
    add("--train", metavar="PATTERN", action="append", help="train only these weights, such as 'fc.*'; repeatable")
    add("--freeze", metavar="PATTERN", action="append", help="leave these weights alone; repeatable")
    add("--seed", metavar="N", type=_SEED, default=0, help="decides the order of the rows, and dropout (default: 0)")
    add("--threads", metavar="N", type=_THREADS, help="threads to compute on (default: one for each core)")
    add("--precision", choices=("float32", "bfloat16"), default="float32", help="of the products (default: float32)")

    add = parser.add_argument_group("resuming").add_argument
    add("--checkpoint", metavar="FILE", help="save the run here after each epoch, and on Ctrl-C")
    add("--checkpoint-every", metavar="N", type=_POSITIVE, help="also save it after every N batches")
    add("--resume", action="store_true", help="go on from the checkpoint if it exists, up to --epochs in all")

    add = parser.add_argument_group("quantizing").add_argument
    add("--quantize", action="store_true", help="train with quantization simulated, and write an int8 model")
    add("--reduce-range", action=BooleanOptionalAction, help="7-bit weights, right on every processor (default)")


def make_parser() -> ArgumentParser:
    # An abbreviation that works today could be ambiguous in the next release.
    parser = _Parser("ongrad", description="Inspects and trains ONNX models.", epilog=_EXIT_CODES, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"ongrad {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add_command(name: str, summary: str, example: str) -> ArgumentParser:
        command = commands.add_parser(
            name, help=summary, description=f"Example: {example}", epilog=_EXIT_CODES, allow_abbrev=False
        )
        command.add_argument("model", metavar="MODEL", help="an ONNX file")
        return command

    command = add_command("inspect", "list a model's inputs, weights and problems", "ongrad inspect model.onnx")
    command.add_argument("--json", action="store_true", help="print the report as JSON")
    command.set_defaults(run=inspect)

    example = "ongrad train model.onnx --data data.npz --output trained.onnx"
    command = add_command("train", "train a model on the arrays of an npz file", example)
    command.usage = "%(prog)s MODEL --data FILE --output FILE [options]"
    _add_train_flags(command)
    command.set_defaults(run=train, refuse=command.error)
    return parser
