// Generated from the operator registry by ./dev generate. Do not edit.

operator! {
    /// The magnitude of X.
    Abs AbsInst abs
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// A + B, broadcasting.
    Add AddInst add
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// A and B, broadcasting.
    And AndInst and
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// Sets a variable, and gives its new value.
    Assign AssignInst assign
    input ref_ 0 "Input `ref`."
    input value 1 "Input `value`."
    output output 0 "Output `output`."
}

operator! {
    /// Adds to a variable, and gives its new value.
    AssignAdd AssignAddInst assign_add
    input ref_ 0 "Input `ref`."
    input value 1 "Input `value`."
    output output 0 "Output `output`."
}

operator! {
    /// Subtracts from a variable, and gives its new value.
    AssignSub AssignSubInst assign_sub
    input ref_ 0 "Input `ref`."
    input value 1 "Input `value`."
    output output 0 "Output `output`."
}

operator! {
    /// The mean of each window.
    AveragePool AveragePoolInst average_pool
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    required_attribute kernel_shape: Vec<i64> = "kernel_shape" "Required attribute `kernel_shape`."
    attribute auto_pad: String = "auto_pad" "Attribute `auto_pad`: `\"NOTSET\"` by default."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
    attribute count_include_pad: i64 = "count_include_pad" "Attribute `count_include_pad`: `0` by default."
    attribute ceil_mode: i64 = "ceil_mode" "Attribute `ceil_mode`: `0` by default."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
}

operator! {
    /// Normalises each channel by the batch's statistics in training, and otherwise by the given ones.
    BatchNormalization BatchNormalizationInst batch_normalization
    input x 0 "Input `X`."
    input scale 1 "Input `scale`."
    input b 2 "Input `B`."
    input input_mean 3 "Input `input_mean`."
    input input_var 4 "Input `input_var`."
    output y 0 "Output `Y`."
    output running_mean 1 "Output `running_mean`."
    output running_var 2 "Output `running_var`."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999747378752e-06` by default."
    attribute momentum: f32 = "momentum" "Attribute `momentum`: `0.8999999761581421` by default."
    attribute training_mode: i64 = "training_mode" "Attribute `training_mode`: `0` by default."
}

operator! {
    /// For two shapes that broadcast, the axes that the gradient of each is summed over.
    BroadcastGradientArgs BroadcastGradientArgsInst broadcast_gradient_args
    input a_shape 0 "Input `a_shape`."
    input b_shape 1 "Input `b_shape`."
    output a_axes 0 "Output `a_axes`."
    output b_axes 1 "Output `b_axes`."
    attribute convention: String = "convention" "Attribute `convention`: `\"onnxruntime\"` by default."
}

operator! {
    /// Converts to the dtype with the ONNX code `to`.
    Cast CastInst cast
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    required_attribute to: i64 = "to" "Required attribute `to`."
    attribute saturate: i64 = "saturate" "Attribute `saturate`: `1` by default."
    attribute round_mode: String = "round_mode" "Attribute `round_mode`: `\"up\"` by default."
}

operator! {
    /// Rounds up.
    Ceil CeilInst ceil
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// Limits the input to the range from min to max.
    Clip ClipInst clip
    input input 0 "Input `input`."
    optional_input min 1 "Optional input `min`."
    optional_input max 2 "Optional input `max`."
    output output 0 "Output `output`."
}

operator! {
    /// Joins the inputs along an axis.
    Concat ConcatInst concat
    variadic_input inputs 0 "Variadic input `inputs`."
    output concat_result 0 "Output `concat_result`."
    required_attribute axis: i64 = "axis" "Required attribute `axis`."
}

operator! {
    /// A fixed tensor, from exactly one of the attributes.
    Constant ConstantInst constant
    output output 0 "Output `output`."
    attribute value: crate::Tensor<'static> = "value" "Attribute `value`."
    attribute value_float: f32 = "value_float" "Attribute `value_float`."
    attribute value_floats: Vec<f32> = "value_floats" "Attribute `value_floats`."
    attribute value_int: i64 = "value_int" "Attribute `value_int`."
    attribute value_ints: Vec<i64> = "value_ints" "Attribute `value_ints`."
}

operator! {
    /// A tensor of the given shape, filled with one value (float32 0 by default).
    ConstantOfShape ConstantOfShapeInst constant_of_shape
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute value: crate::Tensor<'static> = "value" "Attribute `value`."
}

operator! {
    /// Slides the filters W over the images X, and adds the bias B.
    Conv ConvInst conv
    input x 0 "Input `X`."
    input w 1 "Input `W`."
    optional_input b 2 "Optional input `B`."
    output y 0 "Output `Y`."
    attribute auto_pad: String = "auto_pad" "Attribute `auto_pad`: `\"NOTSET\"` by default."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
    attribute group: i64 = "group" "Attribute `group`: `1` by default."
    attribute kernel_shape: Vec<i64> = "kernel_shape" "Attribute `kernel_shape`."
}

