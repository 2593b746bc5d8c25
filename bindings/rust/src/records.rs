// Generated from core/records by ./dev generate. Do not edit.
#![allow(clippy::wrong_self_convention)]

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::json::{count, data_type, flag, known_data_type, list, number, optional, string, unsigned};
use crate::optim::{LearningRate, Setting, Source, build};
use crate::options::{List, Names, OptionValue, Options};
use crate::{DataType, Loss, Optimizer, Result, WeightGroup};

/// Which statistics BatchNormalization uses in training.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BatchNorm {
    /// Those of the batch.
    Live,
    /// The stored ones.
    Frozen,
}

impl BatchNorm {
    /// As the library spells it, in options and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Live => "live",
            Self::Frozen => "frozen",
        }
    }
}

impl OptionValue for BatchNorm {
    fn into_json(self, _: &str) -> Result<Value> {
        Ok(self.name().into())
    }
}

/// What a training step multiplies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// Full precision.
    Float32,
    /// Products, convolutions and attention round their operands to bfloat16, where the processor has instructions for
    /// it. Weights, sums and the optimizer stay float32.
    Bfloat16,
}

impl Precision {
    /// As the library spells it, in options and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Float32 => "float32",
            Self::Bfloat16 => "bfloat16",
        }
    }
}

impl OptionValue for Precision {
    fn into_json(self, _: &str) -> Result<Value> {
        Ok(self.name().into())
    }
}

/// What a fit measures beside the loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// How often the right class has the highest score.
    Accuracy,
    /// How often the right class has one of the five highest scores.
    Top5Accuracy,
    /// The mean absolute difference from the target.
    MeanAbsoluteError,
    /// The mean squared difference from the target.
    MeanSquaredError,
    /// e to the mean cross-entropy of the labels.
    Perplexity,
    /// The F1 score of each class in all the data, averaged over the classes (scikit-learn's macro average).
    F1,
    /// The same for intersection over union, the Jaccard index.
    Iou,
    /// For two classes: the area under the ROC curve of all the data.
    Auc,
}

impl Metric {
    /// As the library spells it, in options and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Accuracy => "accuracy",
            Self::Top5Accuracy => "top5_accuracy",
            Self::MeanAbsoluteError => "mae",
            Self::MeanSquaredError => "mse",
            Self::Perplexity => "perplexity",
            Self::F1 => "f1",
            Self::Iou => "iou",
            Self::Auc => "auc",
        }
    }
}

impl OptionValue for Metric {
    fn into_json(self, _: &str) -> Result<Value> {
        Ok(self.name().into())
    }
}

impl crate::WeightGroup {
    /// The group's rate. It keeps its ratio to the optimizer's rate as that changes.
    #[must_use]
    pub fn learning_rate(mut self, learning_rate: f64) -> Self {
        self.options.set("learning_rate", learning_rate);
        self
    }

    /// The group's decay, in place of the optimizer's.
    #[must_use]
    pub fn weight_decay(mut self, weight_decay: f64) -> Self {
        self.options.set("weight_decay", weight_decay);
        self
    }
}

impl crate::TrainerOptions {
    /// The weights to update: names, paths, or patterns with `*` and `?`. The default is all of the model's weights.
    #[must_use]
    pub fn train(mut self, train: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("train", Names(train));
        self
    }

    /// Weights to remove from those that `train` selects, in the same form. They cost no backward time or memory.
    #[must_use]
    pub fn freeze(mut self, freeze: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("freeze", Names(freeze));
        self
    }

    /// Weights with a rate or a decay of their own. A weight is in the first group that fits it.
    #[must_use]
    pub fn groups(mut self, groups: impl IntoIterator<Item = WeightGroup>) -> Self {
        self.options.set("groups", List(groups.into_iter().map(|group| group.options)));
        self
    }

    /// How many batches make one update, which is that of their joint batch. The default is `1`.
    #[must_use]
    pub fn accumulate(mut self, accumulate: usize) -> Self {
        self.options.set("accumulate", accumulate);
        self
    }

    /// The most that an element of a gradient may be.
    #[must_use]
    pub fn clip_value(mut self, clip_value: f64) -> Self {
        self.options.set("clip_value", clip_value);
        self
    }

    /// The most that the norm of all the gradients may be, after any clipping by value.
    #[must_use]
    pub fn clip_norm(mut self, clip_norm: f64) -> Self {
        self.options.set("clip_norm", clip_norm);
        self
    }

    /// Keeps an exponential moving average (EMA) of the weights that train. Each update keeps this share of the
    /// average, such as 0.999.
    #[must_use]
    pub fn average(mut self, average: f64) -> Self {
        self.options.set("average", average);
        self
    }

    /// The tensor that the loss reads. The default is the first float output.
    #[must_use]
    pub fn output(mut self, output: &str) -> Self {
        self.options.set("output", output);
        self
    }

    /// Overrides what the file says of BatchNormalization.
    #[must_use]
    pub fn batch_norm(mut self, batch_norm: BatchNorm) -> Self {
        self.options.set("batch_norm", batch_norm);
        self
    }

    /// Overrides what the file says of Dropout.
    #[must_use]
    pub fn dropout(mut self, dropout: bool) -> Self {
        self.options.set("dropout", dropout);
        self
    }

    /// Whether an embedding's padding row trains. The default is `false`.
    #[must_use]
    pub fn train_padding(mut self, train_padding: bool) -> Self {
        self.options.set("train_padding", train_padding);
        self
    }

    /// What a step multiplies in. Evaluation always uses float32. The default is `float32`.
    #[must_use]
    pub fn precision(mut self, precision: Precision) -> Self {
        self.options.set("precision", precision);
        self
    }

    /// Where it trains: `cpu`, `gpu`, `software`, or a name from the list of devices. The default is the process's
    /// device, which is at first the CPU.
    #[must_use]
    pub fn device(mut self, device: &str) -> Self {
        self.options.set("device", device);
        self
    }

    /// Whether a step keeps few activations, and computes the others again for the gradient. The results are the same.
    /// By default it does only if it would not fit the memory limit otherwise.
    #[must_use]
    pub fn recompute(mut self, recompute: bool) -> Self {
        self.options.set("recompute", recompute);
        self
    }

    /// With the number of steps taken, it decides the dropout masks. The default is `0`.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.set("seed", seed);
        self
    }
}

impl crate::FitOptions<'_> {
    /// How many times the fit goes through the data. The default is `1`.
    #[must_use]
    pub fn epochs(mut self, epochs: usize) -> Self {
        self.options.set("epochs", epochs);
        self
    }

    /// The total for the progress report, where the batches are your own and have no length.
    #[must_use]
    pub fn batches_per_epoch(mut self, batches_per_epoch: usize) -> Self {
        self.options.set("batches_per_epoch", batches_per_epoch);
        self
    }

    /// What to measure beside the loss, in training and in validation.
    #[must_use]
    pub fn metrics(mut self, metrics: impl IntoIterator<Item = Metric>) -> Self {
        self.options.set("metrics", List(metrics));
        self
    }

    /// The curve that says which epoch is best. The default is `validation_loss`, or else `loss`.
    #[must_use]
    pub fn monitor(mut self, monitor: &str) -> Self {
        self.options.set("monitor", monitor);
        self
    }

    /// By how much an epoch must beat the best. The default is `0`.
    #[must_use]
    pub fn min_delta(mut self, min_delta: f64) -> Self {
        self.options.set("min_delta", min_delta);
        self
    }

    /// Stops the fit after this many epochs without a new best.
    #[must_use]
    pub fn patience(mut self, patience: usize) -> Self {
        self.options.set("patience", patience);
        self
    }

    /// Whether the fit ends with the best epoch's weights. By default it does if it has a patience.
    #[must_use]
    pub fn keep_best(mut self, keep_best: bool) -> Self {
        self.options.set("keep_best", keep_best);
        self
    }

    /// A file to save a checkpoint to after each epoch.
    #[must_use]
    pub fn checkpoint(mut self, checkpoint: impl AsRef<Path>) -> Self {
        self.options.set("checkpoint", checkpoint.as_ref());
        self
    }

    /// Also saves the checkpoint after this many batches.
    #[must_use]
    pub fn checkpoint_every(mut self, checkpoint_every: usize) -> Self {
        self.options.set("checkpoint_every", checkpoint_every);
        self
    }

    /// Loads the checkpoint if it exists, and goes on with the trainer's last fit until that has done `epochs` in all.
    /// By default a fit goes on only with the unfinished fit of a checkpoint that was loaded, and refuses to replace
    /// another trainer's file.
    #[must_use]
    pub fn resume(mut self, resume: bool) -> Self {
        self.options.set("resume", resume);
        self
    }
}

/// The order of the axes in a batch of images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ImageLayout {
    /// \[batch, channels, height, width], or NCHW, as in PyTorch.
    ChannelsFirst,
    /// \[batch, height, width, channels], or NHWC, as in TensorFlow.
    ChannelsLast,
}

