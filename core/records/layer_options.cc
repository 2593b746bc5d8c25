// The layers and the initializers of built graphs.
#include "records/records.h"

namespace ongrad {
namespace {

void add_initializers(Records& records) {
  using enum Record::Kind;
  add_record(records, kInitializer, "zeros", "All zeros.");
  add_record(records, kInitializer, "ones", "All ones.");
  add_record(records, kInitializer, "normal", "A normal distribution.")
      .field("mean", "number", "Its mean.", "0")
      .field("std", "number", "Its standard deviation.", "1");
  add_record(records, kInitializer, "uniform", "A uniform distribution.")
      .field("low", "number", "Its lower bound.", "0")
      .field("high", "number", "Its upper bound.", "1");
  add_record(records, kInitializer, "glorot_normal",
             "Glorot's (Xavier's) normal distribution, with a variance of 2 / (inputs + outputs).");
  add_record(records, kInitializer, "glorot_uniform",
             "Glorot's (Xavier's) uniform distribution, with a variance of 2 / (inputs + outputs).");
  add_record(
      records, kInitializer, "he_normal",
      "He's (Kaiming's) normal distribution, with a variance of 2 / inputs. The shape is [outputs, inputs, ...].");
  add_record(
      records, kInitializer, "he_uniform",
      "He's (Kaiming's) uniform distribution, with a variance of 2 / inputs. The shape is [outputs, inputs, ...].");
  add_record(records, kInitializer, "orthogonal",
             "A random matrix with orthonormal rows, or columns if those are fewer. Axes after the first count as one.")
      .field("gain", "number", "What the matrix is multiplied by.", "1");
}

void add_picture_layers(Records& records) {
  using enum Record::Kind;
  add_record(records, kLayer, "conv",
             "A convolution of [batch, channels, ...] in 1 to 3 dimensions, as PyTorch's `Conv1d` to `Conv3d`. Its "
             "variables are `weight` and `bias`.")
      .required("channels", "count", "The channels of the output.")
      .required("kernel_size", "sizes", "The size of the filters.")
      .field("stride", "sizes", "The step between two windows.", "1")
      .field("padding", "sizes", "How many zeros are added at both ends of an axis.", "0")
      .field("dilation", "sizes", "The step between two elements of a window.", "1")
      .field("groups", "count", "How many groups the channels form. An output sees only its own group.", "1")
      .field("bias", "flag", "Whether it adds a bias.", "true");

  for (const auto& [name, doc] :
       {std::pair("max_pool", "The largest element of each window of [batch, channels, ...]."),
        std::pair("avg_pool", "The mean of each window of [batch, channels, ...]. Padding counts as zeros.")}) {
    add_record(records, kLayer, name, doc)
        .required("kernel_size", "sizes", "The size of the windows.")
        .field("stride", "sizes", "The step between two windows. The default is their size.")
        .field("padding", "sizes", "How far the windows reach past both ends of an axis.", "0");
  }

  add_record(records, kLayer, "global_avg_pool",
             "The mean of each channel of [batch, channels, ...], as [batch, channels].");

  add_record(records, kLayer, "batch_norm",
             "Batch normalization of [batch, channels, ...]. It uses the batch's statistics only in training. Its "
             "variables are `weight`, `bias`, `running_mean` and `running_var`.")
      .field("momentum", "number", "The share of each batch in the running statistics, as in PyTorch.", "0.1")
      .field("epsilon", "number", "Added to the variance.", "1e-5");
}

}  // namespace

void add_layer_options(Records& records) {
  using enum Record::Kind;
  add_record(
      records, kLayer, "linear",
      "A fully connected (dense) layer on the last axis. Its variables are `weight`, which is [outputs, inputs], "
      "and `bias`.")
      .required("features", "count", "The size of the output's last axis.")
      .field("bias", "flag", "Whether it adds a bias.", "true");

  add_picture_layers(records);

  add_record(records, kLayer, "layer_norm",
             "Layer normalization of the last axis. Its variables are `weight` and `bias`.")
      .field("epsilon", "number", "Added to the variance.", "1e-5");

  add_record(records, kLayer, "dropout", "In training, zeroes a random share of the elements and scales up the others.")
      .required("rate", "number", "The share that it zeroes.");

  add_record(records, kLayer, "flatten", "Joins all the axes after the first.");

  add_record(records, kLayer, "embedding", "Looks each id up in a float32 table, its variable `weight`.")
      .required("rows", "count", "How many ids there are.")
      .required("width", "count", "The length of each row.");

  for (const auto& [name, doc] :
       {std::pair("lstm",
                  "An LSTM over [batch, steps, features], which gives the output of every step. Its variables are "
                  "`weight_ih_l0`, `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`."),
        std::pair("gru",
                  "A GRU over [batch, steps, features], which gives the output of every step. Its variables are "
                  "`weight_ih_l0`, `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`.")})
    add_record(records, kLayer, name, doc).required("size", "count", "The size of its state.");

  add_record(
      records, kLayer, "attention",
      "Multi-head self-attention over [batch, steps, features], as PyTorch's `MultiheadAttention`. Its variables "
      "are `in_proj_weight`, `in_proj_bias`, `out_proj.weight` and `out_proj.bias`.")
      .required("heads", "count", "How many heads share the features.")
      .field("mask", "tensor", "Which steps may be attended to: [batch, steps], with 0 for padding.")
      .field("causal", "flag", "Whether a step sees only itself and the steps before it.", "false");

  add_initializers(records);
}

}  // namespace ongrad