operator! {
    /// The adjoint of Conv, which enlarges images, plus the bias B.
    ConvTranspose ConvTransposeInst conv_transpose
    input x 0 "Input `X`."
    input w 1 "Input `W`."
    optional_input b 2 "Optional input `B`."
    output y 0 "Output `Y`."
    attribute auto_pad: String = "auto_pad" "Attribute `auto_pad`: `\"NOTSET\"` by default."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
    attribute group: i64 = "group" "Attribute `group`: `1` by default."
    attribute kernel_shape: Vec<i64> = "kernel_shape" "Attribute `kernel_shape`."
    attribute output_padding: Vec<i64> = "output_padding" "Attribute `output_padding`."
    attribute output_shape: Vec<i64> = "output_shape" "Attribute `output_shape`."
}

operator! {
    /// A / B, broadcasting. Integers round towards zero.
    Div DivInst div
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// In training, zeroes a random share of the elements and scales up the others.
    Dropout DropoutInst dropout
    input data 0 "Input `data`."
    optional_input ratio 1 "Optional input `ratio`."
    optional_input training_mode 2 "Optional input `training_mode`."
    output output 0 "Output `output`."
    output mask 1 "Output `mask`."
    attribute seed: i64 = "seed" "Attribute `seed`."
}

operator! {
    /// A == B, broadcasting.
    Equal EqualInst equal
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// The exponential.
    Exp ExpInst exp
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// Broadcasts the input against a shape.
    Expand ExpandInst expand
    input input 0 "Input `input`."
    input shape 1 "Input `shape`."
    output output 0 "Output `output`."
}

operator! {
    /// Rounds to 2^num_bits levels between the attributes min and max.
    FakeQuantWithMinMaxArgs FakeQuantWithMinMaxArgsInst fake_quant_with_min_max_args
    input inputs 0 "Input `inputs`."
    output outputs 0 "Output `outputs`."
    attribute min: f32 = "min" "Attribute `min`: `-6.0` by default."
    attribute max: f32 = "max" "Attribute `max`: `6.0` by default."
    attribute num_bits: i64 = "num_bits" "Attribute `num_bits`: `8` by default."
    attribute narrow_range: bool = "narrow_range" "Attribute `narrow_range`: `false` by default."
}

operator! {
    /// The gradients of the operator of the same name.
    FakeQuantWithMinMaxArgsGradient FakeQuantWithMinMaxArgsGradientInst fake_quant_with_min_max_args_gradient
    input gradients 0 "Input `gradients`."
    input inputs 1 "Input `inputs`."
    output backprops 0 "Output `backprops`."
    attribute min: f32 = "min" "Attribute `min`: `-6.0` by default."
    attribute max: f32 = "max" "Attribute `max`: `6.0` by default."
    attribute num_bits: i64 = "num_bits" "Attribute `num_bits`: `8` by default."
    attribute narrow_range: bool = "narrow_range" "Attribute `narrow_range`: `false` by default."
}

operator! {
    /// Rounds to 2^num_bits levels between the scalars min and max.
    FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsInst fake_quant_with_min_max_vars
    input inputs 0 "Input `inputs`."
    input min 1 "Input `min`."
    input max 2 "Input `max`."
    output outputs 0 "Output `outputs`."
    attribute num_bits: i64 = "num_bits" "Attribute `num_bits`: `8` by default."
    attribute narrow_range: bool = "narrow_range" "Attribute `narrow_range`: `false` by default."
}

operator! {
    /// The gradients of the operator of the same name.
    FakeQuantWithMinMaxVarsGradient FakeQuantWithMinMaxVarsGradientInst fake_quant_with_min_max_vars_gradient
    input gradients 0 "Input `gradients`."
    input inputs 1 "Input `inputs`."
    input min 2 "Input `min`."
    input max 3 "Input `max`."
    output backprops_wrt_input 0 "Output `backprops_wrt_input`."
    output backprop_wrt_min 1 "Output `backprop_wrt_min`."
    output backprop_wrt_max 2 "Output `backprop_wrt_max`."
    attribute num_bits: i64 = "num_bits" "Attribute `num_bits`: `8` by default."
    attribute narrow_range: bool = "narrow_range" "Attribute `narrow_range`: `false` by default."
}

