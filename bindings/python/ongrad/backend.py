"""ONNX's backend interface. Unlike `Model.run`, it follows the file on training. It needs the onnx package."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper
from onnx.backend.base import Backend, BackendRep, namedtupledict

from ._convert import to_numpy
from ._errors import InvalidArgumentError, UnsupportedError
from ._model import Model
from ._public import publish

__all__ = ["OngradBackend", "PreparedModel", "is_compatible", "prepare", "run_model", "run_node", "supports_device"]


class PreparedModel(BackendRep):
    def __init__(self, proto: onnx.ModelProto) -> None:
        self.model = Model.load(proto.SerializeToString())
        self._declared = [output.type for output in proto.graph.output]

    def run(self, inputs: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Takes a list in the order of the inputs, a mapping or one array. The outputs go by position and by name."""
        if isinstance(inputs, (list, tuple)):
            if len(inputs) != len(self.model.inputs):
                raise InvalidArgumentError(f"there are {len(inputs)} values for the inputs {self.model.inputs}")
            inputs = dict(zip(self.model.inputs, inputs, strict=True))
        outputs = self.model.forward(inputs, wrt=[], training=True).outputs
        values = map(self._as_declared, (outputs[name] for name in self.model.outputs), self._declared)
        return namedtupledict("Outputs", self.model.outputs)(*values)

    def _as_declared(self, value: Any, declared: onnx.TypeProto) -> Any:
        """Gives back what Ongrad has no array for: bfloat16, integers of 4 and 2 bits, and the maps of ZipMap."""
        kind = declared.WhichOneof("value")
        if value is None or kind is None:
            return value
        if kind in ("optional_type", "sequence_type"):
            inner = getattr(declared, kind).elem_type
            return (
                self._as_declared(value, inner)
                if kind == "optional_type"
                else [self._as_declared(item, inner) for item in value]
            )
        if kind == "map_type":
            return dict(zip(np.asarray(self.model.classes).tolist(), value.tolist(), strict=True))
        code = declared.tensor_type.elem_type
        is_widened = onnx.TensorProto.DataType.Name(code) in ("BFLOAT16", "INT4", "UINT4", "INT2", "UINT2")
        return value.astype(helper.tensor_dtype_to_np_dtype(code)) if is_widened else value

    def __repr__(self) -> str:
        return f"PreparedModel({self.model!r})"


class OngradBackend(Backend):
    def __repr__(self) -> str:
        return "OngradBackend()"

    @classmethod
    def supports_device(cls, device: str) -> bool:
        return device.partition(":")[0] == "CPU"

    @classmethod
    def is_compatible(cls, model: onnx.ModelProto, device: str = "CPU", **kwargs: Any) -> bool:
        return cls.supports_device(device) and not PreparedModel(model).model.inspect()["unsupported"]

    @classmethod
    def prepare(cls, model: onnx.ModelProto, device: str = "CPU", **kwargs: Any) -> PreparedModel:
        if not cls.supports_device(device):
            raise UnsupportedError(
                f"the device {device!r} is not supported: use 'CPU', and choose a GPU with set_device"
            )
        return PreparedModel(model)

    @classmethod
    def run_node(
        cls,
        node: onnx.NodeProto,
        inputs: Sequence[Any] | Mapping[str, Any],
        device: str = "CPU",
        outputs_info: Any = None,
        **kwargs: Any,
    ) -> tuple[Any, ...]:
        """At the newest opset, or at `opset_version`."""
        feeds = inputs if isinstance(inputs, Mapping) else dict(zip(filter(None, node.input), inputs, strict=True))
        feeds = {name: to_numpy(value, "input", name, takes_text=True) for name, value in feeds.items()}
        codes = {name: helper.np_dtype_to_tensor_dtype(value.dtype) for name, value in feeds.items()}
        sources = [helper.make_tensor_value_info(name, code, None) for name, code in codes.items()]
        results = [helper.make_empty_tensor_value_info(name) for name in node.output if name]
        version = kwargs.get("opset_version", 1 if node.domain else onnx.defs.onnx_opset_version())
        graph = helper.make_graph([node], "node", sources, results)
        return cls.prepare(
            helper.make_model(graph, opset_imports=[helper.make_opsetid(node.domain, version)]), device
        ).run(feeds)


is_compatible = OngradBackend.is_compatible
prepare = OngradBackend.prepare
run_model = OngradBackend.run_model
run_node = OngradBackend.run_node
supports_device = OngradBackend.supports_device


__dir__ = publish(__name__)
