use std::ops::ControlFlow;

use ongrad::loss::{CrossEntropy, Elastic, LogLoss, MeanSquaredError, Reduction};
use ongrad::optim::{Adam, AdamW, RmsProp, RmsPropConvention, Sgd, Velocity};
use ongrad::{
    Batch, DataLoader, Epoch, FitOptions, LoaderOptions, Loss, Model, Result, Schedule, Tensor, Trainer, TrainerOptions,
};

use crate::support::*;

#[test]
fn each_optimizer_takes_the_step_of_its_formula() -> Result<()> {
    let rmsprop = |convention| RmsProp::new(0.1).decay(0.5).epsilon(1.0).convention(convention);
    for (optimizer, expected) in [
        (Sgd::new(0.1).build(), 1.4),
        (Sgd::new(0.1).momentum(0.5).nesterov(true).weight_decay(1.0).build(), 1.0 + 0.1 * 1.5 * 3.0),
        (Adam::new(0.1).betas([0.5, 0.5]).epsilon(1.0).weight_decay(1.0).build(), 1.0 + 0.1 * 3.0 / 4.0),
        (AdamW::new(0.1).betas([0.5, 0.5]).epsilon(1.0).weight_decay(1.0).build(), 0.9 + 0.1 * 4.0 / 5.0),
        (rmsprop(RmsPropConvention::OptimizerV2).build(), 1.0 + 0.4 / 8.5_f64.sqrt()),
        (rmsprop(RmsPropConvention::TrainV1).build(), 1.0 + 0.4 / 9.5_f64.sqrt()),
        (rmsprop(RmsPropConvention::Torch).centered(true).build(), 1.0 + 0.4 / 3.0),
        (Velocity::new(0.1).momentum(0.5).nesterov(false).l1(0.0).l2(0.0).build(), 1.4),
    ] {
        let trainer = line_trainer(optimizer)?;
        assert_eq!(trainer.step(&point())?, 4.0);
        assert_close(slope(trainer.model()), expected);
    }
    Ok(())
}

#[test]
fn each_loss_has_the_value_of_its_formula() -> Result<()> {
    let output = Tensor::from_slice(&[1, 2], &[0.0_f32, 0.0])?;
    let row = |values: [f32; 2]| Tensor::copy_from_slice(&[1, 2], &values);
    let label = Tensor::from_slice(&[1], &[1_i64])?;
    for (loss, target, expected) in [
        (Loss::from(CrossEntropy::new().from_logits(true).class_axis(1)), label, 2.0_f64.ln()),
        (MeanSquaredError::new().reduction(Reduction::Sum).into(), row([1.0, 2.0])?, 5.0),
        (MeanSquaredError::new().reduction(Reduction::Mean).into(), row([1.0, 2.0])?, 2.5),
        (Elastic::new().l1_weight(1.0).l2_weight(2.0).into(), row([1.0, 2.0])?, 13.0),
        (LogLoss::new().epsilon(0.01).into(), row([0.0, 1.0])?, 2.0 * 2.0_f64.ln()),
    ] {
        assert_close(loss.evaluate(&output, &target, None)?.loss.to_scalar::<f32>()?, expected);
        assert_close(loss.evaluate(&output, &target, Some(&floats(&[0.5])))?.loss.to_scalar::<f32>()?, expected / 2.0);
    }
    Ok(())
}

#[test]
fn an_optimizer_updates_bare_tensors() -> Result<()> {
    let state = [("weight", floats(&[1.0])), ("momentum", floats(&[2.0]))];
    let updated = Sgd::new(1.0).momentum(0.5).build()?.update(state, &floats(&[3.0]), 0.25, 2)?;
    assert_eq!([updated.get("weight")?.to_scalar::<f32>()?, updated.get("momentum")?.to_scalar()?], [0.0, 4.0]);
    Ok(())
}

