use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use ongrad::loss::CrossEntropy;
use ongrad::optim::AdamW;
use ongrad::{
    Batch, Batches, DataLoader, DataLoaderOptions, Error, ErrorKind, FitDecision, FitOptions, Model, Progress, Result,
    Schedule, Tensor, Trainer,
};

use crate::support::*;

/// As a new process would have them. An epoch has four shuffled batches.
fn fresh_start() -> Result<(Trainer, DataLoader<'static>)> {
    let rows: Vec<f32> = (0..50_u8).map(|index| f32::from(index).sin()).collect();
    let labels: Vec<i64> = (0..10).collect();
    let data = Batch::new(Tensor::copy_from_slice(&[10, 5], &rows)?, Tensor::copy_from_slice(&[10], &labels)?)?;
    let optimizer = AdamW::new(Schedule::cosine(0.1, 12).warmup_steps(2)).build()?;
    let trainer = Trainer::new(&Model::load(data_file("mlp.onnx"))?, CrossEntropy::new(), &optimizer)?;
    Ok((trainer, DataLoader::with_options(&data, &DataLoaderOptions::new().batch_size(3))?))
}

fn cancel_at_step_7(at: &Progress) -> Result<FitDecision> {
    Ok(if at.step == 7 { FitDecision::Cancel } else { FitDecision::Continue })
}

#[test]
fn a_fit_resumes_bit_for_bit_in_the_middle_of_an_epoch() -> Result<()> {
    for has_own_batches in [false, true] {
        let path = scratch_file("fit.safetensors");
        let run = |options: FitOptions<'_>| -> Result<_> {
            let (trainer, loader) = fresh_start()?;
            let data = if has_own_batches { Batches::from_fn(|epoch| loader.epoch(epoch)) } else { (&loader).into() };
            Ok((trainer.fit_with_options(data, options.epochs(3))?, trainer.model().to_bytes()?))
        };
        let resuming = || FitOptions::new().checkpoint(&path).checkpoint_every(3).resume(true);
        assert!(run(resuming().on_step(cancel_at_step_7))?.0.cancelled);
        let mut steps = Vec::new();
        let resumed = run(resuming().on_step(|at| {
            steps.push(at.step);
            Ok(FitDecision::Continue)
        }))?;
        assert_eq!(steps, [8, 9, 10, 11, 12]);
        assert_eq!(resumed, run(FitOptions::new())?);
    }
    Ok(())
}

#[test]
fn a_loaded_checkpoint_finishes_the_fit_that_was_cancelled() -> Result<()> {
    let (path, (trainer, loader)) = (scratch_file("cancelled.safetensors"), fresh_start()?);
    trainer.fit_with_options(&loader, FitOptions::new().epochs(3).on_step(cancel_at_step_7))?;
    trainer.save_checkpoint(&path)?;

    let ((resumed, its_loader), (unbroken, loader)) = (fresh_start()?, fresh_start()?);
    resumed.load_checkpoint(&path)?;
    assert_eq!(resumed.step_count()?, 7);
    assert_eq!(resumed.fit(&its_loader, 3)?, unbroken.fit(&loader, 3)?);
    Ok(())
}

#[test]
fn a_loop_of_the_callers_own_resumes_after_its_last_batch() -> Result<()> {
    let (path, (trainer, loader)) = (scratch_file("loop.safetensors"), fresh_start()?);
    trainer.fit(&loader, 1)?;
    let mut epoch = loader.next_epoch()?;
    trainer.step(&epoch.next().unwrap()?)?;
    trainer.save_checkpoint_with_loader(&path, &loader)?;
    let expected = epoch.map(|batch| trainer.step(&batch?)).collect::<Result<Vec<_>>>()?;

    let (resumed, loader) = fresh_start()?;
    resumed.load_checkpoint_with_loader(&path, &loader)?;
    let rest = loader.next_epoch()?;
    assert_eq!((rest.number(), rest.first_batch(), rest.len()), (1, 1, 3));
    assert_eq!(rest.map(|batch| resumed.step(&batch?)).collect::<Result<Vec<_>>>()?, expected);
    assert_eq!(resumed.model().to_bytes()?, trainer.model().to_bytes()?);
    assert_eq!(loader.next_epoch()?.first_batch(), 0);
    Ok(())
}

#[test]
fn a_checkpoint_that_is_cut_off_is_refused_and_changes_nothing() -> Result<()> {
    let (path, (trainer, loader)) = (scratch_file("cut.safetensors"), fresh_start()?);
    trainer.save_checkpoint(&path)?;
    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    trainer.fit(&loader, 1)?;
    let before = trainer.model().to_bytes()?;
    assert_fails(trainer.load_checkpoint(&path), ErrorKind::InvalidModel, "cut off");
    assert_eq!((trainer.step_count()?, trainer.model().to_bytes()?), (4, before));
    Ok(())
}

#[cfg(unix)]
#[test]
fn the_path_of_a_fits_checkpoint_must_be_utf8() -> Result<()> {
    use std::os::unix::ffi::OsStrExt;

    let (trainer, loader) = fresh_start()?;
    let options = FitOptions::new().checkpoint(std::ffi::OsStr::from_bytes(b"latin\xfc"));
    assert_invalid(trainer.fit_with_options(&loader, options), "UTF-8");
    Ok(())
}

#[test]
fn each_way_to_cancel_saves_the_checkpoint() -> Result<()> {
    for way in ["decision", "flag", "error", "panic"] {
        let (path, (trainer, loader)) = (scratch_file("saved_on_cancel.safetensors"), fresh_start()?);
        let flag = AtomicBool::new(false);
        let options = FitOptions::new().epochs(3).checkpoint(&path).cancel_flag(&flag).on_step(|at| {
            flag.store(way == "flag" && at.step == 7, Ordering::Relaxed);
            match (way, at.step) {
                ("decision", 7) => Ok(FitDecision::Cancel),
                ("error", 7) => Err(Error::external("enough")),
                ("panic", 7) => panic!("enough"),
                _ => Ok(FitDecision::Continue),
            }
        });
        let outcome = catch_unwind(AssertUnwindSafe(|| trainer.fit_with_options(&loader, options)));
        assert_eq!(matches!(outcome, Ok(Ok(history)) if history.cancelled), way == "decision" || way == "flag");
        let resumed = fresh_start()?.0;
        resumed.load_checkpoint(&path)?;
        assert_eq!(resumed.step_count()?, 7, "{way}");
    }
    Ok(())
}