impl ImageLayout {
    /// As the library spells it, in options and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::ChannelsFirst => "channels_first",
            Self::ChannelsLast => "channels_last",
        }
    }
}

impl OptionValue for ImageLayout {
    fn into_json(self, _: &str) -> Result<Value> {
        Ok(self.name().into())
    }
}

/// How a data loader cuts its rows.
#[derive(Clone, Debug, Default)]
pub struct DataLoaderOptions {
    pub(crate) options: Options,
}

impl DataLoaderOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rows in a batch. The default is `64`.
    #[must_use]
    pub fn batch_size(mut self, batch_size: usize) -> Self {
        self.options.set("batch_size", batch_size);
        self
    }

    /// Whether each epoch has another order. The default is `true`.
    #[must_use]
    pub fn shuffle(mut self, shuffle: bool) -> Self {
        self.options.set("shuffle", shuffle);
        self
    }

    /// With the epoch's number, it decides the order. The default is `0`.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.set("seed", seed);
        self
    }

    /// Makes every batch a full run of consecutive rows: from a random start if the loader shuffles, and otherwise in
    /// turn. The default is `false`.
    #[must_use]
    pub fn windows(mut self, windows: bool) -> Self {
        self.options.set("windows", windows);
        self
    }

    /// For rows of different lengths, which then lie end to end along the first axis: the length of each. A batch is
    /// padded on the right to its longest row, with 0 in the inputs and -100 in the target.
    #[must_use]
    pub fn lengths(mut self, lengths: impl IntoIterator<Item = usize>) -> Self {
        self.options.set("lengths", List(lengths));
        self
    }

    /// The input that a padded batch gains, with 0 at the padding. An empty name adds none. The default is
    /// `attention_mask`.
    #[must_use]
    pub fn mask(mut self, mask: &str) -> Self {
        self.options.set("mask", mask);
        self
    }

    /// Whether rows of like length go into one batch, so that there is less padding. The default is `false`.
    #[must_use]
    pub fn group_by_length(mut self, group_by_length: bool) -> Self {
        self.options.set("group_by_length", group_by_length);
        self
    }

    /// What the pixels of uint8 images are multiplied by. This option, or any of those below, turns each uint8 input of
    /// 3 or 4 axes into float32 images as a batch is made. The default is then 1/255.
    #[must_use]
    pub fn scale(mut self, scale: f64) -> Self {
        self.options.set("scale", scale);
        self
    }

    /// Subtracted from the scaled pixels: one number, or one for each channel.
    #[must_use]
    pub fn mean(mut self, mean: impl IntoIterator<Item = f64>) -> Self {
        self.options.set("mean", List(mean));
        self
    }

    /// What the pixels are then divided by: one number, or one for each channel.
    #[must_use]
    pub fn std(mut self, std: impl IntoIterator<Item = f64>) -> Self {
        self.options.set("std", List(std));
        self
    }

    /// Where a batch of images has its channels, however they are stored. The default is `channels_first`.
    #[must_use]
    pub fn layout(mut self, layout: ImageLayout) -> Self {
        self.options.set("layout", layout);
        self
    }

    /// Whether training mirrors half of the images, from left to right. The default is `false`.
    #[must_use]
    pub fn flip(mut self, flip: bool) -> Self {
        self.options.set("flip", flip);
        self
    }

    /// Training moves each image by up to this many pixels along each axis. The default is `0`.
    #[must_use]
    pub fn shift(mut self, shift: usize) -> Self {
        self.options.set("shift", shift);
        self
    }

    /// Training enlarges a random part of each image to the full size. This is that part's least share of the area. The
    /// default is `1`.
    #[must_use]
    pub fn crop(mut self, crop: f64) -> Self {
        self.options.set("crop", crop);
        self
    }
}

/// How the terms of a loss become one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reduction {
    /// Their mean.
    Mean,
    /// Their sum.
    Sum,
}

impl Reduction {
    /// As the library spells it, in options and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Sum => "sum",
        }
    }
}

impl OptionValue for Reduction {
    fn into_json(self, _: &str) -> Result<Value> {
        Ok(self.name().into())
    }
}

/// For a label or a row of probabilities, for each row or each token. Labels are the file's own classes if it lists
/// any, and otherwise count from 0. A final Softmax or LogSoftmax is not applied twice.
#[derive(Clone, Debug, Default)]
pub struct CrossEntropy {
    pub(crate) options: Options,
}

impl CrossEntropy {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// Reads the output as logits, or as probabilities. By default the model's last nodes decide.
    #[must_use]
    pub fn from_logits(mut self, from_logits: bool) -> Self {
        self.options.set("from_logits", from_logits);
        self
    }

    /// The axis of the classes, where the labels fit more than one.
    #[must_use]
    pub fn class_axis(mut self, class_axis: i64) -> Self {
        self.options.set("class_axis", class_axis);
        self
    }

    /// The label that counts for nothing. The default is `-100`.
    #[must_use]
    pub fn ignored_label(mut self, ignored_label: i64) -> Self {
        self.options.set("ignored_label", ignored_label);
        self
    }

    /// The share of each target that is spread evenly over the classes. The default is `0`.
    #[must_use]
    pub fn label_smoothing(mut self, label_smoothing: f64) -> Self {
        self.options.set("label_smoothing", label_smoothing);
        self
    }

    /// One factor for each class, which multiplies its part of the loss.
    #[must_use]
    pub fn class_weights(mut self, class_weights: impl IntoIterator<Item = f64>) -> Self {
        self.options.set("class_weights", List(class_weights));
        self
    }
}

impl From<CrossEntropy> for Loss {
    fn from(loss: CrossEntropy) -> Self {
        Self::named("cross_entropy", loss.options)
    }
}

/// For targets from 0 to 1, one for each score. A final Sigmoid is not applied twice.
#[derive(Clone, Debug, Default)]
pub struct BinaryCrossEntropy {
    pub(crate) options: Options,
}

impl BinaryCrossEntropy {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// Reads the output as logits, or as probabilities. By default the model's last nodes decide.
    #[must_use]
    pub fn from_logits(mut self, from_logits: bool) -> Self {
        self.options.set("from_logits", from_logits);
        self
    }

    /// The axis of the classes, where the labels fit more than one.
    #[must_use]
    pub fn class_axis(mut self, class_axis: i64) -> Self {
        self.options.set("class_axis", class_axis);
        self
    }

    /// The label that counts for nothing. The default is `-100`.
    #[must_use]
    pub fn ignored_label(mut self, ignored_label: i64) -> Self {
        self.options.set("ignored_label", ignored_label);
        self
    }

    /// The share of each target that is spread evenly over the classes. The default is `0`.
    #[must_use]
    pub fn label_smoothing(mut self, label_smoothing: f64) -> Self {
        self.options.set("label_smoothing", label_smoothing);
        self
    }

    /// One factor for each class, which multiplies its part of the loss.
    #[must_use]
    pub fn class_weights(mut self, class_weights: impl IntoIterator<Item = f64>) -> Self {
        self.options.set("class_weights", List(class_weights));
        self
    }

    /// For each class, a factor on the loss of its positive examples.
    #[must_use]
    pub fn positive_weights(mut self, positive_weights: impl IntoIterator<Item = f64>) -> Self {
        self.options.set("positive_weights", List(positive_weights));
        self
    }
}

impl From<BinaryCrossEntropy> for Loss {
    fn from(loss: BinaryCrossEntropy) -> Self {
        Self::named("binary_cross_entropy", loss.options)
    }
}

/// For a language model: the cross-entropy of each position against the label of the next. The labels have the shape of
/// the ids, and are not shifted. Left out, they are the ids where the mask is 1.
#[derive(Clone, Debug, Default)]
pub struct NextToken {
    pub(crate) options: Options,
}

impl NextToken {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// The label that counts for nothing. The default is `-100`.
    #[must_use]
    pub fn ignored_label(mut self, ignored_label: i64) -> Self {
        self.options.set("ignored_label", ignored_label);
        self
    }
}

impl From<NextToken> for Loss {
    fn from(loss: NextToken) -> Self {
        Self::named("next_token", loss.options)
    }
}

/// The squared difference from a target of the output's shape.
#[derive(Clone, Debug, Default)]
pub struct MeanSquaredError {
    pub(crate) options: Options,
}

impl MeanSquaredError {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }
}

impl From<MeanSquaredError> for Loss {
    fn from(loss: MeanSquaredError) -> Self {
        Self::named("mse", loss.options)
    }
}

/// The absolute difference from a target of the output's shape.
#[derive(Clone, Debug, Default)]
pub struct L1 {
    pub(crate) options: Options,
}

impl L1 {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }
}

impl From<L1> for Loss {
    fn from(loss: L1) -> Self {
        Self::named("l1", loss.options)
    }
}

/// Half the squared difference near the target, and linear further off.
#[derive(Clone, Debug, Default)]
pub struct Huber {
    pub(crate) options: Options,
}

