// Generated from the operator registry by ./dev generate. Do not edit.

operator! {
    /// The magnitude of X.
    Abs AbsInst abs
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The inverse cosine.
    Acos AcosInst acos
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The inverse hyperbolic cosine.
    Acosh AcoshInst acosh
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// One step of Adagrad, at the rate R after T steps.
    Adagrad AdagradInst adagrad
    input r 0 "Input `R`."
    input t 1 "Input `T`."
    variadic_input inputs 2 "Variadic input `inputs`."
    variadic_output outputs 0 "Variadic output `outputs`."
    attribute decay_factor: f32 = "decay_factor" "Attribute `decay_factor`: `0.0` by default."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999974752427e-07` by default."
    attribute norm_coefficient: f32 = "norm_coefficient" "Attribute `norm_coefficient`: `0.0` by default."
}

operator! {
    /// One step of Adam, at the rate R after T steps.
    Adam AdamInst adam
    input r 0 "Input `R`."
    input t 1 "Input `T`."
    variadic_input inputs 2 "Variadic input `inputs`."
    variadic_output outputs 0 "Variadic output `outputs`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `0.8999999761581421` by default."
    attribute beta: f32 = "beta" "Attribute `beta`: `0.9990000128746033` by default."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999974752427e-07` by default."
    attribute norm_coefficient: f32 = "norm_coefficient" "Attribute `norm_coefficient`: `0.0` by default."
    attribute norm_coefficient_post: f32 = "norm_coefficient_post" "Attribute `norm_coefficient_post`: `0.0` by default."
}

operator! {
    /// A + B, broadcasting.
    Add AddInst add
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// The grid for GridSample that applies the affine maps theta.
    AffineGrid AffineGridInst affine_grid
    input theta 0 "Input `theta`."
    input size 1 "Input `size`."
    output grid 0 "Output `grid`."
    attribute align_corners: i64 = "align_corners" "Attribute `align_corners`: `0` by default."
}

operator! {
    /// A and B, broadcasting.
    And AndInst and
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// The position of the maximum along an axis.
    ArgMax ArgMaxInst arg_max
    input data 0 "Input `data`."
    output reduced 0 "Output `reduced`."
    attribute axis: i64 = "axis" "Attribute `axis`: `0` by default."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute select_last_index: i64 = "select_last_index" "Attribute `select_last_index`: `0` by default."
}

operator! {
    /// The position of the minimum along an axis.
    ArgMin ArgMinInst arg_min
    input data 0 "Input `data`."
    output reduced 0 "Output `reduced`."
    attribute axis: i64 = "axis" "Attribute `axis`: `0` by default."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute select_last_index: i64 = "select_last_index" "Attribute `select_last_index`: `0` by default."
}

operator! {
    /// The columns of X that Y lists.
    ArrayFeatureExtractor ArrayFeatureExtractorInst array_feature_extractor
    input x 0 "Input `X`."
    input y 1 "Input `Y`."
    output z 0 "Output `Z`."
}

operator! {
    /// The inverse sine.
    Asin AsinInst asin
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The inverse hyperbolic sine.
    Asinh AsinhInst asinh
    input input 0 "Input `input`."
    output output 0 "Output `output`."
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
    /// The inverse tangent.
    Atan AtanInst atan
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The inverse hyperbolic tangent.
    Atanh AtanhInst atanh
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// softmax(scale \* Q K' + mask) V, for each head. A query that may see no key gets zeros.
    Attention AttentionInst attention
    input q 0 "Input `Q`."
    input k 1 "Input `K`."
    input v 2 "Input `V`."
    optional_input attn_mask 3 "Optional input `attn_mask`."
    optional_input past_key 4 "Optional input `past_key`."
    optional_input past_value 5 "Optional input `past_value`."
    optional_input nonpad_kv_seqlen 6 "Optional input `nonpad_kv_seqlen`."
    output y 0 "Output `Y`."
    output present_key 1 "Output `present_key`."
    output present_value 2 "Output `present_value`."
    output qk_matmul_output 3 "Output `qk_matmul_output`."
    attribute is_causal: i64 = "is_causal" "Attribute `is_causal`: `0` by default."
    attribute kv_num_heads: i64 = "kv_num_heads" "Attribute `kv_num_heads`."
    attribute q_num_heads: i64 = "q_num_heads" "Attribute `q_num_heads`."
    attribute qk_matmul_output_mode: i64 = "qk_matmul_output_mode" "Attribute `qk_matmul_output_mode`: `0` by default."
    attribute scale: f32 = "scale" "Attribute `scale`."
    attribute softcap: f32 = "softcap" "Attribute `softcap`: `0.0` by default."
    attribute softmax_precision: i64 = "softmax_precision" "Attribute `softmax_precision`."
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
    /// Draws 1 with each given probability, and otherwise 0.
    Bernoulli BernoulliInst bernoulli
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute seed: f32 = "seed" "Attribute `seed`."
    attribute dtype: i64 = "dtype" "Attribute `dtype`."
}

operator! {
    /// Gelu of A + B.
    BiasGelu BiasGeluInst bias_gelu
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// 1 above the threshold, and 0 elsewhere.
    Binarizer BinarizerInst binarizer
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute threshold: f32 = "threshold" "Attribute `threshold`: `0.0` by default."
}

operator! {
    /// Reads the same bits as the dtype with the ONNX code `to`.
    BitCast BitCastInst bit_cast
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    required_attribute to: i64 = "to" "Required attribute `to`."
}

operator! {
    /// Shifts X by Y bits, to the LEFT or the RIGHT.
    BitShift BitShiftInst bit_shift
    input x 0 "Input `X`."
    input y 1 "Input `Y`."
    output z 0 "Output `Z`."
    required_attribute direction: String = "direction" "Required attribute `direction`."
}

operator! {
    /// The bits that both A and B have.
    BitwiseAnd BitwiseAndInst bitwise_and
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// Flips every bit.
    BitwiseNot BitwiseNotInst bitwise_not
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The bits that A or B has.
    BitwiseOr BitwiseOrInst bitwise_or
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// The bits in which A and B differ.
    BitwiseXor BitwiseXorInst bitwise_xor
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// Blackman's window.
    BlackmanWindow BlackmanWindowInst blackman_window
    input size 0 "Input `size`."
    output output 0 "Output `output`."
    attribute output_datatype: i64 = "output_datatype" "Attribute `output_datatype`: `1` by default."
    attribute periodic: i64 = "periodic" "Attribute `periodic`: `1` by default."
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
    /// Converts to the dtype of target_type.
    CastLike CastLikeInst cast_like
    input input 0 "Input `input`."
    input target_type 1 "Input `target_type`."
    output output 0 "Output `output`."
    attribute saturate: i64 = "saturate" "Attribute `saturate`: `1` by default."
    attribute round_mode: String = "round_mode" "Attribute `round_mode`: `\"up\"` by default."
}

