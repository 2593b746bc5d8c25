use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use ongrad::loss::CrossEntropy;
use ongrad::optim::Sgd;
use ongrad::{
    Batch, Batches, DataLoader, Error, ErrorKind, FitDecision, FitOptions, Metric, Model, Result, Tensor, Trainer,
    TrainerOptions,
};

use crate::support::*;

/// Its slope goes 1, 2, 2.5, 2.75... on `point`.
fn halving_trainer() -> Result<Trainer> {
    line_trainer_with(&TrainerOptions::new())
}

/// Data that the slope `best` fits.
fn loader_for(best: f32) -> Result<DataLoader<'static>> {
    DataLoader::new(&Batch::new(floats(&[1.0]), floats(&[best]))?)
}

fn decide_if(condition: bool, decision: FitDecision) -> Result<FitDecision> {
    Ok(if condition { decision } else { FitDecision::Continue })
}

#[test]
fn a_callback_sees_each_step_and_can_use_the_trainer_and_stop_it() -> Result<()> {
    let (trainer, mut seen) = (halving_trainer()?, Vec::new());
    let options = FitOptions::new().epochs(10).on_step(|at| {
        seen.push((at.epoch, at.step, at.total_steps, at.loss));
        trainer.set_learning_rate(0.125)?;
        decide_if(at.step == 3, FitDecision::Stop)
    });
    let history = trainer.fit_with_options(&loader_for(3.0)?, options)?;
    assert_eq!(seen, [(0, 1, 10, 4.0), (1, 2, 10, 1.0), (2, 3, 10, 0.5625)]);
    assert_eq!([history.losses, history.step_losses], [[4.0, 1.0, 0.5625]; 2]);
    Ok(())
}

#[test]
fn each_epoch_sees_the_whole_history_so_far() -> Result<()> {
    let mut seen = Vec::new();
    let options = FitOptions::new().epochs(2).on_epoch(|history| {
        seen.push([history.losses.clone(), history.step_losses.clone(), history.curves["loss"].clone()]);
        Ok(FitDecision::Continue)
    });
    halving_trainer()?.fit_with_options(&loader_for(3.0)?, options)?;
    assert_eq!(seen[0], [[4.0]; 3]);
    assert_eq!(seen[1], [[4.0, 1.0]; 3]);
    Ok(())
}

#[test]
fn it_stops_early_and_keeps_the_best_weights() -> Result<()> {
    let validation = loader_for(2.5)?;
    let patient = || FitOptions::new().epochs(6).validation(&validation).patience(2);
    for (options, epochs, best_epoch, last_slope) in [
        (patient(), 4, 1, 2.5),
        (patient().keep_best(false), 4, 1, 2.875),
        (patient().min_delta(1.0), 3, 0, 2.0),
        (patient().monitor("loss"), 6, 5, 2.96875),
    ] {
        let trainer = halving_trainer()?;
        let history = trainer.fit_with_options(&loader_for(3.0)?, options.metrics([Metric::MeanAbsoluteError]))?;
        assert_eq!((history.losses.len(), history.stopped_early), (epochs, epochs < 6));
        assert_eq!((history.best_epoch, slope(trainer.model())), (Some(best_epoch), last_slope));
        assert_eq!(history.curves["validation_mae"][..3], [0.5, 0.0, 0.25]);
    }
    Ok(())
}

#[test]
fn stopping_keeps_the_best_weights_and_cancelling_the_latest() -> Result<()> {
    for (decision, last_slope) in [(FitDecision::Stop, 2.0), (FitDecision::Cancel, 2.75)] {
        let trainer = halving_trainer()?;
        let options = FitOptions::new().epochs(10).validation(&loader_for(2.0)?).keep_best(true);
        let options = options.on_epoch(|history| decide_if(history.losses.len() == 3, decision));
        let history = trainer.fit_with_options(&loader_for(3.0)?, options)?;
        assert_eq!((history.cancelled, slope(trainer.model())), (decision == FitDecision::Cancel, last_slope));
    }
    Ok(())
}

#[test]
fn a_flag_cancels_an_endless_validation() -> Result<()> {
    let (trainer, flag) = (halving_trainer()?, AtomicBool::new(false));
    let endless =
        Batches::from_fn(|_| Ok((0..).inspect(|&n| flag.store(n == 3, Ordering::Relaxed)).map(|_| Ok(point()))));
    let history =
        trainer.fit_with_options(&loader_for(3.0)?, FitOptions::new().validation(endless).cancel_flag(&flag))?;
    assert!(history.cancelled && history.step_losses == [4.0]);
    assert_eq!(trainer.step(&point())?, 1.0);
    Ok(())
}

