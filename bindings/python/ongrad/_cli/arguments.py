"""The commands and their flags."""

import math
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Callable
from typing import NoReturn

from .. import __version__
from .inspection import inspect
from .objective import METRICS
from .scoring import evaluate, predict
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
_NORM = _between(float, 0, 1e18, "a number from 0")
_NUMBER = _between(float, -1e18, 1e18, "a number")
_SHARE = _between(float, 0, 0.9, "a number from 0 to 0.9")
_AREA = _between(float, 0.01, 1, "a number from 0.01 to 1")
_RANK = _between(int, 1, 1024, "a whole number from 1 to 1024")
_SIDE = _between(int, 1, 8192, "a whole number from 1 to 8192")
_DATA = "a folder of pictures, a table (.csv, .tsv, .xlsx, .parquet), texts (.jsonl), or arrays (.npz)"


def _image_size(text: str) -> tuple[float, float]:
    height, _, width = text.partition("x")
    return _SIDE(height), _SIDE(width or height)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, UnicodeError):
        raise ArgumentTypeError(f"{name!r} is not an encoding, such as cp1252 or utf-16") from None
    return name


def _separator(text: str) -> str:
    if len(letter := "\t" if text in ("tab", r"\t") else text) != 1 or letter in '"\r\n':
        raise ArgumentTypeError(f"{text!r} is not one character, or the word tab")
    return letter


def _add_data_flags(parser: ArgumentParser, trains: bool) -> None:
    add = parser.add_argument_group("the target").add_argument
    add("--target", metavar="NAME", help="the column or array to predict (default: y, label, target or the like)")
    add("--loss", metavar="NAME", choices=METRICS, help="%(choices)s (default: chosen from the target, and printed)")
    add("--model-output", metavar="NAME", help="the output that the loss reads, if the model has several")
    add("--ignore-label", metavar="LABEL", help="a label that counts for nothing, such as 255 or unknown")

    add = parser.add_argument_group("tables").add_argument
    add("--drop", metavar="NAME", action="append", help="a column that the model should not read; repeatable")
    add("--decimal", metavar="MARK", choices=(".", ","), help="the decimal mark (default: as the cells show)")
    add("--separator", metavar="CHAR", type=_separator, help="between a CSV file's cells (default: by its header)")
    add("--encoding", metavar="NAME", type=_encoding, help="of a text file, such as cp1252 (default: UTF-8)")
    add("--sheet", metavar="NAME", help="the sheet of an Excel workbook (default: the one that has the columns)")

    add = parser.add_argument_group("texts").add_argument
    add("--tokenizer", metavar="FILE", help="the model's tokenizer.json")
    add("--text", metavar="NAME", help="the column or key that has the texts (default: text)")
    add("--max-tokens", metavar="N", type=_POSITIVE, help="cut longer texts (default: the model's limit, or 512)")

    add = parser.add_argument_group("pictures").add_argument
    add("--image-size", metavar="HxW", type=_image_size, help="such as 224 or 96x128, if the model leaves it free")
    add("--scale", metavar="X", type=_RATE, help="what pixels from 0 to 255 are multiplied by (default: 1/255)")
    add("--mean", metavar="X", type=_NUMBER, nargs="+", help="then subtracted: one number, or one for each channel")
    add("--std", metavar="X", type=_RATE, nargs="+", help="and then divided by")
    if trains:
        add("--flip", action="store_true", default=None, help="mirror half of the pictures in training")
        add("--shift", metavar="N", type=_EPOCHS, help="move them by up to N pixels (default: 1/16 of a side)")
        add("--crop", metavar="SHARE", type=_AREA, help="enlarge a random part with at least this share of the area")

    add = parser.add_argument_group("computing").add_argument
    add("--batch-size", metavar="N", type=_POSITIVE, help="rows in each batch (default: by the model and the data)")
    add("--threads", metavar="N", type=_THREADS, help="threads to compute on (default: one for each core)")
    add("--device", metavar="NAME", help="cpu, gpu, or a GPU's name (default: ONGRAD_DEVICE, or cpu)")