operator! {
    /// A depthwise convolution over the present and the past, and the state to go on from.
    CausalConvWithState CausalConvWithStateInst causal_conv_with_state
    input input 0 "Input `input`."
    input weight 1 "Input `weight`."
    optional_input bias 2 "Optional input `bias`."
    optional_input past_state 3 "Optional input `past_state`."
    output output 0 "Output `output`."
    output present_state 1 "Output `present_state`."
    attribute activation: String = "activation" "Attribute `activation`: `\"none\"` by default."
    attribute dilation: i64 = "dilation" "Attribute `dilation`: `1` by default."
}

operator! {
    /// Rounds up.
    Ceil CeilInst ceil
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// X where it is positive, and alpha \* (exp(X / alpha) - 1) elsewhere.
    Celu CeluInst celu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.0` by default."
}

operator! {
    /// Crops or pads with zeros around the centre, to the given sizes.
    CenterCropPad CenterCropPadInst center_crop_pad
    input input_data 0 "Input `input_data`."
    input shape 1 "Input `shape`."
    output output_data 0 "Output `output_data`."
    attribute axes: Vec<i64> = "axes" "Attribute `axes`."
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
    /// Adds sliding blocks, given as columns, into images.
    Col2Im Col2ImInst col2_im
    input input 0 "Input `input`."
    input image_shape 1 "Input `image_shape`."
    input block_shape 2 "Input `block_shape`."
    output output 0 "Output `output`."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
}

operator! {
    /// The slices along an axis, or the elements, for which the condition holds.
    Compress CompressInst compress
    input input 0 "Input `input`."
    input condition 1 "Input `condition`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`."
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
    attribute value_string: String = "value_string" "Attribute `value_string`."
    attribute value_strings: Vec<String> = "value_strings" "Attribute `value_strings`."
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
    /// The convolution of x and w, each less its zero point.
    ConvInteger ConvIntegerInst conv_integer
    input x 0 "Input `x`."
    input w 1 "Input `w`."
    optional_input x_zero_point 2 "Optional input `x_zero_point`."
    optional_input w_zero_point 3 "Optional input `w_zero_point`."
    output y 0 "Output `y`."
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
    /// The cosine.
    Cos CosInst cos
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The hyperbolic cosine.
    Cosh CoshInst cosh
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// Running products along an axis.
    CumProd CumProdInst cum_prod
    input x 0 "Input `x`."
    input axis 1 "Input `axis`."
    output y 0 "Output `y`."
    attribute exclusive: i64 = "exclusive" "Attribute `exclusive`: `0` by default."
    attribute reverse: i64 = "reverse" "Attribute `reverse`: `0` by default."
}

operator! {
    /// Running sums along an axis.
    CumSum CumSumInst cum_sum
    input x 0 "Input `x`."
    input axis 1 "Input `axis`."
    output y 0 "Output `y`."
    attribute exclusive: i64 = "exclusive" "Attribute `exclusive`: `0` by default."
    attribute reverse: i64 = "reverse" "Attribute `reverse`: `0` by default."
}

operator! {
    /// The discrete Fourier transform along an axis, or its inverse. The last axis has the complex parts.
    DFT DFTInst dft
    input input 0 "Input `input`."
    optional_input dft_length 1 "Optional input `dft_length`."
    optional_input axis 2 "Optional input `axis`."
    output output 0 "Output `output`."
    attribute inverse: i64 = "inverse" "Attribute `inverse`: `0` by default."
    attribute onesided: i64 = "onesided" "Attribute `onesided`: `0` by default."
}

operator! {
    /// A convolution whose taps are moved by offsets and scaled by a mask.
    DeformConv DeformConvInst deform_conv
    input x 0 "Input `X`."
    input w 1 "Input `W`."
    input offset 2 "Input `offset`."
    optional_input b 3 "Optional input `B`."
    optional_input mask 4 "Optional input `mask`."
    output y 0 "Output `Y`."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
    attribute group: i64 = "group" "Attribute `group`: `1` by default."
    attribute kernel_shape: Vec<i64> = "kernel_shape" "Attribute `kernel_shape`."
    attribute offset_group: i64 = "offset_group" "Attribute `offset_group`: `1` by default."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
}

operator! {
    /// Moves channels into square blocks of pixels.
    DepthToSpace DepthToSpaceInst depth_to_space
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    required_attribute blocksize: i64 = "blocksize" "Required attribute `blocksize`."
    attribute mode: String = "mode" "Attribute `mode`: `\"DCR\"` by default."
}

operator! {
    /// (x - x_zero_point) \* x_scale.
    DequantizeLinear DequantizeLinearInst dequantize_linear
    input x 0 "Input `x`."
    input x_scale 1 "Input `x_scale`."
    optional_input x_zero_point 2 "Optional input `x_zero_point`."
    output y 0 "Output `y`."
    attribute axis: i64 = "axis" "Attribute `axis`: `1` by default."
    attribute block_size: i64 = "block_size" "Attribute `block_size`: `0` by default."
    attribute output_dtype: i64 = "output_dtype" "Attribute `output_dtype`: `0` by default."
}

operator! {
    /// The determinant of each matrix.
    Det DetInst det
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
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
    /// Quantizes x to uint8 over its own range, widened to include 0.
    DynamicQuantizeLinear DynamicQuantizeLinearInst dynamic_quantize_linear
    input x 0 "Input `x`."
    output y 0 "Output `y`."
    output y_scale 1 "Output `y_scale`."
    output y_zero_point 2 "Output `y_zero_point`."
}

operator! {
    /// Sums of products, by an equation such as ij,jk->ik.
    Einsum EinsumInst einsum
    variadic_input inputs 0 "Variadic input `Inputs`."
    output output 0 "Output `Output`."
    required_attribute equation: String = "equation" "Required attribute `equation`."
}

