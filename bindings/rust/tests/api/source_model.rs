use ongrad::loss::MeanSquaredError;
use ongrad::optim::Sgd;
use ongrad::{DataType, ErrorKind, ExtensionOptions, Model, Precision, Result, Trainer, TrainerOptions};

use crate::support::*;

#[test]
fn an_export_has_paths_and_a_summary() -> Result<()> {
    let model = Model::load(data_file("sources/text_older.onnx"))?;
    assert!(model.inspect()?.weights.iter().any(|weight| weight.path == "encoder.layers.1.query.weight"));
    let tensors = model.tensors()?;
    let norm = tensors.iter().find(|tensor| tensor.path.as_deref() == Some("encoder.layers.1.norm")).unwrap();
    assert_eq!((norm.data_type, norm.shape.clone()), (Some(DataType::Float32), Some(vec![Some(2), Some(4), Some(4)])));

    let summary_with =
        |options| Trainer::with_options(&model, MeanSquaredError::new(), &Sgd::new(0.1).build()?, &options)?.summary();
    let summary = summary_with(TrainerOptions::new().freeze(["encoder.*"]))?;
    assert_eq!((summary.trained, summary.frozen, summary.reads.as_str()), (29, 80, "values"));
    let is_padding = |fact: &ongrad::Fact| fact.override_with.as_deref() == Some("train_padding=True");
    assert!(summary.assumed.iter().any(is_padding));
    assert!(!summary_with(TrainerOptions::new().train_padding(true))?.assumed.iter().any(is_padding));
    let mixed = summary_with(TrainerOptions::new().precision(Precision::Bfloat16))?;
    assert_eq!((summary.precision.as_str(), mixed.trained), ("float32", 109));
    assert!(["bfloat16", "float32"].contains(&mixed.precision.as_str()));
    Ok(())
}

#[test]
fn a_saved_model_knows_its_columns() -> Result<()> {
    let model = Model::load(data_file("mlp.onnx"))?;
    model.set_columns("x", ["a", "b", "c", "d", "e"])?;
    let model = Model::from_bytes(&model.to_bytes()?)?;
    assert_eq!(model.signature()?.inputs[0].columns.as_ref().unwrap(), &["a", "b", "c", "d", "e"]);
    assert_eq!(model.column_order("x", ["id", "e", "d", "c", "a", "b"])?, [4, 5, 3, 2, 1]);
    assert_fails(model.column_order("x", ["a"]), ErrorKind::UnknownName, "no column 'b'");
    Ok(())
}

#[test]
fn an_extensions_input_is_chosen_by_name() -> Result<()> {
    let options = ExtensionOptions::new().after(["y"]).inputs(["z"]);
    assert_fails(line()?.with_extension(&line()?, &options), ErrorKind::UnknownName, "no input 'z'");
    Ok(())
}