impl Huber {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// The difference at which the loss turns linear. The default is `1`.
    #[must_use]
    pub fn delta(mut self, delta: f64) -> Self {
        self.options.set("delta", delta);
        self
    }
}

impl From<Huber> for Loss {
    fn from(loss: Huber) -> Self {
        Self::named("huber", loss.options)
    }
}

/// One minus the cosine between the output and the target, along the last axis.
#[derive(Clone, Debug, Default)]
pub struct Cosine {
    pub(crate) options: Options,
}

impl Cosine {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }
}

impl From<Cosine> for Loss {
    fn from(loss: Cosine) -> Self {
        Self::named("cosine", loss.options)
    }
}

/// InfoNCE with in-batch negatives: each row must pick its own partner, by cosine, from all the rows of the other side.
/// A trainer's target is a second set of inputs, which runs through the same weights.
#[derive(Clone, Debug, Default)]
pub struct Contrastive {
    pub(crate) options: Options,
}

impl Contrastive {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// What the cosines are divided by. The default is `0.05`.
    #[must_use]
    pub fn temperature(mut self, temperature: f64) -> Self {
        self.options.set("temperature", temperature);
        self
    }

    /// Whether the partners also pick among the rows. The default is `false`.
    #[must_use]
    pub fn symmetric(mut self, symmetric: bool) -> Self {
        self.options.set("symmetric", symmetric);
        self
    }
}

impl From<Contrastive> for Loss {
    fn from(loss: Contrastive) -> Self {
        Self::named("contrastive", loss.options)
    }
}

/// How far the probabilities of the classes are from those of a teacher.
#[derive(Clone, Debug, Default)]
pub struct Distillation {
    pub(crate) options: Options,
}

impl Distillation {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// What the logits of both models are divided by. The default is `2`.
    #[must_use]
    pub fn temperature(mut self, temperature: f64) -> Self {
        self.options.set("temperature", temperature);
        self
    }

    /// Reads both outputs as logits, or as probabilities. By default each model's last nodes decide.
    #[must_use]
    pub fn from_logits(mut self, from_logits: bool) -> Self {
        self.options.set("from_logits", from_logits);
        self
    }

    /// The axis of the classes, where the output has more than two.
    #[must_use]
    pub fn class_axis(mut self, class_axis: i64) -> Self {
        self.options.set("class_axis", class_axis);
        self
    }
}

impl From<Distillation> for Loss {
    fn from(loss: Distillation) -> Self {
        Self::named("distillation", loss.options)
    }
}

/// The output is the loss already, and a trainer takes no target. It also suits a trainer whose steps all come from
/// `apply`.
#[derive(Clone, Debug, Default)]
pub struct ModelOutput {
    pub(crate) options: Options,
}

impl ModelOutput {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }
}

impl From<ModelOutput> for Loss {
    fn from(loss: ModelOutput) -> Self {
        Self::named("output", loss.options)
    }
}

/// For each row, a weighted sum of the absolute and the squared differences from the target.
#[derive(Clone, Debug, Default)]
pub struct Elastic {
    pub(crate) options: Options,
}

impl Elastic {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// The weight of the absolute differences. The default is `0.5`.
    #[must_use]
    pub fn l1_weight(mut self, l1_weight: f64) -> Self {
        self.options.set("l1_weight", l1_weight);
        self
    }

    /// The weight of the squared differences. The default is `0.5`.
    #[must_use]
    pub fn l2_weight(mut self, l2_weight: f64) -> Self {
        self.options.set("l2_weight", l2_weight);
        self
    }
}

impl From<Elastic> for Loss {
    fn from(loss: Elastic) -> Self {
        Self::named("elastic", loss.options)
    }
}

/// The logistic loss of raw scores, for labels from 0 to 1.
#[derive(Clone, Debug, Default)]
pub struct Log {
    pub(crate) options: Options,
}

impl Log {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// How far the probability is kept from 0 and 1. The default is `1e-05`.
    #[must_use]
    pub fn epsilon(mut self, epsilon: f64) -> Self {
        self.options.set("epsilon", epsilon);
        self
    }
}

impl From<Log> for Loss {
    fn from(loss: Log) -> Self {
        Self::named("log", loss.options)
    }
}

/// Connectionist temporal classification, for speech and for text in pictures. The output is \[batch, steps, classes],
/// and the target is \[batch, longest], with padding after each label. The mean is PyTorch's: it divides each row by the
/// length of its label.
#[derive(Clone, Debug, Default)]
pub struct Ctc {
    pub(crate) options: Options,
}

impl Ctc {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// The class that stands for no symbol. The default is `0`.
    #[must_use]
    pub fn blank(mut self, blank: usize) -> Self {
        self.options.set("blank", blank);
        self
    }

    /// Reads the output as logits, or as probabilities. By default the model's last nodes decide.
    #[must_use]
    pub fn from_logits(mut self, from_logits: bool) -> Self {
        self.options.set("from_logits", from_logits);
        self
    }

    /// The padding of the labels. The default is `-100`.
    #[must_use]
    pub fn ignored_label(mut self, ignored_label: i64) -> Self {
        self.options.set("ignored_label", ignored_label);
        self
    }
}

impl From<Ctc> for Loss {
    fn from(loss: Ctc) -> Self {
        Self::named("ctc", loss.options)
    }
}

/// Binary cross-entropy in which easy examples count less, as torchvision's `sigmoid_focal_loss`.
#[derive(Clone, Debug, Default)]
pub struct Focal {
    pub(crate) options: Options,
}

impl Focal {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// The weight of the positive examples. The others have the rest of 1. -1 weighs neither. The default is `0.25`.
    #[must_use]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.options.set("alpha", alpha);
        self
    }

    /// Each term is multiplied by the chance of the wrong answer, to this power. The default is `2`.
    #[must_use]
    pub fn gamma(mut self, gamma: f64) -> Self {
        self.options.set("gamma", gamma);
        self
    }

    /// Reads the output as logits, or as probabilities. By default the model's last nodes decide.
    #[must_use]
    pub fn from_logits(mut self, from_logits: bool) -> Self {
        self.options.set("from_logits", from_logits);
        self
    }

    /// For metrics: the axis of the classes, where the output has more than two.
    #[must_use]
    pub fn class_axis(mut self, class_axis: i64) -> Self {
        self.options.set("class_axis", class_axis);
        self
    }

    /// The label that counts for nothing. The default is `-100`.
    #[must_use]
    pub fn ignored_label(mut self, ignored_label: i64) -> Self {
        self.options.set("ignored_label", ignored_label);
        self
    }
}

impl From<Focal> for Loss {
    fn from(loss: Focal) -> Self {
        Self::named("focal", loss.options)
    }
}

/// For segmentation: 1 minus the mean over the classes of their overlap with the labels, in the whole batch. It takes
/// the labels that `cross_entropy` takes.
#[derive(Clone, Debug, Default)]
pub struct Dice {
    pub(crate) options: Options,
}

impl Dice {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// How the terms become one number. The default is `mean`.
    #[must_use]
    pub fn reduction(mut self, reduction: Reduction) -> Self {
        self.options.set("reduction", reduction);
        self
    }

    /// Reads the output as logits, or as probabilities. By default the model's last nodes decide.
    #[must_use]
    pub fn from_logits(mut self, from_logits: bool) -> Self {
        self.options.set("from_logits", from_logits);
        self
    }

    /// The axis of the classes, where the labels fit more than one.
    #[must_use]
    pub fn class_axis(mut self, class_axis: i64) -> Self {
        self.options.set("class_axis", class_axis);
        self
    }

    /// The label that counts for nothing. The default is `-100`.
    #[must_use]
    pub fn ignored_label(mut self, ignored_label: i64) -> Self {
        self.options.set("ignored_label", ignored_label);
        self
    }
}

impl From<Dice> for Loss {
    fn from(loss: Dice) -> Self {
        Self::named("dice", loss.options)
    }
}

/// Stochastic gradient descent, with PyTorch's arithmetic. With momentum, its slot is `momentum`.
#[derive(Clone, Debug)]
pub struct Sgd {
    options: Options,
    settings: BTreeMap<&'static str, Source>,
}

impl Sgd {
    /// With the default options.
    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
    }

    /// How much of the last update is kept. The default is `0`.
    #[must_use]
    pub fn momentum(mut self, momentum: f64) -> Self {
        self.options.set("momentum", momentum);
        self
    }

    /// Whether it looks ahead along the momentum. The default is `false`.
    #[must_use]
    pub fn nesterov(mut self, nesterov: bool) -> Self {
        self.options.set("nesterov", nesterov);
        self
    }

    /// The multiple of a weight that is added to its gradient. The default is `0`.
    #[must_use]
    pub fn weight_decay(mut self, weight_decay: f64) -> Self {
        self.options.set("weight_decay", weight_decay);
        self
    }

    /// In a graph, the name of its updates and slots.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.options.set("name", name);
        self
    }

    /// Checks the options, and makes the optimizer.
    pub fn build(&self) -> Result<Optimizer> {
        build("sgd", self.options.clone(), &self.settings)
    }
}