operator! {
    /// X where it is positive, and alpha \* (exp(X) - 1) elsewhere.
    Elu EluInst elu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.0` by default."
}

operator! {
    /// A == B, broadcasting.
    Equal EqualInst equal
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// The error function.
    Erf ErfInst erf
    input input 0 "Input `input`."
    output output 0 "Output `output`."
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
    /// exp(input) - 1, exact also near 0.
    Expm1 Expm1Inst expm1
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// A matrix of the input's shape, with ones on diagonal k.
    EyeLike EyeLikeInst eye_like
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute dtype: i64 = "dtype" "Attribute `dtype`."
    attribute k: i64 = "k" "Attribute `k`: `0` by default."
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
    /// Gelu by tanh, of X + bias.
    FastGelu FastGeluInst fast_gelu
    input x 0 "Input `X`."
    optional_input bias 1 "Optional input `bias`."
    output y 0 "Output `Y`."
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
    /// alpha \* A \* B, with A and B transposed if asked.
    FusedMatMul FusedMatMulInst fused_mat_mul
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.0` by default."
    attribute trans_a: i64 = "transA" "Attribute `transA`: `0` by default."
    attribute trans_b: i64 = "transB" "Attribute `transB`: `0` by default."
    attribute trans_batch_a: i64 = "transBatchA" "Attribute `transBatchA`: `0` by default."
    attribute trans_batch_b: i64 = "transBatchB" "Attribute `transBatchB`: `0` by default."
}

operator! {
    /// A layer of gated recurrent units. Its gates are update, reset and hidden.
    GRU GRUInst gru
    input x 0 "Input `X`."
    input w 1 "Input `W`."
    input r 2 "Input `R`."
    optional_input b 3 "Optional input `B`."
    optional_input sequence_lens 4 "Optional input `sequence_lens`."
    optional_input initial_h 5 "Optional input `initial_h`."
    output y 0 "Output `Y`."
    output y_h 1 "Output `Y_h`."
    attribute activation_alpha: Vec<f32> = "activation_alpha" "Attribute `activation_alpha`."
    attribute activation_beta: Vec<f32> = "activation_beta" "Attribute `activation_beta`."
    attribute activations: Vec<String> = "activations" "Attribute `activations`."
    attribute clip: f32 = "clip" "Attribute `clip`."
    attribute direction: String = "direction" "Attribute `direction`: `\"forward\"` by default."
    attribute hidden_size: i64 = "hidden_size" "Attribute `hidden_size`."
    attribute layout: i64 = "layout" "Attribute `layout`: `0` by default."
    attribute linear_before_reset: i64 = "linear_before_reset" "Attribute `linear_before_reset`: `0` by default."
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
    /// For each index, the element that it names along an axis.
    GatherElements GatherElementsInst gather_elements
    input data 0 "Input `data`."
    input indices 1 "Input `indices`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `0` by default."
}

operator! {
    /// The slices of the data that tuples of indices name.
    GatherND GatherNDInst gather_nd
    input data 0 "Input `data`."
    input indices 1 "Input `indices`."
    output output 0 "Output `output`."
    attribute batch_dims: i64 = "batch_dims" "Attribute `batch_dims`: `0` by default."
}

operator! {
    /// Gelu(A) \* B.
    GeGLU GeGLUInst ge_glu
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output y 0 "Output `Y`."
    attribute approximate: String = "approximate" "Attribute `approximate`: `\"none\"` by default."
}

operator! {
    /// X times the normal distribution function of X, exactly or by tanh.
    Gelu GeluInst gelu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute approximate: String = "approximate" "Attribute `approximate`: `\"none\"` by default."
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
    /// The p-norm over the spatial axes.
    GlobalLpPool GlobalLpPoolInst global_lp_pool
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute p: i64 = "p" "Attribute `p`: `2` by default."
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
    /// Reads the images X at the points of a grid, whose coordinates run from -1 to 1.
    GridSample GridSampleInst grid_sample
    input x 0 "Input `X`."
    input grid 1 "Input `grid`."
    output y 0 "Output `Y`."
    attribute align_corners: i64 = "align_corners" "Attribute `align_corners`: `0` by default."
    attribute mode: String = "mode" "Attribute `mode`: `\"linear\"` by default."
    attribute padding_mode: String = "padding_mode" "Attribute `padding_mode`: `\"zeros\"` by default."
}

operator! {
    /// Normalises each group of channels of each image, then scales and shifts.
    GroupNormalization GroupNormalizationInst group_normalization
    input x 0 "Input `X`."
    input scale 1 "Input `scale`."
    input bias 2 "Input `bias`."
    output y 0 "Output `Y`."
    required_attribute num_groups: i64 = "num_groups" "Required attribute `num_groups`."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999747378752e-06` by default."
    attribute stash_type: i64 = "stash_type" "Attribute `stash_type`: `1` by default."
}

operator! {
    /// Each row times each of the matrices that its indices choose, plus their biases.
    GroupedMatMul GroupedMatMulInst grouped_mat_mul
    input input 0 "Input `input`."
    input weights 1 "Input `weights`."
    input group_indices 2 "Input `group_indices`."
    optional_input bias 3 "Optional input `bias`."
    output output 0 "Output `output`."
    attribute trans_b: i64 = "transB" "Attribute `transB`: `0` by default."
}

operator! {
    /// Hamming's window.
    HammingWindow HammingWindowInst hamming_window
    input size 0 "Input `size`."
    output output 0 "Output `output`."
    attribute output_datatype: i64 = "output_datatype" "Attribute `output_datatype`: `1` by default."
    attribute periodic: i64 = "periodic" "Attribute `periodic`: `1` by default."
    attribute alpha: f32 = "alpha" "Attribute `alpha`."
    attribute beta: f32 = "beta" "Attribute `beta`."
}

operator! {
    /// Hann's window.
    HannWindow HannWindowInst hann_window
    input size 0 "Input `size`."
    output output 0 "Output `output`."
    attribute output_datatype: i64 = "output_datatype" "Attribute `output_datatype`: `1` by default."
    attribute periodic: i64 = "periodic" "Attribute `periodic`: `1` by default."
}

operator! {
    /// alpha \* X + beta, limited to 0 to 1.
    HardSigmoid HardSigmoidInst hard_sigmoid
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `0.20000000298023224` by default."
    attribute beta: f32 = "beta" "Attribute `beta`: `0.5` by default."
}

operator! {
    /// X times X / 6 + 0.5 limited to 0 to 1.
    HardSwish HardSwishInst hard_swish
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// 1 for the first maximum along an axis, and 0 elsewhere.
    Hardmax HardmaxInst hardmax
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
}

operator! {
    /// The input, unchanged.
    Identity IdentityInst identity
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// Replaces missing values.
    Imputer ImputerInst imputer
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute imputed_value_floats: Vec<f32> = "imputed_value_floats" "Attribute `imputed_value_floats`."
    attribute imputed_value_int64s: Vec<i64> = "imputed_value_int64s" "Attribute `imputed_value_int64s`."
    attribute replaced_value_float: f32 = "replaced_value_float" "Attribute `replaced_value_float`: `0.0` by default."
    attribute replaced_value_int64: i64 = "replaced_value_int64" "Attribute `replaced_value_int64`: `0` by default."
}

operator! {
    /// Normalises each channel of each image, then scales and shifts.
    InstanceNormalization InstanceNormalizationInst instance_normalization
    input input 0 "Input `input`."
    input scale 1 "Input `scale`."
    input b 2 "Input `B`."
    output output 0 "Output `output`."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999747378752e-06` by default."
}

