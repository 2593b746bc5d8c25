//! A program of its own, since a profiler sees every thread of the process.

use ongrad::{Model, Profiler, Result, Tensor};

#[test]
fn it_counts_what_runs_until_it_stops() -> Result<()> {
    let model = Model::load("../../tests/data/mlp.onnx")?;
    let run = || model.run(Tensor::from_slice(&[2, 5], &[1.0_f32; 10])?);
    let profiler = Profiler::start()?;
    assert!(Profiler::start().unwrap_err().to_string().contains("another profiler"));
    run()?;
    profiler.stop()?;
    run()?;
    let products: Vec<_> = profiler.rows()?.into_iter().filter(|row| row.kernel == "matmul").collect();
    assert_eq!(products.iter().map(|row| row.calls).collect::<Vec<_>>(), [1, 1]);
    assert_eq!(products.iter().map(|row| row.flops).sum::<f64>(), 2.0 * 2.0 * (5.0 * 9.0 + 9.0 * 10.0));

    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("trace.json");
    profiler.save_trace(&path)?;
    assert!(std::fs::read_to_string(path).unwrap().contains(&products[0].node));
    Ok(())
}
