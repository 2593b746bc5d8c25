# Generated from the operator registry by ./dev generate. Do not edit.
from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._graph import Graph, add_operation, variadic
from .._parts import Input, Inst, Operand, Output

__all__ = [
    "Abs",
    "AbsInst",
    "Add",
    "AddInst",
    "And",
    "AndInst",
    "Assign",
    "AssignAdd",
    "AssignAddInst",
    "AssignInst",
    "AssignSub",
    "AssignSubInst",
    "AveragePool",
    "AveragePoolInst",
    "BatchNormalization",
    "BatchNormalizationInst",
    "BroadcastGradientArgs",
    "BroadcastGradientArgsInst",
    "Cast",
    "CastInst",
    "Ceil",
    "CeilInst",
    "Clip",
    "ClipInst",
    "Concat",
    "ConcatInst",
    "Constant",
    "ConstantInst",
    "ConstantOfShape",
    "ConstantOfShapeInst",
    "Conv",
    "ConvInst",
    "ConvTranspose",
    "ConvTransposeInst",
    "Div",
    "DivInst",
    "Dropout",
    "DropoutInst",
    "Equal",
    "EqualInst",
    "Exp",
    "ExpInst",
    "Expand",
    "ExpandInst",
    "FakeQuantWithMinMaxArgs",
    "FakeQuantWithMinMaxArgsGradient",
    "FakeQuantWithMinMaxArgsGradientInst",
    "FakeQuantWithMinMaxArgsInst",
    "FakeQuantWithMinMaxVars",
    "FakeQuantWithMinMaxVarsGradient",
    "FakeQuantWithMinMaxVarsGradientInst",
    "FakeQuantWithMinMaxVarsInst",
    "FakeQuantWithMinMaxVarsPerChannel",
    "FakeQuantWithMinMaxVarsPerChannelGradient",
    "FakeQuantWithMinMaxVarsPerChannelGradientInst",
    "FakeQuantWithMinMaxVarsPerChannelInst",
    "Flatten",
    "FlattenInst",
    "Floor",
    "FloorInst",
    "Gather",
    "GatherInst",
    "Gemm",
    "GemmInst",
    "GlobalAveragePool",
    "GlobalAveragePoolInst",
    "GlobalMaxPool",
    "GlobalMaxPoolInst",
    "Gradient",
    "GradientInst",
    "Greater",
    "GreaterInst",
    "GreaterOrEqual",
    "GreaterOrEqualInst",
    "Identity",
    "IdentityInst",
    "LeakyRelu",
    "LeakyReluInst",
    "Less",
    "LessInst",
    "LessOrEqual",
    "LessOrEqualInst",
    "Log",
    "LogInst",
    "LogSoftmax",
    "LogSoftmaxInst",
    "MatMul",
    "MatMulInst",
    "Max",
    "MaxInst",
    "MaxPool",
    "MaxPoolInst",
    "Min",
    "MinInst",
    "Mul",
    "MulInst",
    "Neg",
    "NegInst",
    "NoOp",
    "NoOpInst",
    "Not",
    "NotInst",
    "Or",
    "OrInst",
    "Pad",
    "PadInst",
    "Pow",
    "PowInst",
    "Reciprocal",
    "ReciprocalInst",
    "ReduceMax",
    "ReduceMaxInst",
    "ReduceMean",
    "ReduceMeanInst",
    "ReduceMin",
    "ReduceMinInst",
    "ReduceSum",
    "ReduceSumInst",
    "Relu",
    "ReluInst",
    "Reshape",
    "ReshapeInst",
    "Shape",
    "ShapeInst",
    "Sigmoid",
    "SigmoidInst",
    "Sign",
    "SignInst",
    "Size",
    "SizeInst",
    "Slice",
    "SliceInst",
    "Softmax",
    "SoftmaxInst",
    "Split",
    "SplitInst",
    "Sqrt",
    "SqrtInst",
    "Squeeze",
    "SqueezeInst",
    "Sub",
    "SubInst",
    "Sum",
    "SumInst",
    "Tanh",
    "TanhInst",
    "Transpose",
    "TransposeInst",
    "Unsqueeze",
    "UnsqueezeInst",
    "Where",
    "WhereInst",
]


class AbsInst(Inst):
    """An operation of type Abs."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Abs(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> AbsInst:
    """The magnitude of X.

    X: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return AbsInst(add_operation("Abs", [X], {}, name, graph))


class AddInst(Inst):
    """An operation of type Add."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Add(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> AddInst:
    """A + B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return AddInst(add_operation("Add", [A, B], {}, name, graph))


class AndInst(Inst):
    """An operation of type And."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def And(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> AndInst:
    """A and B, broadcasting.

    A: bool
    B: bool
    """
    return AndInst(add_operation("And", [A, B], {}, name, graph))


class AssignInst(Inst):
    """An operation of type Assign."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def ref(self) -> Input:
        return self.op._inputs_named("ref")[0]

    @property
    def value(self) -> Input:
        return self.op._inputs_named("value")[0]


def Assign(ref: Operand, value: Operand, *, name: str | None = None, graph: Graph | None = None) -> AssignInst:
    """Sets a variable, and gives its new value.

    ref: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    value: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return AssignInst(add_operation("Assign", [ref, value], {}, name, graph))


class AssignAddInst(Inst):
    """An operation of type AssignAdd."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def ref(self) -> Input:
        return self.op._inputs_named("ref")[0]

    @property
    def value(self) -> Input:
        return self.op._inputs_named("value")[0]