operator! {
    /// Whether X is infinite.
    IsInf IsInfInst is_inf
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute detect_negative: i64 = "detect_negative" "Attribute `detect_negative`: `1` by default."
    attribute detect_positive: i64 = "detect_positive" "Attribute `detect_positive`: `1` by default."
}

operator! {
    /// Whether X is not a number.
    IsNaN IsNaNInst is_na_n
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// Divides by a power of the mean square over neighbouring channels.
    LRN LRNInst lrn
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    required_attribute size: i64 = "size" "Required attribute `size`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `9.999999747378752e-05` by default."
    attribute beta: f32 = "beta" "Attribute `beta`: `0.75` by default."
    attribute bias: f32 = "bias" "Attribute `bias`: `1.0` by default."
}

operator! {
    /// A long short-term memory layer. Its gates are input, output, forget and cell.
    LSTM LSTMInst lstm
    input x 0 "Input `X`."
    input w 1 "Input `W`."
    input r 2 "Input `R`."
    optional_input b 3 "Optional input `B`."
    optional_input sequence_lens 4 "Optional input `sequence_lens`."
    optional_input initial_h 5 "Optional input `initial_h`."
    optional_input initial_c 6 "Optional input `initial_c`."
    optional_input p 7 "Optional input `P`."
    output y 0 "Output `Y`."
    output y_h 1 "Output `Y_h`."
    output y_c 2 "Output `Y_c`."
    attribute activation_alpha: Vec<f32> = "activation_alpha" "Attribute `activation_alpha`."
    attribute activation_beta: Vec<f32> = "activation_beta" "Attribute `activation_beta`."
    attribute activations: Vec<String> = "activations" "Attribute `activations`."
    attribute clip: f32 = "clip" "Attribute `clip`."
    attribute direction: String = "direction" "Attribute `direction`: `\"forward\"` by default."
    attribute hidden_size: i64 = "hidden_size" "Attribute `hidden_size`."
    attribute layout: i64 = "layout" "Attribute `layout`: `0` by default."
    attribute input_forget: i64 = "input_forget" "Attribute `input_forget`: `0` by default."
}

operator! {
    /// Gives the axes from `axis` on a mean of 0 and a variance of 1, then scales and shifts.
    LayerNormalization LayerNormalizationInst layer_normalization
    input x 0 "Input `X`."
    input scale 1 "Input `Scale`."
    optional_input b 2 "Optional input `B`."
    output y 0 "Output `Y`."
    output mean 1 "Output `Mean`."
    output inv_std_dev 2 "Output `InvStdDev`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999747378752e-06` by default."
    attribute stash_type: i64 = "stash_type" "Attribute `stash_type`: `1` by default."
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
    /// Attention as a recurrence over a matrix for each head, with decay or the delta rule.
    LinearAttention LinearAttentionInst linear_attention
    input query 0 "Input `query`."
    input key 1 "Input `key`."
    input value 2 "Input `value`."
    optional_input past_state 3 "Optional input `past_state`."
    optional_input decay 4 "Optional input `decay`."
    optional_input beta 5 "Optional input `beta`."
    output output 0 "Output `output`."
    output present_state 1 "Output `present_state`."
    output states 2 "Output `states`."
    required_attribute q_num_heads: i64 = "q_num_heads" "Required attribute `q_num_heads`."
    required_attribute kv_num_heads: i64 = "kv_num_heads" "Required attribute `kv_num_heads`."
    attribute v_num_heads: i64 = "v_num_heads" "Attribute `v_num_heads`: `0` by default."
    attribute chunk_size: i64 = "chunk_size" "Attribute `chunk_size`: `64` by default."
    attribute scale: f32 = "scale" "Attribute `scale`: `0.0` by default."
    attribute update_rule: String = "update_rule" "Attribute `update_rule`: `\"gated_delta\"` by default."
}

operator! {
    /// X times the coefficients, plus the intercepts. Both train.
    LinearRegressor LinearRegressorInst linear_regressor
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute post_transform: String = "post_transform" "Attribute `post_transform`: `\"NONE\"` by default."
    attribute coefficients: Vec<f32> = "coefficients" "Attribute `coefficients`."
    attribute intercepts: Vec<f32> = "intercepts" "Attribute `intercepts`."
    attribute targets: i64 = "targets" "Attribute `targets`: `1` by default."
}

operator! {
    /// The natural logarithm.
    Log LogInst log
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// log(1 + input), exact also near 0.
    Log1p Log1pInst log1p
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The logarithm of running sums of exponentials along an axis.
    LogCumSumExp LogCumSumExpInst log_cum_sum_exp
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute axis: i64 = "axis" "Attribute `axis`: `0` by default."
}

operator! {
    /// The logarithm of Softmax.
    LogSoftmax LogSoftmaxInst log_softmax
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
}

operator! {
    /// Divides by the p-norm along an axis, unless that is 0.
    LpNormalization LpNormalizationInst lp_normalization
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
    attribute p: i64 = "p" "Attribute `p`: `2` by default."
}

operator! {
    /// The p-norm of each window.
    LpPool LpPoolInst lp_pool
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    required_attribute kernel_shape: Vec<i64> = "kernel_shape" "Required attribute `kernel_shape`."
    attribute auto_pad: String = "auto_pad" "Attribute `auto_pad`: `\"NOTSET\"` by default."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
    attribute p: i64 = "p" "Attribute `p`: `2` by default."
    attribute ceil_mode: i64 = "ceil_mode" "Attribute `ceil_mode`: `0` by default."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
}

operator! {
    /// The matrix product, as in NumPy.
    MatMul MatMulInst mat_mul
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output y 0 "Output `Y`."
}

operator! {
    /// The matrix product of A and B, each less its zero point.
    MatMulInteger MatMulIntegerInst mat_mul_integer
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    optional_input a_zero_point 2 "Optional input `a_zero_point`."
    optional_input b_zero_point 3 "Optional input `b_zero_point`."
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
    /// The maximum of each of a fixed number of bins in each region.
    MaxRoiPool MaxRoiPoolInst max_roi_pool
    input x 0 "Input `X`."
    input rois 1 "Input `rois`."
    output y 0 "Output `Y`."
    required_attribute pooled_shape: Vec<i64> = "pooled_shape" "Required attribute `pooled_shape`."
    attribute spatial_scale: f32 = "spatial_scale" "Attribute `spatial_scale`: `1.0` by default."
}

