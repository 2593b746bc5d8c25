"""Finds a model's inputs and their target in an npz file."""

import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.lib.npyio import NpzFile

from .._convert import Array
from .._errors import InvalidArgumentError
from .._model import Model
from .._ports import Port
from .._reprs import brief
from .examples import Examples
from .reader import TARGET_NAMES, Reader, Use
from .terminal import say, type_text

_INPUT_KEYS = ("x", "x_train", "train_x", "input", "inputs", "images", "features", "data", "arr_0")


def without_ones(shape: Iterable[int | None]) -> list[int | None]:
    return [size for size in shape if size != 1]


def _target_key(keys: list[str], model: Model, given: str | None) -> str:
    if given is not None:
        if given not in keys:
            raise InvalidArgumentError(f"it has no array {given!r}; it has {brief(keys)}")
        return given
    free = [key for key in keys if key not in model.inputs]
    found = [key for key in free if key.lower() in TARGET_NAMES or key in model.outputs]
    if not found and free in (["arr_0"], ["arr_0", "arr_1"]) and len(keys) > 1:  # as np.savez names them
        return free[-1]
    if len(found) != 1:
        raise InvalidArgumentError(f"say with --target which array is the target; it has {brief(found or keys)}")
    return found[0]


def _input_keys(keys: list[str], ports: list[Port], target: str | None) -> dict[str, str]:
    if len(ports) == 1 and ports[0]["name"] not in keys:
        others = [key for key in keys if key != target]
        found = [key for key in others if key.lower() in _INPUT_KEYS] or others
        if len(found) == 1:
            return {ports[0]["name"]: found[0]}
    if missing := [port["name"] for port in ports if port["name"] not in keys and not port["optional"]]:
        raise InvalidArgumentError(f"it needs arrays named as the inputs {brief(missing)}; it has {brief(keys)}")
    return {port["name"]: port["name"] for port in ports if port["name"] in keys}


def _read(file: NpzFile, key: str, takes_nan: bool) -> Array:
    try:
        array = np.asarray(file[key])
        array = array.astype(str) if array.dtype.kind == "S" else array
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise InvalidArgumentError(f"{key!r} cannot be read: {error}") from None
        raise InvalidArgumentError(
            f"{key!r} holds Python objects, which are unsafe to load; save it with .astype(str) or .astype(float)"
        ) from None
    if array.dtype.kind not in "biufU" or array.ndim == 0 or len(array) == 0:
        raise InvalidArgumentError(
            f"{key!r} is {type_text(array.dtype, array.shape)}; expected rows of numbers or text"
        )
    if array.dtype.kind == "f" and not takes_nan and np.isnan(array).any():
        raise InvalidArgumentError(f"{key!r} has NaN in row {np.argwhere(np.isnan(array))[0, 0]}")
    return array


def _fitted(array: Array, key: str, port: Port) -> Array:
    """Adds or drops axes of size 1, such as the channel of gray images."""
    shape = port["shape"]
    problem = (
        f"{key!r} is {type_text(array.dtype, array.shape)}, "
        f"and input {port['name']!r} takes {type_text(port['dtype'], shape)}"
    )
    if array.dtype.kind in "biu" and "float" in port["dtype"]:
        raise InvalidArgumentError(f"{problem}; save it as floats, scaled as the model expects")
    if not shape:
        return array
    if None not in shape[1:] and without_ones(array.shape[1:]) == without_ones(shape[1:]):
        return array.reshape(len(array), *shape[1:])
    if array.ndim != len(shape) or any(
        a != b for a, b in zip(shape[1:], array.shape[1:], strict=True) if a is not None
    ):
        raise InvalidArgumentError(problem)
    return array


class ArrayReader(Reader):
    flags = ("target",)

    def _target_in(self, keys: list[str], use: Use) -> str | None:
        try:
            return _target_key(keys, self.model, self.recipe.target)
        except InvalidArgumentError:
            if use != "predict":
                raise
        return None

    def _examples_in(self, file: NpzFile, path: str, use: Use) -> Examples:
        ports = {port["name"]: port for port in self.ports}
        target = self._target_in(file.files, use)
        keys = _input_keys(file.files, self.ports, target)
        target = None if use == "predict" else target
        with_gaps = {key for name, key in keys.items() if ports[name]["takes_nan"]} - {target}
        read = dict.fromkeys([*keys.values(), *([] if target is None else [target])])
        arrays = {key: _read(file, key, key in with_gaps) for key in read}
        last, rows = list(arrays)[-1], len(list(arrays.values())[-1])
        for key, array in arrays.items():
            if len(array) != rows:
                raise InvalidArgumentError(f"{key!r} has {len(array)} rows, and {last!r} has {rows}")
        inputs = {name: _fitted(arrays[key], key, ports[name]) for name, key in keys.items()}
        uses = [f"{key!r} is input {name!r}" for name, key in keys.items()] + [f"{target!r} is the target"] * bool(
            target
        )
        unused = [key for key in file.files if key not in arrays]
        say(f"data: {path} has {rows:,} rows; {', '.join(uses)}" + (f"; not used: {brief(unused)}" if unused else ""))
        data = Examples(path=path, inputs=inputs, places=np.arange(rows))
        if target is None:
            return data
        labels = arrays[target]
        if labels.dtype.kind == "U" and labels.size == rows:
            return replace(
                data, target=labels.ravel().astype(object), target_name=target, numbers=np.full(rows, np.nan)
            )
        return replace(data, target=labels, target_name=target)

    def read(self, path: str, use: Use) -> Examples:
        try:
            with open(path, "rb") as stream, NpzFile(stream, allow_pickle=False) as file:
                return self._examples_in(file, path, use)
        except InvalidArgumentError as error:
            raise InvalidArgumentError(f"{path}: {error}") from None
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InvalidArgumentError(
                f"{path} is not an npz file as numpy.savez writes it: {error}; "
                "other data is a folder of pictures, or ends in .csv, .tsv, .xlsx, .parquet or .jsonl"
            ) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise InvalidArgumentError(f"{path}: {error.strerror or error}") from None