def _add_train_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("validation").add_argument
    add("--validation", metavar="PATH", help="data like --data; the model that scores best on it is written")
    add("--validation-share", metavar="SHARE", type=_SHARE, help="hold out this share of --data instead; 0 for none")
    add("--patience", metavar="N", type=_EPOCHS, help="stop after N epochs without a better score; 0 for never")

    add = parser.add_argument_group("training (each default is printed)").add_argument
    add("--pretrained", action=BooleanOptionalAction, help="choose defaults for such a model (default: by its weights)")
    add("--epochs", metavar="N", type=_EPOCHS, help="passes over the data")
    add("--optimizer", metavar="NAME", choices=OPTIMIZERS, default="adamw", help="%(choices)s (default: adamw)")
    add("--learning-rate", metavar="RATE", type=_RATE, help="the optimizer's highest rate")
    add("--schedule", choices=("constant", "linear", "cosine"), help="how the rate falls, after a warm-up")
    add("--clip-norm", metavar="NORM", type=_NORM, help="the most that the gradients' norm may be; 0 for no limit")
    add("--label-smoothing", metavar="SHARE", type=_SHARE, help="the share of each label that all classes get")
    add("--lora", metavar="RANK", type=_RANK, help="train LoRA adapters of this rank, such as 8, and not the weights")
    add("--lora-target", metavar="PATTERN", action="append", help="adapt only these, such as q_proj; repeatable")
    add("--train", metavar="PATTERN", action="append", help="train only these weights, such as 'fc.*'; repeatable")
    add("--freeze", metavar="PATTERN", action="append", help="leave these weights alone; repeatable")
    add("--seed", metavar="N", type=_SEED, default=0, help="decides every random choice (default: 0)")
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
    parser = _Parser("ongrad", description="Trains and runs ONNX models.", epilog=_EXIT_CODES, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"ongrad {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command", required=True)

    def add_command(name: str, summary: str, example: str) -> ArgumentParser:
        command = commands.add_parser(
            name, help=summary, description=f"Example: {example}", epilog=_EXIT_CODES, allow_abbrev=False
        )
        command.add_argument("model", metavar="MODEL", help="an ONNX file")
        return command

    command = add_command("inspect", "list a model's inputs, weights and problems", "ongrad inspect model.onnx")
    command.add_argument("--json", action="store_true", help="print the report as JSON")
    command.set_defaults(run=inspect)

    def add_data_command(
        run: Callable[[Namespace], None], summary: str, example: str, output: str = ""
    ) -> ArgumentParser:
        command = add_command(run.__name__, summary, f"ongrad {run.__name__} {example}")
        command.usage = f"%(prog)s MODEL --data PATH {'--output FILE ' * bool(output)}[options]"
        command.set_defaults(run=run, refuse=command.error)
        add = command.add_argument_group("files").add_argument
        add("--data", metavar="PATH", required=True, help=_DATA)
        if output:
            add("--output", metavar="FILE", required=True, help=output)
        if run is not predict:
            add("--report", metavar="FILE", help="write an HTML page with the scores and the worst mistakes")
        if run is train:
            _add_train_flags(command)
        else:
            command.set_defaults(validation=None, pretrained=None, seed=0, flip=None, shift=None, crop=None)
        _add_data_flags(command, run is train)
        return command

    example = "model.onnx --data photos/ --output trained.onnx"
    add_data_command(train, "train a model on your data", example, "where to write the trained model")
    command = add_data_command(evaluate, "score a model on labelled data", "trained.onnx --data photos/")
    command.add_argument("--json", action="store_true", help="print the scores as JSON")
    example = "trained.onnx --data table.csv --output predictions.csv"
    add_data_command(predict, "write a model's predictions", example, "the CSV file to write")
    return parser
