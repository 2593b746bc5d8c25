//! Sums a number over the ranks of an MPI job, which shows that the launch works.
//!
//! Usage: mpirun -n 2 ranks

use ongrad::{Tensor, distributed};

fn main() -> ongrad::Result<()> {
    let ranks = distributed::init()?;
    println!("sum {}", ranks.sum(&Tensor::scalar(ranks.rank() as f32 + 1.0)?)?.to_scalar::<f32>()?);
    Ok(())
}
