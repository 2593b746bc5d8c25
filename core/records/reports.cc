// What models, trainers, the profiler and quantization report.
#include "records/records.h"

namespace ongrad {
namespace {

void add_training_reports(Records& records) {
  using enum Record::Kind;
  add_record(records, kReport, "fact", "A statement about some tensors or nodes.")
      .field("what", "text", "The statement.")
      .field("names", "[text]", "What it is about.")
      .field("override", "text?", "For a guess, the option that decides otherwise.");

  add_record(records, kReport, "summary", "What a trainer will train.")
      .field("trained", "unsigned", "How many numbers train.")
      .field("frozen", "unsigned", "How many numbers of the other weights do not.")
      .field("reads", "text", "What the loss takes the output for: `logits`, `probabilities` or `values`.")
      .field("recovered", "[fact]", "What the file proved, and Ongrad restored.")
      .field("assumed", "[fact]", "What Ongrad had to guess.")
      .field("precision", "text", "That of the arithmetic, such as `float32`.")
      .field("device", "text", "Where it runs: `cpu`, or the name of a GPU.")
      .field("on_cpu", "[text]", "On a GPU: the nodes that its steps so far have left to the CPU, wholly or in part.");

  add_record(records, kReport, "device", "Something that models can run and train on.")
      .field("name", "text", "What chooses it.")
      .field("kind", "text", "`cpu`, `gpu`, or `software` for a slow Vulkan driver that is meant for tests.")
      .field("memory", "unsigned", "Its bytes of memory.")
      .field("problem", "text?", "Why Ongrad cannot use it, if it cannot.");

  add_record(records, kReport, "profile_row", "The totals of one kind of kernel for one node, or for its gradient.")
      .field("node", "text", "The node's name and operator.")
      .field("kernel", "text", "The kind of kernel, such as `matmul`.")
      .field("calls", "unsigned", "How often it ran.")
      .field("seconds", "number", "The time of all calls.")
      .field("flops", "number",
             "Two for each multiply-add of a product or a convolution, and one for each other operation on an element.")
      .field("bytes", "number", "The sizes of its operands.")
      .field("gflops", "number", "Billions of operations a second.")
      .field("tasks", "unsigned", "How many pieces of work its calls handed to the threads.")
      .field("serial_seconds", "number", "The part of `seconds` in which only one thread had work.")
      .field("spread_seconds", "number",
             "What `seconds` would be if every thread had a core of its own, and memory kept up.")
      .field("device", "text", "Where it ran: `cpu`, or the name of a GPU.");

  add_record(records, kReport, "layer_report", "What one quantized layer loses.")
      .field("name", "text", "The name of its node, as `float_layers` takes it.")
      .field("operator", "text", "Its operator, such as `Conv`.")
      .field("error", "number", "The error of the model's outputs, if only this layer is quantized.")
      .field("weight_error", "number?", "The error of its weights, if it has any.");

  add_record(records, kReport, "quant_report",
             "What quantization loses. Each error is the size of a change, as a share of the size of what changed.")
      .field("error", "number", "The error of the model's outputs.")
      .field("layers", "[layer_report]", "The quantized layers, in the model's order.")
      .field("float_layers", "[text]", "The layers whose products stay in float.");
}

}  // namespace

void add_reports(Records& records) {
  using enum Record::Kind;
  add_record(records, kReport, "stored_tensor", "A tensor whose value is in the file.")
      .field("name", "text", "Its name in the file.")
      .field("path", "text",
             "Its name in the model that was exported, as in a `state_dict`, or else its name in the file.")
      .field("dtype", "dtype", "The type of its elements.")
      .field("shape", "[count]", "The size of each axis.")
      .field("reason", "text", "Why it is a weight, or why not.");

  add_record(records, kReport, "shared_tensor", "A weight or a statistic that several nodes read.")
      .field("name", "text", "Its name in the file.")
      .field("readers", "[text]", "The nodes that read it.");

  add_record(records, kReport, "unsupported_node", "A node that Ongrad cannot run.")
      .field("name", "text", "Its name in the file.")
      .field("type", "text", "Its operator.")
      .field("domain", "text", "The operator's domain.")
      .field("reason", "text", "What is missing.");

  add_record(records, kReport, "inspection", "How a model will train.")
      .field("weights", "[stored_tensor]", "What trains by default.")
      .field("constants", "[stored_tensor]", "The other stored tensors, each with its reason.")
      .field("shared", "[shared_tensor]", "The weights and statistics that several nodes read.")
      .field("unsupported", "[unsupported_node]", "The nodes that keep the model from running.")
      .field("notes", "[text]", "Sentences about the export, such as a fixed batch size.")
      .field("data_files", "[text]", "The files of external data that the model was loaded from.");

  add_record(records, kReport, "port", "An input or an output of a model.")
      .field("name", "text", "Its name in the file.")
      .field("dtype", "dtype?", "The type of its elements, if the file states one that Ongrad has.")
      .field("shape", "[count?]?", "The size of each axis that is not free, if the file states a shape.")
      .field("dimension_names", "[text?]?",
             "The name of each axis that has one, such as `batch`, if the file states a shape.")
      .field("key_dtype", "dtype?",
             "The type of a map's keys. A map goes as the two lists `name[keys]` and `name[values]`.")
      .field("takes_nan", "flag", "Whether the model fills in missing values, so that NaN is data.")
      .field("sequence", "flag",
             "Whether it is a sequence, whose tensors go by the names `name[0]`, `name[1]` and so on.")
      .field("optional", "flag", "Whether it is an optional, which is left out when it is empty.")
      .field("columns", "[text]?", "The names of its columns, if it has any.");

  add_record(records, kReport, "signature", "What a file declares about its inputs and outputs.")
      .field("inputs", "[port]", "What the model takes, in the file's order.")
      .field("outputs", "[port]", "What the model gives, in the file's order.");

  add_record(records, kReport, "named_tensor", "Any named tensor of a model.")
      .field("name", "text", "Its name in the file.")
      .field("dtype", "dtype?", "The type of its elements, if that is known.")
      .field("shape", "[count?]?", "The size of each axis that is not free, if the shape is known.")
      .field("node", "text?", "The node that makes it. Inputs and stored tensors have none.")
      .field("path", "text?", "The path of a stored tensor, or of the node's module, in the model that was exported.");

  add_training_reports(records);
}

}  // namespace ongrad