#[test]
fn the_callers_batches_are_opened_for_each_epoch() -> Result<()> {
    let (mut trained, mut validated, mut totals) = (Vec::new(), Vec::new(), Vec::new());
    let training = Batches::from_fn(|epoch| {
        trained.push(epoch);
        Ok([Ok(point()), Ok(point())])
    });
    let validation = Batches::from_fn(|epoch| {
        validated.push(epoch);
        Ok([Ok(point())])
    });
    let options = FitOptions::new().epochs(2).batches_per_epoch(2).validation(validation).on_step(|at| {
        totals.push(at.total_steps);
        Ok(FitDecision::Continue)
    });
    let history = halving_trainer()?.fit_with_options(training, options)?;
    assert_eq!(history.step_losses, [4.0, 1.0, 0.25, 0.0625]);
    assert_eq!(history.curves["validation_loss"], [0.25, 0.015625]);
    assert_eq!((trained, validated, totals), (vec![0, 1], vec![0, 1], vec![4; 4]));
    Ok(())
}

#[test]
fn the_callers_own_error_ends_the_fit_and_leaves_the_trainer_usable() -> Result<()> {
    fn failure<T>() -> Result<T> {
        Err(Error::external(io::Error::new(io::ErrorKind::TimedOut, "no answer")))
    }
    let trainer = halving_trainer()?;
    for result in [
        trainer.fit(Batches::from_fn(|_| failure::<Vec<_>>()), 2),
        trainer.fit(Batches::from_fn(|_| Ok([Ok(point()), failure()])), 2),
        trainer.fit_with_options(&loader_for(3.0)?, FitOptions::new().epochs(2).on_epoch(|_| failure())),
    ] {
        assert_eq!(result.as_ref().unwrap_err().downcast_ref().map(io::Error::kind), Some(io::ErrorKind::TimedOut));
        assert_fails(result, ErrorKind::External, "no answer");
    }
    assert_eq!(trainer.step(&point())?, 0.25);
    Ok(())
}

#[test]
fn a_trainer_has_one_fit_at_a_time() -> Result<()> {
    let (trainer, loader) = (halving_trainer()?, loader_for(3.0)?);
    let options = FitOptions::new().epochs(2).on_step(|_| trainer.fit(&loader, 1).map(|_| FitDecision::Continue));
    assert_invalid(trainer.fit_with_options(&loader, options), "another fit");
    Ok(())
}

#[test]
fn evaluating_measures_and_changes_nothing() -> Result<()> {
    let trainer = halving_trainer()?;
    let scores = trainer.evaluate(&loader_for(3.0)?, [Metric::MeanAbsoluteError, Metric::MeanSquaredError])?;
    assert_eq!(scores, [("loss".into(), 4.0), ("mae".into(), 2.0), ("mse".into(), 4.0)].into());
    assert_eq!(trainer.evaluate(Batches::from_fn(|_| Ok([Ok(point())])), [])?, [("loss".into(), 4.0)].into());

    let classifier = Trainer::new(&Model::load(data_file("mlp.onnx"))?, CrossEntropy::new(), &Sgd::new(1.0).build()?)?;
    let each_label: Vec<i64> = (0..10).collect();
    let one_row = Batch::new(Tensor::from_slice(&[10, 5], &[1.0_f32; 50])?, Tensor::from_slice(&[10], &each_label)?)?;
    let scores = classifier.evaluate(&DataLoader::new(&one_row)?, [Metric::Accuracy, Metric::Top5Accuracy])?;
    assert_close(scores[Metric::Accuracy.name()], 0.1);
    assert_close(scores[Metric::Top5Accuracy.name()], 0.5);
    Ok(())
}

#[test]
fn f1_iou_and_auc_are_those_of_all_the_data() -> Result<()> {
    let trainer = Trainer::new(&line()?, ongrad::loss::BinaryCrossEntropy::new(), &Sgd::new(1.0).build()?)?;
    let data = Batch::new(floats(&[-2.0, -1.0, 1.0, 2.0]), floats(&[0.0, 1.0, 1.0, 1.0]))?;
    let loader = DataLoader::with_options(&data, &ongrad::DataLoaderOptions::new().batch_size(2))?;
    let scores = trainer.evaluate(&loader, [Metric::F1, Metric::Iou, Metric::Auc])?;
    // Only the second row is wrong: a false positive of class 0, and a false negative of class 1.
    assert_close(scores["f1"], (2.0 / 3.0 + 4.0 / 5.0) / 2.0);
    assert_close(scores["iou"], (1.0 / 2.0 + 2.0 / 3.0) / 2.0);
    assert_close(scores["auc"], 1.0);
    Ok(())
}
