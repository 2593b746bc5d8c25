use ongrad::loss::{CrossEntropy, MeanSquaredError};
use ongrad::optim::{Adadelta, Adagrad, Adam, AdamW, RmsProp, RmsPropConvention, Sgd, VelocitySgd};
use ongrad::{
    Batch, DataLoader, DataLoaderOptions, DataType, Epoch, Model, Output, Result, Schedule, Scope, ToModelOptions,
    Trainer, TrainerOptions, WeightGroup, ops,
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
        (VelocitySgd::new(0.1).momentum(0.5).nesterov(false).l1(0.0).l2(0.0).build(), 1.4),
    ] {
        let trainer = line_trainer(optimizer)?;
        assert_eq!(trainer.step(&point())?, 4.0);
        assert_close(slope(trainer.model()), expected);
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
fn each_schedule_has_the_rate_of_its_formula() -> Result<()> {
    for (schedule, time, expected) in [
        (Schedule::constant(1.0).warmup_steps(4), 0, 0.25),
        (Schedule::cosine(1.0, 3), 1, 0.75),
        (Schedule::linear(1.0, 6).warmup_steps(2).final_rate(0.2), 3, 0.8),
        (Schedule::step(1.0, 2).factor(0.5), 5, 0.25),
        (Schedule::step(1.0, 2), 3, 0.1),
        (Schedule::inverse_power(0.1, 0.5), 3, 0.05),
    ] {
        assert_close(schedule.rate(time)?, expected);
    }
    assert_invalid(Schedule::constant(1.0).final_rate(0.5).rate(0), "final_rate");
    Ok(())
}

#[test]
fn frozen_weights_stay_and_unreached_ones_are_reported() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, Some(&[None]))?;
    let mut times = |name, input| ops::mul(scope.variable(name, &floats(&[1.0]))?, input, scope).map(Output::from);
    let hidden = times("frozen", x.clone())?;
    let outputs = [times("w", hidden)?, times("aside", x.clone())?];
    let model = scope.graph().to_model([x], outputs, &ToModelOptions::new())?;
    let options = TrainerOptions::new().freeze(["fro*"]);
    let trainer = Trainer::with_options(&model, MeanSquaredError::new(), &Sgd::new(0.25).build()?, &options)?;
    assert_eq!(trainer.fit(&DataLoader::new(&point())?, 1)?.unreached_weights, ["aside"]);
    assert_eq!(trainer.unreached_weights()?, ["aside"]);
    assert_eq!((slope(&model), model.weight("frozen")?.to_scalar::<f32>()?), (2.0, 1.0));
    Ok(())
}

#[test]
fn groups_and_clipping_change_the_step() -> Result<()> {
    let group = || WeightGroup::new(["w"]);
    for (options, expected) in [
        (TrainerOptions::new().groups([group().learning_rate(0.5)]), 3.0),
        (TrainerOptions::new().groups([group().weight_decay(1.0)]), 1.75),
        (TrainerOptions::new().clip_value(2.0), 1.5),
        (TrainerOptions::new().clip_norm(1.0), 1.25),
    ] {
        let trainer = line_trainer_with(&options)?;
        trainer.step(&point())?;
        assert_close(slope(trainer.model()), expected);
    }
    let not_finite = TrainerOptions::new().groups([group().learning_rate(f64::NAN)]);
    assert_invalid(line_trainer_with(&not_finite), "learning_rate is NaN");
    Ok(())
}

#[test]
fn batches_accumulate_until_there_are_enough_or_they_are_flushed() -> Result<()> {
    let trainer = line_trainer_with(&TrainerOptions::new().accumulate(2))?;
    let mut states = Vec::new();
    for _ in 0..3 {
        trainer.step(&point())?;
        states.push((trainer.step_count()?, slope(trainer.model())));
    }
    assert_eq!(states, [(0, 1.0), (1, 2.0), (1, 2.0)]);
    trainer.flush()?;
    assert_eq!((trainer.step_count()?, slope(trainer.model())), (2, 2.5));
    Ok(())
}

#[test]
fn a_loader_cuts_the_target_inputs_too() -> Result<()> {
    let data = Batch::paired([("x", floats(&[1.0, 2.0]))], [("x", floats(&[3.0, 4.0]))])?;
    let loader = DataLoader::with_options(&data, &DataLoaderOptions::new().batch_size(1).shuffle(false))?;
    let last = loader.next_epoch()?.nth(1).unwrap()?;
    assert_eq!(last.target_inputs()?.get("x")?.as_slice::<f32>()?, [4.0]);
    assert!(last.target()?.is_none() && point().target_inputs()?.is_empty());
    Ok(())
}

fn targets(epoch: Epoch<'_>) -> Result<Vec<Vec<f32>>> {
    epoch.map(|batch| Ok(batch?.target()?.unwrap().as_slice()?.to_vec())).collect()
}

#[test]
fn a_loader_gives_each_row_once_in_the_order_of_its_epoch() -> Result<()> {
    let rows: Vec<f32> = (0..20_u8).map(f32::from).collect();
    let loader =
        DataLoader::with_options(&Batch::new(floats(&rows), floats(&rows))?, &DataLoaderOptions::new().batch_size(8))?;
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
    let loader = DataLoader::with_options(&data, &DataLoaderOptions::new().batch_size(2).shuffle(false).windows(true))?;
    assert_eq!(targets(loader.next_epoch()?)?, [[1.0, 2.0], [2.0, 3.0]]);
    let last = loader.next_epoch()?.nth(1).unwrap()?;
    assert_eq!(last.sample_weights()?.unwrap().as_slice::<f32>()?, [2.0, 1.0]);
    assert_eq!(line_trainer(Sgd::new(0.1).build())?.step(&last)?, (2.0 * 1.0 + 1.0 * 4.0) / 2.0);
    assert!(point().sample_weights()?.is_none());
    Ok(())
}

#[test]
fn adagrad_and_adadelta_take_the_steps_of_their_formulas() -> Result<()> {
    for (optimizer, step) in [
        (Adagrad::new(0.5).initial_accumulator_value(9.0).build(), 0.5 * 4.0 / (9.0 + 16.0_f64).sqrt()),
        (Adadelta::new(0.5).rho(0.5).epsilon(1.0).build(), 0.5 * 4.0 / (0.5 * 16.0 + 1.0_f64).sqrt()),
    ] {
        let trainer = line_trainer(optimizer)?;
        trainer.step(&point())?;
        assert_close(slope(trainer.model()), 1.0 + step);
    }
    Ok(())
}

#[test]
fn the_averaged_model_trails_the_weights() -> Result<()> {
    let trainer = line_trainer_with(&TrainerOptions::new().average(0.75))?;
    trainer.step(&point())?;
    assert_eq!((slope(trainer.model()), slope(&trainer.averaged_model()?)), (2.0, 0.75 * 1.0 + 0.25 * 2.0));
    Ok(())
}

#[test]
fn each_loop_over_a_loader_takes_the_next_epoch() -> Result<()> {
    let data = Batch::without_target([("x", floats(&[1.0, 2.0, 3.0]))])?;
    let loader = DataLoader::with_options(&data, &DataLoaderOptions::new().batch_size(2).shuffle(false))?;
    let mut rows = Vec::new();
    for batch in &loader {
        rows.push(batch?.inputs()?["x"].to_vec::<f32>()?);
    }
    assert_eq!((rows, loader.next_epoch()?.number()), (vec![vec![1.0, 2.0], vec![3.0]], 1));
    Ok(())
}