/// Adam, with PyTorch's arithmetic. Its slots are `m` and `v`.
#[derive(Clone, Debug)]
pub struct Adam {
    options: Options,
    settings: BTreeMap<&'static str, Source>,
}

impl Adam {
    /// With the default options.
    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
    }

    /// The decays of the two moments. The default is `[0.9, 0.999]`.
    #[must_use]
    pub fn betas(mut self, betas: [f64; 2]) -> Self {
        self.options.set("betas", betas);
        self
    }

    /// Added to the root of the second moment. The default is `1e-08`.
    #[must_use]
    pub fn epsilon(mut self, epsilon: f64) -> Self {
        self.options.set("epsilon", epsilon);
        self
    }

    /// The multiple of a weight that is added to its gradient. The default is `0`.
    #[must_use]
    pub fn weight_decay(mut self, weight_decay: f64) -> Self {
        self.options.set("weight_decay", weight_decay);
        self
    }

    /// In a graph, the name of its updates and slots.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.options.set("name", name);
        self
    }

    /// Checks the options, and makes the optimizer.
    pub fn build(&self) -> Result<Optimizer> {
        build("adam", self.options.clone(), &self.settings)
    }
}

/// Adam with a weight decay that shrinks the weights directly, with PyTorch's arithmetic. Its slots are `m` and `v`.
#[derive(Clone, Debug)]
pub struct AdamW {
    options: Options,
    settings: BTreeMap<&'static str, Source>,
}

impl AdamW {
    /// With the default options.
    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
    }

    /// The decays of the two moments. The default is `[0.9, 0.999]`.
    #[must_use]
    pub fn betas(mut self, betas: [f64; 2]) -> Self {
        self.options.set("betas", betas);
        self
    }

    /// Added to the root of the second moment. The default is `1e-08`.
    #[must_use]
    pub fn epsilon(mut self, epsilon: f64) -> Self {
        self.options.set("epsilon", epsilon);
        self
    }

    /// Times the learning rate, the share by which a weight shrinks at each update. The default is `0.01`.
    #[must_use]
    pub fn weight_decay(mut self, weight_decay: f64) -> Self {
        self.options.set("weight_decay", weight_decay);
        self
    }

    /// In a graph, the name of its updates and slots.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.options.set("name", name);
        self
    }

    /// Checks the options, and makes the optimizer.
    pub fn build(&self) -> Result<Optimizer> {
        build("adamw", self.options.clone(), &self.settings)
    }
}

/// Adagrad, with PyTorch's arithmetic. Its slot is `sum`.
#[derive(Clone, Debug)]
pub struct Adagrad {
    options: Options,
    settings: BTreeMap<&'static str, Source>,
}

impl Adagrad {
    /// With the default options.
    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
    }

    /// The rate is divided by 1 plus this times the number of earlier updates. The default is `0`.
    #[must_use]
    pub fn lr_decay(mut self, lr_decay: f64) -> Self {
        self.options.set("lr_decay", lr_decay);
        self
    }

    /// The multiple of a weight that is added to its gradient. The default is `0`.
    #[must_use]
    pub fn weight_decay(mut self, weight_decay: f64) -> Self {
        self.options.set("weight_decay", weight_decay);
        self
    }

    /// Where the sum of the squared gradients starts. The default is `0`.
    #[must_use]
    pub fn initial_accumulator_value(mut self, initial_accumulator_value: f64) -> Self {
        self.options.set("initial_accumulator_value", initial_accumulator_value);
        self
    }

    /// Added to the root of that sum. The default is `1e-10`.
    #[must_use]
    pub fn epsilon(mut self, epsilon: f64) -> Self {
        self.options.set("epsilon", epsilon);
        self
    }

    /// In a graph, the name of its updates and slots.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.options.set("name", name);
        self
    }

    /// Checks the options, and makes the optimizer.
    pub fn build(&self) -> Result<Optimizer> {
        build("adagrad", self.options.clone(), &self.settings)
    }
}

/// Adadelta, with PyTorch's arithmetic. Its slots are `square_avg` and `acc_delta`.
#[derive(Clone, Debug)]
pub struct Adadelta {
    options: Options,
    settings: BTreeMap<&'static str, Source>,
}

impl Adadelta {
    /// With the default options.
    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
    }

    /// The decay of the two moving averages. The default is `0.9`.
    #[must_use]
    pub fn rho(mut self, rho: f64) -> Self {
        self.options.set("rho", rho);
        self
    }

    /// Added under both roots. The default is `1e-06`.
    #[must_use]
    pub fn epsilon(mut self, epsilon: f64) -> Self {
        self.options.set("epsilon", epsilon);
        self
    }

    /// The multiple of a weight that is added to its gradient. The default is `0`.
    #[must_use]
    pub fn weight_decay(mut self, weight_decay: f64) -> Self {
        self.options.set("weight_decay", weight_decay);
        self
    }

    /// In a graph, the name of its updates and slots.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.options.set("name", name);
        self
    }

    /// Checks the options, and makes the optimizer.
    pub fn build(&self) -> Result<Optimizer> {
        build("adadelta", self.options.clone(), &self.settings)
    }
}

/// Whose arithmetic RMSProp follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RmsPropConvention {
    /// TensorFlow's `optimizer_v2`: the mean square starts at epsilon.
    OptimizerV2,
    /// TensorFlow's `train` module: the mean square starts at 1, and epsilon is added under the root.
    TrainV1,
    /// PyTorch's: the mean square starts at 0, and epsilon is added to the root.
    Torch,
}

impl RmsPropConvention {
    /// As the library spells it, in options and in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::OptimizerV2 => "optimizer_v2",
            Self::TrainV1 => "train_v1",
            Self::Torch => "torch",
        }
    }
}

impl OptionValue for RmsPropConvention {
    fn into_json(self, _: &str) -> Result<Value> {
        Ok(self.name().into())
    }
}

/// RMSProp, with the arithmetic of TensorFlow or of PyTorch. Its slots are `rms`, `momentum`, and `mg` if it is
/// centered.
#[derive(Clone, Debug)]
pub struct RmsProp {
    options: Options,
    settings: BTreeMap<&'static str, Source>,
}

impl RmsProp {
    /// With the default options.
    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
    }

    /// The decay of the moving averages. The default is `0.9`.
    #[must_use]
    pub fn decay(mut self, decay: impl Into<Setting>) -> Self {
        self.settings.insert("decay", decay.into().0);
        self
    }

    /// How much of the last update is kept. The default is `0`.
    #[must_use]
    pub fn momentum(mut self, momentum: impl Into<Setting>) -> Self {
        self.settings.insert("momentum", momentum.into().0);
        self
    }

    /// Keeps the divisor from 0. The default is `1e-10`.
    #[must_use]
    pub fn epsilon(mut self, epsilon: impl Into<Setting>) -> Self {
        self.settings.insert("epsilon", epsilon.into().0);
        self
    }

    /// Whether it divides by the gradient's deviation from its mean. The default is `false`.
    #[must_use]
    pub fn centered(mut self, centered: bool) -> Self {
        self.options.set("centered", centered);
        self
    }

    /// Where epsilon and the learning rate enter. The default is `optimizer_v2`.
    #[must_use]
    pub fn convention(mut self, convention: RmsPropConvention) -> Self {
        self.options.set("convention", convention);
        self
    }

    /// In a graph, the name of its updates and slots.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.options.set("name", name);
        self
    }

    /// Checks the options, and makes the optimizer.
    pub fn build(&self) -> Result<Optimizer> {
        build("rmsprop", self.options.clone(), &self.settings)
    }
}

/// onnxcustom's SGD, which keeps the rate inside a velocity. With momentum, its slot is `velocity`.
#[derive(Clone, Debug)]
pub struct VelocitySgd {
    options: Options,
    settings: BTreeMap<&'static str, Source>,
}

impl VelocitySgd {
    /// With the default options.
    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {
        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }
    }

    /// How much of the velocity is kept. By default there is no velocity.
    #[must_use]
    pub fn momentum(mut self, momentum: f64) -> Self {
        self.options.set("momentum", momentum);
        self
    }

    /// Whether it looks ahead along the velocity. The default is `false`.
    #[must_use]
    pub fn nesterov(mut self, nesterov: bool) -> Self {
        self.options.set("nesterov", nesterov);
        self
    }

    /// The penalty on the weights' absolute values. The default is `0`.
    #[must_use]
    pub fn l1(mut self, l1: f64) -> Self {
        self.options.set("l1", l1);
        self
    }

    /// The penalty on the weights' squares. The default is `0`.
    #[must_use]
    pub fn l2(mut self, l2: f64) -> Self {
        self.options.set("l2", l2);
        self
    }

    /// In a graph, the name of its updates and slots.
    #[must_use]
    pub fn name(mut self, name: &str) -> Self {
        self.options.set("name", name);
        self
    }

    /// Checks the options, and makes the optimizer.
    pub fn build(&self) -> Result<Optimizer> {
        build("velocity", self.options.clone(), &self.settings)
    }
}