operator! {
    /// Puts each element where MaxPool found it, among zeros.
    MaxUnpool MaxUnpoolInst max_unpool
    input x 0 "Input `X`."
    input i 1 "Input `I`."
    optional_input output_shape 2 "Optional input `output_shape`."
    output output 0 "Output `output`."
    required_attribute kernel_shape: Vec<i64> = "kernel_shape" "Required attribute `kernel_shape`."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
}

operator! {
    /// The mean of the inputs, element by element.
    Mean MeanInst mean
    variadic_input data_0 0 "Variadic input `data_0`."
    output mean 0 "Output `mean`."
}

operator! {
    /// Gives the axes, by default 0, 2 and 3, a mean of 0 and a variance of 1.
    MeanVarianceNormalization MeanVarianceNormalizationInst mean_variance_normalization
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute axes: Vec<i64> = "axes" "Attribute `axes`."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999717180685e-10` by default."
}

operator! {
    /// The matrix that turns a spectrum into mel bins.
    MelWeightMatrix MelWeightMatrixInst mel_weight_matrix
    input num_mel_bins 0 "Input `num_mel_bins`."
    input dft_length 1 "Input `dft_length`."
    input sample_rate 2 "Input `sample_rate`."
    input lower_edge_hertz 3 "Input `lower_edge_hertz`."
    input upper_edge_hertz 4 "Input `upper_edge_hertz`."
    output output 0 "Output `output`."
    attribute output_datatype: i64 = "output_datatype" "Attribute `output_datatype`: `1` by default."
}

operator! {
    /// The smallest of the inputs, element by element.
    Min MinInst min
    variadic_input data_0 0 "Variadic input `data_0`."
    output min 0 "Output `min`."
}

operator! {
    /// X \* tanh(Softplus(X)).
    Mish MishInst mish
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The remainder of A / B, with the sign of B, or with fmod that of A.
    Mod ModInst mod_
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
    attribute fmod: i64 = "fmod" "Attribute `fmod`: `0` by default."
}

operator! {
    /// One step of gradient descent with momentum, at the rate R after T steps.
    Momentum MomentumInst momentum
    input r 0 "Input `R`."
    input t 1 "Input `T`."
    variadic_input inputs 2 "Variadic input `inputs`."
    variadic_output outputs 0 "Variadic output `outputs`."
    required_attribute alpha: f32 = "alpha" "Required attribute `alpha`."
    required_attribute beta: f32 = "beta" "Required attribute `beta`."
    required_attribute mode: String = "mode" "Required attribute `mode`."
    required_attribute norm_coefficient: f32 = "norm_coefficient" "Required attribute `norm_coefficient`."
}

operator! {
    /// A \* B, broadcasting.
    Mul MulInst mul
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// Draws classes from the softmax of each row.
    Multinomial MultinomialInst multinomial
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute seed: f32 = "seed" "Attribute `seed`."
    attribute dtype: i64 = "dtype" "Attribute `dtype`: `6` by default."
    attribute sample_size: i64 = "sample_size" "Attribute `sample_size`: `1` by default."
}

operator! {
    /// -X.
    Neg NegInst neg
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// Minus the input at each target's class, along axis 1.
    NegativeLogLikelihoodLoss NegativeLogLikelihoodLossInst negative_log_likelihood_loss
    input input 0 "Input `input`."
    input target 1 "Input `target`."
    optional_input weight 2 "Optional input `weight`."
    output loss 0 "Output `loss`."
    attribute ignore_index: i64 = "ignore_index" "Attribute `ignore_index`."
    attribute reduction: String = "reduction" "Attribute `reduction`: `\"mean\"` by default."
}

operator! {
    /// Does nothing but wait for its control inputs.
    NoOp NoOpInst no_op
}

operator! {
    /// The image, class and index of each box that no better one overlaps too much.
    NonMaxSuppression NonMaxSuppressionInst non_max_suppression
    input boxes 0 "Input `boxes`."
    input scores 1 "Input `scores`."
    optional_input max_output_boxes_per_class 2 "Optional input `max_output_boxes_per_class`."
    optional_input iou_threshold 3 "Optional input `iou_threshold`."
    optional_input score_threshold 4 "Optional input `score_threshold`."
    output selected_indices 0 "Output `selected_indices`."
    attribute center_point_box: i64 = "center_point_box" "Attribute `center_point_box`: `0` by default."
}

operator! {
    /// The coordinates of the elements that are not zero, with a row for each axis.
    NonZero NonZeroInst non_zero
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// Divides each row by its MAX, or its L1 or L2 norm.
    Normalizer NormalizerInst normalizer
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute norm: String = "norm" "Attribute `norm`: `\"MAX\"` by default."
}

operator! {
    /// Not X.
    Not NotInst not
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// values\[1\] at each index along a new axis of size depth, and values\[0\] elsewhere.
    OneHot OneHotInst one_hot
    input indices 0 "Input `indices`."
    input depth 1 "Input `depth`."
    input values 2 "Input `values`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
}

operator! {
    /// A or B, broadcasting.
    Or OrInst or
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}

operator! {
    /// X where it is positive, and slope \* X elsewhere.
    PRelu PReluInst prelu
    input x 0 "Input `X`."
    input slope 1 "Input `slope`."
    output y 0 "Output `Y`."
}

operator! {
    /// Packs small codes into words along an axis.
    Pack PackInst pack
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
    attribute bits: i64 = "bits" "Attribute `bits`."
    attribute group_size: i64 = "group_size" "Attribute `group_size`."
    attribute radix: i64 = "radix" "Attribute `radix`."
    attribute output_type: i64 = "output_type" "Attribute `output_type`: `2` by default."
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
    /// The quantized convolution of quantized images and filters.
    QLinearConv QLinearConvInst qlinear_conv
    input x 0 "Input `x`."
    input x_scale 1 "Input `x_scale`."
    input x_zero_point 2 "Input `x_zero_point`."
    input w 3 "Input `w`."
    input w_scale 4 "Input `w_scale`."
    input w_zero_point 5 "Input `w_zero_point`."
    input y_scale 6 "Input `y_scale`."
    input y_zero_point 7 "Input `y_zero_point`."
    optional_input b 8 "Optional input `B`."
    output y 0 "Output `y`."
    attribute auto_pad: String = "auto_pad" "Attribute `auto_pad`: `\"NOTSET\"` by default."
    attribute pads: Vec<i64> = "pads" "Attribute `pads`."
    attribute strides: Vec<i64> = "strides" "Attribute `strides`."
    attribute dilations: Vec<i64> = "dilations" "Attribute `dilations`."
    attribute group: i64 = "group" "Attribute `group`: `1` by default."
    attribute kernel_shape: Vec<i64> = "kernel_shape" "Attribute `kernel_shape`."
}