operator! {
    /// Rounds to 2^num_bits levels, with a range for each position along the last axis.
    FakeQuantWithMinMaxVarsPerChannel FakeQuantWithMinMaxVarsPerChannelInst fake_quant_with_min_max_vars_per_channel
    input inputs 0 "Input `inputs`."
    input min 1 "Input `min`."
    input max 2 "Input `max`."
    output outputs 0 "Output `outputs`."
    attribute num_bits: i64 = "num_bits" "Attribute `num_bits`: `8` by default."
    attribute narrow_range: bool = "narrow_range" "Attribute `narrow_range`: `false` by default."
}

operator! {
    /// The gradients of the operator of the same name.
    FakeQuantWithMinMaxVarsPerChannelGradient FakeQuantWithMinMaxVarsPerChannelGradientInst fake_quant_with_min_max_vars_per_channel_gradient
    input gradients 0 "Input `gradients`."
    input inputs 1 "Input `inputs`."
    input min 2 "Input `min`."
    input max 3 "Input `max`."
    output backprops_wrt_input 0 "Output `backprops_wrt_input`."
    output backprop_wrt_min 1 "Output `backprop_wrt_min`."
    output backprop_wrt_max 2 "Output `backprop_wrt_max`."
    attribute num_bits: i64 = "num_bits" "Attribute `num_bits`: `8` by default."
    attribute narrow_range: bool = "narrow_range" "Attribute `narrow_range`: `false` by default."
}

operator! {
    /// A matrix whose rows are the axes before `axis`, and whose columns are the rest.
    Flatten FlattenInst flatten
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `1` by default."
}

operator! {
    /// Rounds down.
    Floor FloorInst floor
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The entries of the data at the given indices along an axis.
    Gather GatherInst gather
    input data 0 "Input `data`."
    input indices 1 "Input `indices`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `0` by default."
}

operator! {
    /// alpha \* A \* B + beta \* C, with A and B transposed if asked.
    Gemm GemmInst gemm
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    optional_input c 2 "Optional input `C`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.0` by default."
    attribute beta: f32 = "beta" "Attribute `beta`: `1.0` by default."
    attribute trans_a: i64 = "transA" "Attribute `transA`: `0` by default."
    attribute trans_b: i64 = "transB" "Attribute `transB`: `0` by default."
}

operator! {
    /// The mean over the spatial axes.
    GlobalAveragePool GlobalAveragePoolInst global_average_pool
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The maximum over the spatial axes.
    GlobalMaxPool GlobalMaxPoolInst global_max_pool
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The gradients of the tensor named y with respect to those named xs, where xs and zs equal the inputs.
    Gradient GradientInst gradient
    variadic_input inputs 0 "Variadic input `Inputs`."
    variadic_output outputs 0 "Variadic output `Outputs`."
    required_attribute xs: Vec<String> = "xs" "Required attribute `xs`."
    required_attribute y: String = "y" "Required attribute `y`."
    attribute zs: Vec<String> = "zs" "Attribute `zs`."
}

operator! {
    /// A > B, broadcasting.
    Greater GreaterInst greater
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// A >= B, broadcasting.
    GreaterOrEqual GreaterOrEqualInst greater_or_equal
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// The input, unchanged.
    Identity IdentityInst identity
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// X where it is positive, and alpha \* X elsewhere.
    LeakyRelu LeakyReluInst leaky_relu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `0.009999999776482582` by default."
}

operator! {
    /// A \< B, broadcasting.
    Less LessInst less
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// A \<= B, broadcasting.
    LessOrEqual LessOrEqualInst less_or_equal
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// The natural logarithm.
    Log LogInst log
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The logarithm of Softmax.
    LogSoftmax LogSoftmaxInst log_softmax
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
}

operator! {
    /// The matrix product, as in NumPy.
    MatMul MatMulInst mat_mul
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output y 0 "Output `Y`."
}

operator! {
    /// The largest of the inputs, element by element.
    Max MaxInst max
    variadic_input data_0 0 "Variadic input `data_0`."
    output max 0 "Output `max`."
}

operator! {
    /// The maximum of each window, and where it came from.
    MaxPool MaxPoolInst max_pool
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    output indices 1 "Output `Indices`."
    required_attribute kernel_shape: Vec<i64> = "kernel_shape" "Required attribute `kernel_shape`."
    attribute auto_pad: String = "auto_pad" "Attribute `auto_pad`: `\"NOTSET\"` by default."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
    attribute storage_order: i64 = "storage_order" "Attribute `storage_order`: `0` by default."
    attribute ceil_mode: i64 = "ceil_mode" "Attribute `ceil_mode`: `0` by default."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
}

operator! {
    /// The smallest of the inputs, element by element.
    Min MinInst min
    variadic_input data_0 0 "Variadic input `data_0`."
    output min 0 "Output `min`."
}