/// What a model's tape records.
#[derive(Clone, Debug, Default)]
pub struct ForwardOptions {
    pub(crate) options: Options,
}

impl ForwardOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The weights or inputs that get a gradient. The default is the model's weights.
    #[must_use]
    pub fn wrt(mut self, wrt: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("wrt", Names(wrt));
        self
    }

    /// Other tensors to give than the model's outputs.
    #[must_use]
    pub fn outputs(mut self, outputs: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("outputs", Names(outputs));
        self
    }

    /// Whether BatchNormalization and Dropout do what the file says for training. The default is `false`.
    #[must_use]
    pub fn training(mut self, training: bool) -> Self {
        self.options.set("training", training);
        self
    }

    /// Overrides what the file says of BatchNormalization.
    #[must_use]
    pub fn batch_norm(mut self, batch_norm: BatchNorm) -> Self {
        self.options.set("batch_norm", batch_norm);
        self
    }

    /// Overrides what the file says of Dropout.
    #[must_use]
    pub fn dropout(mut self, dropout: bool) -> Self {
        self.options.set("dropout", dropout);
        self
    }

    /// Whether an embedding's padding row gets a gradient. The default is `false`.
    #[must_use]
    pub fn train_padding(mut self, train_padding: bool) -> Self {
        self.options.set("train_padding", train_padding);
        self
    }

    /// Fixes the dropout masks, which otherwise differ from call to call.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.set("seed", seed);
        self
    }
}

/// How a model is saved.
#[derive(Clone, Debug, Default)]
pub struct SaveOptions {
    pub(crate) options: Options,
}

impl SaveOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// With more bytes of tensors than this, they go to a second file whose name ends in `.data`. The default is about
    /// 2 GB.
    #[must_use]
    pub fn external_data_above(mut self, external_data_above: u64) -> Self {
        self.options.set("external_data_above", external_data_above);
        self
    }
}

/// What a file of weights gets.
#[derive(Clone, Debug, Default)]
pub struct SaveWeightsOptions {
    pub(crate) options: Options,
}

impl SaveWeightsOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The stored tensors to write: names, or patterns with `*` and `?`. Patterns choose among the weights, the running
    /// statistics and a built graph's other variables. The default is all of those.
    #[must_use]
    pub fn names(mut self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("names", Names(names));
        self
    }
}

/// Which files of weights are accepted.
#[derive(Clone, Debug, Default)]
pub struct LoadWeightsOptions {
    pub(crate) options: Options,
}

impl LoadWeightsOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether the file must have every weight and nothing that the model lacks, and adapters must be of this base. The
    /// default is `true`.
    #[must_use]
    pub fn strict(mut self, strict: bool) -> Self {
        self.options.set("strict", strict);
        self
    }
}

/// Where a new linear layer goes.
#[derive(Clone, Debug, Default)]
pub struct HeadOptions {
    pub(crate) options: Options,
}

impl HeadOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tensor that the layer follows. By default it replaces the layer that makes the first float output, or
    /// follows that output if no linear layer makes it.
    #[must_use]
    pub fn after(mut self, after: &str) -> Self {
        self.options.set("after", after);
        self
    }

    /// Decides the layer's first weights. The default is `0`.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.set("seed", seed);
        self
    }
}

/// What mean pooling averages.
#[derive(Clone, Debug, Default)]
pub struct MeanPoolingOptions {
    pub(crate) options: Options,
}

impl MeanPoolingOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tensor that is 0 at the padding. An empty name counts every step. The default is `attention_mask`.
    #[must_use]
    pub fn mask(mut self, mask: &str) -> Self {
        self.options.set("mask", mask);
        self
    }

    /// The tensor of `[batch, steps, features]` to average. The default is the first float output.
    #[must_use]
    pub fn after(mut self, after: &str) -> Self {
        self.options.set("after", after);
        self
    }

    /// Whether each embedding is scaled to length 1. The default is `false`.
    #[must_use]
    pub fn normalize(mut self, normalize: bool) -> Self {
        self.options.set("normalize", normalize);
        self
    }
}

/// How a model is joined to its extension.
#[derive(Clone, Debug, Default)]
pub struct ExtensionOptions {
    pub(crate) options: Options,
}

impl ExtensionOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tensors that the extension's first inputs read. By default each input reads the model's tensor of its name.
    /// Unless one reads a computed tensor so, the first of the rest, or else the very first, reads the first float
    /// output. Any others become inputs.
    #[must_use]
    pub fn after(mut self, after: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("after", Names(after));
        self
    }

    /// The extension's inputs that read those tensors, in place of its first ones.
    #[must_use]
    pub fn inputs(mut self, inputs: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("inputs", Names(inputs));
        self
    }
}

/// Which LoRA adapters a model gets.
#[derive(Clone, Debug, Default)]
pub struct LoraOptions {
    pub(crate) options: Options,
}

impl LoraOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The inner size of each adapter's two matrices. The default is `8`.
    #[must_use]
    pub fn rank(mut self, rank: usize) -> Self {
        self.options.set("rank", rank);
        self
    }

    /// An adapter's product is multiplied by `alpha / rank`. The default is `16`.
    #[must_use]
    pub fn alpha(mut self, alpha: f64) -> Self {
        self.options.set("alpha", alpha);
        self
    }

    /// Names, patterns or parts of names such as `query`, of a matrix or filters, their path, their bias or their node.
    /// The default is every weight matrix, float or quantized, or else every convolution.
    #[must_use]
    pub fn targets(mut self, targets: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("targets", Names(targets));
        self
    }

    /// Decides the adapters' first weights. The default is `0`.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.options.set("seed", seed);
        self
    }
}

/// What is quantized, and how finely.
#[derive(Clone, Debug, Default)]
pub struct QuantOptions {
    pub(crate) options: Options,
}

impl QuantOptions {
    /// With the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// The bits of a weight, from 2 to 8. The default is `8`.
    #[must_use]
    pub fn weight_bits(mut self, weight_bits: usize) -> Self {
        self.options.set("weight_bits", weight_bits);
        self
    }

    /// The bits of an activation, from 2 to 8. The default is `8`.
    #[must_use]
    pub fn activation_bits(mut self, activation_bits: usize) -> Self {
        self.options.set("activation_bits", activation_bits);
        self
    }

    /// Holds weights to 7 bits, since x86 processors without VNNI saturate with 8. The default is `true`.
    #[must_use]
    pub fn reduce_range(mut self, reduce_range: bool) -> Self {
        self.options.set("reduce_range", reduce_range);
        self
    }

    /// Layers to leave alone: names, patterns or parts of names, of a node, its operator, its weights or its bias.
    #[must_use]
    pub fn float_layers(mut self, float_layers: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.options.set("float_layers", Names(float_layers));
        self
    }

    /// Quantizes only matrices and embedding tables, to 4 or 8 bits in blocks, for ONNX Runtime's MatMulNBits. It needs
    /// no calibration. The default is `false`.
    #[must_use]
    pub fn weights_only(mut self, weights_only: bool) -> Self {
        self.options.set("weights_only", weights_only);
        self
    }

    /// With `weights_only`, how many weights share a scale: 16, 32, 64, 128 or 256. The default is `32`.
    #[must_use]
    pub fn block_size(mut self, block_size: usize) -> Self {
        self.options.set("block_size", block_size);
        self
    }
}

/// A tensor whose value is in the file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StoredTensor {
    /// Its name in the file.
    pub name: String,
    /// Its name in the model that was exported, as in a `state_dict`, or else its name in the file.
    pub path: String,
    /// The type of its elements.
    pub data_type: DataType,
    /// The size of each axis.
    pub shape: Vec<usize>,
    /// Why it is a weight, or why not.
    pub reason: String,
}

impl StoredTensor {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            path: string(&json["path"])?,
            data_type: data_type(&json["dtype"])?,
            shape: list(&json["shape"], count)?,
            reason: string(&json["reason"])?,
        })
    }
}

/// A weight or a statistic that several nodes read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SharedTensor {
    /// Its name in the file.
    pub name: String,
    /// The nodes that read it.
    pub readers: Vec<String>,
}

impl SharedTensor {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            readers: list(&json["readers"], string)?,
        })
    }
}

/// A node that Ongrad cannot run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct UnsupportedNode {
    /// Its name in the file.
    pub name: String,
    /// Its operator.
    pub op_type: String,
    /// The operator's domain.
    pub domain: String,
    /// What is missing.
    pub reason: String,
}

impl UnsupportedNode {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            op_type: string(&json["type"])?,
            domain: string(&json["domain"])?,
            reason: string(&json["reason"])?,
        })
    }
}