operator! {
    /// The quantized product of two quantized matrices.
    QLinearMatMul QLinearMatMulInst qlinear_mat_mul
    input a 0 "Input `a`."
    input a_scale 1 "Input `a_scale`."
    input a_zero_point 2 "Input `a_zero_point`."
    input b 3 "Input `b`."
    input b_scale 4 "Input `b_scale`."
    input b_zero_point 5 "Input `b_zero_point`."
    input y_scale 6 "Input `y_scale`."
    input y_zero_point 7 "Input `y_zero_point`."
    output y 0 "Output `y`."
}

operator! {
    /// x / y_scale + y_zero_point, rounded to even and saturated.
    QuantizeLinear QuantizeLinearInst quantize_linear
    input x 0 "Input `x`."
    input y_scale 1 "Input `y_scale`."
    optional_input y_zero_point 2 "Optional input `y_zero_point`."
    output y 0 "Output `y`."
    attribute axis: i64 = "axis" "Attribute `axis`: `1` by default."
    attribute block_size: i64 = "block_size" "Attribute `block_size`: `0` by default."
    attribute saturate: i64 = "saturate" "Attribute `saturate`: `1` by default."
    attribute output_dtype: i64 = "output_dtype" "Attribute `output_dtype`: `0` by default."
    attribute precision: i64 = "precision" "Attribute `precision`: `0` by default."
}

operator! {
    /// X \* Sigmoid(alpha \* X).
    QuickGelu QuickGeluInst quick_gelu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.7020000219345093` by default."
}

operator! {
    /// Gives the axes from `axis` on a mean square of 1, then scales.
    RMSNormalization RMSNormalizationInst rms_normalization
    input x 0 "Input `X`."
    input scale 1 "Input `scale`."
    output y 0 "Output `Y`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999747378752e-06` by default."
    attribute stash_type: i64 = "stash_type" "Attribute `stash_type`: `1` by default."
}

operator! {
    /// A plain recurrent layer.
    RNN RNNInst rnn
    input x 0 "Input `X`."
    input w 1 "Input `W`."
    input r 2 "Input `R`."
    optional_input b 3 "Optional input `B`."
    optional_input sequence_lens 4 "Optional input `sequence_lens`."
    optional_input initial_h 5 "Optional input `initial_h`."
    output y 0 "Output `Y`."
    output y_h 1 "Output `Y_h`."
    attribute activation_alpha: Vec<f32> = "activation_alpha" "Attribute `activation_alpha`."
    attribute activation_beta: Vec<f32> = "activation_beta" "Attribute `activation_beta`."
    attribute activations: Vec<String> = "activations" "Attribute `activations`."
    attribute clip: f32 = "clip" "Attribute `clip`."
    attribute direction: String = "direction" "Attribute `direction`: `\"forward\"` by default."
    attribute hidden_size: i64 = "hidden_size" "Attribute `hidden_size`."
    attribute layout: i64 = "layout" "Attribute `layout`: `0` by default."
}

operator! {
    /// Draws from a normal distribution.
    RandomNormal RandomNormalInst random_normal
    output output 0 "Output `output`."
    required_attribute shape: Vec<i64> = "shape" "Required attribute `shape`."
    attribute seed: f32 = "seed" "Attribute `seed`."
    attribute dtype: i64 = "dtype" "Attribute `dtype`: `1` by default."
    attribute mean: f32 = "mean" "Attribute `mean`: `0.0` by default."
    attribute scale: f32 = "scale" "Attribute `scale`: `1.0` by default."
}

operator! {
    /// Draws from a normal distribution.
    RandomNormalLike RandomNormalLikeInst random_normal_like
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute seed: f32 = "seed" "Attribute `seed`."
    attribute dtype: i64 = "dtype" "Attribute `dtype`."
    attribute mean: f32 = "mean" "Attribute `mean`: `0.0` by default."
    attribute scale: f32 = "scale" "Attribute `scale`: `1.0` by default."
}

operator! {
    /// Draws evenly from low up to high.
    RandomUniform RandomUniformInst random_uniform
    output output 0 "Output `output`."
    required_attribute shape: Vec<i64> = "shape" "Required attribute `shape`."
    attribute seed: f32 = "seed" "Attribute `seed`."
    attribute dtype: i64 = "dtype" "Attribute `dtype`: `1` by default."
    attribute high: f32 = "high" "Attribute `high`: `1.0` by default."
    attribute low: f32 = "low" "Attribute `low`: `0.0` by default."
}

operator! {
    /// Draws evenly from low up to high.
    RandomUniformLike RandomUniformLikeInst random_uniform_like
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute seed: f32 = "seed" "Attribute `seed`."
    attribute dtype: i64 = "dtype" "Attribute `dtype`."
    attribute high: f32 = "high" "Attribute `high`: `1.0` by default."
    attribute low: f32 = "low" "Attribute `low`: `0.0` by default."
}

operator! {
    /// start, start + delta... up to but not including limit.
    Range RangeInst range
    input start 0 "Input `start`."
    input limit 1 "Input `limit`."
    input delta 2 "Input `delta`."
    output output 0 "Output `output`."
    attribute stash_type: i64 = "stash_type" "Attribute `stash_type`: `1` by default."
}

operator! {
    /// 1 / X.
    Reciprocal ReciprocalInst reciprocal
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The sum of magnitudes.
    ReduceL1 ReduceL1Inst reduce_l1
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
}

operator! {
    /// The square root of the sum of squares.
    ReduceL2 ReduceL2Inst reduce_l2
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
}

operator! {
    /// The logarithm of the sum.
    ReduceLogSum ReduceLogSumInst reduce_log_sum
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
}