operator! {
    /// A \* B, broadcasting.
    Mul MulInst mul
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// -X.
    Neg NegInst neg
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// Does nothing but wait for its control inputs.
    NoOp NoOpInst no_op
}

operator! {
    /// Not X.
    Not NotInst not
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// A or B, broadcasting.
    Or OrInst or
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// Adds elements before and after the data along each axis; a negative pad removes some.
    Pad PadInst pad
    input data 0 "Input `data`."
    input pads 1 "Input `pads`."
    optional_input constant_value 2 "Optional input `constant_value`."
    optional_input axes 3 "Optional input `axes`."
    output output 0 "Output `output`."
    attribute mode: String = "mode" "Attribute `mode`: `\"constant\"` by default."
}

operator! {
    /// X to the power Y, broadcasting.
    Pow PowInst pow
    input x 0 "Input `X`."
    input y 1 "Input `Y`."
    output z 0 "Output `Z`."
}

operator! {
    /// 1 / X.
    Reciprocal ReciprocalInst reciprocal
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The maximum over the given axes, or over all.
    ReduceMax ReduceMaxInst reduce_max
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
}

operator! {
    /// The mean over the given axes, or over all.
    ReduceMean ReduceMeanInst reduce_mean
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
}

operator! {
    /// The minimum over the given axes, or over all.
    ReduceMin ReduceMinInst reduce_min
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
}

operator! {
    /// The sum over the given axes, or over all.
    ReduceSum ReduceSumInst reduce_sum
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
}

operator! {
    /// max(X, 0).
    Relu ReluInst relu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The data in another shape. -1 is inferred, and 0 keeps a dimension unless allowzero is set.
    Reshape ReshapeInst reshape
    input data 0 "Input `data`."
    input shape 1 "Input `shape`."
    output reshaped 0 "Output `reshaped`."
    attribute allowzero: i64 = "allowzero" "Attribute `allowzero`: `0` by default."
}

operator! {
    /// The dimensions of the data, from axis `start` up to `end`.
    Shape ShapeInst shape
    input data 0 "Input `data`."
    output shape 0 "Output `shape`."
    attribute start: i64 = "start" "Attribute `start`: `0` by default."
    attribute end: i64 = "end" "Attribute `end`."
}

operator! {
    /// 1 / (1 + exp(-X)).
    Sigmoid SigmoidInst sigmoid
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// -1, 0 or 1.
    Sign SignInst sign
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The number of elements.
    Size SizeInst size
    input data 0 "Input `data`."
    output size 0 "Output `size`."
}

operator! {
    /// From `starts` up to `ends`, `steps` apart, along the given axes.
    Slice SliceInst slice
    input data 0 "Input `data`."
    input starts 1 "Input `starts`."
    input ends 2 "Input `ends`."
    optional_input axes 3 "Optional input `axes`."
    optional_input steps 4 "Optional input `steps`."
    output output 0 "Output `output`."
}

operator! {
    /// exp(input), scaled to sum to 1 along an axis.
    Softmax SoftmaxInst softmax
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
}

operator! {
    /// Cuts the input along an axis, into the given sizes or into num_outputs parts.
    Split SplitInst split
    input input 0 "Input `input`."
    optional_input split 1 "Optional input `split`."
    variadic_output outputs 0 "Variadic output `outputs`."
    attribute axis: i64 = "axis" "Attribute `axis`: `0` by default."
    attribute num_outputs: i64 = "num_outputs" "Attribute `num_outputs`."
}

operator! {
    /// The square root.
    Sqrt SqrtInst sqrt
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// Removes the given axes of size 1, or all of them.
    Squeeze SqueezeInst squeeze
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output squeezed 0 "Output `squeezed`."
}

operator! {
    /// A - B, broadcasting.
    Sub SubInst sub
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// Adds the inputs, broadcasting.
    Sum SumInst sum
    variadic_input data_0 0 "Variadic input `data_0`."
    output sum 0 "Output `sum`."
}

operator! {
    /// The hyperbolic tangent.
    Tanh TanhInst tanh
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// Puts the axes in the order `perm`, or reverses them.
    Transpose TransposeInst transpose
    input data 0 "Input `data`."
    output transposed 0 "Output `transposed`."
    attribute perm: Vec<i64> = "perm" "Attribute `perm`."
}

operator! {
    /// Inserts axes of size 1 at the given positions of the result.
    Unsqueeze UnsqueezeInst unsqueeze
    input data 0 "Input `data`."
    input axes 1 "Input `axes`."
    output expanded 0 "Output `expanded`."
}

operator! {
    /// X where the condition holds and Y elsewhere, broadcasting.
    Where WhereInst where_
    input condition 0 "Input `condition`."
    input x 1 "Input `X`."
    input y 2 "Input `Y`."
    output output 0 "Output `output`."
}