/// How a model will train.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// What trains by default.
    pub weights: Vec<StoredTensor>,
    /// The other stored tensors, each with its reason.
    pub constants: Vec<StoredTensor>,
    /// The weights and statistics that several nodes read.
    pub shared: Vec<SharedTensor>,
    /// The nodes that keep the model from running.
    pub unsupported: Vec<UnsupportedNode>,
    /// Sentences about the export, such as a fixed batch size.
    pub notes: Vec<String>,
    /// The files of external data that the model was loaded from.
    pub data_files: Vec<String>,
}

impl Inspection {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            weights: list(&json["weights"], StoredTensor::from_json)?,
            constants: list(&json["constants"], StoredTensor::from_json)?,
            shared: list(&json["shared"], SharedTensor::from_json)?,
            unsupported: list(&json["unsupported"], UnsupportedNode::from_json)?,
            notes: list(&json["notes"], string)?,
            data_files: list(&json["data_files"], string)?,
        })
    }
}

/// An input or an output of a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Port {
    /// Its name in the file.
    pub name: String,
    /// The type of its elements, if the file states one that Ongrad has.
    pub data_type: Option<DataType>,
    /// The size of each axis that is not free, if the file states a shape.
    pub shape: Option<Vec<Option<usize>>>,
    /// The name of each axis that has one, such as `batch`, if the file states a shape.
    pub dimension_names: Option<Vec<Option<String>>>,
    /// The type of a map's keys. A map goes as the two lists `name[keys]` and `name[values]`.
    pub key_data_type: Option<DataType>,
    /// Whether the model fills in missing values, so that NaN is data.
    pub takes_nan: bool,
    /// Whether it is a sequence, whose tensors go by the names `name[0]`, `name[1]` and so on.
    pub is_sequence: bool,
    /// Whether it is an optional, which is left out when it is empty.
    pub is_optional: bool,
    /// The names of its columns, if it has any.
    pub columns: Option<Vec<String>>,
}

impl Port {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            data_type: known_data_type(&json["dtype"])?,
            shape: optional(&json["shape"], |json| list(json, |json| optional(json, count)))?,
            dimension_names: optional(&json["dimension_names"], |json| list(json, |json| optional(json, string)))?,
            key_data_type: known_data_type(&json["key_dtype"])?,
            takes_nan: flag(&json["takes_nan"])?,
            is_sequence: flag(&json["sequence"])?,
            is_optional: flag(&json["optional"])?,
            columns: optional(&json["columns"], |json| list(json, string))?,
        })
    }
}

/// What a file declares about its inputs and outputs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Signature {
    /// What the model takes, in the file's order.
    pub inputs: Vec<Port>,
    /// What the model gives, in the file's order.
    pub outputs: Vec<Port>,
}

impl Signature {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            inputs: list(&json["inputs"], Port::from_json)?,
            outputs: list(&json["outputs"], Port::from_json)?,
        })
    }
}

/// Any named tensor of a model.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedTensor {
    /// Its name in the file.
    pub name: String,
    /// The type of its elements, if that is known.
    pub data_type: Option<DataType>,
    /// The size of each axis that is not free, if the shape is known.
    pub shape: Option<Vec<Option<usize>>>,
    /// The node that makes it. Inputs and stored tensors have none.
    pub node: Option<String>,
    /// The path of a stored tensor, or of the node's module, in the model that was exported.
    pub path: Option<String>,
}

impl NamedTensor {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            data_type: known_data_type(&json["dtype"])?,
            shape: optional(&json["shape"], |json| list(json, |json| optional(json, count)))?,
            node: optional(&json["node"], string)?,
            path: optional(&json["path"], string)?,
        })
    }
}

/// A statement about some tensors or nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fact {
    /// The statement.
    pub what: String,
    /// What it is about.
    pub names: Vec<String>,
    /// For a guess, the option that decides otherwise.
    pub override_with: Option<String>,
}

impl Fact {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            what: string(&json["what"])?,
            names: list(&json["names"], string)?,
            override_with: optional(&json["override"], string)?,
        })
    }
}

/// What a trainer will train.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many numbers train.
    pub trained: u64,
    /// How many numbers of the other weights do not.
    pub frozen: u64,
    /// What the loss takes the output for: `logits`, `probabilities` or `values`.
    pub reads: String,
    /// What the file proved, and Ongrad restored.
    pub recovered: Vec<Fact>,
    /// What Ongrad had to guess.
    pub assumed: Vec<Fact>,
    /// That of the arithmetic, such as `float32`.
    pub precision: String,
    /// Where it runs: `cpu`, or the name of a GPU.
    pub device: String,
    /// On a GPU: the nodes that its steps so far have left to the CPU, wholly or in part.
    pub on_cpu: Vec<String>,
}

impl Summary {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            trained: unsigned(&json["trained"])?,
            frozen: unsigned(&json["frozen"])?,
            reads: string(&json["reads"])?,
            recovered: list(&json["recovered"], Fact::from_json)?,
            assumed: list(&json["assumed"], Fact::from_json)?,
            precision: string(&json["precision"])?,
            device: string(&json["device"])?,
            on_cpu: list(&json["on_cpu"], string)?,
        })
    }
}

/// Something that models can run and train on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Device {
    /// What chooses it.
    pub name: String,
    /// `cpu`, `gpu`, or `software` for a slow Vulkan driver that is meant for tests.
    pub kind: String,
    /// Its bytes of memory.
    pub memory: u64,
    /// Why Ongrad cannot use it, if it cannot.
    pub problem: Option<String>,
}

impl Device {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            kind: string(&json["kind"])?,
            memory: unsigned(&json["memory"])?,
            problem: optional(&json["problem"], string)?,
        })
    }
}

/// The totals of one kind of kernel for one node, or for its gradient.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfileRow {
    /// The node's name and operator.
    pub node: String,
    /// The kind of kernel, such as `matmul`.
    pub kernel: String,
    /// How often it ran.
    pub calls: u64,
    /// The time of all calls.
    pub seconds: f64,
    /// Two for each multiply-add of a product or a convolution, and one for each other operation on an element.
    pub flops: f64,
    /// The sizes of its operands.
    pub bytes: f64,
    /// Billions of operations a second.
    pub gflops: f64,
    /// How many pieces of work its calls handed to the threads.
    pub tasks: u64,
    /// The part of `seconds` in which only one thread had work.
    pub serial_seconds: f64,
    /// What `seconds` would be if every thread had a core of its own, and memory kept up.
    pub spread_seconds: f64,
    /// Where it ran: `cpu`, or the name of a GPU.
    pub device: String,
}

impl ProfileRow {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            node: string(&json["node"])?,
            kernel: string(&json["kernel"])?,
            calls: unsigned(&json["calls"])?,
            seconds: number(&json["seconds"])?,
            flops: number(&json["flops"])?,
            bytes: number(&json["bytes"])?,
            gflops: number(&json["gflops"])?,
            tasks: unsigned(&json["tasks"])?,
            serial_seconds: number(&json["serial_seconds"])?,
            spread_seconds: number(&json["spread_seconds"])?,
            device: string(&json["device"])?,
        })
    }
}

/// What one quantized layer loses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LayerReport {
    /// The name of its node, as `float_layers` takes it.
    pub name: String,
    /// Its operator, such as `Conv`.
    pub operator: String,
    /// The error of the model's outputs, if only this layer is quantized.
    pub error: f64,
    /// The error of its weights, if it has any.
    pub weight_error: Option<f64>,
}

impl LayerReport {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            name: string(&json["name"])?,
            operator: string(&json["operator"])?,
            error: number(&json["error"])?,
            weight_error: optional(&json["weight_error"], number)?,
        })
    }
}

/// What quantization loses. Each error is the size of a change, as a share of the size of what changed.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The error of the model's outputs.
    pub error: f64,
    /// The quantized layers, in the model's order.
    pub layers: Vec<LayerReport>,
    /// The layers whose products stay in float.
    pub float_layers: Vec<String>,
}

impl Report {
    pub(crate) fn from_json(json: &Value) -> Result<Self> {
        Ok(Self {
            error: number(&json["error"])?,
            layers: list(&json["layers"], LayerReport::from_json)?,
            float_layers: list(&json["float_layers"], string)?,
        })
    }
}

pub mod layers {
    use crate::{graph::layer::{Layer, Sizes}, Output, Result, Scope};

    /// A fully connected (dense) layer on the last axis. Its variables are `weight`, which is \[outputs, inputs], and
    /// `bias`.
    #[derive(Clone, Debug)]
    pub struct Linear(Layer);

    impl Linear {
        /// With the default options.
        ///
        /// - `features`: The size of the output's last axis.
        pub fn new(features: usize) -> Self {
            Self(Layer::default().with("features", features))
        }