def AssignAdd(ref: Operand, value: Operand, *, name: str | None = None, graph: Graph | None = None) -> AssignAddInst:
    """Adds to a variable, and gives its new value.

    ref: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    value: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return AssignAddInst(add_operation("AssignAdd", [ref, value], {}, name, graph))


class AssignSubInst(Inst):
    """An operation of type AssignSub."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def ref(self) -> Input:
        return self.op._inputs_named("ref")[0]

    @property
    def value(self) -> Input:
        return self.op._inputs_named("value")[0]


def AssignSub(ref: Operand, value: Operand, *, name: str | None = None, graph: Graph | None = None) -> AssignSubInst:
    """Subtracts from a variable, and gives its new value.

    ref: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    value: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return AssignSubInst(add_operation("AssignSub", [ref, value], {}, name, graph))


class AveragePoolInst(Inst):
    """An operation of type AveragePool."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def AveragePool(
    X: Operand,
    *,
    auto_pad: str | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    kernel_shape: Sequence[int],
    count_include_pad: int | None = None,
    ceil_mode: int | None = None,
    dilations: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> AveragePoolInst:
    """The mean of each window.

    X: float32, float64
    auto_pad: 'NOTSET' by default
    count_include_pad: 0 by default
    ceil_mode: 0 by default
    """
    return AveragePoolInst(
        add_operation(
            "AveragePool",
            [X],
            {
                "auto_pad": auto_pad,
                "pads": pads,
                "strides": strides,
                "kernel_shape": kernel_shape,
                "count_include_pad": count_include_pad,
                "ceil_mode": ceil_mode,
                "dilations": dilations,
            },
            name,
            graph,
        )
    )


class BatchNormalizationInst(Inst):
    """An operation of type BatchNormalization."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def running_mean(self) -> Output:
        return self.op._outputs_named("running_mean")[0]

    @property
    def running_var(self) -> Output:
        return self.op._outputs_named("running_var")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def scale(self) -> Input:
        return self.op._inputs_named("scale")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]

    @property
    def input_mean(self) -> Input:
        return self.op._inputs_named("input_mean")[0]

    @property
    def input_var(self) -> Input:
        return self.op._inputs_named("input_var")[0]


def BatchNormalization(
    X: Operand,
    scale: Operand,
    B: Operand,
    input_mean: Operand,
    input_var: Operand,
    *,
    epsilon: float | None = None,
    momentum: float | None = None,
    training_mode: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> BatchNormalizationInst:
    """Normalises each channel by the batch's statistics in training, and otherwise by the given ones.

    X: float32, float64
    scale: float32, float64
    B: float32, float64
    input_mean: float32, float64
    input_var: float32, float64
    epsilon: 9.999999747378752e-06 by default
    momentum: 0.8999999761581421 by default
    training_mode: 0 by default
    """
    return BatchNormalizationInst(
        add_operation(
            "BatchNormalization",
            [X, scale, B, input_mean, input_var],
            {"epsilon": epsilon, "momentum": momentum, "training_mode": training_mode},
            name,
            graph,
        )
    )


class BroadcastGradientArgsInst(Inst):
    """An operation of type BroadcastGradientArgs."""

    @property
    def a_axes(self) -> Output:
        return self.op._outputs_named("a_axes")[0]

    @property
    def b_axes(self) -> Output:
        return self.op._outputs_named("b_axes")[0]

    @property
    def a_shape(self) -> Input:
        return self.op._inputs_named("a_shape")[0]

    @property
    def b_shape(self) -> Input:
        return self.op._inputs_named("b_shape")[0]


def BroadcastGradientArgs(
    a_shape: Operand,
    b_shape: Operand,
    *,
    convention: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> BroadcastGradientArgsInst:
    """For two shapes that broadcast, the axes that the gradient of each is summed over.

    a_shape: int32, int64
    b_shape: int32, int64
    convention: 'onnxruntime' by default
    """
    return BroadcastGradientArgsInst(
        add_operation("BroadcastGradientArgs", [a_shape, b_shape], {"convention": convention}, name, graph)
    )


class CastInst(Inst):
    """An operation of type Cast."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Cast(
    input: Operand,
    *,
    to: int,
    saturate: int | None = None,
    round_mode: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> CastInst:
    """Converts to the dtype with the ONNX code `to`.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    saturate: 1 by default
    round_mode: 'up' by default
    """
    return CastInst(
        add_operation("Cast", [input], {"to": to, "saturate": saturate, "round_mode": round_mode}, name, graph)
    )


class CeilInst(Inst):
    """An operation of type Ceil."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Ceil(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> CeilInst:
    """Rounds up.

    X: float32, float64
    """
    return CeilInst(add_operation("Ceil", [X], {}, name, graph))


class ClipInst(Inst):
    """An operation of type Clip."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def min(self) -> Input | None:
        return next(iter(self.op._inputs_named("min")), None)

    @property
    def max(self) -> Input | None:
        return next(iter(self.op._inputs_named("max")), None)


