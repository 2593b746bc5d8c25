# Generated from the operator registry by ./dev generate. Do not edit.
from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._graph import Graph, add_operation, variadic
from .._parts import Input, Inst, Operand, Output

__all__ = [
    "Abs",
    "AbsInst",
    "Acos",
    "AcosInst",
    "Acosh",
    "AcoshInst",
    "Adagrad",
    "AdagradInst",
    "Adam",
    "AdamInst",
    "Add",
    "AddInst",
    "AffineGrid",
    "AffineGridInst",
    "And",
    "AndInst",
    "ArgMax",
    "ArgMaxInst",
    "ArgMin",
    "ArgMinInst",
    "ArrayFeatureExtractor",
    "ArrayFeatureExtractorInst",
    "Asin",
    "AsinInst",
    "Asinh",
    "AsinhInst",
    "Assign",
    "AssignAdd",
    "AssignAddInst",
    "AssignInst",
    "AssignSub",
    "AssignSubInst",
    "Atan",
    "AtanInst",
    "Atanh",
    "AtanhInst",
    "Attention",
    "AttentionInst",
    "AveragePool",
    "AveragePoolInst",
    "BatchNormalization",
    "BatchNormalizationInst",
    "Bernoulli",
    "BernoulliInst",
    "BiasGelu",
    "BiasGeluInst",
    "Binarizer",
    "BinarizerInst",
    "BitCast",
    "BitCastInst",
    "BitShift",
    "BitShiftInst",
    "BitwiseAnd",
    "BitwiseAndInst",
    "BitwiseNot",
    "BitwiseNotInst",
    "BitwiseOr",
    "BitwiseOrInst",
    "BitwiseXor",
    "BitwiseXorInst",
    "BlackmanWindow",
    "BlackmanWindowInst",
    "BroadcastGradientArgs",
    "BroadcastGradientArgsInst",
    "Cast",
    "CastInst",
    "CastLike",
    "CastLikeInst",
    "CausalConvWithState",
    "CausalConvWithStateInst",
    "Ceil",
    "CeilInst",
    "Celu",
    "CeluInst",
    "CenterCropPad",
    "CenterCropPadInst",
    "Clip",
    "ClipInst",
    "Col2Im",
    "Col2ImInst",
    "Compress",
    "CompressInst",
    "Concat",
    "ConcatInst",
    "Constant",
    "ConstantInst",
    "ConstantOfShape",
    "ConstantOfShapeInst",
    "Conv",
    "ConvInst",
    "ConvInteger",
    "ConvIntegerInst",
    "ConvTranspose",
    "ConvTransposeInst",
    "Cos",
    "CosInst",
    "Cosh",
    "CoshInst",
    "CumProd",
    "CumProdInst",
    "CumSum",
    "CumSumInst",
    "DFT",
    "DFTInst",
    "DeformConv",
    "DeformConvInst",
    "DepthToSpace",
    "DepthToSpaceInst",
    "DequantizeLinear",
    "DequantizeLinearInst",
    "Det",
    "DetInst",
    "Div",
    "DivInst",
    "Dropout",
    "DropoutInst",
    "DynamicQuantizeLinear",
    "DynamicQuantizeLinearInst",
    "Einsum",
    "EinsumInst",
    "Elu",
    "EluInst",
    "Equal",
    "EqualInst",
    "Erf",
    "ErfInst",
    "Exp",
    "ExpInst",
    "Expand",
    "ExpandInst",
    "Expm1",
    "Expm1Inst",
    "EyeLike",
    "EyeLikeInst",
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
    "FastGelu",
    "FastGeluInst",
    "Flatten",
    "FlattenInst",
    "Floor",
    "FloorInst",
    "FusedMatMul",
    "FusedMatMulInst",
    "GRU",
    "GRUInst",
    "Gather",
    "GatherElements",
    "GatherElementsInst",
    "GatherInst",
    "GatherND",
    "GatherNDInst",
    "GeGLU",
    "GeGLUInst",
    "Gelu",
    "GeluInst",
    "Gemm",
    "GemmInst",
    "GlobalAveragePool",
    "GlobalAveragePoolInst",
    "GlobalLpPool",
    "GlobalLpPoolInst",
    "GlobalMaxPool",
    "GlobalMaxPoolInst",
    "Gradient",
    "GradientInst",
    "Greater",
    "GreaterInst",
    "GreaterOrEqual",
    "GreaterOrEqualInst",
    "GridSample",
    "GridSampleInst",
    "GroupNormalization",
    "GroupNormalizationInst",
    "GroupedMatMul",
    "GroupedMatMulInst",
    "HammingWindow",
    "HammingWindowInst",
    "HannWindow",
    "HannWindowInst",
    "HardSigmoid",
    "HardSigmoidInst",
    "HardSwish",
    "HardSwishInst",
    "Hardmax",
    "HardmaxInst",
    "Identity",
    "IdentityInst",
    "Imputer",
    "ImputerInst",
    "InstanceNormalization",
    "InstanceNormalizationInst",
    "IsInf",
    "IsInfInst",
    "IsNaN",
    "IsNaNInst",
    "LRN",
    "LRNInst",
    "LSTM",
    "LSTMInst",
    "LayerNormalization",
    "LayerNormalizationInst",
    "LeakyRelu",
    "LeakyReluInst",
    "Less",
    "LessInst",
    "LessOrEqual",
    "LessOrEqualInst",
    "LinearAttention",
    "LinearAttentionInst",
    "LinearRegressor",
    "LinearRegressorInst",
    "Log",
    "Log1p",
    "Log1pInst",
    "LogCumSumExp",
    "LogCumSumExpInst",
    "LogInst",
    "LogSoftmax",
    "LogSoftmaxInst",
    "LpNormalization",
    "LpNormalizationInst",
    "LpPool",
    "LpPoolInst",
    "MatMul",
    "MatMulInst",
    "MatMulInteger",
    "MatMulIntegerInst",
    "Max",
    "MaxInst",
    "MaxPool",
    "MaxPoolInst",
    "MaxRoiPool",
    "MaxRoiPoolInst",
    "MaxUnpool",
    "MaxUnpoolInst",
    "Mean",
    "MeanInst",
    "MeanVarianceNormalization",
    "MeanVarianceNormalizationInst",
    "MelWeightMatrix",
    "MelWeightMatrixInst",
    "Min",
    "MinInst",
    "Mish",
    "MishInst",
    "Mod",
    "ModInst",
    "Momentum",
    "MomentumInst",
    "Mul",
    "MulInst",
    "Multinomial",
    "MultinomialInst",
    "Neg",
    "NegInst",
    "NegativeLogLikelihoodLoss",
    "NegativeLogLikelihoodLossInst",
    "NoOp",
    "NoOpInst",
    "NonMaxSuppression",
    "NonMaxSuppressionInst",
    "NonZero",
    "NonZeroInst",
    "Normalizer",
    "NormalizerInst",
    "Not",
    "NotInst",
    "OneHot",
    "OneHotInst",
    "Or",
    "OrInst",
    "PRelu",
    "PReluInst",
    "Pack",
    "PackInst",
    "Pad",
    "PadInst",
    "Pow",
    "PowInst",
    "QLinearConv",
    "QLinearConvInst",
    "QLinearMatMul",
    "QLinearMatMulInst",
    "QuantizeLinear",
    "QuantizeLinearInst",
    "QuickGelu",
    "QuickGeluInst",
    "RMSNormalization",
    "RMSNormalizationInst",
    "RNN",
    "RNNInst",
    "RandomNormal",
    "RandomNormalInst",
    "RandomNormalLike",
    "RandomNormalLikeInst",
    "RandomUniform",
    "RandomUniformInst",
    "RandomUniformLike",
    "RandomUniformLikeInst",
    "Range",
    "RangeInst",
    "Reciprocal",
    "ReciprocalInst",
    "ReduceL1",
    "ReduceL1Inst",
    "ReduceL2",
    "ReduceL2Inst",
    "ReduceLogSum",
    "ReduceLogSumExp",
    "ReduceLogSumExpInst",
    "ReduceLogSumInst",
    "ReduceMax",
    "ReduceMaxInst",
    "ReduceMean",
    "ReduceMeanInst",
    "ReduceMin",
    "ReduceMinInst",
    "ReduceProd",
    "ReduceProdInst",
    "ReduceSum",
    "ReduceSumInst",
    "ReduceSumSquare",
    "ReduceSumSquareInst",
    "Relu",
    "ReluInst",
    "Reshape",
    "ReshapeInst",
    "Resize",
    "ResizeInst",
    "ReverseSequence",
    "ReverseSequenceInst",
    "RoiAlign",
    "RoiAlignInst",
    "RotaryEmbedding",
    "RotaryEmbeddingInst",
    "Round",
    "RoundInst",
    "STFT",
    "STFTInst",
    "Scaler",
    "ScalerInst",
    "ScatterElements",
    "ScatterElementsInst",
    "ScatterND",
    "ScatterNDInst",
    "Selu",
    "SeluInst",
    "Shape",
    "ShapeInst",
    "Shrink",
    "ShrinkInst",
    "Sigmoid",
    "SigmoidInst",
    "Sign",
    "SignInst",
    "Sin",
    "SinInst",
    "Sinh",
    "SinhInst",
    "Size",
    "SizeInst",
    "SkipLayerNormalization",
    "SkipLayerNormalizationInst",
    "SkipSimplifiedLayerNormalization",
    "SkipSimplifiedLayerNormalizationInst",
    "Slice",
    "SliceInst",
    "Softmax",
    "SoftmaxCrossEntropyLoss",
    "SoftmaxCrossEntropyLossInst",
    "SoftmaxInst",
    "Softplus",
    "SoftplusInst",
    "Softsign",
    "SoftsignInst",
    "SpaceToDepth",
    "SpaceToDepthInst",
    "Split",
    "SplitInst",
    "Sqrt",
    "SqrtInst",
    "Squeeze",
    "SqueezeInst",
    "StopGradient",
    "StopGradientInst",
    "Sub",
    "SubInst",
    "Sum",
    "SumInst",
    "SwiGLU",
    "SwiGLUInst",
    "Swish",
    "SwishInst",
    "Tan",
    "TanInst",
    "Tanh",
    "TanhInst",
    "TensorScatter",
    "TensorScatterInst",
    "TfIdfVectorizer",
    "TfIdfVectorizerInst",
    "ThresholdedRelu",
    "ThresholdedReluInst",
    "Tile",
    "TileInst",
    "TopK",
    "TopKInst",
    "Transpose",
    "TransposeInst",
    "Trilu",
    "TriluInst",
    "Unique",
    "UniqueInst",
    "Unpack",
    "UnpackInst",
    "Unsqueeze",
    "UnsqueezeInst",
    "Where",
    "WhereInst",
    "Xor",
    "XorInst",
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

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return AbsInst(add_operation("Abs", [X], {}, name, graph))


class AcosInst(Inst):
    """An operation of type Acos."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Acos(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> AcosInst:
    """The inverse cosine.

    input: float32, float16, float64, bfloat16
    """
    return AcosInst(add_operation("Acos", [input], {}, name, graph))


class AcoshInst(Inst):
    """An operation of type Acosh."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Acosh(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> AcoshInst:
    """The inverse hyperbolic cosine.

    input: float32, float16, float64, bfloat16
    """
    return AcoshInst(add_operation("Acosh", [input], {}, name, graph))


class AdagradInst(Inst):
    """An operation of type Adagrad."""

    @property
    def outputs(self) -> list[Output]:
        return self.op._outputs_named("outputs")

    @property
    def R(self) -> Input:
        return self.op._inputs_named("R")[0]

    @property
    def T(self) -> Input:
        return self.op._inputs_named("T")[0]

    @property
    def inputs(self) -> list[Input]:
        return self.op._inputs_named("inputs")


def Adagrad(
    R: Operand,
    T: Operand,
    inputs: Sequence[Operand],
    *,
    decay_factor: float | None = None,
    epsilon: float | None = None,
    norm_coefficient: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> AdagradInst:
    """One step of Adagrad, at the rate R after T steps.

    R: float32, float16, float64, bfloat16
    T: int64
    inputs: float32, float16, float64, bfloat16
    decay_factor: 0.0 by default
    epsilon: 9.999999974752427e-07 by default
    norm_coefficient: 0.0 by default
    """
    return AdagradInst(
        add_operation(
            "Adagrad",
            [R, T, *variadic("Adagrad", "inputs", inputs)],
            {"decay_factor": decay_factor, "epsilon": epsilon, "norm_coefficient": norm_coefficient},
            name,
            graph,
        )
    )


class AdamInst(Inst):
    """An operation of type Adam."""

    @property
    def outputs(self) -> list[Output]:
        return self.op._outputs_named("outputs")

    @property
    def R(self) -> Input:
        return self.op._inputs_named("R")[0]

    @property
    def T(self) -> Input:
        return self.op._inputs_named("T")[0]

    @property
    def inputs(self) -> list[Input]:
        return self.op._inputs_named("inputs")


def Adam(
    R: Operand,
    T: Operand,
    inputs: Sequence[Operand],
    *,
    alpha: float | None = None,
    beta: float | None = None,
    epsilon: float | None = None,
    norm_coefficient: float | None = None,
    norm_coefficient_post: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> AdamInst:
    """One step of Adam, at the rate R after T steps.

    R: float32, float16, float64, bfloat16
    T: int64
    inputs: float32, float16, float64, bfloat16
    alpha: 0.8999999761581421 by default
    beta: 0.9990000128746033 by default
    epsilon: 9.999999974752427e-07 by default
    norm_coefficient: 0.0 by default
    norm_coefficient_post: 0.0 by default
    """
    return AdamInst(
        add_operation(
            "Adam",
            [R, T, *variadic("Adam", "inputs", inputs)],
            {
                "alpha": alpha,
                "beta": beta,
                "epsilon": epsilon,
                "norm_coefficient": norm_coefficient,
                "norm_coefficient_post": norm_coefficient_post,
            },
            name,
            graph,
        )
    )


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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return AddInst(add_operation("Add", [A, B], {}, name, graph))


class AffineGridInst(Inst):
    """An operation of type AffineGrid."""

    @property
    def grid(self) -> Output:
        return self.op._outputs_named("grid")[0]

    @property
    def theta(self) -> Input:
        return self.op._inputs_named("theta")[0]

    @property
    def size(self) -> Input:
        return self.op._inputs_named("size")[0]


def AffineGrid(
    theta: Operand,
    size: Operand,
    *,
    align_corners: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> AffineGridInst:
    """The grid for GridSample that applies the affine maps theta.

    theta: float32, float16, float64, bfloat16
    size: int64
    align_corners: 0 by default
    """
    return AffineGridInst(add_operation("AffineGrid", [theta, size], {"align_corners": align_corners}, name, graph))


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


class ArgMaxInst(Inst):
    """An operation of type ArgMax."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]


def ArgMax(
    data: Operand,
    *,
    axis: int | None = None,
    keepdims: int | None = None,
    select_last_index: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ArgMaxInst:
    """The position of the maximum along an axis.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axis: 0 by default
    keepdims: 1 by default
    select_last_index: 0 by default
    """
    return ArgMaxInst(
        add_operation(
            "ArgMax", [data], {"axis": axis, "keepdims": keepdims, "select_last_index": select_last_index}, name, graph
        )
    )


class ArgMinInst(Inst):
    """An operation of type ArgMin."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]


def ArgMin(
    data: Operand,
    *,
    axis: int | None = None,
    keepdims: int | None = None,
    select_last_index: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ArgMinInst:
    """The position of the minimum along an axis.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axis: 0 by default
    keepdims: 1 by default
    select_last_index: 0 by default
    """
    return ArgMinInst(
        add_operation(
            "ArgMin", [data], {"axis": axis, "keepdims": keepdims, "select_last_index": select_last_index}, name, graph
        )
    )


class ArrayFeatureExtractorInst(Inst):
    """An operation of type ArrayFeatureExtractor."""

    @property
    def Z(self) -> Output:
        return self.op._outputs_named("Z")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def Y(self) -> Input:
        return self.op._inputs_named("Y")[0]


def ArrayFeatureExtractor(
    X: Operand, Y: Operand, *, name: str | None = None, graph: Graph | None = None
) -> ArrayFeatureExtractorInst:
    """The columns of X that Y lists.

    X: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    Y: int64
    """
    return ArrayFeatureExtractorInst(add_operation("ArrayFeatureExtractor", [X, Y], {}, name, graph))


class AsinInst(Inst):
    """An operation of type Asin."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Asin(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> AsinInst:
    """The inverse sine.

    input: float32, float16, float64, bfloat16
    """
    return AsinInst(add_operation("Asin", [input], {}, name, graph))


class AsinhInst(Inst):
    """An operation of type Asinh."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Asinh(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> AsinhInst:
    """The inverse hyperbolic sine.

    input: float32, float16, float64, bfloat16
    """
    return AsinhInst(add_operation("Asinh", [input], {}, name, graph))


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

    ref: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    value: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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

    ref: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    value: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    ref: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    value: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return AssignSubInst(add_operation("AssignSub", [ref, value], {}, name, graph))


class AtanInst(Inst):
    """An operation of type Atan."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Atan(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> AtanInst:
    """The inverse tangent.

    input: float32, float16, float64, bfloat16
    """
    return AtanInst(add_operation("Atan", [input], {}, name, graph))


class AtanhInst(Inst):
    """An operation of type Atanh."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Atanh(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> AtanhInst:
    """The inverse hyperbolic tangent.

    input: float32, float16, float64, bfloat16
    """
    return AtanhInst(add_operation("Atanh", [input], {}, name, graph))


class AttentionInst(Inst):
    """An operation of type Attention."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def present_key(self) -> Output:
        return self.op._outputs_named("present_key")[0]

    @property
    def present_value(self) -> Output:
        return self.op._outputs_named("present_value")[0]

    @property
    def qk_matmul_output(self) -> Output:
        return self.op._outputs_named("qk_matmul_output")[0]

    @property
    def Q(self) -> Input:
        return self.op._inputs_named("Q")[0]

    @property
    def K(self) -> Input:
        return self.op._inputs_named("K")[0]

    @property
    def V(self) -> Input:
        return self.op._inputs_named("V")[0]

    @property
    def attn_mask(self) -> Input | None:
        return next(iter(self.op._inputs_named("attn_mask")), None)

    @property
    def past_key(self) -> Input | None:
        return next(iter(self.op._inputs_named("past_key")), None)

    @property
    def past_value(self) -> Input | None:
        return next(iter(self.op._inputs_named("past_value")), None)

    @property
    def nonpad_kv_seqlen(self) -> Input | None:
        return next(iter(self.op._inputs_named("nonpad_kv_seqlen")), None)


def Attention(
    Q: Operand,
    K: Operand,
    V: Operand,
    attn_mask: Operand | None = None,
    past_key: Operand | None = None,
    past_value: Operand | None = None,
    nonpad_kv_seqlen: Operand | None = None,
    *,
    is_causal: int | None = None,
    kv_num_heads: int | None = None,
    q_num_heads: int | None = None,
    qk_matmul_output_mode: int | None = None,
    scale: float | None = None,
    softcap: float | None = None,
    softmax_precision: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> AttentionInst:
    """softmax(scale * Q K' + mask) V, for each head. A query that may see no key gets zeros.

    Q: float32, float16, float64, bfloat16
    K: float32, float16, float64, bfloat16
    V: float32, float16, float64, bfloat16
    attn_mask: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    past_key: float32, float16, float64, bfloat16
    past_value: float32, float16, float64, bfloat16
    nonpad_kv_seqlen: int64
    is_causal: 0 by default
    qk_matmul_output_mode: 0 by default
    softcap: 0.0 by default
    """
    return AttentionInst(
        add_operation(
            "Attention",
            [Q, K, V, attn_mask, past_key, past_value, nonpad_kv_seqlen],
            {
                "is_causal": is_causal,
                "kv_num_heads": kv_num_heads,
                "q_num_heads": q_num_heads,
                "qk_matmul_output_mode": qk_matmul_output_mode,
                "scale": scale,
                "softcap": softcap,
                "softmax_precision": softmax_precision,
            },
            name,
            graph,
        )
    )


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

    X: float32, float16, float64, bfloat16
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

    X: float32, float16, float64, bfloat16
    scale: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    input_mean: float32, float16, float64, bfloat16
    input_var: float32, float16, float64, bfloat16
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


class BernoulliInst(Inst):
    """An operation of type Bernoulli."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Bernoulli(
    input: Operand,
    *,
    seed: float | None = None,
    dtype: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> BernoulliInst:
    """Draws 1 with each given probability, and otherwise 0.

    input: float32, float16, float64, bfloat16
    """
    return BernoulliInst(add_operation("Bernoulli", [input], {"seed": seed, "dtype": dtype}, name, graph))


class BiasGeluInst(Inst):
    """An operation of type BiasGelu."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def BiasGelu(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> BiasGeluInst:
    """Gelu of A + B.

    A: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    """
    return BiasGeluInst(add_operation("BiasGelu", [A, B], {}, name, graph))


class BinarizerInst(Inst):
    """An operation of type Binarizer."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Binarizer(
    X: Operand, *, threshold: float | None = None, name: str | None = None, graph: Graph | None = None
) -> BinarizerInst:
    """1 above the threshold, and 0 elsewhere.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    threshold: 0.0 by default
    """
    return BinarizerInst(add_operation("Binarizer", [X], {"threshold": threshold}, name, graph))


class BitCastInst(Inst):
    """An operation of type BitCast."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def BitCast(input: Operand, *, to: int, name: str | None = None, graph: Graph | None = None) -> BitCastInst:
    """Reads the same bits as the dtype with the ONNX code `to`.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    """
    return BitCastInst(add_operation("BitCast", [input], {"to": to}, name, graph))


class BitShiftInst(Inst):
    """An operation of type BitShift."""

    @property
    def Z(self) -> Output:
        return self.op._outputs_named("Z")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def Y(self) -> Input:
        return self.op._inputs_named("Y")[0]


def BitShift(
    X: Operand, Y: Operand, *, direction: str, name: str | None = None, graph: Graph | None = None
) -> BitShiftInst:
    """Shifts X by Y bits, to the LEFT or the RIGHT.

    X: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    Y: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    """
    return BitShiftInst(add_operation("BitShift", [X, Y], {"direction": direction}, name, graph))


class BitwiseAndInst(Inst):
    """An operation of type BitwiseAnd."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def BitwiseAnd(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> BitwiseAndInst:
    """The bits that both A and B have.

    A: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    B: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    """
    return BitwiseAndInst(add_operation("BitwiseAnd", [A, B], {}, name, graph))


class BitwiseNotInst(Inst):
    """An operation of type BitwiseNot."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def BitwiseNot(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> BitwiseNotInst:
    """Flips every bit.

    X: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    """
    return BitwiseNotInst(add_operation("BitwiseNot", [X], {}, name, graph))


class BitwiseOrInst(Inst):
    """An operation of type BitwiseOr."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def BitwiseOr(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> BitwiseOrInst:
    """The bits that A or B has.

    A: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    B: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    """
    return BitwiseOrInst(add_operation("BitwiseOr", [A, B], {}, name, graph))


class BitwiseXorInst(Inst):
    """An operation of type BitwiseXor."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def BitwiseXor(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> BitwiseXorInst:
    """The bits in which A and B differ.

    A: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    B: uint8, int8, uint16, int16, int32, int64, uint32, uint64
    """
    return BitwiseXorInst(add_operation("BitwiseXor", [A, B], {}, name, graph))


class BlackmanWindowInst(Inst):
    """An operation of type BlackmanWindow."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def size(self) -> Input:
        return self.op._inputs_named("size")[0]


def BlackmanWindow(
    size: Operand,
    *,
    output_datatype: int | None = None,
    periodic: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> BlackmanWindowInst:
    """Blackman's window.

    size: int32, int64
    output_datatype: 1 by default
    periodic: 1 by default
    """
    return BlackmanWindowInst(
        add_operation("BlackmanWindow", [size], {"output_datatype": output_datatype, "periodic": periodic}, name, graph)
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

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    saturate: 1 by default
    round_mode: 'up' by default
    """
    return CastInst(
        add_operation("Cast", [input], {"to": to, "saturate": saturate, "round_mode": round_mode}, name, graph)
    )


class CastLikeInst(Inst):
    """An operation of type CastLike."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def target_type(self) -> Input:
        return self.op._inputs_named("target_type")[0]


def CastLike(
    input: Operand,
    target_type: Operand,
    *,
    saturate: int | None = None,
    round_mode: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> CastLikeInst:
    """Converts to the dtype of target_type.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    target_type: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    saturate: 1 by default
    round_mode: 'up' by default
    """
    return CastLikeInst(
        add_operation("CastLike", [input, target_type], {"saturate": saturate, "round_mode": round_mode}, name, graph)
    )


class CausalConvWithStateInst(Inst):
    """An operation of type CausalConvWithState."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def present_state(self) -> Output:
        return self.op._outputs_named("present_state")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def weight(self) -> Input:
        return self.op._inputs_named("weight")[0]

    @property
    def bias(self) -> Input | None:
        return next(iter(self.op._inputs_named("bias")), None)

    @property
    def past_state(self) -> Input | None:
        return next(iter(self.op._inputs_named("past_state")), None)


def CausalConvWithState(
    input: Operand,
    weight: Operand,
    bias: Operand | None = None,
    past_state: Operand | None = None,
    *,
    activation: str | None = None,
    dilation: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> CausalConvWithStateInst:
    """A depthwise convolution over the present and the past, and the state to go on from.

    input: float32, float16, float64, bfloat16
    weight: float32, float16, float64, bfloat16
    bias: float32, float16, float64, bfloat16
    past_state: float32, float16, float64, bfloat16
    activation: 'none' by default
    dilation: 1 by default
    """
    return CausalConvWithStateInst(
        add_operation(
            "CausalConvWithState",
            [input, weight, bias, past_state],
            {"activation": activation, "dilation": dilation},
            name,
            graph,
        )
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

    X: float32, float16, float64, bfloat16
    """
    return CeilInst(add_operation("Ceil", [X], {}, name, graph))


class CeluInst(Inst):
    """An operation of type Celu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Celu(X: Operand, *, alpha: float | None = None, name: str | None = None, graph: Graph | None = None) -> CeluInst:
    """X where it is positive, and alpha * (exp(X / alpha) - 1) elsewhere.

    X: float32, float16, float64, bfloat16
    alpha: 1.0 by default
    """
    return CeluInst(add_operation("Celu", [X], {"alpha": alpha}, name, graph))


class CenterCropPadInst(Inst):
    """An operation of type CenterCropPad."""

    @property
    def output_data(self) -> Output:
        return self.op._outputs_named("output_data")[0]

    @property
    def input_data(self) -> Input:
        return self.op._inputs_named("input_data")[0]

    @property
    def shape(self) -> Input:
        return self.op._inputs_named("shape")[0]


def CenterCropPad(
    input_data: Operand,
    shape: Operand,
    *,
    axes: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> CenterCropPadInst:
    """Crops or pads with zeros around the centre, to the given sizes.

    input_data: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    shape: int32, int64
    """
    return CenterCropPadInst(add_operation("CenterCropPad", [input_data, shape], {"axes": axes}, name, graph))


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

    input: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    min: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    max: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return ClipInst(add_operation("Clip", [input, min, max], {}, name, graph))


class Col2ImInst(Inst):
    """An operation of type Col2Im."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def image_shape(self) -> Input:
        return self.op._inputs_named("image_shape")[0]

    @property
    def block_shape(self) -> Input:
        return self.op._inputs_named("block_shape")[0]


def Col2Im(
    input: Operand,
    image_shape: Operand,
    block_shape: Operand,
    *,
    dilations: Sequence[int] | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> Col2ImInst:
    """Adds sliding blocks, given as columns, into images.

    input: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    image_shape: int64
    block_shape: int64
    """
    return Col2ImInst(
        add_operation(
            "Col2Im",
            [input, image_shape, block_shape],
            {"dilations": dilations, "pads": pads, "strides": strides},
            name,
            graph,
        )
    )


class CompressInst(Inst):
    """An operation of type Compress."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def condition(self) -> Input:
        return self.op._inputs_named("condition")[0]


def Compress(
    input: Operand, condition: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> CompressInst:
    """The slices along an axis, or the elements, for which the condition holds.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    condition: bool
    """
    return CompressInst(add_operation("Compress", [input, condition], {"axis": axis}, name, graph))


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

    inputs: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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
    value_string: str | None = None,
    value_strings: Sequence[str] | None = None,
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
                "value_string": value_string,
                "value_strings": value_strings,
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

    X: float32, float16, float64, bfloat16
    W: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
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


class ConvIntegerInst(Inst):
    """An operation of type ConvInteger."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def x(self) -> Input:
        return self.op._inputs_named("x")[0]

    @property
    def w(self) -> Input:
        return self.op._inputs_named("w")[0]

    @property
    def x_zero_point(self) -> Input | None:
        return next(iter(self.op._inputs_named("x_zero_point")), None)

    @property
    def w_zero_point(self) -> Input | None:
        return next(iter(self.op._inputs_named("w_zero_point")), None)


def ConvInteger(
    x: Operand,
    w: Operand,
    x_zero_point: Operand | None = None,
    w_zero_point: Operand | None = None,
    *,
    auto_pad: str | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    dilations: Sequence[int] | None = None,
    group: int | None = None,
    kernel_shape: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ConvIntegerInst:
    """The convolution of x and w, each less its zero point.

    x: uint8, int8
    w: uint8, int8
    x_zero_point: uint8, int8
    w_zero_point: uint8, int8
    auto_pad: 'NOTSET' by default
    group: 1 by default
    """
    return ConvIntegerInst(
        add_operation(
            "ConvInteger",
            [x, w, x_zero_point, w_zero_point],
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

    X: float32, float16, float64, bfloat16
    W: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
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


class CosInst(Inst):
    """An operation of type Cos."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Cos(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> CosInst:
    """The cosine.

    input: float32, float16, float64, bfloat16
    """
    return CosInst(add_operation("Cos", [input], {}, name, graph))


class CoshInst(Inst):
    """An operation of type Cosh."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Cosh(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> CoshInst:
    """The hyperbolic cosine.

    input: float32, float16, float64, bfloat16
    """
    return CoshInst(add_operation("Cosh", [input], {}, name, graph))


class CumProdInst(Inst):
    """An operation of type CumProd."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def x(self) -> Input:
        return self.op._inputs_named("x")[0]

    @property
    def axis(self) -> Input:
        return self.op._inputs_named("axis")[0]


def CumProd(
    x: Operand,
    axis: Operand,
    *,
    exclusive: int | None = None,
    reverse: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> CumProdInst:
    """Running products along an axis.

    x: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axis: int32, int64
    exclusive: 0 by default
    reverse: 0 by default
    """
    return CumProdInst(add_operation("CumProd", [x, axis], {"exclusive": exclusive, "reverse": reverse}, name, graph))


class CumSumInst(Inst):
    """An operation of type CumSum."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def x(self) -> Input:
        return self.op._inputs_named("x")[0]

    @property
    def axis(self) -> Input:
        return self.op._inputs_named("axis")[0]


def CumSum(
    x: Operand,
    axis: Operand,
    *,
    exclusive: int | None = None,
    reverse: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> CumSumInst:
    """Running sums along an axis.

    x: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axis: int32, int64
    exclusive: 0 by default
    reverse: 0 by default
    """
    return CumSumInst(add_operation("CumSum", [x, axis], {"exclusive": exclusive, "reverse": reverse}, name, graph))


class DFTInst(Inst):
    """An operation of type DFT."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def dft_length(self) -> Input | None:
        return next(iter(self.op._inputs_named("dft_length")), None)

    @property
    def axis(self) -> Input | None:
        return next(iter(self.op._inputs_named("axis")), None)


def DFT(
    input: Operand,
    dft_length: Operand | None = None,
    axis: Operand | None = None,
    *,
    inverse: int | None = None,
    onesided: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> DFTInst:
    """The discrete Fourier transform along an axis, or its inverse. The last axis has the complex parts.

    input: float32, float16, float64, bfloat16
    dft_length: int32, int64
    axis: int64
    inverse: 0 by default
    onesided: 0 by default
    """
    return DFTInst(
        add_operation("DFT", [input, dft_length, axis], {"inverse": inverse, "onesided": onesided}, name, graph)
    )


class DeformConvInst(Inst):
    """An operation of type DeformConv."""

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
    def offset(self) -> Input:
        return self.op._inputs_named("offset")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)

    @property
    def mask(self) -> Input | None:
        return next(iter(self.op._inputs_named("mask")), None)


def DeformConv(
    X: Operand,
    W: Operand,
    offset: Operand,
    B: Operand | None = None,
    mask: Operand | None = None,
    *,
    dilations: Sequence[int] | None = None,
    group: int | None = None,
    kernel_shape: Sequence[int] | None = None,
    offset_group: int | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> DeformConvInst:
    """A convolution whose taps are moved by offsets and scaled by a mask.

    X: float32, float16, float64, bfloat16
    W: float32, float16, float64, bfloat16
    offset: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    mask: float32, float16, float64, bfloat16
    group: 1 by default
    offset_group: 1 by default
    """
    return DeformConvInst(
        add_operation(
            "DeformConv",
            [X, W, offset, B, mask],
            {
                "dilations": dilations,
                "group": group,
                "kernel_shape": kernel_shape,
                "offset_group": offset_group,
                "pads": pads,
                "strides": strides,
            },
            name,
            graph,
        )
    )


class DepthToSpaceInst(Inst):
    """An operation of type DepthToSpace."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def DepthToSpace(
    input: Operand, *, blocksize: int, mode: str | None = None, name: str | None = None, graph: Graph | None = None
) -> DepthToSpaceInst:
    """Moves channels into square blocks of pixels.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    mode: 'DCR' by default
    """
    return DepthToSpaceInst(add_operation("DepthToSpace", [input], {"blocksize": blocksize, "mode": mode}, name, graph))


class DequantizeLinearInst(Inst):
    """An operation of type DequantizeLinear."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def x(self) -> Input:
        return self.op._inputs_named("x")[0]

    @property
    def x_scale(self) -> Input:
        return self.op._inputs_named("x_scale")[0]

    @property
    def x_zero_point(self) -> Input | None:
        return next(iter(self.op._inputs_named("x_zero_point")), None)


def DequantizeLinear(
    x: Operand,
    x_scale: Operand,
    x_zero_point: Operand | None = None,
    *,
    axis: int | None = None,
    block_size: int | None = None,
    output_dtype: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> DequantizeLinearInst:
    """(x - x_zero_point) * x_scale.

    x: uint8, int8, uint16, int16, int32
    x_scale: float32, float16, float64, bfloat16
    x_zero_point: uint8, int8, uint16, int16, int32
    axis: 1 by default
    block_size: 0 by default
    output_dtype: 0 by default
    """
    return DequantizeLinearInst(
        add_operation(
            "DequantizeLinear",
            [x, x_scale, x_zero_point],
            {"axis": axis, "block_size": block_size, "output_dtype": output_dtype},
            name,
            graph,
        )
    )


class DetInst(Inst):
    """An operation of type Det."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Det(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> DetInst:
    """The determinant of each matrix.

    X: float32, float16, float64, bfloat16
    """
    return DetInst(add_operation("Det", [X], {}, name, graph))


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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    data: float32, float16, float64, bfloat16
    ratio: float32, float16, float64, bfloat16
    training_mode: bool
    """
    return DropoutInst(add_operation("Dropout", [data, ratio, training_mode], {"seed": seed}, name, graph))


class DynamicQuantizeLinearInst(Inst):
    """An operation of type DynamicQuantizeLinear."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def y_scale(self) -> Output:
        return self.op._outputs_named("y_scale")[0]

    @property
    def y_zero_point(self) -> Output:
        return self.op._outputs_named("y_zero_point")[0]

    @property
    def x(self) -> Input:
        return self.op._inputs_named("x")[0]


def DynamicQuantizeLinear(
    x: Operand, *, name: str | None = None, graph: Graph | None = None
) -> DynamicQuantizeLinearInst:
    """Quantizes x to uint8 over its own range, widened to include 0.

    x: float32
    """
    return DynamicQuantizeLinearInst(add_operation("DynamicQuantizeLinear", [x], {}, name, graph))


class EinsumInst(Inst):
    """An operation of type Einsum."""

    @property
    def Output(self) -> Output:
        return self.op._outputs_named("Output")[0]

    @property
    def Inputs(self) -> list[Input]:
        return self.op._inputs_named("Inputs")


def Einsum(
    Inputs: Sequence[Operand], *, equation: str, name: str | None = None, graph: Graph | None = None
) -> EinsumInst:
    """Sums of products, by an equation such as ij,jk->ik.

    Inputs: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return EinsumInst(
        add_operation("Einsum", [*variadic("Einsum", "Inputs", Inputs)], {"equation": equation}, name, graph)
    )


class EluInst(Inst):
    """An operation of type Elu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Elu(X: Operand, *, alpha: float | None = None, name: str | None = None, graph: Graph | None = None) -> EluInst:
    """X where it is positive, and alpha * (exp(X) - 1) elsewhere.

    X: float32, float16, float64, bfloat16
    alpha: 1.0 by default
    """
    return EluInst(add_operation("Elu", [X], {"alpha": alpha}, name, graph))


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

    A: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    """
    return EqualInst(add_operation("Equal", [A, B], {}, name, graph))


class ErfInst(Inst):
    """An operation of type Erf."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Erf(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> ErfInst:
    """The error function.

    input: float32, float16, float64, bfloat16
    """
    return ErfInst(add_operation("Erf", [input], {}, name, graph))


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

    input: float32, float16, float64, bfloat16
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

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    shape: int64
    """
    return ExpandInst(add_operation("Expand", [input, shape], {}, name, graph))


class Expm1Inst(Inst):
    """An operation of type Expm1."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Expm1(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> Expm1Inst:
    """exp(input) - 1, exact also near 0.

    input: float32, float16, float64, bfloat16
    """
    return Expm1Inst(add_operation("Expm1", [input], {}, name, graph))


class EyeLikeInst(Inst):
    """An operation of type EyeLike."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def EyeLike(
    input: Operand,
    *,
    dtype: int | None = None,
    k: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> EyeLikeInst:
    """A matrix of the input's shape, with ones on diagonal k.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    k: 0 by default
    """
    return EyeLikeInst(add_operation("EyeLike", [input], {"dtype": dtype, "k": k}, name, graph))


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


class FastGeluInst(Inst):
    """An operation of type FastGelu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def bias(self) -> Input | None:
        return next(iter(self.op._inputs_named("bias")), None)


def FastGelu(
    X: Operand, bias: Operand | None = None, *, name: str | None = None, graph: Graph | None = None
) -> FastGeluInst:
    """Gelu by tanh, of X + bias.

    X: float32, float16, float64, bfloat16
    bias: float32, float16, float64, bfloat16
    """
    return FastGeluInst(add_operation("FastGelu", [X, bias], {}, name, graph))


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

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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

    X: float32, float16, float64, bfloat16
    """
    return FloorInst(add_operation("Floor", [X], {}, name, graph))


class FusedMatMulInst(Inst):
    """An operation of type FusedMatMul."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def FusedMatMul(
    A: Operand,
    B: Operand,
    *,
    alpha: float | None = None,
    transA: int | None = None,
    transB: int | None = None,
    transBatchA: int | None = None,
    transBatchB: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> FusedMatMulInst:
    """alpha * A * B, with A and B transposed if asked.

    A: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    alpha: 1.0 by default
    transA: 0 by default
    transB: 0 by default
    transBatchA: 0 by default
    transBatchB: 0 by default
    """
    return FusedMatMulInst(
        add_operation(
            "FusedMatMul",
            [A, B],
            {
                "alpha": alpha,
                "transA": transA,
                "transB": transB,
                "transBatchA": transBatchA,
                "transBatchB": transBatchB,
            },
            name,
            graph,
        )
    )


class GRUInst(Inst):
    """An operation of type GRU."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def Y_h(self) -> Output:
        return self.op._outputs_named("Y_h")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def W(self) -> Input:
        return self.op._inputs_named("W")[0]

    @property
    def R(self) -> Input:
        return self.op._inputs_named("R")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)

    @property
    def sequence_lens(self) -> Input | None:
        return next(iter(self.op._inputs_named("sequence_lens")), None)

    @property
    def initial_h(self) -> Input | None:
        return next(iter(self.op._inputs_named("initial_h")), None)


def GRU(
    X: Operand,
    W: Operand,
    R: Operand,
    B: Operand | None = None,
    sequence_lens: Operand | None = None,
    initial_h: Operand | None = None,
    *,
    activation_alpha: Sequence[float] | None = None,
    activation_beta: Sequence[float] | None = None,
    activations: Sequence[str] | None = None,
    clip: float | None = None,
    direction: str | None = None,
    hidden_size: int | None = None,
    layout: int | None = None,
    linear_before_reset: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> GRUInst:
    """A layer of gated recurrent units. Its gates are update, reset and hidden.

    X: float32, float16, float64, bfloat16
    W: float32, float16, float64, bfloat16
    R: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    sequence_lens: int32
    initial_h: float32, float16, float64, bfloat16
    direction: 'forward' by default
    layout: 0 by default
    linear_before_reset: 0 by default
    """
    return GRUInst(
        add_operation(
            "GRU",
            [X, W, R, B, sequence_lens, initial_h],
            {
                "activation_alpha": activation_alpha,
                "activation_beta": activation_beta,
                "activations": activations,
                "clip": clip,
                "direction": direction,
                "hidden_size": hidden_size,
                "layout": layout,
                "linear_before_reset": linear_before_reset,
            },
            name,
            graph,
        )
    )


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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    indices: int32, int64
    axis: 0 by default
    """
    return GatherInst(add_operation("Gather", [data, indices], {"axis": axis}, name, graph))


class GatherElementsInst(Inst):
    """An operation of type GatherElements."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def indices(self) -> Input:
        return self.op._inputs_named("indices")[0]


def GatherElements(
    data: Operand, indices: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> GatherElementsInst:
    """For each index, the element that it names along an axis.

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    indices: int32, int64
    axis: 0 by default
    """
    return GatherElementsInst(add_operation("GatherElements", [data, indices], {"axis": axis}, name, graph))


class GatherNDInst(Inst):
    """An operation of type GatherND."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def indices(self) -> Input:
        return self.op._inputs_named("indices")[0]


def GatherND(
    data: Operand,
    indices: Operand,
    *,
    batch_dims: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> GatherNDInst:
    """The slices of the data that tuples of indices name.

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    indices: int32, int64
    batch_dims: 0 by default
    """
    return GatherNDInst(add_operation("GatherND", [data, indices], {"batch_dims": batch_dims}, name, graph))


class GeGLUInst(Inst):
    """An operation of type GeGLU."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def GeGLU(
    A: Operand, B: Operand, *, approximate: str | None = None, name: str | None = None, graph: Graph | None = None
) -> GeGLUInst:
    """Gelu(A) * B.

    A: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    approximate: 'none' by default
    """
    return GeGLUInst(add_operation("GeGLU", [A, B], {"approximate": approximate}, name, graph))


class GeluInst(Inst):
    """An operation of type Gelu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Gelu(
    X: Operand, *, approximate: str | None = None, name: str | None = None, graph: Graph | None = None
) -> GeluInst:
    """X times the normal distribution function of X, exactly or by tanh.

    X: float32, float16, float64, bfloat16
    approximate: 'none' by default
    """
    return GeluInst(add_operation("Gelu", [X], {"approximate": approximate}, name, graph))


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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    C: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    X: float32, float16, float64, bfloat16
    """
    return GlobalAveragePoolInst(add_operation("GlobalAveragePool", [X], {}, name, graph))


class GlobalLpPoolInst(Inst):
    """An operation of type GlobalLpPool."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def GlobalLpPool(
    X: Operand, *, p: int | None = None, name: str | None = None, graph: Graph | None = None
) -> GlobalLpPoolInst:
    """The p-norm over the spatial axes.

    X: float32, float16, float64, bfloat16
    p: 2 by default
    """
    return GlobalLpPoolInst(add_operation("GlobalLpPool", [X], {"p": p}, name, graph))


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

    X: float32, float16, float64, bfloat16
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

    Inputs: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return GreaterOrEqualInst(add_operation("GreaterOrEqual", [A, B], {}, name, graph))


class GridSampleInst(Inst):
    """An operation of type GridSample."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def grid(self) -> Input:
        return self.op._inputs_named("grid")[0]


def GridSample(
    X: Operand,
    grid: Operand,
    *,
    align_corners: int | None = None,
    mode: str | None = None,
    padding_mode: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> GridSampleInst:
    """Reads the images X at the points of a grid, whose coordinates run from -1 to 1.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    grid: float32, float16, float64, bfloat16
    align_corners: 0 by default
    mode: 'linear' by default
    padding_mode: 'zeros' by default
    """
    return GridSampleInst(
        add_operation(
            "GridSample",
            [X, grid],
            {"align_corners": align_corners, "mode": mode, "padding_mode": padding_mode},
            name,
            graph,
        )
    )


class GroupNormalizationInst(Inst):
    """An operation of type GroupNormalization."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def scale(self) -> Input:
        return self.op._inputs_named("scale")[0]

    @property
    def bias(self) -> Input:
        return self.op._inputs_named("bias")[0]


def GroupNormalization(
    X: Operand,
    scale: Operand,
    bias: Operand,
    *,
    num_groups: int,
    epsilon: float | None = None,
    stash_type: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> GroupNormalizationInst:
    """Normalises each group of channels of each image, then scales and shifts.

    X: float32, float16, float64, bfloat16
    scale: float32, float16, float64, bfloat16
    bias: float32, float16, float64, bfloat16
    epsilon: 9.999999747378752e-06 by default
    stash_type: 1 by default
    """
    return GroupNormalizationInst(
        add_operation(
            "GroupNormalization",
            [X, scale, bias],
            {"num_groups": num_groups, "epsilon": epsilon, "stash_type": stash_type},
            name,
            graph,
        )
    )


class GroupedMatMulInst(Inst):
    """An operation of type GroupedMatMul."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def weights(self) -> Input:
        return self.op._inputs_named("weights")[0]

    @property
    def group_indices(self) -> Input:
        return self.op._inputs_named("group_indices")[0]

    @property
    def bias(self) -> Input | None:
        return next(iter(self.op._inputs_named("bias")), None)


def GroupedMatMul(
    input: Operand,
    weights: Operand,
    group_indices: Operand,
    bias: Operand | None = None,
    *,
    transB: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> GroupedMatMulInst:
    """Each row times each of the matrices that its indices choose, plus their biases.

    input: float32, float16, float64, bfloat16
    weights: float32, float16, float64, bfloat16
    group_indices: int32, int64
    bias: float32, float16, float64, bfloat16
    transB: 0 by default
    """
    return GroupedMatMulInst(
        add_operation("GroupedMatMul", [input, weights, group_indices, bias], {"transB": transB}, name, graph)
    )


class HammingWindowInst(Inst):
    """An operation of type HammingWindow."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def size(self) -> Input:
        return self.op._inputs_named("size")[0]


def HammingWindow(
    size: Operand,
    *,
    output_datatype: int | None = None,
    periodic: int | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> HammingWindowInst:
    """Hamming's window.

    size: int32, int64
    output_datatype: 1 by default
    periodic: 1 by default
    """
    return HammingWindowInst(
        add_operation(
            "HammingWindow",
            [size],
            {"output_datatype": output_datatype, "periodic": periodic, "alpha": alpha, "beta": beta},
            name,
            graph,
        )
    )


class HannWindowInst(Inst):
    """An operation of type HannWindow."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def size(self) -> Input:
        return self.op._inputs_named("size")[0]


def HannWindow(
    size: Operand,
    *,
    output_datatype: int | None = None,
    periodic: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> HannWindowInst:
    """Hann's window.

    size: int32, int64
    output_datatype: 1 by default
    periodic: 1 by default
    """
    return HannWindowInst(
        add_operation("HannWindow", [size], {"output_datatype": output_datatype, "periodic": periodic}, name, graph)
    )


class HardSigmoidInst(Inst):
    """An operation of type HardSigmoid."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def HardSigmoid(
    X: Operand,
    *,
    alpha: float | None = None,
    beta: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> HardSigmoidInst:
    """alpha * X + beta, limited to 0 to 1.

    X: float32, float16, float64, bfloat16
    alpha: 0.20000000298023224 by default
    beta: 0.5 by default
    """
    return HardSigmoidInst(add_operation("HardSigmoid", [X], {"alpha": alpha, "beta": beta}, name, graph))


class HardSwishInst(Inst):
    """An operation of type HardSwish."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def HardSwish(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> HardSwishInst:
    """X times X / 6 + 0.5 limited to 0 to 1.

    X: float32, float16, float64, bfloat16
    """
    return HardSwishInst(add_operation("HardSwish", [X], {}, name, graph))


class HardmaxInst(Inst):
    """An operation of type Hardmax."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Hardmax(
    input: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> HardmaxInst:
    """1 for the first maximum along an axis, and 0 elsewhere.

    input: float32, float16, float64, bfloat16
    axis: -1 by default
    """
    return HardmaxInst(add_operation("Hardmax", [input], {"axis": axis}, name, graph))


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

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16, sequence, none
    """
    return IdentityInst(add_operation("Identity", [input], {}, name, graph))


class ImputerInst(Inst):
    """An operation of type Imputer."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Imputer(
    X: Operand,
    *,
    imputed_value_floats: Sequence[float] | None = None,
    imputed_value_int64s: Sequence[int] | None = None,
    replaced_value_float: float | None = None,
    replaced_value_int64: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ImputerInst:
    """Replaces missing values.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    replaced_value_float: 0.0 by default
    replaced_value_int64: 0 by default
    """
    return ImputerInst(
        add_operation(
            "Imputer",
            [X],
            {
                "imputed_value_floats": imputed_value_floats,
                "imputed_value_int64s": imputed_value_int64s,
                "replaced_value_float": replaced_value_float,
                "replaced_value_int64": replaced_value_int64,
            },
            name,
            graph,
        )
    )


class InstanceNormalizationInst(Inst):
    """An operation of type InstanceNormalization."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def scale(self) -> Input:
        return self.op._inputs_named("scale")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def InstanceNormalization(
    input: Operand,
    scale: Operand,
    B: Operand,
    *,
    epsilon: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> InstanceNormalizationInst:
    """Normalises each channel of each image, then scales and shifts.

    input: float32, float16, float64, bfloat16
    scale: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    epsilon: 9.999999747378752e-06 by default
    """
    return InstanceNormalizationInst(
        add_operation("InstanceNormalization", [input, scale, B], {"epsilon": epsilon}, name, graph)
    )


class IsInfInst(Inst):
    """An operation of type IsInf."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def IsInf(
    X: Operand,
    *,
    detect_negative: int | None = None,
    detect_positive: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> IsInfInst:
    """Whether X is infinite.

    X: float32, float16, float64, bfloat16
    detect_negative: 1 by default
    detect_positive: 1 by default
    """
    return IsInfInst(
        add_operation(
            "IsInf", [X], {"detect_negative": detect_negative, "detect_positive": detect_positive}, name, graph
        )
    )


class IsNaNInst(Inst):
    """An operation of type IsNaN."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def IsNaN(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> IsNaNInst:
    """Whether X is not a number.

    X: float32, float16, float64, bfloat16
    """
    return IsNaNInst(add_operation("IsNaN", [X], {}, name, graph))


class LRNInst(Inst):
    """An operation of type LRN."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def LRN(
    X: Operand,
    *,
    size: int,
    alpha: float | None = None,
    beta: float | None = None,
    bias: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> LRNInst:
    """Divides by a power of the mean square over neighbouring channels.

    X: float32, float16, float64, bfloat16
    alpha: 9.999999747378752e-05 by default
    beta: 0.75 by default
    bias: 1.0 by default
    """
    return LRNInst(add_operation("LRN", [X], {"size": size, "alpha": alpha, "beta": beta, "bias": bias}, name, graph))


class LSTMInst(Inst):
    """An operation of type LSTM."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def Y_h(self) -> Output:
        return self.op._outputs_named("Y_h")[0]

    @property
    def Y_c(self) -> Output:
        return self.op._outputs_named("Y_c")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def W(self) -> Input:
        return self.op._inputs_named("W")[0]

    @property
    def R(self) -> Input:
        return self.op._inputs_named("R")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)

    @property
    def sequence_lens(self) -> Input | None:
        return next(iter(self.op._inputs_named("sequence_lens")), None)

    @property
    def initial_h(self) -> Input | None:
        return next(iter(self.op._inputs_named("initial_h")), None)

    @property
    def initial_c(self) -> Input | None:
        return next(iter(self.op._inputs_named("initial_c")), None)

    @property
    def P(self) -> Input | None:
        return next(iter(self.op._inputs_named("P")), None)


def LSTM(
    X: Operand,
    W: Operand,
    R: Operand,
    B: Operand | None = None,
    sequence_lens: Operand | None = None,
    initial_h: Operand | None = None,
    initial_c: Operand | None = None,
    P: Operand | None = None,
    *,
    activation_alpha: Sequence[float] | None = None,
    activation_beta: Sequence[float] | None = None,
    activations: Sequence[str] | None = None,
    clip: float | None = None,
    direction: str | None = None,
    hidden_size: int | None = None,
    layout: int | None = None,
    input_forget: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> LSTMInst:
    """A long short-term memory layer. Its gates are input, output, forget and cell.

    X: float32, float16, float64, bfloat16
    W: float32, float16, float64, bfloat16
    R: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    sequence_lens: int32
    initial_h: float32, float16, float64, bfloat16
    initial_c: float32, float16, float64, bfloat16
    P: float32, float16, float64, bfloat16
    direction: 'forward' by default
    layout: 0 by default
    input_forget: 0 by default
    """
    return LSTMInst(
        add_operation(
            "LSTM",
            [X, W, R, B, sequence_lens, initial_h, initial_c, P],
            {
                "activation_alpha": activation_alpha,
                "activation_beta": activation_beta,
                "activations": activations,
                "clip": clip,
                "direction": direction,
                "hidden_size": hidden_size,
                "layout": layout,
                "input_forget": input_forget,
            },
            name,
            graph,
        )
    )


class LayerNormalizationInst(Inst):
    """An operation of type LayerNormalization."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def Mean(self) -> Output:
        return self.op._outputs_named("Mean")[0]

    @property
    def InvStdDev(self) -> Output:
        return self.op._outputs_named("InvStdDev")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def Scale(self) -> Input:
        return self.op._inputs_named("Scale")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)


def LayerNormalization(
    X: Operand,
    Scale: Operand,
    B: Operand | None = None,
    *,
    axis: int | None = None,
    epsilon: float | None = None,
    stash_type: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> LayerNormalizationInst:
    """Gives the axes from `axis` on a mean of 0 and a variance of 1, then scales and shifts.

    X: float32, float16, float64, bfloat16
    Scale: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    axis: -1 by default
    epsilon: 9.999999747378752e-06 by default
    stash_type: 1 by default
    """
    return LayerNormalizationInst(
        add_operation(
            "LayerNormalization",
            [X, Scale, B],
            {"axis": axis, "epsilon": epsilon, "stash_type": stash_type},
            name,
            graph,
        )
    )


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

    X: float32, float16, float64, bfloat16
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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return LessOrEqualInst(add_operation("LessOrEqual", [A, B], {}, name, graph))


class LinearAttentionInst(Inst):
    """An operation of type LinearAttention."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def present_state(self) -> Output:
        return self.op._outputs_named("present_state")[0]

    @property
    def states(self) -> Output:
        return self.op._outputs_named("states")[0]

    @property
    def query(self) -> Input:
        return self.op._inputs_named("query")[0]

    @property
    def key(self) -> Input:
        return self.op._inputs_named("key")[0]

    @property
    def value(self) -> Input:
        return self.op._inputs_named("value")[0]

    @property
    def past_state(self) -> Input | None:
        return next(iter(self.op._inputs_named("past_state")), None)

    @property
    def decay(self) -> Input | None:
        return next(iter(self.op._inputs_named("decay")), None)

    @property
    def beta(self) -> Input | None:
        return next(iter(self.op._inputs_named("beta")), None)


def LinearAttention(
    query: Operand,
    key: Operand,
    value: Operand,
    past_state: Operand | None = None,
    decay: Operand | None = None,
    beta: Operand | None = None,
    *,
    q_num_heads: int,
    kv_num_heads: int,
    v_num_heads: int | None = None,
    chunk_size: int | None = None,
    scale: float | None = None,
    update_rule: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> LinearAttentionInst:
    """Attention as a recurrence over a matrix for each head, with decay or the delta rule.

    query: float32, float16, float64, bfloat16
    key: float32, float16, float64, bfloat16
    value: float32, float16, float64, bfloat16
    past_state: float32, float16, float64, bfloat16
    decay: float32, float16, float64, bfloat16
    beta: float32, float16, float64, bfloat16
    v_num_heads: 0 by default
    chunk_size: 64 by default
    scale: 0.0 by default
    update_rule: 'gated_delta' by default
    """
    return LinearAttentionInst(
        add_operation(
            "LinearAttention",
            [query, key, value, past_state, decay, beta],
            {
                "q_num_heads": q_num_heads,
                "kv_num_heads": kv_num_heads,
                "v_num_heads": v_num_heads,
                "chunk_size": chunk_size,
                "scale": scale,
                "update_rule": update_rule,
            },
            name,
            graph,
        )
    )


class LinearRegressorInst(Inst):
    """An operation of type LinearRegressor."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def LinearRegressor(
    X: Operand,
    *,
    post_transform: str | None = None,
    coefficients: Sequence[float] | None = None,
    intercepts: Sequence[float] | None = None,
    targets: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> LinearRegressorInst:
    """X times the coefficients, plus the intercepts. Both train.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    post_transform: 'NONE' by default
    targets: 1 by default
    """
    return LinearRegressorInst(
        add_operation(
            "LinearRegressor",
            [X],
            {
                "post_transform": post_transform,
                "coefficients": coefficients,
                "intercepts": intercepts,
                "targets": targets,
            },
            name,
            graph,
        )
    )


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

    input: float32, float16, float64, bfloat16
    """
    return LogInst(add_operation("Log", [input], {}, name, graph))


class Log1pInst(Inst):
    """An operation of type Log1p."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Log1p(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> Log1pInst:
    """log(1 + input), exact also near 0.

    input: float32, float16, float64, bfloat16
    """
    return Log1pInst(add_operation("Log1p", [input], {}, name, graph))


class LogCumSumExpInst(Inst):
    """An operation of type LogCumSumExp."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def LogCumSumExp(
    X: Operand, *, axis: int | None = None, name: str | None = None, graph: Graph | None = None
) -> LogCumSumExpInst:
    """The logarithm of running sums of exponentials along an axis.

    X: float32, float16, float64, bfloat16
    axis: 0 by default
    """
    return LogCumSumExpInst(add_operation("LogCumSumExp", [X], {"axis": axis}, name, graph))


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

    input: float32, float16, float64, bfloat16
    axis: -1 by default
    """
    return LogSoftmaxInst(add_operation("LogSoftmax", [input], {"axis": axis}, name, graph))


class LpNormalizationInst(Inst):
    """An operation of type LpNormalization."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def LpNormalization(
    input: Operand,
    *,
    axis: int | None = None,
    p: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> LpNormalizationInst:
    """Divides by the p-norm along an axis, unless that is 0.

    input: float32, float16, float64, bfloat16
    axis: -1 by default
    p: 2 by default
    """
    return LpNormalizationInst(add_operation("LpNormalization", [input], {"axis": axis, "p": p}, name, graph))


class LpPoolInst(Inst):
    """An operation of type LpPool."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def LpPool(
    X: Operand,
    *,
    auto_pad: str | None = None,
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    kernel_shape: Sequence[int],
    p: int | None = None,
    ceil_mode: int | None = None,
    dilations: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> LpPoolInst:
    """The p-norm of each window.

    X: float32, float16, float64, bfloat16
    auto_pad: 'NOTSET' by default
    p: 2 by default
    ceil_mode: 0 by default
    """
    return LpPoolInst(
        add_operation(
            "LpPool",
            [X],
            {
                "auto_pad": auto_pad,
                "pads": pads,
                "strides": strides,
                "kernel_shape": kernel_shape,
                "p": p,
                "ceil_mode": ceil_mode,
                "dilations": dilations,
            },
            name,
            graph,
        )
    )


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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return MatMulInst(add_operation("MatMul", [A, B], {}, name, graph))


class MatMulIntegerInst(Inst):
    """An operation of type MatMulInteger."""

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
    def a_zero_point(self) -> Input | None:
        return next(iter(self.op._inputs_named("a_zero_point")), None)

    @property
    def b_zero_point(self) -> Input | None:
        return next(iter(self.op._inputs_named("b_zero_point")), None)


def MatMulInteger(
    A: Operand,
    B: Operand,
    a_zero_point: Operand | None = None,
    b_zero_point: Operand | None = None,
    *,
    name: str | None = None,
    graph: Graph | None = None,
) -> MatMulIntegerInst:
    """The matrix product of A and B, each less its zero point.

    A: uint8, int8
    B: uint8, int8
    a_zero_point: uint8, int8
    b_zero_point: uint8, int8
    """
    return MatMulIntegerInst(add_operation("MatMulInteger", [A, B, a_zero_point, b_zero_point], {}, name, graph))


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

    data_0: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    X: float32, uint8, int8, float16, float64, bfloat16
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


class MaxRoiPoolInst(Inst):
    """An operation of type MaxRoiPool."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def rois(self) -> Input:
        return self.op._inputs_named("rois")[0]


def MaxRoiPool(
    X: Operand,
    rois: Operand,
    *,
    pooled_shape: Sequence[int],
    spatial_scale: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> MaxRoiPoolInst:
    """The maximum of each of a fixed number of bins in each region.

    X: float32, float16, float64, bfloat16
    rois: float32, float16, float64, bfloat16
    spatial_scale: 1.0 by default
    """
    return MaxRoiPoolInst(
        add_operation(
            "MaxRoiPool", [X, rois], {"pooled_shape": pooled_shape, "spatial_scale": spatial_scale}, name, graph
        )
    )


class MaxUnpoolInst(Inst):
    """An operation of type MaxUnpool."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def I(self) -> Input:
        return self.op._inputs_named("I")[0]

    @property
    def output_shape(self) -> Input | None:
        return next(iter(self.op._inputs_named("output_shape")), None)


def MaxUnpool(
    X: Operand,
    I: Operand,
    output_shape: Operand | None = None,
    *,
    kernel_shape: Sequence[int],
    pads: Sequence[int] | None = None,
    strides: Sequence[int] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> MaxUnpoolInst:
    """Puts each element where MaxPool found it, among zeros.

    X: float32, float16, float64, bfloat16
    I: int64
    output_shape: int64
    """
    return MaxUnpoolInst(
        add_operation(
            "MaxUnpool",
            [X, I, output_shape],
            {"kernel_shape": kernel_shape, "pads": pads, "strides": strides},
            name,
            graph,
        )
    )


class MeanInst(Inst):
    """An operation of type Mean."""

    @property
    def mean(self) -> Output:
        return self.op._outputs_named("mean")[0]

    @property
    def data_0(self) -> list[Input]:
        return self.op._inputs_named("data_0")


def Mean(data_0: Sequence[Operand], *, name: str | None = None, graph: Graph | None = None) -> MeanInst:
    """The mean of the inputs, element by element.

    data_0: float32, float16, float64, bfloat16
    """
    return MeanInst(add_operation("Mean", [*variadic("Mean", "data_0", data_0)], {}, name, graph))


class MeanVarianceNormalizationInst(Inst):
    """An operation of type MeanVarianceNormalization."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def MeanVarianceNormalization(
    X: Operand,
    *,
    axes: Sequence[int] | None = None,
    epsilon: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> MeanVarianceNormalizationInst:
    """Gives the axes, by default 0, 2 and 3, a mean of 0 and a variance of 1.

    X: float32, float16, float64, bfloat16
    epsilon: 9.999999717180685e-10 by default
    """
    return MeanVarianceNormalizationInst(
        add_operation("MeanVarianceNormalization", [X], {"axes": axes, "epsilon": epsilon}, name, graph)
    )


class MelWeightMatrixInst(Inst):
    """An operation of type MelWeightMatrix."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def num_mel_bins(self) -> Input:
        return self.op._inputs_named("num_mel_bins")[0]

    @property
    def dft_length(self) -> Input:
        return self.op._inputs_named("dft_length")[0]

    @property
    def sample_rate(self) -> Input:
        return self.op._inputs_named("sample_rate")[0]

    @property
    def lower_edge_hertz(self) -> Input:
        return self.op._inputs_named("lower_edge_hertz")[0]

    @property
    def upper_edge_hertz(self) -> Input:
        return self.op._inputs_named("upper_edge_hertz")[0]


def MelWeightMatrix(
    num_mel_bins: Operand,
    dft_length: Operand,
    sample_rate: Operand,
    lower_edge_hertz: Operand,
    upper_edge_hertz: Operand,
    *,
    output_datatype: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> MelWeightMatrixInst:
    """The matrix that turns a spectrum into mel bins.

    num_mel_bins: int32, int64
    dft_length: int32, int64
    sample_rate: int32, int64
    lower_edge_hertz: float32, float16, float64, bfloat16
    upper_edge_hertz: float32, float16, float64, bfloat16
    output_datatype: 1 by default
    """
    return MelWeightMatrixInst(
        add_operation(
            "MelWeightMatrix",
            [num_mel_bins, dft_length, sample_rate, lower_edge_hertz, upper_edge_hertz],
            {"output_datatype": output_datatype},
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

    data_0: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return MinInst(add_operation("Min", [*variadic("Min", "data_0", data_0)], {}, name, graph))


class MishInst(Inst):
    """An operation of type Mish."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Mish(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> MishInst:
    """X * tanh(Softplus(X)).

    X: float32, float16, float64, bfloat16
    """
    return MishInst(add_operation("Mish", [X], {}, name, graph))


class ModInst(Inst):
    """An operation of type Mod."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Mod(
    A: Operand, B: Operand, *, fmod: int | None = None, name: str | None = None, graph: Graph | None = None
) -> ModInst:
    """The remainder of A / B, with the sign of B, or with fmod that of A.

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    fmod: 0 by default
    """
    return ModInst(add_operation("Mod", [A, B], {"fmod": fmod}, name, graph))


class MomentumInst(Inst):
    """An operation of type Momentum."""

    @property
    def outputs(self) -> list[Output]:
        return self.op._outputs_named("outputs")

    @property
    def R(self) -> Input:
        return self.op._inputs_named("R")[0]

    @property
    def T(self) -> Input:
        return self.op._inputs_named("T")[0]

    @property
    def inputs(self) -> list[Input]:
        return self.op._inputs_named("inputs")


def Momentum(
    R: Operand,
    T: Operand,
    inputs: Sequence[Operand],
    *,
    alpha: float,
    beta: float,
    mode: str,
    norm_coefficient: float,
    name: str | None = None,
    graph: Graph | None = None,
) -> MomentumInst:
    """One step of gradient descent with momentum, at the rate R after T steps.

    R: float32, float16, float64, bfloat16
    T: int64
    inputs: float32, float16, float64, bfloat16
    """
    return MomentumInst(
        add_operation(
            "Momentum",
            [R, T, *variadic("Momentum", "inputs", inputs)],
            {"alpha": alpha, "beta": beta, "mode": mode, "norm_coefficient": norm_coefficient},
            name,
            graph,
        )
    )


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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return MulInst(add_operation("Mul", [A, B], {}, name, graph))


class MultinomialInst(Inst):
    """An operation of type Multinomial."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Multinomial(
    input: Operand,
    *,
    seed: float | None = None,
    dtype: int | None = None,
    sample_size: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> MultinomialInst:
    """Draws classes from the softmax of each row.

    input: float32, float16, float64, bfloat16
    dtype: 6 by default
    sample_size: 1 by default
    """
    return MultinomialInst(
        add_operation("Multinomial", [input], {"seed": seed, "dtype": dtype, "sample_size": sample_size}, name, graph)
    )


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

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return NegInst(add_operation("Neg", [X], {}, name, graph))


class NegativeLogLikelihoodLossInst(Inst):
    """An operation of type NegativeLogLikelihoodLoss."""

    @property
    def loss(self) -> Output:
        return self.op._outputs_named("loss")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def target(self) -> Input:
        return self.op._inputs_named("target")[0]

    @property
    def weight(self) -> Input | None:
        return next(iter(self.op._inputs_named("weight")), None)


def NegativeLogLikelihoodLoss(
    input: Operand,
    target: Operand,
    weight: Operand | None = None,
    *,
    ignore_index: int | None = None,
    reduction: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> NegativeLogLikelihoodLossInst:
    """Minus the input at each target's class, along axis 1.

    input: float32, float16, float64, bfloat16
    target: int32, int64
    weight: float32, float16, float64, bfloat16
    reduction: 'mean' by default
    """
    return NegativeLogLikelihoodLossInst(
        add_operation(
            "NegativeLogLikelihoodLoss",
            [input, target, weight],
            {"ignore_index": ignore_index, "reduction": reduction},
            name,
            graph,
        )
    )


class NoOpInst(Inst):
    """An operation of type NoOp."""


def NoOp(*, name: str | None = None, graph: Graph | None = None) -> NoOpInst:
    """Does nothing but wait for its control inputs."""
    return NoOpInst(add_operation("NoOp", [], {}, name, graph))


class NonMaxSuppressionInst(Inst):
    """An operation of type NonMaxSuppression."""

    @property
    def selected_indices(self) -> Output:
        return self.op._outputs_named("selected_indices")[0]

    @property
    def boxes(self) -> Input:
        return self.op._inputs_named("boxes")[0]

    @property
    def scores(self) -> Input:
        return self.op._inputs_named("scores")[0]

    @property
    def max_output_boxes_per_class(self) -> Input | None:
        return next(iter(self.op._inputs_named("max_output_boxes_per_class")), None)

    @property
    def iou_threshold(self) -> Input | None:
        return next(iter(self.op._inputs_named("iou_threshold")), None)

    @property
    def score_threshold(self) -> Input | None:
        return next(iter(self.op._inputs_named("score_threshold")), None)


def NonMaxSuppression(
    boxes: Operand,
    scores: Operand,
    max_output_boxes_per_class: Operand | None = None,
    iou_threshold: Operand | None = None,
    score_threshold: Operand | None = None,
    *,
    center_point_box: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> NonMaxSuppressionInst:
    """The image, class and index of each box that no better one overlaps too much.

    boxes: float32
    scores: float32
    max_output_boxes_per_class: int64
    iou_threshold: float32
    score_threshold: float32
    center_point_box: 0 by default
    """
    return NonMaxSuppressionInst(
        add_operation(
            "NonMaxSuppression",
            [boxes, scores, max_output_boxes_per_class, iou_threshold, score_threshold],
            {"center_point_box": center_point_box},
            name,
            graph,
        )
    )


class NonZeroInst(Inst):
    """An operation of type NonZero."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def NonZero(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> NonZeroInst:
    """The coordinates of the elements that are not zero, with a row for each axis.

    X: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    """
    return NonZeroInst(add_operation("NonZero", [X], {}, name, graph))


class NormalizerInst(Inst):
    """An operation of type Normalizer."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Normalizer(
    X: Operand, *, norm: str | None = None, name: str | None = None, graph: Graph | None = None
) -> NormalizerInst:
    """Divides each row by its MAX, or its L1 or L2 norm.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    norm: 'MAX' by default
    """
    return NormalizerInst(add_operation("Normalizer", [X], {"norm": norm}, name, graph))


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


class OneHotInst(Inst):
    """An operation of type OneHot."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def indices(self) -> Input:
        return self.op._inputs_named("indices")[0]

    @property
    def depth(self) -> Input:
        return self.op._inputs_named("depth")[0]

    @property
    def values(self) -> Input:
        return self.op._inputs_named("values")[0]


def OneHot(
    indices: Operand,
    depth: Operand,
    values: Operand,
    *,
    axis: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> OneHotInst:
    """values[1] at each index along a new axis of size depth, and values[0] elsewhere.

    indices: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    depth: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    values: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    axis: -1 by default
    """
    return OneHotInst(add_operation("OneHot", [indices, depth, values], {"axis": axis}, name, graph))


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


class PReluInst(Inst):
    """An operation of type PRelu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def slope(self) -> Input:
        return self.op._inputs_named("slope")[0]


def PRelu(X: Operand, slope: Operand, *, name: str | None = None, graph: Graph | None = None) -> PReluInst:
    """X where it is positive, and slope * X elsewhere.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    slope: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return PReluInst(add_operation("PRelu", [X, slope], {}, name, graph))


class PackInst(Inst):
    """An operation of type Pack."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Pack(
    X: Operand,
    *,
    axis: int | None = None,
    bits: int | None = None,
    group_size: int | None = None,
    radix: int | None = None,
    output_type: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> PackInst:
    """Packs small codes into words along an axis.

    X: uint8
    axis: -1 by default
    output_type: 2 by default
    """
    return PackInst(
        add_operation(
            "Pack",
            [X],
            {"axis": axis, "bits": bits, "group_size": group_size, "radix": radix, "output_type": output_type},
            name,
            graph,
        )
    )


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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    pads: int64
    constant_value: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    Y: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return PowInst(add_operation("Pow", [X, Y], {}, name, graph))


class QLinearConvInst(Inst):
    """An operation of type QLinearConv."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def x(self) -> Input:
        return self.op._inputs_named("x")[0]

    @property
    def x_scale(self) -> Input:
        return self.op._inputs_named("x_scale")[0]

    @property
    def x_zero_point(self) -> Input:
        return self.op._inputs_named("x_zero_point")[0]

    @property
    def w(self) -> Input:
        return self.op._inputs_named("w")[0]

    @property
    def w_scale(self) -> Input:
        return self.op._inputs_named("w_scale")[0]

    @property
    def w_zero_point(self) -> Input:
        return self.op._inputs_named("w_zero_point")[0]

    @property
    def y_scale(self) -> Input:
        return self.op._inputs_named("y_scale")[0]

    @property
    def y_zero_point(self) -> Input:
        return self.op._inputs_named("y_zero_point")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)


def QLinearConv(
    x: Operand,
    x_scale: Operand,
    x_zero_point: Operand,
    w: Operand,
    w_scale: Operand,
    w_zero_point: Operand,
    y_scale: Operand,
    y_zero_point: Operand,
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
) -> QLinearConvInst:
    """The quantized convolution of quantized images and filters.

    x: uint8, int8
    x_scale: float32, float16, float64, bfloat16
    x_zero_point: uint8, int8
    w: uint8, int8
    w_scale: float32, float16, float64, bfloat16
    w_zero_point: uint8, int8
    y_scale: float32, float16, float64, bfloat16
    y_zero_point: uint8, int8
    B: int32
    auto_pad: 'NOTSET' by default
    group: 1 by default
    """
    return QLinearConvInst(
        add_operation(
            "QLinearConv",
            [x, x_scale, x_zero_point, w, w_scale, w_zero_point, y_scale, y_zero_point, B],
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


class QLinearMatMulInst(Inst):
    """An operation of type QLinearMatMul."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def a(self) -> Input:
        return self.op._inputs_named("a")[0]

    @property
    def a_scale(self) -> Input:
        return self.op._inputs_named("a_scale")[0]

    @property
    def a_zero_point(self) -> Input:
        return self.op._inputs_named("a_zero_point")[0]

    @property
    def b(self) -> Input:
        return self.op._inputs_named("b")[0]

    @property
    def b_scale(self) -> Input:
        return self.op._inputs_named("b_scale")[0]

    @property
    def b_zero_point(self) -> Input:
        return self.op._inputs_named("b_zero_point")[0]

    @property
    def y_scale(self) -> Input:
        return self.op._inputs_named("y_scale")[0]

    @property
    def y_zero_point(self) -> Input:
        return self.op._inputs_named("y_zero_point")[0]


def QLinearMatMul(
    a: Operand,
    a_scale: Operand,
    a_zero_point: Operand,
    b: Operand,
    b_scale: Operand,
    b_zero_point: Operand,
    y_scale: Operand,
    y_zero_point: Operand,
    *,
    name: str | None = None,
    graph: Graph | None = None,
) -> QLinearMatMulInst:
    """The quantized product of two quantized matrices.

    a: uint8, int8
    a_scale: float32, float16, float64, bfloat16
    a_zero_point: uint8, int8
    b: uint8, int8
    b_scale: float32, float16, float64, bfloat16
    b_zero_point: uint8, int8
    y_scale: float32, float16, float64, bfloat16
    y_zero_point: uint8, int8
    """
    return QLinearMatMulInst(
        add_operation(
            "QLinearMatMul",
            [a, a_scale, a_zero_point, b, b_scale, b_zero_point, y_scale, y_zero_point],
            {},
            name,
            graph,
        )
    )


class QuantizeLinearInst(Inst):
    """An operation of type QuantizeLinear."""

    @property
    def y(self) -> Output:
        return self.op._outputs_named("y")[0]

    @property
    def x(self) -> Input:
        return self.op._inputs_named("x")[0]

    @property
    def y_scale(self) -> Input:
        return self.op._inputs_named("y_scale")[0]

    @property
    def y_zero_point(self) -> Input | None:
        return next(iter(self.op._inputs_named("y_zero_point")), None)


def QuantizeLinear(
    x: Operand,
    y_scale: Operand,
    y_zero_point: Operand | None = None,
    *,
    axis: int | None = None,
    block_size: int | None = None,
    saturate: int | None = None,
    output_dtype: int | None = None,
    precision: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> QuantizeLinearInst:
    """x / y_scale + y_zero_point, rounded to even and saturated.

    x: float32, int32, float16, float64, bfloat16
    y_scale: float32, int32, float16, float64, bfloat16
    y_zero_point: uint8, int8, uint16, int16
    axis: 1 by default
    block_size: 0 by default
    saturate: 1 by default
    output_dtype: 0 by default
    precision: 0 by default
    """
    return QuantizeLinearInst(
        add_operation(
            "QuantizeLinear",
            [x, y_scale, y_zero_point],
            {
                "axis": axis,
                "block_size": block_size,
                "saturate": saturate,
                "output_dtype": output_dtype,
                "precision": precision,
            },
            name,
            graph,
        )
    )


class QuickGeluInst(Inst):
    """An operation of type QuickGelu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def QuickGelu(
    X: Operand, *, alpha: float | None = None, name: str | None = None, graph: Graph | None = None
) -> QuickGeluInst:
    """X * Sigmoid(alpha * X).

    X: float32, float16, float64, bfloat16
    alpha: 1.7020000219345093 by default
    """
    return QuickGeluInst(add_operation("QuickGelu", [X], {"alpha": alpha}, name, graph))


class RMSNormalizationInst(Inst):
    """An operation of type RMSNormalization."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def scale(self) -> Input:
        return self.op._inputs_named("scale")[0]


def RMSNormalization(
    X: Operand,
    scale: Operand,
    *,
    axis: int | None = None,
    epsilon: float | None = None,
    stash_type: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RMSNormalizationInst:
    """Gives the axes from `axis` on a mean square of 1, then scales.

    X: float32, float16, float64, bfloat16
    scale: float32, float16, float64, bfloat16
    axis: -1 by default
    epsilon: 9.999999747378752e-06 by default
    stash_type: 1 by default
    """
    return RMSNormalizationInst(
        add_operation(
            "RMSNormalization", [X, scale], {"axis": axis, "epsilon": epsilon, "stash_type": stash_type}, name, graph
        )
    )


class RNNInst(Inst):
    """An operation of type RNN."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def Y_h(self) -> Output:
        return self.op._outputs_named("Y_h")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def W(self) -> Input:
        return self.op._inputs_named("W")[0]

    @property
    def R(self) -> Input:
        return self.op._inputs_named("R")[0]

    @property
    def B(self) -> Input | None:
        return next(iter(self.op._inputs_named("B")), None)

    @property
    def sequence_lens(self) -> Input | None:
        return next(iter(self.op._inputs_named("sequence_lens")), None)

    @property
    def initial_h(self) -> Input | None:
        return next(iter(self.op._inputs_named("initial_h")), None)


def RNN(
    X: Operand,
    W: Operand,
    R: Operand,
    B: Operand | None = None,
    sequence_lens: Operand | None = None,
    initial_h: Operand | None = None,
    *,
    activation_alpha: Sequence[float] | None = None,
    activation_beta: Sequence[float] | None = None,
    activations: Sequence[str] | None = None,
    clip: float | None = None,
    direction: str | None = None,
    hidden_size: int | None = None,
    layout: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RNNInst:
    """A plain recurrent layer.

    X: float32, float16, float64, bfloat16
    W: float32, float16, float64, bfloat16
    R: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    sequence_lens: int32
    initial_h: float32, float16, float64, bfloat16
    direction: 'forward' by default
    layout: 0 by default
    """
    return RNNInst(
        add_operation(
            "RNN",
            [X, W, R, B, sequence_lens, initial_h],
            {
                "activation_alpha": activation_alpha,
                "activation_beta": activation_beta,
                "activations": activations,
                "clip": clip,
                "direction": direction,
                "hidden_size": hidden_size,
                "layout": layout,
            },
            name,
            graph,
        )
    )


class RandomNormalInst(Inst):
    """An operation of type RandomNormal."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]


def RandomNormal(
    *,
    seed: float | None = None,
    shape: Sequence[int],
    dtype: int | None = None,
    mean: float | None = None,
    scale: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RandomNormalInst:
    """Draws from a normal distribution.

    dtype: 1 by default
    mean: 0.0 by default
    scale: 1.0 by default
    """
    return RandomNormalInst(
        add_operation(
            "RandomNormal",
            [],
            {"seed": seed, "shape": shape, "dtype": dtype, "mean": mean, "scale": scale},
            name,
            graph,
        )
    )


class RandomNormalLikeInst(Inst):
    """An operation of type RandomNormalLike."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def RandomNormalLike(
    input: Operand,
    *,
    seed: float | None = None,
    dtype: int | None = None,
    mean: float | None = None,
    scale: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RandomNormalLikeInst:
    """Draws from a normal distribution.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    mean: 0.0 by default
    scale: 1.0 by default
    """
    return RandomNormalLikeInst(
        add_operation(
            "RandomNormalLike", [input], {"seed": seed, "dtype": dtype, "mean": mean, "scale": scale}, name, graph
        )
    )


class RandomUniformInst(Inst):
    """An operation of type RandomUniform."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]


def RandomUniform(
    *,
    seed: float | None = None,
    shape: Sequence[int],
    dtype: int | None = None,
    high: float | None = None,
    low: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RandomUniformInst:
    """Draws evenly from low up to high.

    dtype: 1 by default
    high: 1.0 by default
    low: 0.0 by default
    """
    return RandomUniformInst(
        add_operation(
            "RandomUniform", [], {"seed": seed, "shape": shape, "dtype": dtype, "high": high, "low": low}, name, graph
        )
    )


class RandomUniformLikeInst(Inst):
    """An operation of type RandomUniformLike."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def RandomUniformLike(
    input: Operand,
    *,
    seed: float | None = None,
    dtype: int | None = None,
    high: float | None = None,
    low: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RandomUniformLikeInst:
    """Draws evenly from low up to high.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    high: 1.0 by default
    low: 0.0 by default
    """
    return RandomUniformLikeInst(
        add_operation(
            "RandomUniformLike", [input], {"seed": seed, "dtype": dtype, "high": high, "low": low}, name, graph
        )
    )


class RangeInst(Inst):
    """An operation of type Range."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def start(self) -> Input:
        return self.op._inputs_named("start")[0]

    @property
    def limit(self) -> Input:
        return self.op._inputs_named("limit")[0]

    @property
    def delta(self) -> Input:
        return self.op._inputs_named("delta")[0]


def Range(
    start: Operand,
    limit: Operand,
    delta: Operand,
    *,
    stash_type: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RangeInst:
    """start, start + delta... up to but not including limit.

    start: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    limit: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    delta: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    stash_type: 1 by default
    """
    return RangeInst(add_operation("Range", [start, limit, delta], {"stash_type": stash_type}, name, graph))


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

    X: float32, float16, float64, bfloat16
    """
    return ReciprocalInst(add_operation("Reciprocal", [X], {}, name, graph))


class ReduceL1Inst(Inst):
    """An operation of type ReduceL1."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceL1(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceL1Inst:
    """The sum of magnitudes.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceL1Inst(
        add_operation(
            "ReduceL1", [data, axes], {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes}, name, graph
        )
    )


class ReduceL2Inst(Inst):
    """An operation of type ReduceL2."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceL2(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceL2Inst:
    """The square root of the sum of squares.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceL2Inst(
        add_operation(
            "ReduceL2", [data, axes], {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes}, name, graph
        )
    )


class ReduceLogSumInst(Inst):
    """An operation of type ReduceLogSum."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceLogSum(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceLogSumInst:
    """The logarithm of the sum.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceLogSumInst(
        add_operation(
            "ReduceLogSum",
            [data, axes],
            {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes},
            name,
            graph,
        )
    )


class ReduceLogSumExpInst(Inst):
    """An operation of type ReduceLogSumExp."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceLogSumExp(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceLogSumExpInst:
    """The logarithm of the sum of exponentials.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceLogSumExpInst(
        add_operation(
            "ReduceLogSumExp",
            [data, axes],
            {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes},
            name,
            graph,
        )
    )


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

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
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

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    data: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceMinInst(
        add_operation(
            "ReduceMin", [data, axes], {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes}, name, graph
        )
    )


class ReduceProdInst(Inst):
    """An operation of type ReduceProd."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceProd(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceProdInst:
    """The product over the given axes, or over all.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceProdInst(
        add_operation(
            "ReduceProd",
            [data, axes],
            {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes},
            name,
            graph,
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

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceSumInst(
        add_operation(
            "ReduceSum", [data, axes], {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes}, name, graph
        )
    )


class ReduceSumSquareInst(Inst):
    """An operation of type ReduceSumSquare."""

    @property
    def reduced(self) -> Output:
        return self.op._outputs_named("reduced")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def axes(self) -> Input | None:
        return next(iter(self.op._inputs_named("axes")), None)


def ReduceSumSquare(
    data: Operand,
    axes: Operand | None = None,
    *,
    keepdims: int | None = None,
    noop_with_empty_axes: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReduceSumSquareInst:
    """The sum of squares.

    data: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    axes: int64
    keepdims: 1 by default
    noop_with_empty_axes: 0 by default
    """
    return ReduceSumSquareInst(
        add_operation(
            "ReduceSumSquare",
            [data, axes],
            {"keepdims": keepdims, "noop_with_empty_axes": noop_with_empty_axes},
            name,
            graph,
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

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    shape: int64
    allowzero: 0 by default
    """
    return ReshapeInst(add_operation("Reshape", [data, shape], {"allowzero": allowzero}, name, graph))


class ResizeInst(Inst):
    """An operation of type Resize."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def roi(self) -> Input | None:
        return next(iter(self.op._inputs_named("roi")), None)

    @property
    def scales(self) -> Input | None:
        return next(iter(self.op._inputs_named("scales")), None)

    @property
    def sizes(self) -> Input | None:
        return next(iter(self.op._inputs_named("sizes")), None)


def Resize(
    X: Operand,
    roi: Operand | None = None,
    scales: Operand | None = None,
    sizes: Operand | None = None,
    *,
    mode: str | None = None,
    coordinate_transformation_mode: str | None = None,
    cubic_coeff_a: float | None = None,
    exclude_outside: int | None = None,
    extrapolation_value: float | None = None,
    nearest_mode: str | None = None,
    antialias: int | None = None,
    axes: Sequence[int] | None = None,
    keep_aspect_ratio_policy: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ResizeInst:
    """Scales the axes, by the nearest, linear or cubic rule.

    X: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    roi: float32, float16, float64, bfloat16
    scales: float32
    sizes: int64
    mode: 'nearest' by default
    coordinate_transformation_mode: 'half_pixel' by default
    cubic_coeff_a: -0.75 by default
    exclude_outside: 0 by default
    extrapolation_value: 0.0 by default
    nearest_mode: 'round_prefer_floor' by default
    antialias: 0 by default
    keep_aspect_ratio_policy: 'stretch' by default
    """
    return ResizeInst(
        add_operation(
            "Resize",
            [X, roi, scales, sizes],
            {
                "mode": mode,
                "coordinate_transformation_mode": coordinate_transformation_mode,
                "cubic_coeff_a": cubic_coeff_a,
                "exclude_outside": exclude_outside,
                "extrapolation_value": extrapolation_value,
                "nearest_mode": nearest_mode,
                "antialias": antialias,
                "axes": axes,
                "keep_aspect_ratio_policy": keep_aspect_ratio_policy,
            },
            name,
            graph,
        )
    )


class ReverseSequenceInst(Inst):
    """An operation of type ReverseSequence."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def sequence_lens(self) -> Input:
        return self.op._inputs_named("sequence_lens")[0]


def ReverseSequence(
    input: Operand,
    sequence_lens: Operand,
    *,
    batch_axis: int | None = None,
    time_axis: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ReverseSequenceInst:
    """Reverses the first sequence_lens steps of each sequence.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    sequence_lens: int64
    batch_axis: 1 by default
    time_axis: 0 by default
    """
    return ReverseSequenceInst(
        add_operation(
            "ReverseSequence", [input, sequence_lens], {"batch_axis": batch_axis, "time_axis": time_axis}, name, graph
        )
    )


class RoiAlignInst(Inst):
    """An operation of type RoiAlign."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def rois(self) -> Input:
        return self.op._inputs_named("rois")[0]

    @property
    def batch_indices(self) -> Input:
        return self.op._inputs_named("batch_indices")[0]


def RoiAlign(
    X: Operand,
    rois: Operand,
    batch_indices: Operand,
    *,
    mode: str | None = None,
    output_height: int | None = None,
    output_width: int | None = None,
    sampling_ratio: int | None = None,
    spatial_scale: float | None = None,
    coordinate_transformation_mode: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RoiAlignInst:
    """Pools each region into a fixed number of bins, from points between the pixels.

    X: float32, float16, float64, bfloat16
    rois: float32, float16, float64, bfloat16
    batch_indices: int64
    mode: 'avg' by default
    output_height: 1 by default
    output_width: 1 by default
    sampling_ratio: 0 by default
    spatial_scale: 1.0 by default
    coordinate_transformation_mode: 'half_pixel' by default
    """
    return RoiAlignInst(
        add_operation(
            "RoiAlign",
            [X, rois, batch_indices],
            {
                "mode": mode,
                "output_height": output_height,
                "output_width": output_width,
                "sampling_ratio": sampling_ratio,
                "spatial_scale": spatial_scale,
                "coordinate_transformation_mode": coordinate_transformation_mode,
            },
            name,
            graph,
        )
    )


class RotaryEmbeddingInst(Inst):
    """An operation of type RotaryEmbedding."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def cos_cache(self) -> Input:
        return self.op._inputs_named("cos_cache")[0]

    @property
    def sin_cache(self) -> Input:
        return self.op._inputs_named("sin_cache")[0]

    @property
    def position_ids(self) -> Input | None:
        return next(iter(self.op._inputs_named("position_ids")), None)


def RotaryEmbedding(
    X: Operand,
    cos_cache: Operand,
    sin_cache: Operand,
    position_ids: Operand | None = None,
    *,
    interleaved: int | None = None,
    num_heads: int | None = None,
    rotary_embedding_dim: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> RotaryEmbeddingInst:
    """Rotates pairs of features by an angle for each position.

    X: float32, float16, float64, bfloat16
    cos_cache: float32, float16, float64, bfloat16
    sin_cache: float32, float16, float64, bfloat16
    position_ids: int64
    interleaved: 0 by default
    rotary_embedding_dim: 0 by default
    """
    return RotaryEmbeddingInst(
        add_operation(
            "RotaryEmbedding",
            [X, cos_cache, sin_cache, position_ids],
            {"interleaved": interleaved, "num_heads": num_heads, "rotary_embedding_dim": rotary_embedding_dim},
            name,
            graph,
        )
    )


class RoundInst(Inst):
    """An operation of type Round."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Round(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> RoundInst:
    """Rounds to the nearest whole number, and ties to the even one.

    X: float32, float16, float64, bfloat16
    """
    return RoundInst(add_operation("Round", [X], {}, name, graph))


class STFTInst(Inst):
    """An operation of type STFT."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def signal(self) -> Input:
        return self.op._inputs_named("signal")[0]

    @property
    def frame_step(self) -> Input:
        return self.op._inputs_named("frame_step")[0]

    @property
    def window(self) -> Input | None:
        return next(iter(self.op._inputs_named("window")), None)

    @property
    def frame_length(self) -> Input | None:
        return next(iter(self.op._inputs_named("frame_length")), None)


def STFT(
    signal: Operand,
    frame_step: Operand,
    window: Operand | None = None,
    frame_length: Operand | None = None,
    *,
    onesided: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> STFTInst:
    """The Fourier transforms of overlapping, windowed frames.

    signal: float32, float16, float64, bfloat16
    frame_step: int32, int64
    window: float32, float16, float64, bfloat16
    frame_length: int32, int64
    onesided: 1 by default
    """
    return STFTInst(
        add_operation("STFT", [signal, frame_step, window, frame_length], {"onesided": onesided}, name, graph)
    )


class ScalerInst(Inst):
    """An operation of type Scaler."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Scaler(
    X: Operand,
    *,
    offset: Sequence[float] | None = None,
    scale: Sequence[float] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ScalerInst:
    """(X - offset) * scale.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return ScalerInst(add_operation("Scaler", [X], {"offset": offset, "scale": scale}, name, graph))


class ScatterElementsInst(Inst):
    """An operation of type ScatterElements."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def indices(self) -> Input:
        return self.op._inputs_named("indices")[0]

    @property
    def updates(self) -> Input:
        return self.op._inputs_named("updates")[0]


def ScatterElements(
    data: Operand,
    indices: Operand,
    updates: Operand,
    *,
    axis: int | None = None,
    reduction: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ScatterElementsInst:
    """Puts each update at its index along an axis, or combines it with what is there.

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    indices: int32, int64
    updates: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    axis: 0 by default
    reduction: 'none' by default
    """
    return ScatterElementsInst(
        add_operation("ScatterElements", [data, indices, updates], {"axis": axis, "reduction": reduction}, name, graph)
    )


class ScatterNDInst(Inst):
    """An operation of type ScatterND."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def data(self) -> Input:
        return self.op._inputs_named("data")[0]

    @property
    def indices(self) -> Input:
        return self.op._inputs_named("indices")[0]

    @property
    def updates(self) -> Input:
        return self.op._inputs_named("updates")[0]


def ScatterND(
    data: Operand,
    indices: Operand,
    updates: Operand,
    *,
    reduction: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ScatterNDInst:
    """Puts updates in the slices that tuples of indices name, or combines them with those.

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    indices: int32, int64
    updates: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    reduction: 'none' by default
    """
    return ScatterNDInst(add_operation("ScatterND", [data, indices, updates], {"reduction": reduction}, name, graph))


class SeluInst(Inst):
    """An operation of type Selu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Selu(
    X: Operand,
    *,
    alpha: float | None = None,
    gamma: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> SeluInst:
    """gamma * Elu(X).

    X: float32, float16, float64, bfloat16
    alpha: 1.6732631921768188 by default
    gamma: 1.0507010221481323 by default
    """
    return SeluInst(add_operation("Selu", [X], {"alpha": alpha, "gamma": gamma}, name, graph))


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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    start: 0 by default
    """
    return ShapeInst(add_operation("Shape", [data], {"start": start, "end": end}, name, graph))


class ShrinkInst(Inst):
    """An operation of type Shrink."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Shrink(
    input: Operand,
    *,
    bias: float | None = None,
    lambd: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> ShrinkInst:
    """0 within lambd of zero, and elsewhere the input moved towards zero by bias.

    input: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    bias: 0.0 by default
    lambd: 0.5 by default
    """
    return ShrinkInst(add_operation("Shrink", [input], {"bias": bias, "lambd": lambd}, name, graph))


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

    X: float32, float16, float64, bfloat16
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

    input: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return SignInst(add_operation("Sign", [input], {}, name, graph))


class SinInst(Inst):
    """An operation of type Sin."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Sin(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> SinInst:
    """The sine.

    input: float32, float16, float64, bfloat16
    """
    return SinInst(add_operation("Sin", [input], {}, name, graph))


class SinhInst(Inst):
    """An operation of type Sinh."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Sinh(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> SinhInst:
    """The hyperbolic sine.

    input: float32, float16, float64, bfloat16
    """
    return SinhInst(add_operation("Sinh", [input], {}, name, graph))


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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    """
    return SizeInst(add_operation("Size", [data], {}, name, graph))


class SkipLayerNormalizationInst(Inst):
    """An operation of type SkipLayerNormalization."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def mean(self) -> Output:
        return self.op._outputs_named("mean")[0]

    @property
    def inv_std_var(self) -> Output:
        return self.op._outputs_named("inv_std_var")[0]

    @property
    def input_skip_bias_sum(self) -> Output:
        return self.op._outputs_named("input_skip_bias_sum")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def skip(self) -> Input:
        return self.op._inputs_named("skip")[0]

    @property
    def gamma(self) -> Input:
        return self.op._inputs_named("gamma")[0]

    @property
    def beta(self) -> Input | None:
        return next(iter(self.op._inputs_named("beta")), None)

    @property
    def bias(self) -> Input | None:
        return next(iter(self.op._inputs_named("bias")), None)


def SkipLayerNormalization(
    input: Operand,
    skip: Operand,
    gamma: Operand,
    beta: Operand | None = None,
    bias: Operand | None = None,
    *,
    epsilon: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> SkipLayerNormalizationInst:
    """LayerNormalization of input + skip + bias.

    input: float32, float16, float64, bfloat16
    skip: float32, float16, float64, bfloat16
    gamma: float32, float16, float64, bfloat16
    beta: float32, float16, float64, bfloat16
    bias: float32, float16, float64, bfloat16
    epsilon: 9.999999960041972e-13 by default
    """
    return SkipLayerNormalizationInst(
        add_operation("SkipLayerNormalization", [input, skip, gamma, beta, bias], {"epsilon": epsilon}, name, graph)
    )


class SkipSimplifiedLayerNormalizationInst(Inst):
    """An operation of type SkipSimplifiedLayerNormalization."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def mean(self) -> Output:
        return self.op._outputs_named("mean")[0]

    @property
    def inv_std_var(self) -> Output:
        return self.op._outputs_named("inv_std_var")[0]

    @property
    def input_skip_bias_sum(self) -> Output:
        return self.op._outputs_named("input_skip_bias_sum")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def skip(self) -> Input:
        return self.op._inputs_named("skip")[0]

    @property
    def gamma(self) -> Input:
        return self.op._inputs_named("gamma")[0]

    @property
    def bias(self) -> Input | None:
        return next(iter(self.op._inputs_named("bias")), None)


def SkipSimplifiedLayerNormalization(
    input: Operand,
    skip: Operand,
    gamma: Operand,
    bias: Operand | None = None,
    *,
    epsilon: float | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> SkipSimplifiedLayerNormalizationInst:
    """RMSNormalization of input + skip + bias.

    input: float32, float16, float64, bfloat16
    skip: float32, float16, float64, bfloat16
    gamma: float32, float16, float64, bfloat16
    bias: float32, float16, float64, bfloat16
    epsilon: 9.999999960041972e-13 by default
    """
    return SkipSimplifiedLayerNormalizationInst(
        add_operation("SkipSimplifiedLayerNormalization", [input, skip, gamma, bias], {"epsilon": epsilon}, name, graph)
    )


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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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

    input: float32, float16, float64, bfloat16
    axis: -1 by default
    """
    return SoftmaxInst(add_operation("Softmax", [input], {"axis": axis}, name, graph))


class SoftmaxCrossEntropyLossInst(Inst):
    """An operation of type SoftmaxCrossEntropyLoss."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def log_prob(self) -> Output:
        return self.op._outputs_named("log_prob")[0]

    @property
    def scores(self) -> Input:
        return self.op._inputs_named("scores")[0]

    @property
    def labels(self) -> Input:
        return self.op._inputs_named("labels")[0]

    @property
    def weights(self) -> Input | None:
        return next(iter(self.op._inputs_named("weights")), None)


def SoftmaxCrossEntropyLoss(
    scores: Operand,
    labels: Operand,
    weights: Operand | None = None,
    *,
    ignore_index: int | None = None,
    reduction: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> SoftmaxCrossEntropyLossInst:
    """NegativeLogLikelihoodLoss of the LogSoftmax of the scores.

    scores: float32, float16, float64, bfloat16
    labels: int32, int64
    weights: float32, float16, float64, bfloat16
    reduction: 'mean' by default
    """
    return SoftmaxCrossEntropyLossInst(
        add_operation(
            "SoftmaxCrossEntropyLoss",
            [scores, labels, weights],
            {"ignore_index": ignore_index, "reduction": reduction},
            name,
            graph,
        )
    )


class SoftplusInst(Inst):
    """An operation of type Softplus."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Softplus(X: Operand, *, name: str | None = None, graph: Graph | None = None) -> SoftplusInst:
    """log(1 + exp(X)).

    X: float32, float16, float64, bfloat16
    """
    return SoftplusInst(add_operation("Softplus", [X], {}, name, graph))


class SoftsignInst(Inst):
    """An operation of type Softsign."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Softsign(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> SoftsignInst:
    """input / (1 + |input|).

    input: float32, float16, float64, bfloat16
    """
    return SoftsignInst(add_operation("Softsign", [input], {}, name, graph))


class SpaceToDepthInst(Inst):
    """An operation of type SpaceToDepth."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def SpaceToDepth(
    input: Operand, *, blocksize: int, mode: str | None = None, name: str | None = None, graph: Graph | None = None
) -> SpaceToDepthInst:
    """Moves square blocks of pixels into channels.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    mode: 'DCR' by default
    """
    return SpaceToDepthInst(add_operation("SpaceToDepth", [input], {"blocksize": blocksize, "mode": mode}, name, graph))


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

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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

    X: float32, float16, float64, bfloat16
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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    axes: int64
    """
    return SqueezeInst(add_operation("Squeeze", [data, axes], {}, name, graph))


class StopGradientInst(Inst):
    """An operation of type StopGradient."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def StopGradient(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> StopGradientInst:
    """Its input, to which no gradient flows back.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    """
    return StopGradientInst(add_operation("StopGradient", [input], {}, name, graph))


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

    A: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    B: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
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

    data_0: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    """
    return SumInst(add_operation("Sum", [*variadic("Sum", "data_0", data_0)], {}, name, graph))


class SwiGLUInst(Inst):
    """An operation of type SwiGLU."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def SwiGLU(
    A: Operand, B: Operand, *, alpha: float | None = None, name: str | None = None, graph: Graph | None = None
) -> SwiGLUInst:
    """Swish(A) * B.

    A: float32, float16, float64, bfloat16
    B: float32, float16, float64, bfloat16
    alpha: 1.0 by default
    """
    return SwiGLUInst(add_operation("SwiGLU", [A, B], {"alpha": alpha}, name, graph))


class SwishInst(Inst):
    """An operation of type Swish."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Swish(X: Operand, *, alpha: float | None = None, name: str | None = None, graph: Graph | None = None) -> SwishInst:
    """X * Sigmoid(alpha * X).

    X: float32, float16, float64, bfloat16
    alpha: 1.0 by default
    """
    return SwishInst(add_operation("Swish", [X], {"alpha": alpha}, name, graph))


class TanInst(Inst):
    """An operation of type Tan."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]


def Tan(input: Operand, *, name: str | None = None, graph: Graph | None = None) -> TanInst:
    """The tangent.

    input: float32, float16, float64, bfloat16
    """
    return TanInst(add_operation("Tan", [input], {}, name, graph))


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

    input: float32, float16, float64, bfloat16
    """
    return TanhInst(add_operation("Tanh", [input], {}, name, graph))


class TensorScatterInst(Inst):
    """An operation of type TensorScatter."""

    @property
    def present_cache(self) -> Output:
        return self.op._outputs_named("present_cache")[0]

    @property
    def past_cache(self) -> Input:
        return self.op._inputs_named("past_cache")[0]

    @property
    def update(self) -> Input:
        return self.op._inputs_named("update")[0]

    @property
    def write_indices(self) -> Input | None:
        return next(iter(self.op._inputs_named("write_indices")), None)


def TensorScatter(
    past_cache: Operand,
    update: Operand,
    write_indices: Operand | None = None,
    *,
    axis: int | None = None,
    mode: str | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> TensorScatterInst:
    """Writes steps into a cache, from each row's own position on.

    past_cache: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    update: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    write_indices: int64
    axis: -2 by default
    mode: 'linear' by default
    """
    return TensorScatterInst(
        add_operation("TensorScatter", [past_cache, update, write_indices], {"axis": axis, "mode": mode}, name, graph)
    )


class TfIdfVectorizerInst(Inst):
    """An operation of type TfIdfVectorizer."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def TfIdfVectorizer(
    X: Operand,
    *,
    max_gram_length: int,
    max_skip_count: int,
    min_gram_length: int,
    mode: str,
    ngram_counts: Sequence[int],
    ngram_indexes: Sequence[int],
    pool_int64s: Sequence[int] | None = None,
    weights: Sequence[float] | None = None,
    pool_strings: Sequence[str] | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> TfIdfVectorizerInst:
    """Counts the listed runs of tokens.

    X: int32, int64, string
    """
    return TfIdfVectorizerInst(
        add_operation(
            "TfIdfVectorizer",
            [X],
            {
                "max_gram_length": max_gram_length,
                "max_skip_count": max_skip_count,
                "min_gram_length": min_gram_length,
                "mode": mode,
                "ngram_counts": ngram_counts,
                "ngram_indexes": ngram_indexes,
                "pool_int64s": pool_int64s,
                "weights": weights,
                "pool_strings": pool_strings,
            },
            name,
            graph,
        )
    )


class ThresholdedReluInst(Inst):
    """An operation of type ThresholdedRelu."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def ThresholdedRelu(
    X: Operand, *, alpha: float | None = None, name: str | None = None, graph: Graph | None = None
) -> ThresholdedReluInst:
    """X where it is above alpha, and 0 elsewhere.

    X: float32, float16, float64, bfloat16
    alpha: 1.0 by default
    """
    return ThresholdedReluInst(add_operation("ThresholdedRelu", [X], {"alpha": alpha}, name, graph))


class TileInst(Inst):
    """An operation of type Tile."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def repeats(self) -> Input:
        return self.op._inputs_named("repeats")[0]


def Tile(input: Operand, repeats: Operand, *, name: str | None = None, graph: Graph | None = None) -> TileInst:
    """Repeats the input along each axis.

    input: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    repeats: int64
    """
    return TileInst(add_operation("Tile", [input, repeats], {}, name, graph))


class TopKInst(Inst):
    """An operation of type TopK."""

    @property
    def Values(self) -> Output:
        return self.op._outputs_named("Values")[0]

    @property
    def Indices(self) -> Output:
        return self.op._outputs_named("Indices")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def K(self) -> Input:
        return self.op._inputs_named("K")[0]


def TopK(
    X: Operand,
    K: Operand,
    *,
    axis: int | None = None,
    largest: int | None = None,
    sorted: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> TopKInst:
    """The K largest or smallest elements along an axis, in order, and their positions.

    X: float32, uint8, int8, uint16, int16, int32, int64, float16, float64, uint32, uint64, bfloat16
    K: int64
    axis: -1 by default
    largest: 1 by default
    sorted: 1 by default
    """
    return TopKInst(add_operation("TopK", [X, K], {"axis": axis, "largest": largest, "sorted": sorted}, name, graph))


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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    """
    return TransposeInst(add_operation("Transpose", [data], {"perm": perm}, name, graph))


class TriluInst(Inst):
    """An operation of type Trilu."""

    @property
    def output(self) -> Output:
        return self.op._outputs_named("output")[0]

    @property
    def input(self) -> Input:
        return self.op._inputs_named("input")[0]

    @property
    def k(self) -> Input | None:
        return next(iter(self.op._inputs_named("k")), None)


def Trilu(
    input: Operand,
    k: Operand | None = None,
    *,
    upper: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> TriluInst:
    """Keeps the upper or lower triangle of each matrix, from diagonal k.

    input: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    k: int64
    upper: 1 by default
    """
    return TriluInst(add_operation("Trilu", [input, k], {"upper": upper}, name, graph))


class UniqueInst(Inst):
    """An operation of type Unique."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def indices(self) -> Output:
        return self.op._outputs_named("indices")[0]

    @property
    def inverse_indices(self) -> Output:
        return self.op._outputs_named("inverse_indices")[0]

    @property
    def counts(self) -> Output:
        return self.op._outputs_named("counts")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]


def Unique(
    X: Operand,
    *,
    axis: int | None = None,
    sorted: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> UniqueInst:
    """The distinct slices along an axis, or elements. A gradient goes to the first occurrence.

    X: float32, uint8, int8, uint16, int16, int32, int64, bool, float16, float64, uint32, uint64, bfloat16
    sorted: 1 by default
    """
    return UniqueInst(add_operation("Unique", [X], {"axis": axis, "sorted": sorted}, name, graph))


class UnpackInst(Inst):
    """An operation of type Unpack."""

    @property
    def Y(self) -> Output:
        return self.op._outputs_named("Y")[0]

    @property
    def X(self) -> Input:
        return self.op._inputs_named("X")[0]

    @property
    def count(self) -> Input:
        return self.op._inputs_named("count")[0]


def Unpack(
    X: Operand,
    count: Operand,
    *,
    axis: int | None = None,
    bits: int | None = None,
    group_size: int | None = None,
    radix: int | None = None,
    name: str | None = None,
    graph: Graph | None = None,
) -> UnpackInst:
    """The codes that Pack has packed.

    X: uint8, uint32
    count: int64
    axis: -1 by default
    """
    return UnpackInst(
        add_operation(
            "Unpack", [X, count], {"axis": axis, "bits": bits, "group_size": group_size, "radix": radix}, name, graph
        )
    )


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

    data: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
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
    X: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    Y: float32, uint8, int8, uint16, int16, int32, int64, string, bool, float16, float64, uint32, uint64, bfloat16
    """
    return WhereInst(add_operation("Where", [condition, X, Y], {}, name, graph))


class XorInst(Inst):
    """An operation of type Xor."""

    @property
    def C(self) -> Output:
        return self.op._outputs_named("C")[0]

    @property
    def A(self) -> Input:
        return self.op._inputs_named("A")[0]

    @property
    def B(self) -> Input:
        return self.op._inputs_named("B")[0]


def Xor(A: Operand, B: Operand, *, name: str | None = None, graph: Graph | None = None) -> XorInst:
    """A or B but not both, broadcasting.

    A: bool
    B: bool
    """
    return XorInst(add_operation("Xor", [A, B], {}, name, graph))
