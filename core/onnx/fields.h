// The field numbers of the ONNX messages that we read or write.
#pragma once

#include <cstdint>

namespace ongrad::onnx {

namespace model_field {
enum : uint32_t { kIrVersion = 1, kProducerName = 2, kGraph = 7, kOpsetImport = 8, kMetadata = 14, kFunctions = 25 };
}

namespace opset_field {
enum : uint32_t { kDomain = 1, kVersion = 2 };
}

namespace graph_field {
enum : uint32_t {
  kNode = 1,
  kName = 2,
  kInitializer = 5,
  kInput = 11,
  kOutput = 12,
  kValueInfo = 13,
  kSparseInitializer = 15,
  kMetadata = 16
};
}

namespace node_field {
enum : uint32_t {
  kInput = 1,
  kOutput = 2,
  kName = 3,
  kOpType = 4,
  kAttribute = 5,
  kDomain = 7,
  kOverload = 8,
  kMetadata = 9
};
}

namespace function_field {
enum : uint32_t {
  kName = 1,
  kInput = 4,
  kOutput = 5,
  kNode = 7,
  kOpsetImport = 9,
  kDomain = 10,
  kDefault = 11,
  kOverload = 13
};
}

namespace attribute_field {
enum : uint32_t {
  kName = 1,
  kFloat = 2,
  kInt = 3,
  kString = 4,
  kTensor = 5,
  kGraph = 6,
  kFloats = 7,
  kInts = 8,
  kStrings = 9,
  kType = 20,
  kReference = 21,
  kSparseTensor = 22
};
}

/// The values of attribute_field::kType. Each is its field's number less one.
constexpr uint32_t attribute_type_code(uint32_t field) { return field - 1; }
constexpr uint32_t field_of_attribute_type(int64_t code) { return static_cast<uint32_t>(code) + 1; }

namespace tensor_field {
enum : uint32_t {
  kDims = 1,
  kDataType = 2,
  kFloatData = 4,
  kInt32Data = 5,
  kStringData = 6,
  kInt64Data = 7,
  kName = 8,
  kRawData = 9,
  kDoubleData = 10,
  kUInt64Data = 11,
  kDocString = 12,
  kExternalData = 13,
  kDataLocation = 14,
  kMetadata = 16,
};
}

namespace sparse_field {
enum : uint32_t { kValues = 1, kIndices = 2, kDims = 3 };
}

namespace entry_field {
enum : uint32_t { kKey = 1, kValue = 2 };
}

namespace value_info_field {
enum : uint32_t { kName = 1, kType = 2, kMetadata = 4 };
}

namespace type_field {
enum : uint32_t {
  kTensorType = 1,
  kSequenceType = 4,
  kMapType = 5,
  kOptionalType = 9,
  kElementType = 1,
  kKeyType = 1,
  kValueType = 2,
  kShape = 2,
  kDim = 1,
  kDimValue = 1,
  kDimSymbol = 2
};
}

}  // namespace ongrad::onnx
