from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Literal, Self, cast

from . import _native
from ._columns import is_frame
from ._convert import (
    Array,
    ArrayLike,
    Feeds,
    Handle,
    Path,
    array_from,
    arrays_from,
    as_array,
    as_arrays,
    expect,
    json_from,
    name_list,
    names_from,
    native_names,
    options_json,
    path_text,
)
from ._errors import InvalidArgumentError, WrongTypeError
from ._frames import column_names, holds_pandas, matched_batch, matched_inputs, named_matrices, names_to_learn
from ._ports import Port, flat_inputs, grouped_outputs
from ._records import Inspection, NamedTensor, Signature
from ._reprs import brief, call_repr


class Weights(Mapping[str, Array]):
    """What a model trains by default, in the file's order.

    Reading gives a copy, and assigning by name changes the model. Both also work for the stored tensors that are not
    listed, such as running statistics.
    """

    def __init__(self, model: Handle) -> None:
        self._model = model

    def _names(self) -> list[str]:
        return names_from(_native.model_weight_names(self._model))

    def __getitem__(self, name: str) -> Array:
        return array_from(_native.model_get_weight(self._model, name))

    def __setitem__(self, name: str, value: ArrayLike) -> None:
        _native.model_set_weight(self._model, name, as_array(value, "weight", name))

    def __contains__(self, name: object) -> bool:
        return name in self._names()

    def __iter__(self) -> Iterator[str]:
        return iter(self._names())

    def __len__(self) -> int:
        return len(self._names())

    def __repr__(self) -> str:
        return f"Weights({len(self)} tensors: {brief(self._names())})"


class Tape:
    """A forward pass that can be differentiated. `Model.forward` makes one."""

    def __init__(self, handle: Handle, ports: list[Port]) -> None:
        self._handle = handle
        self._ports = ports

    @cached_property
    def outputs(self) -> dict[str, Any]:
        return grouped_outputs(arrays_from(_native.tape_outputs(self._handle)), self._ports)

    @property
    def saved_tensors(self) -> list[Array]:
        """Copies of what the backward pass keeps: the inputs, then intermediates."""
        return list(arrays_from(_native.tape_saved_tensors(self._handle)).values())

    def backward(self, output_gradients: Mapping[str, ArrayLike]) -> dict[str, Array]:
        """One gradient for each of `wrt`. Outputs that are left out count as zero."""
        seeds = flat_inputs(expect(output_gradients, Mapping, "output_gradients"), self._ports)
        gradients = as_arrays(seeds, "the gradient of")
        return arrays_from(_native.tape_backward(self._handle, gradients))

    def __repr__(self) -> str:
        return call_repr(self, {"outputs": list(self.outputs)})


