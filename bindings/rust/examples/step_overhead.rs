//! Measures what the safe crate adds to a step, beside the bare C call on a batch that was built beforehand.
//!
//! Usage: step_overhead tests/data/mlp.onnx

use std::ffi::CString;
use std::ptr::null_mut;
use std::time::Instant;

use ongrad::{Batch, Model, Tensor, Trainer, loss::CrossEntropy, optim::Sgd};
use ongrad_sys::*;

const ROWS: usize = 16;
const ROUNDS: usize = 101;
const STEPS: usize = 500;

/// Its handles last until the process ends, and its batch borrows `x` and `labels`.
unsafe fn bare_trainer(path: &CString, x: &[f32], labels: &[i64]) -> (*mut ongrad_trainer, *mut ongrad_batch) {
    let check = |error: *mut ongrad_error| assert!(error.is_null());
    let shape = [ROWS as i64, 5];
    let (mut model, mut optimizer, mut trainer) = (null_mut(), null_mut(), null_mut());
    let (mut input, mut target, mut inputs, mut batch) = (null_mut(), null_mut(), null_mut(), null_mut());
    unsafe {
        let borrow = |dtype: u32, rank, data, size: usize, tensor| {
            check(ongrad_tensor_borrow(dtype as i32, shape.as_ptr(), rank, data, size as u64, tensor));
        };
        borrow(ONGRAD_FLOAT32, 2, x.as_ptr().cast(), size_of_val(x), &raw mut input);
        borrow(ONGRAD_INT64, 1, labels.as_ptr().cast(), size_of_val(labels), &raw mut target);
        check(ongrad_tensor_map_create(&mut inputs));
        check(ongrad_tensor_map_set(inputs, c"x".as_ptr(), input));
        check(ongrad_batch_create(inputs, target, &mut batch));
        check(ongrad_model_load(path.as_ptr(), &mut model));
        check(ongrad_optimizer_create(c"sgd".as_ptr(), cr#"{"learning_rate": 0.01}"#.as_ptr(), &mut optimizer));
        check(ongrad_trainer_create(model, optimizer, cr#"{"loss": "cross_entropy"}"#.as_ptr(), &mut trainer));
    }
    (trainer, batch)
}

fn microseconds_per_step(mut step: impl FnMut() -> ongrad::Result<f64>) -> ongrad::Result<f64> {
    let start = Instant::now();
    for _ in 0..STEPS {
        step()?;
    }
    Ok(start.elapsed().as_secs_f64() * 1e6 / STEPS as f64)
}

fn median(mut numbers: Vec<f64>) -> f64 {
    numbers.sort_by(f64::total_cmp);
    numbers[numbers.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: step_overhead MLP.onnx")?;
    ongrad::set_num_threads(1)?;
    let x: Vec<f32> = (0..ROWS * 5).map(|i| (i as f32).sin()).collect();
    let labels: Vec<i64> = (0..ROWS as i64).map(|row| row % 10).collect();
    let trainer = Trainer::new(&Model::load(&path)?, CrossEntropy::new(), &Sgd::new(0.01).build()?)?;
    let (bare_trainer, bare_batch) = unsafe { bare_trainer(&CString::new(path)?, &x, &labels) };

    let (mut bare_times, mut added_times) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let bare = microseconds_per_step(|| {
            let mut loss = 0.0;
            assert!(unsafe { ongrad_trainer_step(bare_trainer, bare_batch, &mut loss) }.is_null());
            Ok(loss)
        })?;
        let safe = microseconds_per_step(|| {
            let inputs = [("x", Tensor::from_slice(&[ROWS, 5], &x)?)];
            trainer.step(&Batch::new(inputs, Tensor::from_slice(&[ROWS], &labels)?)?)
        })?;
        bare_times.push(bare);
        added_times.push(safe - bare);
    }
    println!("Rust adds {:.2} µs to a step of {:.2} µs", median(added_times), median(bare_times));
    Ok(())
}
