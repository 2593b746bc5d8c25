use std::f64::consts::LN_2;

use ongrad::loss::*;
use ongrad::optim::Sgd;
use ongrad::{Batch, DataType, Loss, Model, Result, Scope, Tensor, ToModelOptions, Trainer, ops};

use crate::support::*;

#[test]
fn each_loss_has_the_value_of_its_formula() -> Result<()> {
    let output = Tensor::from_slice(&[1, 2], &[0.0_f32, 0.0])?;
    let row = |values: [f32; 2]| Tensor::copy_from_slice(&[1, 2], &values);
    let label = Tensor::from_slice(&[1], &[1_i64])?;
    for (loss, target, expected) in [
        (Loss::from(CrossEntropy::new().from_logits(true).class_axis(1)), label, LN_2),
        (MeanSquaredError::new().reduction(Reduction::Sum).into(), row([1.0, 2.0])?, 5.0),
        (MeanSquaredError::new().reduction(Reduction::Mean).into(), row([1.0, 2.0])?, 2.5),
        (L1::new().into(), row([1.0, 2.0])?, 1.5),
        (Huber::new().delta(2.0).into(), row([1.0, 4.0])?, (0.5 + 6.0) / 2.0),
        (BinaryCrossEntropy::new().into(), row([0.0, 1.0])?, LN_2),
        (BinaryCrossEntropy::new().positive_weights([5.0, 3.0]).into(), row([0.0, 1.0])?, 2.0 * LN_2),
        (Elastic::new().l1_weight(1.0).l2_weight(2.0).into(), row([1.0, 2.0])?, 13.0),
        (Log::new().epsilon(0.01).into(), row([0.0, 1.0])?, 2.0 * LN_2),
    ] {
        assert_close(loss.evaluate(&output, &target, None)?.loss.to_scalar::<f32>()?, expected);
        assert_close(loss.evaluate(&output, &target, Some(&floats(&[0.5])))?.loss.to_scalar::<f32>()?, expected / 2.0);
    }
    Ok(())
}

fn value(loss: impl Into<Loss>, output: &Tensor<'_>, target: &Tensor<'_>) -> f64 {
    loss.into().evaluate(output, target, None).unwrap().loss.to_scalar::<f32>().unwrap().into()
}

#[test]
fn options_change_a_cross_entropy() -> Result<()> {
    let probabilities = Tensor::from_slice(&[2, 2], &[0.5_f32, 0.5, 0.125, 0.875])?;
    let labels = Tensor::from_slice(&[2], &[1_i64, 0])?;
    let plain = || CrossEntropy::new().from_logits(false);
    for (loss, bits) in [
        (plain(), 2.0),
        (plain().class_weights([3.0, 1.0]), (1.0 + 3.0 * 3.0) / 4.0),
        (plain().ignored_label(1), 3.0),
        (plain().label_smoothing(0.5), (1.0 + 0.75 * 3.0 - 0.25 * 0.875_f64.log2()) / 2.0),
    ] {
        assert_close(value(loss, &probabilities, &labels), bits * LN_2);
    }
    assert_invalid(Loss::from(plain().class_weights([f64::NAN])).evaluate(&probabilities, &labels, None), "NaN");
    Ok(())
}

#[test]
fn embeddings_are_compared_by_cosine() -> Result<()> {
    let left = Tensor::from_slice(&[2, 2], &[2.0_f32, 0.0, 0.0, 3.0])?;
    let right = Tensor::from_slice(&[2, 2], &[1.0_f32, 0.0, 1.0, 0.0])?;
    assert_close(value(Cosine::new(), &left, &right), 0.5);
    assert_close(value(Contrastive::new(), &left, &right), LN_2);
    let reversed = ((-2.0_f64).exp().ln_1p() + 2.0_f64.exp().ln_1p()) / 2.0;
    assert_close(value(Contrastive::new().temperature(0.5).symmetric(true), &left, &right), (LN_2 + reversed) / 2.0);
    Ok(())
}

#[test]
fn both_sides_of_a_paired_batch_go_through_the_weights() -> Result<()> {
    let trainer = line_trainer(Sgd::new(0.125).build())?;
    // The loss is (w - 3 w)², whose gradient is 8.
    assert_eq!(trainer.step(&Batch::paired(floats(&[1.0]), floats(&[3.0]))?)?, 4.0);
    assert_eq!(slope(trainer.model()), 0.0);
    Ok(())
}

/// The output times the target.
fn product() -> Result<Model> {
    let scope = &mut Scope::new_root_scope();
    let output = scope.input("output", DataType::Float32, None)?;
    let target = scope.input("target", DataType::Float32, None)?;
    let product = ops::mul(&output, &target, scope)?;
    scope.graph().to_model([output, target], [product], &ToModelOptions::new())
}

#[test]
fn a_model_can_be_the_loss_of_a_trainer() -> Result<()> {
    let trainer = Trainer::new(&line()?, &product()?, &Sgd::new(0.25).build()?)?;
    assert_eq!((trainer.step(&point())?, slope(trainer.model())), (3.0, 0.25));
    assert_invalid(Loss::from(&product()?).evaluate(&floats(&[1.0]), &floats(&[1.0]), None), "only a trainer");
    Ok(())
}

#[test]
fn the_output_can_be_the_loss() -> Result<()> {
    let trainer = Trainer::new(&line()?, ModelOutput::new(), &Sgd::new(0.25).build()?)?;
    assert_eq!((trainer.step(&Batch::without_target(floats(&[2.0]))?)?, slope(trainer.model())), (2.0, 0.5));
    Ok(())
}

#[test]
fn the_caller_can_compute_the_loss() -> Result<()> {
    let trainer = Trainer::new(&line()?, ModelOutput::new(), &Sgd::new(0.25).build()?)?;
    let arriving = || [("y", floats(&[-1.0]))];
    trainer.apply(&trainer.forward(floats(&[2.0]))?, arriving())?;
    let tape = trainer.forward(floats(&[2.0]))?;
    assert_eq!(tape.outputs()?.get("y")?.to_scalar::<f32>()?, 3.0);
    trainer.apply(&tape, tape.backward(arriving())?)?;
    assert_eq!((trainer.step_count()?, slope(trainer.model())), (2, 2.0));
    Ok(())
}

#[test]
fn the_losses_of_tasks_have_the_values_of_their_formulas() -> Result<()> {
    let value = |loss: Loss, shape: &[usize], target: Tensor<'_>| {
        loss.evaluate(&Tensor::zeros::<f32>(shape)?, &target, None)?.loss.to_scalar::<f32>()
    };
    let labels = |shape: &[usize], labels: &[i64]| Tensor::copy_from_slice(shape, labels);
    // Three of the four paths of two steps spell the label.
    assert_close(value(Ctc::new().into(), &[1, 2, 2], labels(&[1, 1], &[1])?)?, -0.75_f64.ln());
    assert_close(value(Focal::new().into(), &[1], floats(&[1.0]))?, 0.25 * 0.5 * 0.5 * LN_2);
    assert_close(value(Dice::new().into(), &[1, 2], labels(&[1], &[0])?)?, 1.0 - (2.0 / 2.5 + 1.0 / 1.5) / 2.0);
    assert_invalid(value(Ctc::new().into(), &[1, 1, 3], labels(&[1, 2], &[1, 2])?), "steps");
    Ok(())
}