def Clip(
    input: Operand,
    min: Operand | None = None,
    max: Operand | None = None,
    *,
    name: str | None = None,
    graph: Graph | None = None,
) -> ClipInst:
    """Limits the input to the range from min to max.

    input: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    min: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    max: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return ClipInst(add_operation("Clip", [input, min, max], {}, name, graph))


class ConcatInst(Inst):
    """An operation of type Concat."""

    @property
    def concat_result(self) -> Output:
        return self.op._outputs_named("concat_result")[0]

    @property
    def inputs(self) -> list[Input]:
        return self.op._inputs_named("inputs")


def Concat(inputs: Sequence[Operand], *, axis: int, name: str | None = None, graph: Graph | None = None) -> ConcatInst:
    """Joins the inputs along an axis.

    inputs: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return ConcatInst(add_operation("Concat", [*variadic("Concat", "inputs", inputs)], {"axis": axis}, name, graph))


class ConstantInst(Inst):
    """An operation of type Constant."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]


def Constant(
    *,
    value: ArrayLike | None = None,
    value_float: float | None = None,
    value_floats: Sequence[float] | None = None,
    value_int: int | None = None,
    value_ints: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ConstantInst:
    """A fixed tensor, from exactly one of the attributes."""
    return ConstantInst(
        add_operation(
            "Constant",
            [],
            {
                "value": value,
                "value_float": value_float,
                "value_floats": value_floats,
                "value_int": value_int,
                "value_ints": value_ints,
            },
            name,
            graph,
        )
    )


class ConstantOfShapeInst(Inst):
    """An operation of type ConstantOfShape."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def ConstantOfShape(
    input: Operand, *, value: ArrayLike | None = None, name: str | None = None, graph: Graph | None = None
) -> ConstantOfShapeInst:
    """A tensor of the given shape, filled with one value (float32 0 by default).

    input: int64
    """
    return ConstantOfShapeInst(add_operation("ConstantOfShape", [input], {"value": value}, name, graph))


class ConvInst(Inst):
    """An operation of type Conv."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def W(self) -> Input:
        return self.op._inputs_named("W")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)


def Conv(
    X: Operand,
    W: Operand,
    B: Operand | None = None,
    *,
    auto_pad: str | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    dilations: Sequence[int] | None = None,
    group: int | None = None,
    kernel_shape: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ConvInst:
    """Slides the filters W over the images X, and adds the bias B.

    X: float32, float64
    W: float32, float64
    B: float32, float64
    auto_pad: 'NOTSET' by default
    group: 1 by default
    """
    return ConvInst(
        add_operation(
            "Conv",
            [X, W, B],
            {
                "auto_pad": auto_pad,
                "pads": pads,
                "strides": strides,
                "dilations": dilations,
                "group": group,
                "kernel_shape": kernel_shape,
            },
            name,
            graph,
        )
    )


class ConvTransposeInst(Inst):
    """An operation of type ConvTranspose."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def W(self) -> Input:
        return self.op._inputs_named("W")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)


