"""mlprodict's operator classes. Every operator has one under its own name, and a `…Schema` class beside it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ._convert import Array, ArrayLike
from ._errors import InvalidArgumentError
from ._graph import run_op
from ._library import operators
from ._public import publish
from ._reprs import call_repr


class OperatorError(InvalidArgumentError, RuntimeError):
    """mlprodict reports bad arguments as RuntimeError."""


class OperatorSchema:
    name: ClassVar[str]
    attributes: ClassVar[dict[str, Any]]
    domain = "mlprodict"

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class OpRun:
    """One node of an ONNX graph, run on arrays.

    Its attributes come from the node, then from `options`, and then from `desc["atts"]`; the last wins.
    """

    op_type: ClassVar[str]
    atts: ClassVar[dict[str, Any]]
    """The defaults of its attributes."""
    mandatory_inputs: ClassVar[list[str] | None]
    optional_inputs: ClassVar[dict[str, None]]
    _extensions: ClassVar[list[str]]
    _schema_class: ClassVar[type[OperatorSchema]]

    def __init__(self, onnx_node: Any, desc: Mapping[str, Any] | None = None, **options: Any) -> None:
        self.onnx_node = onnx_node
        self.desc = desc
        from_node = {attribute.name: _value_of(attribute) for attribute in getattr(onnx_node, "attribute", ())}
        from_desc = {name: entry["value"] for name, entry in (desc or {}).get("atts", {}).items()}
        self._node_attributes = list(from_node)
        vars(self).update(self.atts | from_node | options | from_desc)

    def run(self, *inputs: ArrayLike | None) -> tuple[Array, ...]:
        return self._run(*inputs)

    def _run(self, *inputs: ArrayLike | None) -> tuple[Array, ...]:
        names = [*self.atts, *self._extensions, *self._node_attributes]
        try:
            outputs = run_op(self.op_type, *inputs, **{name: getattr(self, name, None) for name in names})
        except InvalidArgumentError as error:
            raise OperatorError(str(error)) from None
        return outputs[: len(getattr(self.onnx_node, "output", ())) or None]

    def _find_custom_operator_schema(self, op_name: str) -> OperatorSchema:
        if op_name != self.op_type:
            raise OperatorError(f"{self.op_type} has no schema for the operator {op_name!r}")
        return self._schema_class()

    @property
    def args_default(self) -> list[str]:
        return [f"{name}={default!r}" for name, default in self.atts.items()]

    @property
    def args_default_modified(self) -> list[str]:
        values = self.atts_value
        return [f"{name}={values[name]!r}" for name, default in self.atts.items() if not _same(values[name], default)]

    @property
    def args_mandatory(self) -> list[str] | None:
        """None unless the operator also has optional inputs."""
        return self.mandatory_inputs

    @property
    def args_optional(self) -> list[str]:
        return [f"{name}={default!r}" for name, default in self.optional_inputs.items()]

    @property
    def atts_value(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.atts}

    def __repr__(self) -> str:
        return call_repr(self, self.atts_value)


def _same(value: Any, default: Any) -> bool:
    return value is None if default is None else bool(value == default)


def _value_of(attribute: Any) -> Any:
    from onnx import TensorProto, helper, numpy_helper  # Whoever has a node has onnx.

    value = helper.get_attribute_value(attribute)
    if isinstance(value, TensorProto):
        return numpy_helper.to_array(value)
    return value.decode() if isinstance(value, bytes) else value


def _classes_for(schema: Mapping[str, Any]) -> tuple[type, type]:
    name = schema["name"]
    defaults = {entry["name"]: entry["default"] for entry in schema["attributes"] if not entry["extension"]}
    optional = [entry["name"] for entry in schema["inputs"] if entry["arity"] == "optional"]
    schema_class = type(
        f"{name}Schema", (OperatorSchema,), {"__module__": __name__, "name": name, "attributes": defaults}
    )
    members = {
        "__module__": __name__,
        "__doc__": schema["summary"],
        "op_type": name,
        "atts": defaults,
        "mandatory_inputs": [entry["name"] for entry in schema["inputs"] if entry["name"] not in optional]
        if optional
        else None,
        "optional_inputs": dict.fromkeys(optional),
        "_extensions": [entry["name"] for entry in schema["attributes"] if entry["extension"]],
        "_schema_class": schema_class,
    }
    return type(name, (OpRun,), members), schema_class


_CLASSES = {cls.__name__: cls for schema in operators() if schema["buildable"] for cls in _classes_for(schema)}
__all__ = ["OpRun", "OperatorError", "OperatorSchema", *_CLASSES]


def __getattr__(name: str) -> Any:
    if name not in _CLASSES:
        raise AttributeError(f"there is no operator {name!r}")
    return _CLASSES[name]


__dir__ = publish(__name__)