class Model:
    """An ONNX model. `Model.load` makes one.

    Inputs are a mapping from names to arrays, or a bare array if the model has one input. A sequence is a list of
    arrays, a map is a dict, and an empty optional is None.

    The columns of a pandas frame feed the inputs of their names, or else a single matrix.
    Training on a frame teaches the model that matrix's columns, and it then finds them by name.
    """

    def __init__(self, handle: Handle) -> None:
        if type(handle).__name__ != "PyCapsule":
            raise WrongTypeError("a Model is made by Model.load or Graph.to_model")
        self._handle = handle
        self._weights = Weights(handle)
        self._signature = cast(dict[str, list[Port]], self.signature())

    @classmethod
    def load(cls, source: Path | bytes | bytearray | memoryview, *, folder: Path | None = None) -> Self:
        """Loads a file, with any external data beside it, or a file's bytes, with any in `folder`."""
        if isinstance(source, (bytes, bytearray, memoryview)):
            return cls(_native.model_from_bytes(bytes(source), "" if folder is None else path_text(folder)))
        if folder is not None:
            raise InvalidArgumentError("folder is for a model from bytes; a file's data is beside it")
        return cls(_native.model_load(path_text(source)))

    @property
    def inputs(self) -> list[str]:
        return names_from(_native.model_input_names(self._handle))

    @property
    def outputs(self) -> list[str]:
        return names_from(_native.model_output_names(self._handle))

    @property
    def weights(self) -> Weights:
        return self._weights

    @property
    def initializers(self) -> list[str]:
        """The names of the float initializers, weights or not."""
        return names_from(_native.model_initializer_names(self._handle))

    @property
    def classes(self) -> Array | None:
        """The label of each column of a classifier's scores, if the file lists them."""
        labels = _native.model_classes(self._handle)
        return labels and array_from(labels)

    @property
    def metadata(self) -> dict[str, str]:
        """A copy of the file's `metadata_props`."""
        return dict(json_from(_native.model_metadata(self._handle)))

    def set_metadata(self, key: str, value: str) -> None:
        """The saved file keeps it. An empty value removes the key."""
        _native.model_set_metadata(self._handle, key, value)

    def signature(self) -> Signature:
        """The lists "inputs" and "outputs".

        Each entry has "name", "dtype", "shape", "dimension_names", "sequence", "optional", "key_dtype" (for a map),
        "takes_nan" (whether the model fills in missing values) and "columns".
        """
        return cast(Signature, json_from(_native.model_signature(self._handle)))

    def tensors(self) -> list[NamedTensor]:
        """Every named tensor: "name", "dtype", "shape", the "node" that makes it, and its module's "path"."""
        return list(json_from(_native.model_tensors(self._handle)))

    def set_columns(self, port: str, names: Iterable[str] | None) -> None:
        """Names the columns of an input or an output, as training on a frame does. None forgets them."""
        _native.model_set_columns(self._handle, port, native_names(name_list(names) or []))

    def column_order(self, port: str, names: Iterable[str]) -> list[int]:
        """For a table with these columns, the position of each that the port takes."""
        positions = _native.model_column_order(self._handle, port, native_names(name_list(names) or []))
        return list(array_from(positions).tolist())

    def _tables(self, inputs: Any, target: Any) -> list[tuple[Any, list[Port]]]:
        """Each part of a batch, with the ports that its columns may be for."""
        ports = cast(dict[str, list[Port]], self.signature())
        is_for_output = is_frame(target) and target.shape[1] > 1 and self.classes is None
        target_ports = ports["inputs"] if isinstance(target, Mapping) else ports["outputs"] if is_for_output else []
        return [(inputs, ports["inputs"]), (target, target_ports)]

    def _in_known_order(self, inputs: Any, target: Any = None, sample_weights: Any = None) -> tuple[Any, ...]:
        parts = []
        for part, ports in self._tables(inputs, target):
            known = {port["name"] for port in ports if port["columns"]}
            ordered = {
                name: frame.iloc[:, self.column_order(name, column_names(frame) or [])]
                for name, frame in named_matrices(part, ports).items()
                if name in known
            }
            parts.append(part if not ordered else {**part, **ordered} if not is_frame(part) else ordered.popitem()[1])
        return *parts, sample_weights

    def _learn_columns(self, inputs: Any, target: Any = None, _sample_weights: Any = None) -> None:
        if not holds_pandas(inputs, target):
            return
        for part, ports in reversed(self._tables(inputs, target)):  # The inputs have the last word.
            frames = named_matrices(part, ports)
            for port in ports:
                if port["name"] in frames and (names := names_to_learn(port, frames[port["name"]])):
                    self.set_columns(port["name"], names)

    def _arrays(self, inputs: Feeds) -> dict[str, Array]:
        ports = self._signature["inputs"]
        if holds_pandas(inputs):
            inputs = matched_inputs(self._in_known_order(inputs)[0], ports)
        return as_arrays(flat_inputs(inputs, ports))

    def _matched(self, *batch: Any) -> tuple[Any, ...]:
        """The arguments of a step, with any pandas data matched to this model."""
        if not holds_pandas(*batch):
            return batch
        return matched_batch(self._signature["inputs"], self.classes, *self._in_known_order(*batch))

    def run(self, inputs: Feeds) -> dict[str, Any]:
        """The outputs, in inference mode."""
        outputs = _native.model_run(self._handle, self._arrays(inputs))
        return grouped_outputs(arrays_from(outputs), self._signature["outputs"])

    def forward(
        self,
        inputs: Feeds,
        wrt: str | Iterable[str] | None = None,
        training: bool = False,
        *,
        outputs: str | Iterable[str] | None = None,
        batch_norm: Literal["live", "frozen"] | None = None,
        dropout: bool | None = None,
        train_padding: bool = False,
        seed: int | None = None,
    ) -> Tape:
        """Runs the model for a later backward pass, and changes nothing in it.

        `wrt` names weights or inputs, and is `weights` by default. `outputs` names other tensors than the model's own.
        `inputs` may also name weights, and then stands in for them.

        In training, BatchNorm and Dropout do what the file says; `batch_norm` and `dropout` override that. Each call
        draws other dropout masks unless it has a `seed`. A padding row gets a gradient only with `train_padding`.
        """
        options = options_json(
            wrt=name_list(wrt),
            outputs=name_list(outputs),
            training=training,
            batch_norm=batch_norm,
            dropout=dropout,
            train_padding=train_padding,
            seed=seed,
        )
        tape = _native.model_forward(self._handle, self._arrays(inputs), options)
        return Tape(tape, self._signature["outputs"] if outputs is None else [])

    def set_example(self, inputs: Feeds | None) -> None:
        """A batch that the model runs on, for edits that cannot find sizes for its free axes. None forgets it."""
        _native.model_set_example(self._handle, {} if inputs is None else self._arrays(inputs))

    def copy(self) -> Self:
        """It shares nothing with this model, so it can serve other threads while this one trains."""
        return self._edited("copy")

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def with_outputs(self, names: str | Iterable[str]) -> Self:
        """A copy that is cut at these tensors. What they do not need is dropped, inputs included."""
        return self._edited("outputs", names=name_list(names))

    def with_head(self, classes: int, after: str | None = None, seed: int = 0) -> Self:
        """A copy with a new linear layer, "head.weight" and "head.bias".

        It follows the tensor `after`. By default it replaces the layer that makes the first float output, or follows
        that output if no linear layer makes it. In a detector it replaces the class layers, and keeps the boxes.
        """
        return self._edited("head", classes=classes, after=after, seed=seed)

    def with_classes(self, labels: ArrayLike) -> Self:
        """A copy that lists these strings or integers as its `classes`. It must have a score for each."""
        return type(self)(_native.model_with_classes(self._handle, as_array(labels, "classes", "", True)))

    def with_mean_pooling(
        self, mask: str | None = "attention_mask", *, after: str | None = None, normalize: bool = False
    ) -> Self:
        """A copy whose output "embedding" is the mean of each sequence, padding left out, and if asked of length 1."""
        return self._edited("mean_pooling", mask="" if mask is None else mask, after=after, normalize=normalize)

    def with_extension(
        self, extension: "Model", *, after: str | Iterable[str] | Mapping[str, str] | None = None
    ) -> Self:
        """A copy that is followed by another model, such as `Graph.to_model` makes, and has the outputs of that.

        The extension's first inputs read the tensors `after`; a mapping names the input that reads each. By default,
        each reads the tensor of its name, or else the first reads the first float output. Any others become inputs.
        """
        other = expect(extension, Model, "extension")._handle
        inputs, tensors = (list(after), after.values()) if isinstance(after, Mapping) else (None, after)
        options = options_json(after=name_list(tensors), inputs=inputs)
        return type(self)(_native.model_extend(self._handle, other, options))

    def with_free_batch(self) -> Self:
        """A copy that takes any batch size, where the file fixes one. It is checked against separate runs."""
        return self._edited("free_batch")

    def with_split_weights(self, names: str | Iterable[str] | None = None) -> Self:
        """A copy in which each reader of these weights has its own, and ties end. By default, any that seem merged."""
        return self._edited("split_weights", names=name_list(names))

    def with_tied_weights(self, names: str | Iterable[str] | None = None) -> Self:
        """A copy in which these weights, by default all, train as one with those that they equal or transpose."""
        return self._edited("tie_weights", names=name_list(names))

    def _edited(self, kind: str, **options: object) -> Self:
        return type(self)(_native.model_edit(self._handle, kind, options_json(**options)))

    def inspect(self) -> Inspection:
        """The lists "weights", "constants" (both with reasons), "shared", "unsupported", "notes", "data_files"."""
        return cast(Inspection, json_from(_native.model_inspect(self._handle)))

    def save(self, path: Path, *, external_data_above: int | None = None) -> None:
        """Writes the model's own graph, in its inference form and with the present weights.

        With more than `external_data_above` bytes of tensors, by default about 2 GB, they go to "<path>.data".
        """
        _native.model_save(self._handle, path_text(path), options_json(external_data_above=external_data_above))

    def save_weights(self, path: Path, names: str | Iterable[str] | None = None) -> None:
        """Writes a safetensors file of these names or patterns. By default, the weights and running statistics."""
        _native.model_save_weights(self._handle, path_text(path), options_json(names=name_list(names)))

    def load_weights(self, path: Path, *, strict: bool = True) -> list[str]:
        """Reads a checkpoint, or a safetensors file such as a PyTorch state_dict, and returns the names that it set.

        If `strict`, the file must have every weight and nothing that the model lacks, and adapters must fit its base.
        """
        return names_from(_native.model_load_weights(self._handle, path_text(path), options_json(strict=strict)))

    def to_bytes(self) -> bytes:
        """What `save` writes."""
        return bytes(_native.buffer_view(_native.model_to_bytes(self._handle)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).load, (self.to_bytes(),)

    def __repr__(self) -> str:
        return call_repr(self, {"inputs": self.inputs, "outputs": self.outputs, "weights": len(self.weights)})
