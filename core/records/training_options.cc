// The options of trainers, fits and data loaders.
#include "records/records.h"

namespace ongrad {
namespace {

void add_loader_options(Records& records) {
  using enum Record::Kind;
  add_record(records, kChoice, "image_layout", "The order of the axes in a batch of images.")
      .value("channels_first", "[batch, channels, height, width], or NCHW, as in PyTorch.")
      .value("channels_last", "[batch, height, width, channels], or NHWC, as in TensorFlow.");

  add_record(records, kOptions, "data_loader", "How a data loader cuts its rows.")
      .field("batch_size", "count", "The rows in a batch.", "64")
      .field("shuffle", "flag", "Whether each epoch has another order.", "true")
      .field("seed", "unsigned", "With the epoch's number, it decides the order.", "0")
      .field("windows", "flag",
             "Makes every batch a full run of consecutive rows: from a random start if the loader shuffles, and "
             "otherwise in turn.",
             "false")
      .field("lengths", "[count]",
             "For rows of different lengths, which then lie end to end along the first axis: the length of each. A "
             "batch is padded on the right to its longest row, with 0 in the inputs and -100 in the target.")
      .field("mask", "text", "The input that a padded batch gains, with 0 at the padding. An empty name adds none.",
             R"("attention_mask")")
      .field("group_by_length", "flag", "Whether rows of like length go into one batch, so that there is less padding.",
             "false")
      .field("scale", "number",
             "What the pixels of uint8 images are multiplied by. This option, or any of those below, turns each uint8 "
             "input of 3 or 4 axes into float32 images as a batch is made. The default is then 1/255.")
      .field("mean", "[number]", "Subtracted from the scaled pixels: one number, or one for each channel.")
      .field("std", "[number]", "What the pixels are then divided by: one number, or one for each channel.")
      .field("layout", "image_layout",
             "Where a batch of images has its channels, however they are stored. The default is `channels_first`.")
      .field("flip", "flag", "Whether training mirrors half of the images, from left to right.", "false")
      .field("shift", "count", "Training moves each image by up to this many pixels along each axis.", "0")
      .field("crop", "number",
             "Training enlarges a random part of each image to the full size. This is that part's least share of the "
             "area.",
             "1");
}

}  // namespace

void add_training_options(Records& records) {
  using enum Record::Kind;
  add_record(records, kChoice, "batch_norm_mode", "Which statistics BatchNormalization uses in training.")
      .value("live", "Those of the batch.")
      .value("frozen", "The stored ones.");

  add_record(records, kChoice, "precision", "What a training step multiplies in.")
      .value("float32", "Full precision.")
      .value("bfloat16",
             "Products, convolutions and attention round their operands to bfloat16, where the processor has "
             "instructions for it. Weights, sums and the optimizer stay float32.");

  add_record(records, kChoice, "metric", "What a fit measures beside the loss.")
      .value("accuracy", "How often the right class has the highest score.")
      .value("top5_accuracy", "How often the right class has one of the five highest scores.")
      .value("mae", "The mean absolute difference from the target.")
      .value("mse", "The mean squared difference from the target.")
      .value("perplexity", "e to the mean cross-entropy of the labels.")
      .value("f1",
             "The F1 score of each class in all the data, averaged over the classes (scikit-learn's macro average).")
      .value("iou", "The same for intersection over union, the Jaccard index.")
      .value("auc", "For two classes: the area under the ROC curve of all the data.");

  add_record(records, kOptions, "weight_group", "Weights with a learning rate or a weight decay of their own.")
      .field("weights", "[text]", "The weights of the group: names, paths, or patterns with `*` and `?`.")
      .field("learning_rate", "number", "The group's rate. It keeps its ratio to the optimizer's rate as that changes.")
      .field("weight_decay", "number", "The group's decay, in place of the optimizer's.");

  add_record(records, kOptions, "trainer", "What a trainer trains, and how.")
      .field("train", "[text]",
             "The weights to update: names, paths, or patterns with `*` and `?`. The default is all of the model's "
             "weights.")
      .field(
          "freeze", "[text]",
          "Weights to remove from those that `train` selects, in the same form. They cost no backward time or memory.")
      .field("groups", "[weight_group]",
             "Weights with a rate or a decay of their own. A weight is in the first group that fits it.")
      .field("accumulate", "count", "How many batches make one update, which is that of their joint batch.", "1")
      .field("clip_value", "number", "The most that an element of a gradient may be.")
      .field("clip_norm", "number", "The most that the norm of all the gradients may be, after any clipping by value.")
      .field("average", "number",
             "Keeps an exponential moving average (EMA) of the weights that train. Each update keeps this share of the "
             "average, such as 0.999.")
      .field("output", "text", "The tensor that the loss reads. The default is the first float output.")
      .field("batch_norm", "batch_norm_mode", "Overrides what the file says of BatchNormalization.")
      .field("dropout", "flag", "Overrides what the file says of Dropout.")
      .field("train_padding", "flag", "Whether an embedding's padding row trains.", "false")
      .field("precision", "precision", "What a step multiplies in. Evaluation always uses float32.", R"("float32")")
      .field("device", "text",
             "Where it trains: `cpu`, `gpu`, `software`, or a name from the list of devices. The default is the "
             "process's device, which is at first the CPU.")
      .field("recompute", "flag",
             "Whether a step keeps few activations, and computes the others again for the gradient. The results are "
             "the same. By default it does only if it would not fit the memory limit otherwise.")
      .field("seed", "unsigned", "With the number of steps taken, it decides the dropout masks.", "0");

  add_record(records, kOptions, "fit", "How a fit runs.")
      .field("epochs", "count", "How many times the fit goes through the data.", "1")
      .field("batches_per_epoch", "count",
             "The total for the progress report, where the batches are your own and have no length.")
      .field("metrics", "[metric]", "What to measure beside the loss, in training and in validation.")
      .field("monitor", "text",
             "The curve that says which epoch is best. The default is `validation_loss`, or else `loss`.")
      .field("min_delta", "number", "By how much an epoch must beat the best.", "0")
      .field("patience", "count", "Stops the fit after this many epochs without a new best.")
      .field("keep_best", "flag",
             "Whether the fit ends with the best epoch's weights. By default it does if it has a patience.")
      .field("checkpoint", "path", "A file to save a checkpoint to after each epoch.")
      .field("checkpoint_every", "count", "Also saves the checkpoint after this many batches.")
      .field("resume", "flag",
             "Loads the checkpoint if it exists, and goes on with the trainer's last fit until that has done `epochs` "
             "in all. By default a fit goes on only with the unfinished fit of a checkpoint that was loaded, and "
             "refuses to replace another trainer's file.");

  add_loader_options(records);
}

}  // namespace ongrad