        /// Whether it adds a bias. The default is `true`.
        #[must_use]
        pub fn bias(mut self, bias: bool) -> Self {
            self.0.options.set("bias", bias);
            self
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"linear", x.into(), scope)
        }
    }

    /// A fully connected (dense) layer on the last axis. Its variables are `weight`, which is \[outputs, inputs], and
    /// `bias`.
    ///
    /// - `features`: The size of the output's last axis.
    ///
    /// Short for [`Linear::build`] with the defaults.
    pub fn linear(x: impl Into<Output>, features: usize, scope: &mut Scope) -> Result<Output> {
        Linear::new(features).build(x, scope)
    }

    /// A convolution of \[batch, channels, ...] in 1 to 3 dimensions, as PyTorch's `Conv1d` to `Conv3d`. Its variables are
    /// `weight` and `bias`.
    #[derive(Clone, Debug)]
    pub struct Conv(Layer);

    impl Conv {
        /// With the default options.
        ///
        /// - `channels`: The channels of the output.
        /// - `kernel_size`: The size of the filters.
        pub fn new(channels: usize, kernel_size: impl Into<Sizes>) -> Self {
            Self(Layer::default().with("channels", channels).with("kernel_size", kernel_size.into()))
        }

        /// The step between two windows. The default is `1`.
        #[must_use]
        pub fn stride(mut self, stride: impl Into<Sizes>) -> Self {
            self.0.options.set("stride", stride.into());
            self
        }

        /// How many zeros are added at both ends of an axis. The default is `0`.
        #[must_use]
        pub fn padding(mut self, padding: impl Into<Sizes>) -> Self {
            self.0.options.set("padding", padding.into());
            self
        }

        /// The step between two elements of a window. The default is `1`.
        #[must_use]
        pub fn dilation(mut self, dilation: impl Into<Sizes>) -> Self {
            self.0.options.set("dilation", dilation.into());
            self
        }

        /// How many groups the channels form. An output sees only its own group. The default is `1`.
        #[must_use]
        pub fn groups(mut self, groups: usize) -> Self {
            self.0.options.set("groups", groups);
            self
        }

        /// Whether it adds a bias. The default is `true`.
        #[must_use]
        pub fn bias(mut self, bias: bool) -> Self {
            self.0.options.set("bias", bias);
            self
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"conv", x.into(), scope)
        }
    }

    /// A convolution of \[batch, channels, ...] in 1 to 3 dimensions, as PyTorch's `Conv1d` to `Conv3d`. Its variables are
    /// `weight` and `bias`.
    ///
    /// - `channels`: The channels of the output.
    /// - `kernel_size`: The size of the filters.
    ///
    /// Short for [`Conv::build`] with the defaults.
    pub fn conv(x: impl Into<Output>, channels: usize, kernel_size: impl Into<Sizes>, scope: &mut Scope) -> Result<Output> {
        Conv::new(channels, kernel_size).build(x, scope)
    }

    /// The largest element of each window of \[batch, channels, ...].
    #[derive(Clone, Debug)]
    pub struct MaxPool(Layer);

    impl MaxPool {
        /// With the default options.
        ///
        /// - `kernel_size`: The size of the windows.
        pub fn new(kernel_size: impl Into<Sizes>) -> Self {
            Self(Layer::default().with("kernel_size", kernel_size.into()))
        }

        /// The step between two windows. The default is their size.
        #[must_use]
        pub fn stride(mut self, stride: impl Into<Sizes>) -> Self {
            self.0.options.set("stride", stride.into());
            self
        }

        /// How far the windows reach past both ends of an axis. The default is `0`.
        #[must_use]
        pub fn padding(mut self, padding: impl Into<Sizes>) -> Self {
            self.0.options.set("padding", padding.into());
            self
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"max_pool", x.into(), scope)
        }
    }

    /// The largest element of each window of \[batch, channels, ...].
    ///
    /// - `kernel_size`: The size of the windows.
    ///
    /// Short for [`MaxPool::build`] with the defaults.
    pub fn max_pool(x: impl Into<Output>, kernel_size: impl Into<Sizes>, scope: &mut Scope) -> Result<Output> {
        MaxPool::new(kernel_size).build(x, scope)
    }

    /// The mean of each window of \[batch, channels, ...]. Padding counts as zeros.
    #[derive(Clone, Debug)]
    pub struct AvgPool(Layer);

    impl AvgPool {
        /// With the default options.
        ///
        /// - `kernel_size`: The size of the windows.
        pub fn new(kernel_size: impl Into<Sizes>) -> Self {
            Self(Layer::default().with("kernel_size", kernel_size.into()))
        }

        /// The step between two windows. The default is their size.
        #[must_use]
        pub fn stride(mut self, stride: impl Into<Sizes>) -> Self {
            self.0.options.set("stride", stride.into());
            self
        }

        /// How far the windows reach past both ends of an axis. The default is `0`.
        #[must_use]
        pub fn padding(mut self, padding: impl Into<Sizes>) -> Self {
            self.0.options.set("padding", padding.into());
            self
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"avg_pool", x.into(), scope)
        }
    }

    /// The mean of each window of \[batch, channels, ...]. Padding counts as zeros.
    ///
    /// - `kernel_size`: The size of the windows.
    ///
    /// Short for [`AvgPool::build`] with the defaults.
    pub fn avg_pool(x: impl Into<Output>, kernel_size: impl Into<Sizes>, scope: &mut Scope) -> Result<Output> {
        AvgPool::new(kernel_size).build(x, scope)
    }

    /// The mean of each channel of \[batch, channels, ...], as \[batch, channels].
    #[derive(Clone, Debug, Default)]
    pub struct GlobalAvgPool(Layer);

    impl GlobalAvgPool {
        /// With the default options.
        pub fn new() -> Self {
            Self(Layer::default())
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"global_avg_pool", x.into(), scope)
        }
    }

    /// The mean of each channel of \[batch, channels, ...], as \[batch, channels].
    ///
    /// Short for [`GlobalAvgPool::build`] with the defaults.
    pub fn global_avg_pool(x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
        GlobalAvgPool::new().build(x, scope)
    }

    /// Batch normalization of \[batch, channels, ...]. It uses the batch's statistics only in training. Its variables are
    /// `weight`, `bias`, `running_mean` and `running_var`.
    #[derive(Clone, Debug, Default)]
    pub struct BatchNorm(Layer);

    impl BatchNorm {
        /// With the default options.
        pub fn new() -> Self {
            Self(Layer::default())
        }

        /// The share of each batch in the running statistics, as in PyTorch. The default is `0.1`.
        #[must_use]
        pub fn momentum(mut self, momentum: f64) -> Self {
            self.0.options.set("momentum", momentum);
            self
        }

        /// Added to the variance. The default is `1e-05`.
        #[must_use]
        pub fn epsilon(mut self, epsilon: f64) -> Self {
            self.0.options.set("epsilon", epsilon);
            self
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"batch_norm", x.into(), scope)
        }
    }

    /// Batch normalization of \[batch, channels, ...]. It uses the batch's statistics only in training. Its variables are
    /// `weight`, `bias`, `running_mean` and `running_var`.
    ///
    /// Short for [`BatchNorm::build`] with the defaults.
    pub fn batch_norm(x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
        BatchNorm::new().build(x, scope)
    }

    /// Layer normalization of the last axis. Its variables are `weight` and `bias`.
    #[derive(Clone, Debug, Default)]
    pub struct LayerNorm(Layer);

    impl LayerNorm {
        /// With the default options.
        pub fn new() -> Self {
            Self(Layer::default())
        }

        /// Added to the variance. The default is `1e-05`.
        #[must_use]
        pub fn epsilon(mut self, epsilon: f64) -> Self {
            self.0.options.set("epsilon", epsilon);
            self
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"layer_norm", x.into(), scope)
        }
    }

    /// Layer normalization of the last axis. Its variables are `weight` and `bias`.
    ///
    /// Short for [`LayerNorm::build`] with the defaults.
    pub fn layer_norm(x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
        LayerNorm::new().build(x, scope)
    }

    /// In training, zeroes a random share of the elements and scales up the others.
    #[derive(Clone, Debug)]
    pub struct Dropout(Layer);

    impl Dropout {
        /// With the default options.
        ///
        /// - `rate`: The share that it zeroes.
        pub fn new(rate: f64) -> Self {
            Self(Layer::default().with("rate", rate))
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"dropout", x.into(), scope)
        }
    }

    /// In training, zeroes a random share of the elements and scales up the others.
    ///
    /// - `rate`: The share that it zeroes.
    ///
    /// Short for [`Dropout::build`] with the defaults.
    pub fn dropout(x: impl Into<Output>, rate: f64, scope: &mut Scope) -> Result<Output> {
        Dropout::new(rate).build(x, scope)
    }

    /// Joins all the axes after the first.
    #[derive(Clone, Debug, Default)]
    pub struct Flatten(Layer);

    impl Flatten {
        /// With the default options.
        pub fn new() -> Self {
            Self(Layer::default())
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"flatten", x.into(), scope)
        }
    }

    /// Joins all the axes after the first.
    ///
    /// Short for [`Flatten::build`] with the defaults.
    pub fn flatten(x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
        Flatten::new().build(x, scope)
    }

    /// Looks each id up in a float32 table, its variable `weight`.
    #[derive(Clone, Debug)]
    pub struct Embedding(Layer);

    impl Embedding {
        /// With the default options.
        ///
        /// - `rows`: How many ids there are.
        /// - `width`: The length of each row.
        pub fn new(rows: usize, width: usize) -> Self {
            Self(Layer::default().with("rows", rows).with("width", width))
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"embedding", x.into(), scope)
        }
    }

    /// Looks each id up in a float32 table, its variable `weight`.
    ///
    /// - `rows`: How many ids there are.
    /// - `width`: The length of each row.
    ///
    /// Short for [`Embedding::build`] with the defaults.
    pub fn embedding(x: impl Into<Output>, rows: usize, width: usize, scope: &mut Scope) -> Result<Output> {
        Embedding::new(rows, width).build(x, scope)
    }

    /// An LSTM over \[batch, steps, features], which gives the output of every step. Its variables are `weight_ih_l0`,
    /// `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`.
    #[derive(Clone, Debug)]
    pub struct Lstm(Layer);

    impl Lstm {
        /// With the default options.
        ///
        /// - `size`: The size of its state.
        pub fn new(size: usize) -> Self {
            Self(Layer::default().with("size", size))
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"lstm", x.into(), scope)
        }
    }

    /// An LSTM over \[batch, steps, features], which gives the output of every step. Its variables are `weight_ih_l0`,
    /// `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`.
    ///
    /// - `size`: The size of its state.
    ///
    /// Short for [`Lstm::build`] with the defaults.
    pub fn lstm(x: impl Into<Output>, size: usize, scope: &mut Scope) -> Result<Output> {
        Lstm::new(size).build(x, scope)
    }

    /// A GRU over \[batch, steps, features], which gives the output of every step. Its variables are `weight_ih_l0`,
    /// `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`.
    #[derive(Clone, Debug)]
    pub struct Gru(Layer);

    impl Gru {
        /// With the default options.
        ///
        /// - `size`: The size of its state.
        pub fn new(size: usize) -> Self {
            Self(Layer::default().with("size", size))
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"gru", x.into(), scope)
        }
    }

    /// A GRU over \[batch, steps, features], which gives the output of every step. Its variables are `weight_ih_l0`,
    /// `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0`.
    ///
    /// - `size`: The size of its state.
    ///
    /// Short for [`Gru::build`] with the defaults.
    pub fn gru(x: impl Into<Output>, size: usize, scope: &mut Scope) -> Result<Output> {
        Gru::new(size).build(x, scope)
    }

    /// Multi-head self-attention over \[batch, steps, features], as PyTorch's `MultiheadAttention`. Its variables are
    /// `in_proj_weight`, `in_proj_bias`, `out_proj.weight` and `out_proj.bias`.
    #[derive(Clone, Debug)]
    pub struct Attention(Layer);

    impl Attention {
        /// With the default options.
        ///
        /// - `heads`: How many heads share the features.
        pub fn new(heads: usize) -> Self {
            Self(Layer::default().with("heads", heads))
        }

        /// Which steps may be attended to: \[batch, steps], with 0 for padding.
        #[must_use]
        pub fn mask(mut self, mask: impl Into<Output>) -> Self {
            self.0.set_tensor(0, mask.into());
            self
        }

        /// Whether a step sees only itself and the steps before it. The default is `false`.
        #[must_use]
        pub fn causal(mut self, causal: bool) -> Self {
            self.0.options.set("causal", causal);
            self
        }

        /// The name of the layer, with which the names of its variables begin.
        #[must_use]
        pub fn name(mut self, name: &str) -> Self {
            self.0.name = Some(name.to_owned());
            self
        }

        /// Adds the layer. Each call makes new variables.
        pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
            self.0.add(c"attention", x.into(), scope)
        }
    }

    /// Multi-head self-attention over \[batch, steps, features], as PyTorch's `MultiheadAttention`. Its variables are
    /// `in_proj_weight`, `in_proj_bias`, `out_proj.weight` and `out_proj.bias`.
    ///
    /// - `heads`: How many heads share the features.
    ///
    /// Short for [`Attention::build`] with the defaults.
    pub fn attention(x: impl Into<Output>, heads: usize, scope: &mut Scope) -> Result<Output> {
        Attention::new(heads).build(x, scope)
    }
}