#[test]
fn a_schedule_counts_steps_until_the_rate_is_set() -> Result<()> {
    assert_eq!(Schedule::constant(0.5).rate(7)?, 0.5);
    let trainer = line_trainer(Sgd::new(Schedule::inverse_time(0.25, 1.0)).build())?;
    trainer.step(&point())?;
    assert_eq!((slope(trainer.model()), trainer.learning_rate()?), (2.0, 0.125));
    trainer.set_learning_rate(0.5)?;
    trainer.step(&point())?;
    assert_eq!((slope(trainer.model()), trainer.learning_rate()?), (3.0, 0.5));
    Ok(())
}

#[test]
fn slots_can_be_read_and_set() -> Result<()> {
    let trainer = line_trainer(Sgd::new(0.0).momentum(0.5).build())?;
    trainer.set_slots([("w/momentum", floats(&[2.0]))])?;
    trainer.step(&point())?;
    assert_eq!(trainer.slots()?.get("w/momentum")?.as_slice::<f32>()?, [-3.0]);
    Ok(())
}

#[test]
fn options_choose_what_trains() -> Result<()> {
    let (model, optimizer) = (Model::load(data_file("mlp.onnx"))?, Sgd::new(0.1).build()?);
    let options = TrainerOptions::new().train(["*.bias"]).output("logits").dropout(false).seed(1);
    let trainer = Trainer::with_options(&model, CrossEntropy::new(), &optimizer, &options)?;
    assert_eq!(trainer.weight_names()?, ["0.bias", "2.bias"]);
    Ok(())
}

#[test]
fn a_callback_sees_each_step_and_can_use_the_trainer_and_stop_it() -> Result<()> {
    let trainer = line_trainer(Sgd::new(0.25).build())?;
    let mut seen = Vec::new();
    let options = FitOptions::new().epochs(10).on_step(|at| {
        seen.push((at.epoch, at.step, at.total_steps, at.loss));
        trainer.set_learning_rate(0.125).unwrap();
        if at.step == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let history = trainer.fit_with_options(&DataLoader::new(&point())?, options)?;
    assert_eq!(seen, [(0, 1, 10, 4.0), (1, 2, 10, 1.0), (2, 3, 10, 0.5625)]);
    assert_eq!([history.losses, history.step_losses], [[4.0, 1.0, 0.5625]; 2]);
    Ok(())
}

fn targets(epoch: Epoch<'_>) -> Result<Vec<Vec<f32>>> {
    epoch.map(|batch| Ok(batch?.target()?.unwrap().as_slice()?.to_vec())).collect()
}

#[test]
fn a_loader_gives_each_row_once_in_the_order_of_its_epoch() -> Result<()> {
    let rows: Vec<f32> = (0..20_u8).map(f32::from).collect();
    let loader =
        DataLoader::with_options(&Batch::new(floats(&rows), floats(&rows))?, &LoaderOptions::new().batch_size(8))?;
    let (first, second) = (targets(loader.next_epoch()?)?, targets(loader.next_epoch()?)?);
    assert_eq!(first.iter().map(Vec::len).collect::<Vec<_>>(), [8, 8, 4]);
    assert_ne!(first, second);
    assert_eq!(targets(loader.epoch(1)?)?, second);
    let mut all = first.concat();
    all.sort_by(f32::total_cmp);
    assert_eq!(all, rows);
    Ok(())
}

#[test]
fn windows_are_full_and_carry_their_sample_weights() -> Result<()> {
    let data =
        Batch::new(floats(&[1.0; 3]), floats(&[1.0, 2.0, 3.0]))?.with_sample_weights(floats(&[0.0, 2.0, 1.0]))?;
    let loader = DataLoader::with_options(&data, &LoaderOptions::new().batch_size(2).shuffle(false).windows(true))?;
    assert_eq!(targets(loader.next_epoch()?)?, [[1.0, 2.0], [2.0, 3.0]]);
    let last = loader.next_epoch()?.nth(1).unwrap()?;
    assert_eq!(last.sample_weights()?.unwrap().as_slice::<f32>()?, [2.0, 1.0]);
    assert_eq!(line_trainer(Sgd::new(0.1).build())?.step(&last)?, (2.0 * 1.0 + 1.0 * 4.0) / 2.0);
    assert!(point().sample_weights()?.is_none());
    Ok(())
}