operator! {
    /// The logarithm of the sum of exponentials.
    ReduceLogSumExp ReduceLogSumExpInst reduce_log_sum_exp
    input data 0 "Input `data`."
    optional_input axes 1 "Optional input `axes`."
    output reduced 0 "Output `reduced`."
    attribute keepdims: i64 = "keepdims" "Attribute `keepdims`: `1` by default."
    attribute noop_with_empty_axes: i64 = "noop_with_empty_axes" "Attribute `noop_with_empty_axes`: `0` by default."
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
    /// The product over the given axes, or over all.
    ReduceProd ReduceProdInst reduce_prod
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
    /// The sum of squares.
    ReduceSumSquare ReduceSumSquareInst reduce_sum_square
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
    /// Scales the axes, by the nearest, linear or cubic rule.
    Resize ResizeInst resize
    input x 0 "Input `X`."
    optional_input roi 1 "Optional input `roi`."
    optional_input scales 2 "Optional input `scales`."
    optional_input sizes 3 "Optional input `sizes`."
    output y 0 "Output `Y`."
    attribute mode: String = "mode" "Attribute `mode`: `\"nearest\"` by default."
    attribute coordinate_transformation_mode: String = "coordinate_transformation_mode" "Attribute `coordinate_transformation_mode`: `\"half_pixel\"` by default."
    attribute cubic_coeff_a: f32 = "cubic_coeff_a" "Attribute `cubic_coeff_a`: `-0.75` by default."
    attribute exclude_outside: i64 = "exclude_outside" "Attribute `exclude_outside`: `0` by default."
    attribute extrapolation_value: f32 = "extrapolation_value" "Attribute `extrapolation_value`: `0.0` by default."
    attribute nearest_mode: String = "nearest_mode" "Attribute `nearest_mode`: `\"round_prefer_floor\"` by default."
    attribute antialias: i64 = "antialias" "Attribute `antialias`: `0` by default."
    attribute axes: Vec<i64> = "axes" "Attribute `axes`."
    attribute keep_aspect_ratio_policy: String = "keep_aspect_ratio_policy" "Attribute `keep_aspect_ratio_policy`: `\"stretch\"` by default."
}

operator! {
    /// Reverses the first sequence_lens steps of each sequence.
    ReverseSequence ReverseSequenceInst reverse_sequence
    input input 0 "Input `input`."
    input sequence_lens 1 "Input `sequence_lens`."
    output y 0 "Output `Y`."
    attribute batch_axis: i64 = "batch_axis" "Attribute `batch_axis`: `1` by default."
    attribute time_axis: i64 = "time_axis" "Attribute `time_axis`: `0` by default."
}

operator! {
    /// Pools each region into a fixed number of bins, from points between the pixels.
    RoiAlign RoiAlignInst roi_align
    input x 0 "Input `X`."
    input rois 1 "Input `rois`."
    input batch_indices 2 "Input `batch_indices`."
    output y 0 "Output `Y`."
    attribute mode: String = "mode" "Attribute `mode`: `\"avg\"` by default."
    attribute output_height: i64 = "output_height" "Attribute `output_height`: `1` by default."
    attribute output_width: i64 = "output_width" "Attribute `output_width`: `1` by default."
    attribute sampling_ratio: i64 = "sampling_ratio" "Attribute `sampling_ratio`: `0` by default."
    attribute spatial_scale: f32 = "spatial_scale" "Attribute `spatial_scale`: `1.0` by default."
    attribute coordinate_transformation_mode: String = "coordinate_transformation_mode" "Attribute `coordinate_transformation_mode`: `\"half_pixel\"` by default."
}

operator! {
    /// Rotates pairs of features by an angle for each position.
    RotaryEmbedding RotaryEmbeddingInst rotary_embedding
    input x 0 "Input `X`."
    input cos_cache 1 "Input `cos_cache`."
    input sin_cache 2 "Input `sin_cache`."
    optional_input position_ids 3 "Optional input `position_ids`."
    output y 0 "Output `Y`."
    attribute interleaved: i64 = "interleaved" "Attribute `interleaved`: `0` by default."
    attribute num_heads: i64 = "num_heads" "Attribute `num_heads`."
    attribute rotary_embedding_dim: i64 = "rotary_embedding_dim" "Attribute `rotary_embedding_dim`: `0` by default."
}

operator! {
    /// Rounds to the nearest whole number, and ties to the even one.
    Round RoundInst round
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// The Fourier transforms of overlapping, windowed frames.
    STFT STFTInst stft
    input signal 0 "Input `signal`."
    input frame_step 1 "Input `frame_step`."
    optional_input window 2 "Optional input `window`."
    optional_input frame_length 3 "Optional input `frame_length`."
    output output 0 "Output `output`."
    attribute onesided: i64 = "onesided" "Attribute `onesided`: `1` by default."
}

operator! {
    /// (X - offset) \* scale.
    Scaler ScalerInst scaler
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute offset: Vec<f32> = "offset" "Attribute `offset`."
    attribute scale: Vec<f32> = "scale" "Attribute `scale`."
}

operator! {
    /// Puts each update at its index along an axis, or combines it with what is there.
    ScatterElements ScatterElementsInst scatter_elements
    input data 0 "Input `data`."
    input indices 1 "Input `indices`."
    input updates 2 "Input `updates`."
    output output 0 "Output `output`."
    attribute axis: i64 = "axis" "Attribute `axis`: `0` by default."
    attribute reduction: String = "reduction" "Attribute `reduction`: `\"none\"` by default."
}

operator! {
    /// Puts updates in the slices that tuples of indices name, or combines them with those.
    ScatterND ScatterNDInst scatter_nd
    input data 0 "Input `data`."
    input indices 1 "Input `indices`."
    input updates 2 "Input `updates`."
    output output 0 "Output `output`."
    attribute reduction: String = "reduction" "Attribute `reduction`: `\"none\"` by default."
}

operator! {
    /// gamma \* Elu(X).
    Selu SeluInst selu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.6732631921768188` by default."
    attribute gamma: f32 = "gamma" "Attribute `gamma`: `1.0507010221481323` by default."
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
    /// 0 within lambd of zero, and elsewhere the input moved towards zero by bias.
    Shrink ShrinkInst shrink
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    attribute bias: f32 = "bias" "Attribute `bias`: `0.0` by default."
    attribute lambd: f32 = "lambd" "Attribute `lambd`: `0.5` by default."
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
    /// The sine.
    Sin SinInst sin
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The hyperbolic sine.
    Sinh SinhInst sinh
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
    /// LayerNormalization of input + skip + bias.
    SkipLayerNormalization SkipLayerNormalizationInst skip_layer_normalization
    input input 0 "Input `input`."
    input skip 1 "Input `skip`."
    input gamma 2 "Input `gamma`."
    optional_input beta 3 "Optional input `beta`."
    optional_input bias 4 "Optional input `bias`."
    output output 0 "Output `output`."
    output mean 1 "Output `mean`."
    output inv_std_var 2 "Output `inv_std_var`."
    output input_skip_bias_sum 3 "Output `input_skip_bias_sum`."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999960041972e-13` by default."
}