pub mod initializers {
    use crate::{Initializer, options::Options};

    /// All zeros.
    #[derive(Clone, Debug, Default)]
    pub struct Zeros {
        pub(crate) options: Options,
    }

    impl Zeros {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }
    }

    impl From<Zeros> for Initializer {
        fn from(initializer: Zeros) -> Self {
            Self::named("zeros", initializer.options)
        }
    }

    /// All ones.
    #[derive(Clone, Debug, Default)]
    pub struct Ones {
        pub(crate) options: Options,
    }

    impl Ones {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }
    }

    impl From<Ones> for Initializer {
        fn from(initializer: Ones) -> Self {
            Self::named("ones", initializer.options)
        }
    }

    /// A normal distribution.
    #[derive(Clone, Debug, Default)]
    pub struct Normal {
        pub(crate) options: Options,
    }

    impl Normal {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }

        /// Its mean. The default is `0`.
        #[must_use]
        pub fn mean(mut self, mean: f64) -> Self {
            self.options.set("mean", mean);
            self
        }

        /// Its standard deviation. The default is `1`.
        #[must_use]
        pub fn std(mut self, std: f64) -> Self {
            self.options.set("std", std);
            self
        }
    }

    impl From<Normal> for Initializer {
        fn from(initializer: Normal) -> Self {
            Self::named("normal", initializer.options)
        }
    }

    /// A uniform distribution.
    #[derive(Clone, Debug, Default)]
    pub struct Uniform {
        pub(crate) options: Options,
    }

    impl Uniform {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }

        /// Its lower bound. The default is `0`.
        #[must_use]
        pub fn low(mut self, low: f64) -> Self {
            self.options.set("low", low);
            self
        }

        /// Its upper bound. The default is `1`.
        #[must_use]
        pub fn high(mut self, high: f64) -> Self {
            self.options.set("high", high);
            self
        }
    }

    impl From<Uniform> for Initializer {
        fn from(initializer: Uniform) -> Self {
            Self::named("uniform", initializer.options)
        }
    }

    /// Glorot's (Xavier's) normal distribution, with a variance of 2 / (inputs + outputs).
    #[derive(Clone, Debug, Default)]
    pub struct GlorotNormal {
        pub(crate) options: Options,
    }

    impl GlorotNormal {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }
    }

    impl From<GlorotNormal> for Initializer {
        fn from(initializer: GlorotNormal) -> Self {
            Self::named("glorot_normal", initializer.options)
        }
    }

    /// Glorot's (Xavier's) uniform distribution, with a variance of 2 / (inputs + outputs).
    #[derive(Clone, Debug, Default)]
    pub struct GlorotUniform {
        pub(crate) options: Options,
    }

    impl GlorotUniform {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }
    }

    impl From<GlorotUniform> for Initializer {
        fn from(initializer: GlorotUniform) -> Self {
            Self::named("glorot_uniform", initializer.options)
        }
    }

    /// He's (Kaiming's) normal distribution, with a variance of 2 / inputs. The shape is \[outputs, inputs, ...].
    #[derive(Clone, Debug, Default)]
    pub struct HeNormal {
        pub(crate) options: Options,
    }

    impl HeNormal {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }
    }

    impl From<HeNormal> for Initializer {
        fn from(initializer: HeNormal) -> Self {
            Self::named("he_normal", initializer.options)
        }
    }

    /// He's (Kaiming's) uniform distribution, with a variance of 2 / inputs. The shape is \[outputs, inputs, ...].
    #[derive(Clone, Debug, Default)]
    pub struct HeUniform {
        pub(crate) options: Options,
    }

    impl HeUniform {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }
    }

    impl From<HeUniform> for Initializer {
        fn from(initializer: HeUniform) -> Self {
            Self::named("he_uniform", initializer.options)
        }
    }

    /// A random matrix with orthonormal rows, or columns if those are fewer. Axes after the first count as one.
    #[derive(Clone, Debug, Default)]
    pub struct Orthogonal {
        pub(crate) options: Options,
    }

    impl Orthogonal {
        /// With the default options.
        pub fn new() -> Self {
            Self::default()
        }

        /// What the matrix is multiplied by. The default is `1`.
        #[must_use]
        pub fn gain(mut self, gain: f64) -> Self {
            self.options.set("gain", gain);
            self
        }
    }

    impl From<Orthogonal> for Initializer {
        fn from(initializer: Orthogonal) -> Self {
            Self::named("orthogonal", initializer.options)
        }
    }
}
