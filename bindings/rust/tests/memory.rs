//! A program of its own, so that no other test shares the process's memory.

#![cfg(target_os = "linux")]

use ongrad::{Batch, Model, Result, Tensor, Trainer, loss::CrossEntropy, optim::Adam};

fn resident_kib() -> i64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.split_once("VmRSS:").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
fn a_hundred_thousand_steps_keep_memory_flat() -> Result<()> {
    let model = Model::load("../../tests/data/mlp.onnx")?;
    let trainer = Trainer::new(&model, CrossEntropy::new(), &Adam::new(0.001).build()?)?;
    let take_steps = |count| {
        (0..count).try_for_each(|_| {
            let inputs = [("x", Tensor::from_slice(&[2, 5], &[0.5_f32; 10])?)];
            trainer.step(&Batch::new(inputs, Tensor::from_slice(&[2], &[3_i64, 7])?)?).map(drop)
        })
    };
    take_steps(1000)?;
    let before = resident_kib();
    take_steps(100_000)?;
    // The smallest allocation, leaked at each step, would come to 3 MiB.
    let growth = resident_kib() - before;
    assert!(growth < 1024, "it grew by {growth} KiB");
    Ok(())
}
