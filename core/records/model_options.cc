// The options of what a model does: tapes, files, edits and quantization.
#include "records/records.h"

namespace ongrad {
namespace {

void add_edit_options(Records& records) {
  using enum Record::Kind;
  add_record(records, kOptions, "head", "Where a new linear layer goes.")
      .field("after", "text",
             "The tensor that the layer follows. By default it replaces the layer that makes the first float output, "
             "or follows that output if no linear layer makes it.")
      .field("seed", "unsigned", "Decides the layer's first weights.", "0");

  add_record(records, kOptions, "mean_pooling", "What mean pooling averages.")
      .field("mask", "text", "The tensor that is 0 at the padding. An empty name counts every step.",
             R"("attention_mask")")
      .field("after", "text",
             "The tensor of `[batch, steps, features]` to average. The default is the first float output.")
      .field("normalize", "flag", "Whether each embedding is scaled to length 1.", "false");

  add_record(records, kOptions, "extension", "How a model is joined to its extension.")
      .field("after", "[text]",
             "The tensors that the extension's first inputs read. By default each input reads the model's tensor of "
             "its name. Unless one reads a computed tensor so, the first of the rest, or else the very first, reads "
             "the first float output. Any others become inputs.")
      .field("inputs", "[text]", "The extension's inputs that read those tensors, in place of its first ones.");

  add_record(records, kOptions, "attach_lora", "Which LoRA adapters a model gets.")
      .field("rank", "count", "The inner size of each adapter's two matrices.", "8")
      .field("alpha", "number", "An adapter's product is multiplied by `alpha / rank`.", "16")
      .field("targets", "[text]",
             "Names, patterns or parts of names such as `query`, of a matrix or filters, their path, their bias or "
             "their node. The default is every weight matrix, float or quantized, or else every "
             "convolution.")
      .field("seed", "unsigned", "Decides the adapters' first weights.", "0");

  add_record(records, kOptions, "quant", "What is quantized, and how finely.")
      .field("weight_bits", "count", "The bits of a weight, from 2 to 8.", "8")
      .field("activation_bits", "count", "The bits of an activation, from 2 to 8.", "8")
      .field("reduce_range", "flag", "Holds weights to 7 bits, since x86 processors without VNNI saturate with 8.",
             "true")
      .field("float_layers", "[text]",
             "Layers to leave alone: names, patterns or parts of names, of a node, its operator, its weights or its "
             "bias.")
      .field("weights_only", "flag",
             "Quantizes only matrices and embedding tables, to 4 or 8 bits in blocks, for ONNX Runtime's MatMulNBits. "
             "It needs no calibration.",
             "false")
      .field("block_size", "count", "With `weights_only`, how many weights share a scale: 16, 32, 64, 128 or 256.",
             "32");
}

}  // namespace

void add_model_options(Records& records) {
  using enum Record::Kind;
  add_record(records, kOptions, "forward", "What a model's tape records.")
      .field("wrt", "[text]", "The weights or inputs that get a gradient. The default is the model's weights.")
      .field("outputs", "[text]", "Other tensors to give than the model's outputs.")
      .field("training", "flag", "Whether BatchNormalization and Dropout do what the file says for training.", "false")
      .field("batch_norm", "batch_norm_mode", "Overrides what the file says of BatchNormalization.")
      .field("dropout", "flag", "Overrides what the file says of Dropout.")
      .field("train_padding", "flag", "Whether an embedding's padding row gets a gradient.", "false")
      .field("seed", "unsigned", "Fixes the dropout masks, which otherwise differ from call to call.");

  add_record(records, kOptions, "save", "How a model is saved.")
      .field("external_data_above", "unsigned",
             "With more bytes of tensors than this, they go to a second file whose name ends in `.data`. The default "
             "is about 2 GB.");

  add_record(records, kOptions, "save_weights", "What a file of weights gets.")
      .field("names", "[text]",
             "The stored tensors to write: names, or patterns with `*` and `?`. Patterns choose among the weights, the "
             "running statistics and a built graph's other variables. The default is all of those.");

  add_record(records, kOptions, "load_weights", "Which files of weights are accepted.")
      .field("strict", "flag",
             "Whether the file must have every weight and nothing that the model lacks, and adapters must be of this "
             "base.",
             "true");

  add_edit_options(records);
}

}  // namespace ongrad