def ConvTranspose(
    X: Operand,
    W: Operand,
    B: Operand | None = None,
    *,
    auto_pad: str | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    dilations: Sequence[int] | None = None,
    group: int | None = None,
    kernel_shape: Sequence[int] | None = None,
    output_padding: Sequence[int] | None = None,
    output_shape: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ConvTransposeInst:
    """The adjoint of Conv, which enlarges images, plus the bias B.

    X: float32, float64
    W: float32, float64
    B: float32, float64
    auto_pad: 'NOTSET' by default
    group: 1 by default
    """
    return ConvTransposeInst(
        add_operation(
            "ConvTranspose",
            [X, W, B],
            {
                "auto_pad": auto_pad,
                "pads": pads,
                "strides": strides,
                "dilations": dilations,
                "group": group,
                "kernel_shape": kernel_shape,
                "output_padding": output_padding,
                "output_shape": output_shape,
            },
            name,
            graph,
        )
    )


class DivInst(Inst):
    """An operation of type Div."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Div(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> DivInst:
    """A / B, broadcasting. Integers round towards zero.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return DivInst(add_operation("Div", [A, B], {}, name, graph))


class DropoutInst(Inst):
    """An operation of type Dropout."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def mask(self) -> Output:
        return self.op._outputs_named("mask")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def ratio(self) -> Input | None:
        return next(iter(self.op._inputs_named("ratio")), None)

    @property
    def training_mode(self) -> Input | None:
        return next(iter(self.op._inputs_named("training_mode")), None)


def Dropout(
    data: Operand,
    ratio: Operand | None = None,
    training_mode: Operand | None = None,
    *,
    seed: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> DropoutInst:
    """In training, zeroes a random share of the elements and scales up the others.

    data: float32, float64
    ratio: float32, float64
    training_mode: bool
    """
    return DropoutInst(add_operation("Dropout", [data, ratio, training_mode], {"seed": seed}, name, graph))


class EqualInst(Inst):
    """An operation of type Equal."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Equal(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> EqualInst:
    """A == B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return EqualInst(add_operation("Equal", [A, B], {}, name, graph))


class ExpInst(Inst):
    """An operation of type Exp."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Exp(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> ExpInst:
    """The exponential.

    input: float32, float64
    """
    return ExpInst(add_operation("Exp", [input], {}, name, graph))


class ExpandInst(Inst):
    """An operation of type Expand."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def shape(self) -> Input:
        return self.op._inputs_named("shape")[0]


def Expand(input: Operand, shape: Operand, *, name: str | None = None, graph: Graph | None = None) -> ExpandInst:
    """Broadcasts the input against a shape.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    shape: int64
    """
    return ExpandInst(add_operation("Expand", [input, shape], {}, name, graph))


class FakeQuantWithMinMaxArgsInst(Inst):
    """An operation of type FakeQuantWithMinMaxArgs."""

    @property
    def outputs(self) -> Output:
        return self.op._outputs_named("outputs")[0]

    @property
    def inputs(self) -> Input:
        return self.op._inputs_named("inputs")[0]


def FakeQuantWithMinMaxArgs(
    inputs: Operand,
    *,
    min: float | None = None,
    max: float | None = None,
    num_bits: int | None = None,
    narrow_range: bool | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> FakeQuantWithMinMaxArgsInst:
    """Rounds to 2^num_bits levels between the attributes min and max.

    inputs: float32
    min: -6.0 by default
    max: 6.0 by default
    num_bits: 8 by default
    narrow_range: False by default
    """
    return FakeQuantWithMinMaxArgsInst(
        add_operation(
            "FakeQuantWithMinMaxArgs",
            [inputs],
            {"min": min, "max": max, "num_bits": num_bits, "narrow_range": narrow_range},
            name,
            graph,
        )
    )


class FakeQuantWithMinMaxArgsGradientInst(Inst):
    """An operation of type FakeQuantWithMinMaxArgsGradient."""

    @property
    def backprops(self) -> Output:
        return self.op._outputs_named("backprops")[0]

    @property
    def gradients(self) -> Input:
        return self.op._inputs_named("gradients")[0]

    @property
    def inputs(self) -> Input:
        return self.op._inputs_named("inputs")[0]


def FakeQuantWithMinMaxArgsGradient(
    gradients: Operand,
    inputs: Operand,
    *,
    min: float | None = None,
    max: float | None = None,
    num_bits: int | None = None,
    narrow_range: bool | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> FakeQuantWithMinMaxArgsGradientInst:
    """The gradients of the operator of the same name.

    gradients: float32
    inputs: float32
    min: -6.0 by default
    max: 6.0 by default
    num_bits: 8 by default
    narrow_range: False by default
    """
    return FakeQuantWithMinMaxArgsGradientInst(
        add_operation(
            "FakeQuantWithMinMaxArgsGradient",
            [gradients, inputs],
            {"min": min, "max": max, "num_bits": num_bits, "narrow_range": narrow_range},
            name,
            graph,
        )
    )


class FakeQuantWithMinMaxVarsInst(Inst):
    """An operation of type FakeQuantWithMinMaxVars."""

    @property
    def outputs(self) -> Output:
        return self.op._outputs_named("outputs")[0]

    @property
    def inputs(self) -> Input:
        return self.op._inputs_named("inputs")[0]

    @property
    def min(self) -> Input:
        return self.op._inputs_named("min")[0]

    @property
    def max(self) -> Input:
        return self.op._inputs_named("max")[0]


def FakeQuantWithMinMaxVars(
    inputs: Operand,
    min: Operand,
    max: Operand,
    *,
    num_bits: int | None = None,
    narrow_range: bool | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> FakeQuantWithMinMaxVarsInst:
    """Rounds to 2^num_bits levels between the scalars min and max.

    inputs: float32
    min: float32
    max: float32
    num_bits: 8 by default
    narrow_range: False by default
    """
    return FakeQuantWithMinMaxVarsInst(
        add_operation(
            "FakeQuantWithMinMaxVars",
            [inputs, min, max],
            {"num_bits": num_bits, "narrow_range": narrow_range},
            name,
            graph,
        )
    )


class FakeQuantWithMinMaxVarsGradientInst(Inst):
    """An operation of type FakeQuantWithMinMaxVarsGradient."""

    @property
    def backprops_wrt_input(self) -> Output:
        return self.op._outputs_named("backprops_wrt_input")[0]

    @property
    def backprop_wrt_min(self) -> Output:
        return self.op._outputs_named("backprop_wrt_min")[0]

    @property
    def backprop_wrt_max(self) -> Output:
        return self.op._outputs_named("backprop_wrt_max")[0]

    @property
    def gradients(self) -> Input:
        return self.op._inputs_named("gradients")[0]

    @property
    def inputs(self) -> Input:
        return self.op._inputs_named("inputs")[0]

    @property
    def min(self) -> Input:
        return self.op._inputs_named("min")[0]

    @property
    def max(self) -> Input:
        return self.op._inputs_named("max")[0]


def FakeQuantWithMinMaxVarsGradient(
    gradients: Operand,
    inputs: Operand,
    min: Operand,
    max: Operand,
    *,
    num_bits: int | None = None,
    narrow_range: bool | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> FakeQuantWithMinMaxVarsGradientInst:
    """The gradients of the operator of the same name.

    gradients: float32
    inputs: float32
    min: float32
    max: float32
    num_bits: 8 by default
    narrow_range: False by default
    """
    return FakeQuantWithMinMaxVarsGradientInst(
        add_operation(
            "FakeQuantWithMinMaxVarsGradient",
            [gradients, inputs, min, max],
            {"num_bits": num_bits, "narrow_range": narrow_range},
            name,
            graph,
        )
    )


class FakeQuantWithMinMaxVarsPerChannelInst(Inst):
    """An operation of type FakeQuantWithMinMaxVarsPerChannel."""

    @property
    def outputs(self) -> Output:
        return self.op._outputs_named("outputs")[0]

    @property
    def inputs(self) -> Input:
        return self.op._inputs_named("inputs")[0]

    @property
    def min(self) -> Input:
        return self.op._inputs_named("min")[0]

    @property
    def max(self) -> Input:
        return self.op._inputs_named("max")[0]


def FakeQuantWithMinMaxVarsPerChannel(
    inputs: Operand,
    min: Operand,
    max: Operand,
    *,
    num_bits: int | None = None,
    narrow_range: bool | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> FakeQuantWithMinMaxVarsPerChannelInst:
    """Rounds to 2^num_bits levels, with a range for each position along the last axis.

    inputs: float32
    min: float32
    max: float32
    num_bits: 8 by default
    narrow_range: False by default
    """
    return FakeQuantWithMinMaxVarsPerChannelInst(
        add_operation(
            "FakeQuantWithMinMaxVarsPerChannel",
            [inputs, min, max],
            {"num_bits": num_bits, "narrow_range": narrow_range},
            name,
            graph,
        )
    )


class FakeQuantWithMinMaxVarsPerChannelGradientInst(Inst):
    """An operation of type FakeQuantWithMinMaxVarsPerChannelGradient."""

    @property
    def backprops_wrt_input(self) -> Output:
        return self.op._outputs_named("backprops_wrt_input")[0]

    @property
    def backprop_wrt_min(self) -> Output:
        return self.op._outputs_named("backprop_wrt_min")[0]

    @property
    def backprop_wrt_max(self) -> Output:
        return self.op._outputs_named("backprop_wrt_max")[0]

    @property
    def gradients(self) -> Input:
        return self.op._inputs_named("gradients")[0]

    @property
    def inputs(self) -> Input:
        return self.op._inputs_named("inputs")[0]

    @property
    def min(self) -> Input:
        return self.op._inputs_named("min")[0]

    @property
    def max(self) -> Input:
        return self.op._inputs_named("max")[0]


def FakeQuantWithMinMaxVarsPerChannelGradient(
    gradients: Operand,
    inputs: Operand,
    min: Operand,
    max: Operand,
    *,
    num_bits: int | None = None,
    narrow_range: bool | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> FakeQuantWithMinMaxVarsPerChannelGradientInst:
    """The gradients of the operator of the same name.

    gradients: float32
    inputs: float32
    min: float32
    max: float32
    num_bits: 8 by default
    narrow_range: False by default
    """
    return FakeQuantWithMinMaxVarsPerChannelGradientInst(
        add_operation(
            "FakeQuantWithMinMaxVarsPerChannelGradient",
            [gradients, inputs, min, max],
            {"num_bits": num_bits, "narrow_range": narrow_range},
            name,
            graph,
        )
    )


class FlattenInst(Inst):
    """An operation of type Flatten."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Flatten(
    input: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> FlattenInst:
    """A matrix whose rows are the axes before `axis`, and whose columns are the rest.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    axis: 1 by default
    """
    return FlattenInst(add_operation("Flatten", [input], {"axis": axis}, name, graph))


class FloorInst(Inst):
    """An operation of type Floor."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Floor(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> FloorInst:
    """Rounds down.

    X: float32, float64
    """
    return FloorInst(add_operation("Floor", [X], {}, name, graph))


class GatherInst(Inst):
    """An operation of type Gather."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def indices(self) -> Input:
        return self.op._inputs_named("indices")[0]


def Gather(
    data: Operand, indices: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> GatherInst:
    """The entries of the data at the given indices along an axis.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    indices: int32, int64
    axis: 0 by default
    """
    return GatherInst(add_operation("Gather", [data, indices], {"axis": axis}, name, graph))


class GemmInst(Inst):
    """An operation of type Gemm."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]

    @property
    def C(self) -> Input | None:
        return next(iter(self.op._inputs_named("C")), None)


def Gemm(
    A: Operand,
    B: Operand,
    C: Operand | None = None,
    *,
    alpha: float | None = None,
    beta: float | None = None,
    transA: int | None = None,
    transB: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> GemmInst:
    """alpha * A * B + beta * C, with A and B transposed if asked.

    A: float32, float64
    B: float32, float64
    C: float32, float64
    alpha: 1.0 by default
    beta: 1.0 by default
    transA: 0 by default
    transB: 0 by default
    """
    return GemmInst(
        add_operation(
            "Gemm", [A, B, C], {"alpha": alpha, "beta": beta, "transA": transA, "transB": transB}, name, graph
        )
    )


class GlobalAveragePoolInst(Inst):
    """An operation of type GlobalAveragePool."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def GlobalAveragePool(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> GlobalAveragePoolInst:
    """The mean over the spatial axes.

    X: float32, float64
    """
    return GlobalAveragePoolInst(add_operation("GlobalAveragePool", [X], {}, name, graph))


class GlobalMaxPoolInst(Inst):
    """An operation of type GlobalMaxPool."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def GlobalMaxPool(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> GlobalMaxPoolInst:
    """The maximum over the spatial axes.

    X: float32, float64
    """
    return GlobalMaxPoolInst(add_operation("GlobalMaxPool", [X], {}, name, graph))


class GradientInst(Inst):
    """An operation of type Gradient."""

    @property
    def Outputs(self) -> list[Output]:
        return self.op._outputs_named("Outputs")

    @property
    def Inputs(self) -> list[Input]:
        return self.op._inputs_named("Inputs")


def Gradient(
    Inputs: Sequence[Operand],
    *,
    xs: Sequence[str],
    y: str,
    zs: Sequence[str] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> GradientInst:
    """The gradients of the tensor named y with respect to those named xs, where xs and zs equal the inputs.

    Inputs: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return GradientInst(
        add_operation("Gradient", [*variadic("Gradient", "Inputs", Inputs)], {"xs": xs, "y": y, "zs": zs}, name, graph)
    )


class GreaterInst(Inst):
    """An operation of type Greater."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Greater(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> GreaterInst:
    """A > B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return GreaterInst(add_operation("Greater", [A, B], {}, name, graph))


class GreaterOrEqualInst(Inst):
    """An operation of type GreaterOrEqual."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def GreaterOrEqual(
    A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None
) -> GreaterOrEqualInst:
    """A >= B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return GreaterOrEqualInst(add_operation("GreaterOrEqual", [A, B], {}, name, graph))


class IdentityInst(Inst):
    """An operation of type Identity."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Identity(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> IdentityInst:
    """The input, unchanged.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return IdentityInst(add_operation("Identity", [input], {}, name, graph))


class LeakyReluInst(Inst):
    """An operation of type LeakyRelu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def LeakyRelu(
    X: Operand, *, alpha: float | None = None, name: str | None = None, graph: Graph | None = None
) -> LeakyReluInst:
    """X where it is positive, and alpha * X elsewhere.

    X: float32, float64
    alpha: 0.009999999776482582 by default
    """
    return LeakyReluInst(add_operation("LeakyRelu", [X], {"alpha": alpha}, name, graph))


class LessInst(Inst):
    """An operation of type Less."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Less(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> LessInst:
    """A < B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return LessInst(add_operation("Less", [A, B], {}, name, graph))


class LessOrEqualInst(Inst):
    """An operation of type LessOrEqual."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def LessOrEqual(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> LessOrEqualInst:
    """A <= B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return LessOrEqualInst(add_operation("LessOrEqual", [A, B], {}, name, graph))


class LogInst(Inst):
    """An operation of type Log."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Log(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> LogInst:
    """The natural logarithm.

    input: float32, float64
    """
    return LogInst(add_operation("Log", [input], {}, name, graph))


class LogSoftmaxInst(Inst):
    """An operation of type LogSoftmax."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def LogSoftmax(
    input: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> LogSoftmaxInst:
    """The logarithm of Softmax.

    input: float32, float64
    axis: -1 by default
    """
    return LogSoftmaxInst(add_operation("LogSoftmax", [input], {"axis": axis}, name, graph))


class MatMulInst(Inst):
    """An operation of type MatMul."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def MatMul(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> MatMulInst:
    """The matrix product, as in NumPy.

    A: float32, float64
    B: float32, float64
    """
    return MatMulInst(add_operation("MatMul", [A, B], {}, name, graph))


class MaxInst(Inst):
    """An operation of type Max."""

    @property
    def max(self) -> Output:
        return self.op._outputs_named("max")[0]

    @property
    def data_0(self) -> list[Input]:
        return self.op._inputs_named("data_0")


def Max(data_0: Sequence[Operand], *, name: str | None = None, graph: Graph | None = None) -> MaxInst:
    """The largest of the inputs, element by element.

    data_0: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return MaxInst(add_operation("Max", [*variadic("Max", "data_0", data_0)], {}, name, graph))


class MaxPoolInst(Inst):
    """An operation of type MaxPool."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def Indices(self) -> Output:
        return self.op._outputs_named("Indices")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def MaxPool(
    X: Operand,
    *,
    auto_pad: str | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    kernel_shape: Sequence[int],
    storage_order: int | None = None,
    ceil_mode: int | None = None,
    dilations: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> MaxPoolInst:
    """The maximum of each window, and where it came from.

    X: float32, float64
    auto_pad: 'NOTSET' by default
    storage_order: 0 by default
    ceil_mode: 0 by default
    """
    return MaxPoolInst(
        add_operation(
            "MaxPool",
            [X],
            {
                "auto_pad": auto_pad,
                "pads": pads,
                "strides": strides,
                "kernel_shape": kernel_shape,
                "storage_order": storage_order,
                "ceil_mode": ceil_mode,
                "dilations": dilations,
            },
            name,
            graph,
        )
    )


class MinInst(Inst):
    """An operation of type Min."""

    @property
    def min(self) -> Output:
        return self.op._outputs_named("min")[0]

    @property
    def data_0(self) -> list[Input]:
        return self.op._inputs_named("data_0")


def Min(data_0: Sequence[Operand], *, name: str | None = None, graph: Graph | None = None) -> MinInst:
    """The smallest of the inputs, element by element.

    data_0: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return MinInst(add_operation("Min", [*variadic("Min", "data_0", data_0)], {}, name, graph))


class MulInst(Inst):
    """An operation of type Mul."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Mul(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> MulInst:
    """A * B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return MulInst(add_operation("Mul", [A, B], {}, name, graph))


class NegInst(Inst):
    """An operation of type Neg."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Neg(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> NegInst:
    """-X.

    X: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return NegInst(add_operation("Neg", [X], {}, name, graph))


class NoOpInst(Inst):
    """An operation of type NoOp."""


def NoOp(*, name: str | None = None, graph: Graph | None = None) -> NoOpInst:
    """Does nothing but wait for its control inputs."""
    return NoOpInst(add_operation("NoOp", [], {}, name, graph))


class NotInst(Inst):
    """An operation of type Not."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Not(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> NotInst:
    """Not X.

    X: bool
    """
    return NotInst(add_operation("Not", [X], {}, name, graph))


class OrInst(Inst):
    """An operation of type Or."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Or(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> OrInst:
    """A or B, broadcasting.

    A: bool
    B: bool
    """
    return OrInst(add_operation("Or", [A, B], {}, name, graph))


class PadInst(Inst):
    """An operation of type Pad."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def pads(self) -> Input:
        return self.op._inputs_named("pads")[0]

    @property
    def constant_value(self) -> Input | None:
        return next(iter(self.op._inputs_named("constant_value")), None)

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def Pad(
    data: Operand,
    pads: Operand,
    constant_value: Operand | None = None,
    axes: Operand | None = None,
    *,
    mode: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> PadInst:
    """Adds elements before and after the data along each axis; a negative pad removes some.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    pads: int64
    constant_value: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    axes: int32, int64
    mode: 'constant' by default
    """
    return PadInst(add_operation("Pad", [data, pads, constant_value, axes], {"mode": mode}, name, graph))


class PowInst(Inst):
    """An operation of type Pow."""

    @property
    def Z(self) -> Output:
        return self.op._outputs_named("Z")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def Y(self) -> Input:
        return self.op._inputs_named("Y")[0]


def Pow(X: Operand, Y: Operand, *, name: str | None = None, graph: Graph | None = None) -> PowInst:
    """X to the power Y, broadcasting.

    X: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    Y: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return PowInst(add_operation("Pow", [X, Y], {}, name, graph))


class ReciprocalInst(Inst):
    """An operation of type Reciprocal."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Reciprocal(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> ReciprocalInst:
    """1 / X.

    X: float32, float64
    """
    return ReciprocalInst(add_operation("Reciprocal", [X], {}, name, graph))


class ReduceMaxInst(Inst):
    """An operation of type ReduceMax."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceMax(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceMaxInst:
    """The maximum over the given axes, or over all.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceMaxInst(
        add_operation(
            "ReduceMax", [data, axes], {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes}, name, graph
        )
    )


class ReduceMeanInst(Inst):
    """An operation of type ReduceMean."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceMean(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceMeanInst:
    """The mean over the given axes, or over all.

    data: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceMeanInst(
        add_operation(
            "ReduceMean",
            [data, axes],
            {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes},
            name,
            graph,
        )
    )


class ReduceMinInst(Inst):
    """An operation of type ReduceMin."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceMin(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceMinInst:
    """The minimum over the given axes, or over all.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceMinInst(
        add_operation(
            "ReduceMin", [data, axes], {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes}, name, graph
        )
    )


class ReduceSumInst(Inst):
    """An operation of type ReduceSum."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceSum(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceSumInst:
    """The sum over the given axes, or over all.

    data: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceSumInst(
        add_operation(
            "ReduceSum", [data, axes], {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes}, name, graph
        )
    )


class ReluInst(Inst):
    """An operation of type Relu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Relu(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> ReluInst:
    """max(X, 0).

    X: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return ReluInst(add_operation("Relu", [X], {}, name, graph))


class ReshapeInst(Inst):
    """An operation of type Reshape."""

    @property
    def reshaped(self) -> Output:
        return self.op._outputs_named("reshaped")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def shape(self) -> Input:
        return self.op._inputs_named("shape")[0]


def Reshape(
    data: Operand, shape: Operand, *, allowzero: int | None = None, name: str | None = None, graph: Graph | None = None
) -> ReshapeInst:
    """The data in another shape. -1 is inferred, and 0 keeps a dimension unless allowzero is set.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    shape: int64
    allowzero: 0 by default
    """
    return ReshapeInst(add_operation("Reshape", [data, shape], {"allowzero": allowzero}, name, graph))


class ShapeInst(Inst):
    """An operation of type Shape."""

    @property
    def shape(self) -> Output:
        return self.op._outputs_named("shape")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]


def Shape(
    data: Operand,
    *,
    start: int | None = None,
    end: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ShapeInst:
    """The dimensions of the data, from axis `start` up to `end`.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    start: 0 by default
    """
    return ShapeInst(add_operation("Shape", [data], {"start": start, "end": end}, name, graph))


class SigmoidInst(Inst):
    """An operation of type Sigmoid."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Sigmoid(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> SigmoidInst:
    """1 / (1 + exp(-X)).

    X: float32, float64
    """
    return SigmoidInst(add_operation("Sigmoid", [X], {}, name, graph))


class SignInst(Inst):
    """An operation of type Sign."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Sign(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> SignInst:
    """-1, 0 or 1.

    input: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return SignInst(add_operation("Sign", [input], {}, name, graph))


class SizeInst(Inst):
    """An operation of type Size."""

    @property
    def size(self) -> Output:
        return self.op._outputs_named("size")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]


def Size(data: Operand, *, name: str | None = None, graph: Graph | None = None) -> SizeInst:
    """The number of elements.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return SizeInst(add_operation("Size", [data], {}, name, graph))


class SliceInst(Inst):
    """An operation of type Slice."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def starts(self) -> Input:
        return self.op._inputs_named("starts")[0]

    @property
    def ends(self) -> Input:
        return self.op._inputs_named("ends")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)

    @property
    def steps(self) -> Input | None:
        return next(iter(self.op._inputs_named("steps")), None)


def Slice(
    data: Operand,
    starts: Operand,
    ends: Operand,
    axes: Operand | None = None,
    steps: Operand | None = None,
    *,
    name: str | None = None,
    graph: Graph | None = None,
) -> SliceInst:
    """From `starts` up to `ends`, `steps` apart, along the given axes.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    starts: int32, int64
    ends: int32, int64
    axes: int32, int64
    steps: int32, int64
    """
    return SliceInst(add_operation("Slice", [data, starts, ends, axes, steps], {}, name, graph))


class SoftmaxInst(Inst):
    """An operation of type Softmax."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Softmax(
    input: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> SoftmaxInst:
    """exp(input), scaled to sum to 1 along an axis.

    input: float32, float64
    axis: -1 by default
    """
    return SoftmaxInst(add_operation("Softmax", [input], {"axis": axis}, name, graph))


class SplitInst(Inst):
    """An operation of type Split."""

    @property
    def outputs(self) -> list[Output]:
        return self.op._outputs_named("outputs")

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def split(self) -> Input | None:
        return next(iter(self.op._inputs_named("split")), None)


def Split(
    input: Operand,
    split: Operand | None = None,
    *,
    axis: int | None = None,
    num_outputs: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> SplitInst:
    """Cuts the input along an axis, into the given sizes or into num_outputs parts.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    split: int64
    axis: 0 by default
    """
    return SplitInst(add_operation("Split", [input, split], {"axis": axis, "num_outputs": num_outputs}, name, graph))


class SqrtInst(Inst):
    """An operation of type Sqrt."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Sqrt(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> SqrtInst:
    """The square root.

    X: float32, float64
    """
    return SqrtInst(add_operation("Sqrt", [X], {}, name, graph))


class SqueezeInst(Inst):
    """An operation of type Squeeze."""

    @property
    def squeezed(self) -> Output:
        return self.op._outputs_named("squeezed")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def Squeeze(
    data: Operand, axes: Operand | None = None, *, name: str | None = None, graph: Graph | None = None
) -> SqueezeInst:
    """Removes the given axes of size 1, or all of them.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    axes: int64
    """
    return SqueezeInst(add_operation("Squeeze", [data, axes], {}, name, graph))


class SubInst(Inst):
    """An operation of type Sub."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Sub(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> SubInst:
    """A - B, broadcasting.

    A: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    B: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return SubInst(add_operation("Sub", [A, B], {}, name, graph))


class SumInst(Inst):
    """An operation of type Sum."""

    @property
    def sum(self) -> Output:
        return self.op._outputs_named("sum")[0]

    @property
    def data_0(self) -> list[Input]:
        return self.op._inputs_named("data_0")


def Sum(data_0: Sequence[Operand], *, name: str | None = None, graph: Graph | None = None) -> SumInst:
    """Adds the inputs, broadcasting.

    data_0: float32, uint8, int8, uint16, int16, int32, int64, float64, uint32, uint64
    """
    return SumInst(add_operation("Sum", [*variadic("Sum", "data_0", data_0)], {}, name, graph))


class TanhInst(Inst):
    """An operation of type Tanh."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Tanh(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> TanhInst:
    """The hyperbolic tangent.

    input: float32, float64
    """
    return TanhInst(add_operation("Tanh", [input], {}, name, graph))


class TransposeInst(Inst):
    """An operation of type Transpose."""

    @property
    def transposed(self) -> Output:
        return self.op._outputs_named("transposed")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]


def Transpose(
    data: Operand, *, perm: Sequence[int] | None = None, name: str | None = None, graph: Graph | None = None
) -> TransposeInst:
    """Puts the axes in the order `perm`, or reverses them.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return TransposeInst(add_operation("Transpose", [data], {"perm": perm}, name, graph))


class UnsqueezeInst(Inst):
    """An operation of type Unsqueeze."""

    @property
    def expanded(self) -> Output:
        return self.op._outputs_named("expanded")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input:
        return self.op._inputs_named("axes")[0]


def Unsqueeze(data: Operand, axes: Operand, *, name: str | None = None, graph: Graph | None = None) -> UnsqueezeInst:
    """Inserts axes of size 1 at the given positions of the result.

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    axes: int64
    """
    return UnsqueezeInst(add_operation("Unsqueeze", [data, axes], {}, name, graph))


class WhereInst(Inst):
    """An operation of type Where."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def condition(self) -> Input:
        return self.op._inputs_named("condition")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def Y(self) -> Input:
        return self.op._inputs_named("Y")[0]


def Where(
    condition: Operand, X: Operand, Y: Operand, *, name: str | None = None, graph: Graph | None = None
) -> WhereInst:
    """X where the condition holds and Y elsewhere, broadcasting.

    condition: bool
    X: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    Y: float32, uint8, int8, uint16, int16, int32, int64, bool, float64, uint32, uint64
    """
    return WhereInst(add_operation("Where", [condition, X, Y], {}, name, graph))
