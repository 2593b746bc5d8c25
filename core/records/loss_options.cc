// The named losses, and their options.
#include "records/records.h"

namespace ongrad {
namespace {

void add_other_losses(Records& records) {
  using enum Record::Kind;
  add_record(records, kLoss, "mse", "The squared difference from a target of the output's shape.", "loss");

  add_record(records, kLoss, "l1", "The absolute difference from a target of the output's shape.", "loss");

  add_record(records, kLoss, "huber", "Half the squared difference near the target, and linear further off.", "loss")
      .field("delta", "number", "The difference at which the loss turns linear.", "1");

  add_record(records, kLoss, "cosine", "One minus the cosine between the output and the target, along the last axis.",
             "loss");

  add_record(records, kLoss, "contrastive",
             "InfoNCE with in-batch negatives: each row must pick its own partner, by cosine, from all the rows of the "
             "other side. A trainer's target is a second set of inputs, which runs through the same weights.",
             "loss")
      .field("temperature", "number", "What the cosines are divided by.", "0.05")
      .field("symmetric", "flag", "Whether the partners also pick among the rows.", "false");

  add_record(records, kLoss, "distillation", "How far the probabilities of the classes are from those of a teacher.",
             "loss")
      .field("temperature", "number", "What the logits of both models are divided by.", "2")
      .field("from_logits", "flag",
             "Reads both outputs as logits, or as probabilities. By default each model's last nodes decide.")
      .field("class_axis", "axis", "The axis of the classes, where the output has more than two.");

  add_record(records, kLoss, "output",
             "The output is the loss already, and a trainer takes no target. It also suits a trainer whose steps all "
             "come from `apply`.",
             "loss");

  add_record(records, kLoss, "elastic",
             "For each row, a weighted sum of the absolute and the squared differences from the target.", "loss")
      .field("l1_weight", "number", "The weight of the absolute differences.", "0.5")
      .field("l2_weight", "number", "The weight of the squared differences.", "0.5");

  add_record(records, kLoss, "log", "The logistic loss of raw scores, for labels from 0 to 1.", "loss")
      .field("epsilon", "number", "How far the probability is kept from 0 and 1.", "1e-5");
}

void add_losses_of_tasks(Records& records) {
  using enum Record::Kind;
  constexpr std::string_view kFromLogits =
      "Reads the output as logits, or as probabilities. By default the model's last nodes decide.";
  add_record(records, kLoss, "ctc",
             "Connectionist temporal classification, for speech and for text in pictures. The output is [batch, steps, "
             "classes], and the target is [batch, longest], with padding after each label. The mean is PyTorch's: it "
             "divides each row by the length of its label.",
             "loss")
      .field("blank", "count", "The class that stands for no symbol.", "0")
      .field("from_logits", "flag", kFromLogits)
      .field("ignored_label", "integer", "The padding of the labels.", "-100");

  add_record(records, kLoss, "focal",
             "Binary cross-entropy in which easy examples count less, as torchvision's `sigmoid_focal_loss`.", "loss")
      .field("alpha", "number",
             "The weight of the positive examples. The others have the rest of 1. -1 weighs neither.", "0.25")
      .field("gamma", "number", "Each term is multiplied by the chance of the wrong answer, to this power.", "2")
      .field("from_logits", "flag", kFromLogits)
      .field("class_axis", "axis", "For metrics: the axis of the classes, where the output has more than two.")
      .field("ignored_label", "integer", "The label that counts for nothing.", "-100");

  add_record(records, kLoss, "dice",
             "For segmentation: 1 minus the mean over the classes of their overlap with the labels, in the whole "
             "batch. It takes the labels that `cross_entropy` takes.",
             "loss")
      .field("from_logits", "flag", kFromLogits)
      .field("class_axis", "axis", "The axis of the classes, where the labels fit more than one.")
      .field("ignored_label", "integer", "The label that counts for nothing.", "-100");
}

}  // namespace

void add_loss_options(Records& records) {
  using enum Record::Kind;
  add_record(records, kChoice, "reduction", "How the terms of a loss become one number.")
      .value("mean", "Their mean.")
      .value("sum", "Their sum.");

  add_record(records, kOptions, "loss", "The options that every named loss has.")
      .field("reduction", "reduction", "How the terms become one number.", R"("mean")");

  add_record(records, kOptions, "classification_loss", "The options that both kinds of cross-entropy have.", "loss")
      .field("from_logits", "flag",
             "Reads the output as logits, or as probabilities. By default the model's last nodes decide.")
      .field("class_axis", "axis", "The axis of the classes, where the labels fit more than one.")
      .field("ignored_label", "integer", "The label that counts for nothing.", "-100")
      .field("label_smoothing", "number", "The share of each target that is spread evenly over the classes.", "0")
      .field("class_weights", "[number]", "One factor for each class, which multiplies its part of the loss.");

  add_record(records, kLoss, "cross_entropy",
             "For a label or a row of probabilities, for each row or each token. Labels are the file's own classes if "
             "it lists any, and otherwise count from 0. A final Softmax or LogSoftmax is not applied twice.",
             "classification_loss");

  add_record(records, kLoss, "binary_cross_entropy",
             "For targets from 0 to 1, one for each score. A final Sigmoid is not applied twice.",
             "classification_loss")
      .field("positive_weights", "[number]", "For each class, a factor on the loss of its positive examples.");

  add_record(records, kLoss, "next_token",
             "For a language model: the cross-entropy of each position against the label of the next. The labels have "
             "the shape of the ids, and are not shifted. Left out, they are the ids where the mask is 1.",
             "loss")
      .field("ignored_label", "integer", "The label that counts for nothing.", "-100");

  add_other_losses(records);
  add_losses_of_tasks(records);
}

}  // namespace ongrad