operator! {
    /// RMSNormalization of input + skip + bias.
    SkipSimplifiedLayerNormalization SkipSimplifiedLayerNormalizationInst skip_simplified_layer_normalization
    input input 0 "Input `input`."
    input skip 1 "Input `skip`."
    input gamma 2 "Input `gamma`."
    optional_input bias 3 "Optional input `bias`."
    output output 0 "Output `output`."
    output mean 1 "Output `mean`."
    output inv_std_var 2 "Output `inv_std_var`."
    output input_skip_bias_sum 3 "Output `input_skip_bias_sum`."
    attribute epsilon: f32 = "epsilon" "Attribute `epsilon`: `9.999999960041972e-13` by default."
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
    /// NegativeLogLikelihoodLoss of the LogSoftmax of the scores.
    SoftmaxCrossEntropyLoss SoftmaxCrossEntropyLossInst softmax_cross_entropy_loss
    input scores 0 "Input `scores`."
    input labels 1 "Input `labels`."
    optional_input weights 2 "Optional input `weights`."
    output output 0 "Output `output`."
    output log_prob 1 "Output `log_prob`."
    attribute ignore_index: i64 = "ignore_index" "Attribute `ignore_index`."
    attribute reduction: String = "reduction" "Attribute `reduction`: `\"mean\"` by default."
}

operator! {
    /// log(1 + exp(X)).
    Softplus SoftplusInst softplus
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
}

operator! {
    /// input / (1 + |input|).
    Softsign SoftsignInst softsign
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// Moves square blocks of pixels into channels.
    SpaceToDepth SpaceToDepthInst space_to_depth
    input input 0 "Input `input`."
    output output 0 "Output `output`."
    required_attribute blocksize: i64 = "blocksize" "Required attribute `blocksize`."
    attribute mode: String = "mode" "Attribute `mode`: `\"DCR\"` by default."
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
    /// Its input, to which no gradient flows back.
    StopGradient StopGradientInst stop_gradient
    input input 0 "Input `input`."
    output output 0 "Output `output`."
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
    /// Swish(A) \* B.
    SwiGLU SwiGLUInst swi_glu
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.0` by default."
}

operator! {
    /// X \* Sigmoid(alpha \* X).
    Swish SwishInst swish
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.0` by default."
}

operator! {
    /// The tangent.
    Tan TanInst tan
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// The hyperbolic tangent.
    Tanh TanhInst tanh
    input input 0 "Input `input`."
    output output 0 "Output `output`."
}

operator! {
    /// Writes steps into a cache, from each row's own position on.
    TensorScatter TensorScatterInst tensor_scatter
    input past_cache 0 "Input `past_cache`."
    input update 1 "Input `update`."
    optional_input write_indices 2 "Optional input `write_indices`."
    output present_cache 0 "Output `present_cache`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-2` by default."
    attribute mode: String = "mode" "Attribute `mode`: `\"linear\"` by default."
}

operator! {
    /// Counts the listed runs of tokens.
    TfIdfVectorizer TfIdfVectorizerInst tf_idf_vectorizer
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    required_attribute max_gram_length: i64 = "max_gram_length" "Required attribute `max_gram_length`."
    required_attribute max_skip_count: i64 = "max_skip_count" "Required attribute `max_skip_count`."
    required_attribute min_gram_length: i64 = "min_gram_length" "Required attribute `min_gram_length`."
    required_attribute mode: String = "mode" "Required attribute `mode`."
    required_attribute ngram_counts: Vec<i64> = "ngram_counts" "Required attribute `ngram_counts`."
    required_attribute ngram_indexes: Vec<i64> = "ngram_indexes" "Required attribute `ngram_indexes`."
    attribute pool_int64s: Vec<i64> = "pool_int64s" "Attribute `pool_int64s`."
    attribute weights: Vec<f32> = "weights" "Attribute `weights`."
    attribute pool_strings: Vec<String> = "pool_strings" "Attribute `pool_strings`."
}

operator! {
    /// X where it is above alpha, and 0 elsewhere.
    ThresholdedRelu ThresholdedReluInst thresholded_relu
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    attribute alpha: f32 = "alpha" "Attribute `alpha`: `1.0` by default."
}

operator! {
    /// Repeats the input along each axis.
    Tile TileInst tile
    input input 0 "Input `input`."
    input repeats 1 "Input `repeats`."
    output output 0 "Output `output`."
}

operator! {
    /// The K largest or smallest elements along an axis, in order, and their positions.
    TopK TopKInst top_k
    input x 0 "Input `X`."
    input k 1 "Input `K`."
    output values 0 "Output `Values`."
    output indices 1 "Output `Indices`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
    attribute largest: i64 = "largest" "Attribute `largest`: `1` by default."
    attribute sorted: i64 = "sorted" "Attribute `sorted`: `1` by default."
}

operator! {
    /// Puts the axes in the order `perm`, or reverses them.
    Transpose TransposeInst transpose
    input data 0 "Input `data`."
    output transposed 0 "Output `transposed`."
    attribute perm: Vec<i64> = "perm" "Attribute `perm`."
}

operator! {
    /// Keeps the upper or lower triangle of each matrix, from diagonal k.
    Trilu TriluInst trilu
    input input 0 "Input `input`."
    optional_input k 1 "Optional input `k`."
    output output 0 "Output `output`."
    attribute upper: i64 = "upper" "Attribute `upper`: `1` by default."
}

operator! {
    /// The distinct slices along an axis, or elements. A gradient goes to the first occurrence.
    Unique UniqueInst unique
    input x 0 "Input `X`."
    output y 0 "Output `Y`."
    output indices 1 "Output `indices`."
    output inverse_indices 2 "Output `inverse_indices`."
    output counts 3 "Output `counts`."
    attribute axis: i64 = "axis" "Attribute `axis`."
    attribute sorted: i64 = "sorted" "Attribute `sorted`: `1` by default."
}

operator! {
    /// The codes that Pack has packed.
    Unpack UnpackInst unpack
    input x 0 "Input `X`."
    input count 1 "Input `count`."
    output y 0 "Output `Y`."
    attribute axis: i64 = "axis" "Attribute `axis`: `-1` by default."
    attribute bits: i64 = "bits" "Attribute `bits`."
    attribute group_size: i64 = "group_size" "Attribute `group_size`."
    attribute radix: i64 = "radix" "Attribute `radix`."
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

operator! {
    /// A or B but not both, broadcasting.
    Xor XorInst xor
    input a 0 "Input `A`."
    input b 1 "Input `B`."
    output c 0 "Output `C`."
}
