//! Measures an embedder as a search engine would use it.

use ongrad::{Attributes, Model, Result, Tensor, run_op};

use crate::encoder::Encoder;
use crate::fortunes::Pair;

const TEXTS_AT_ONCE: usize = 25;

/// How often the nearest of all the second halves is a first half's own. The embeddings must have length 1.
pub fn recall_at_1(model: &Model, encoder: &Encoder, pairs: &[Pair]) -> Result<f64> {
    let embed = |side: usize| {
        let mut values = Vec::new();
        for chunk in pairs.chunks(TEXTS_AT_ONCE) {
            let outputs = model.run(encoder.encode(chunk.iter().map(|pair| &pair[side]))?)?;
            values.extend_from_slice(outputs.get("embedding")?.as_slice::<f32>()?);
        }
        Tensor::copy_from_slice(&[pairs.len(), values.len() / pairs.len()], &values)
    };
    let cosines = run_op("Gemm", [&embed(0)?, &embed(1)?], &Attributes::new().with("transB", 1))?;
    let nearest = run_op("ArgMax", &cosines, &Attributes::new().with("axis", 1))?;
    let hits = nearest[0].as_slice::<i64>()?.iter().zip(0..).filter(|&(&found, own)| found == own).count();
    Ok(hits as f64 / pairs.len() as f64)
}
