use ongrad::loss::{CrossEntropy, Distillation};
use ongrad::optim::Adam;
use ongrad::quant::{self, QuantOptions};
use ongrad::{Batch, Batches, DataLoader, ErrorKind, Model, Result, Tensor, Trainer, TrainerOptions};

use crate::support::*;

fn mlp() -> Result<Model> {
    Model::load(data_file("mlp.onnx"))
}

fn rows() -> Result<Tensor<'static>> {
    Tensor::copy_from_slice(&[20, 5], &(0..100).map(|at| (at * 37 % 101) as f32 / 50.0 - 1.0).collect::<Vec<_>>())
}

fn logits(model: &Model) -> Result<Vec<f32>> {
    Ok(model.run(rows()?)?.get("logits")?.as_slice()?.to_vec())
}

#[test]
fn distillation_wins_back_what_few_bits_lose_and_conversion_keeps_it() -> Result<()> {
    let (model, loader) = (mlp()?, DataLoader::new(&Batch::without_target(rows()?)?)?);
    let prepared = quant::prepare(&model, &loader, &QuantOptions::new().weight_bits(2).activation_bits(6))?;
    let options = TrainerOptions::new().teacher(&model).freeze([quant::RANGES]);
    let loss = Distillation::new().temperature(3.0);
    let trainer = Trainer::with_options(&prepared, loss, &Adam::new(3e-4).build()?, &options)?;
    assert_eq!(trainer.weight_names()?, model.weight_names()?);
    let losses = trainer.fit(&loader, 100)?.losses;
    assert!(losses[50..].iter().sum::<f64>() / 50.0 < 0.9 * losses[0], "{losses:?}");

    let converted = Model::from_bytes(&quant::convert(&prepared)?.to_bytes()?)?;
    assert_eq!(logits(&converted)?, logits(&prepared)?);
    assert_eq!(logits(&quant::prepare(&converted, Batches::none(), &QuantOptions::new())?)?, logits(&prepared)?);
    Ok(())
}

#[test]
fn the_report_names_what_can_be_left_in_float() -> Result<()> {
    let batches = || Batches::from_fn(|_| Ok([Batch::without_target(rows()?)]));
    let whole = quant::report(&quant::prepare(&mlp()?, batches(), &QuantOptions::new().weight_bits(3))?, batches())?;
    let first = &whole.layers[0];
    assert_eq!((whole.layers.len(), first.operator.as_str()), (2, "Gemm"));
    assert!(first.error > 0.0 && first.weight_error > Some(0.01));

    let options = QuantOptions::new().reduce_range(true).float_layers([&first.name]);
    let part = quant::report(&quant::prepare(&mlp()?, batches(), &options)?, batches())?;
    assert_eq!(part.float_layers, [first.name.as_str()]);
    assert!(part.error < whole.error);
    Ok(())
}

#[test]
fn mistakes_are_named() -> Result<()> {
    assert_invalid(quant::prepare(&mlp()?, Batches::none(), &QuantOptions::new()), "no calibration data");
    assert_invalid(quant::prepare(&mlp()?, Batches::none(), &QuantOptions::new().weight_bits(9)), "expected 2 to 8");
    assert_invalid(quant::convert(&mlp()?), "not prepared");
    let spoiled = DataLoader::new(&Batch::without_target(Tensor::from_slice(&[1, 5], &[f32::NAN; 5])?)?)?;
    assert_fails(quant::prepare(&mlp()?, &spoiled, &QuantOptions::new()), ErrorKind::NotFinite, "calibration data");
    let (options, optimizer) = (TrainerOptions::new().teacher(&mlp()?), Adam::new(0.1).build()?);
    assert_invalid(Trainer::with_options(&mlp()?, CrossEntropy::new(), &optimizer, &options), "teacher");
    assert_invalid(Trainer::with_options(&mlp()?, &mlp()?, &optimizer, &options), "teacher");
    Ok(())
}
