use ongrad::lora::{self, LoraOptions};
use ongrad::loss::CrossEntropy;
use ongrad::optim::Sgd;
use ongrad::{
    Batch, DataType, ErrorKind, ExtensionOptions, HeadOptions, LoadWeightsOptions, MeanPoolingOptions, Model, Result,
    SaveWeightsOptions, Scope, Tensor, TensorMap, ToModelOptions, Trainer, ops,
};

use crate::support::*;

fn mlp() -> Result<Model> {
    Model::load(data_file("mlp.onnx"))
}

fn first_output<'a>(model: &Model, inputs: impl Into<TensorMap<'a>>) -> Result<Vec<f32>> {
    Ok(model.run(inputs)?.iter().next().unwrap().1.as_slice()?.to_vec())
}

fn values(model: &Model, weight: &str) -> Result<Vec<f32>> {
    Ok(model.weight(weight)?.as_slice()?.to_vec())
}

/// Its outputs are -2 and 2 times the first of these inputs.
fn negated_double(inputs: &[(&str, &[Option<usize>])]) -> Result<Model> {
    let scope = &mut Scope::new_root_scope();
    let inputs = inputs.iter().map(|(name, shape)| scope.input(name, DataType::Float32, Some(shape)));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    let twice = ops::mul(&inputs[0], 2.0, scope)?;
    let negative = ops::neg(&twice, scope)?;
    scope.graph().to_model(inputs, [negative, twice], &ToModelOptions::new().output_names(["negative", "twice"]))
}

#[test]
fn a_copy_has_weights_of_its_own() -> Result<()> {
    let model = line()?;
    let copy = model.copy()?;
    model.set_weight("w", &floats(&[5.0]))?;
    assert_eq!((slope(&model), slope(&copy)), (5.0, 1.0));
    Ok(())
}

#[test]
fn a_model_is_cut_and_extended_at_named_tensors() -> Result<()> {
    let (model, x) = (negated_double(&[("features", &[None])])?, floats(&[1.0]));
    assert_eq!(model.with_outputs(["twice"])?.output_names()?, ["twice"]);
    let triple = line()?;
    triple.set_weight("w", &floats(&[3.0]))?;
    assert_eq!(first_output(&model.with_extension(&triple, &ExtensionOptions::new())?, &x)?, [-6.0]);
    assert_eq!(first_output(&model.with_extension(&triple, &ExtensionOptions::new().after(["twice"]))?, &x)?, [6.0]);
    Ok(())
}

#[test]
fn a_seeded_head_replaces_the_last_layer_or_follows_a_tensor() -> Result<()> {
    let replaced = mlp()?.with_head(3, &HeadOptions::new())?;
    assert_eq!(replaced.weight_names()?, ["0.weight", "0.bias", "head.weight", "head.bias"]);
    let reseeded = mlp()?.with_head(3, &HeadOptions::new().seed(1))?;
    assert_ne!(values(&replaced, "head.weight")?, values(&reseeded, "head.weight")?);
    assert_eq!(mlp()?.with_head(3, &HeadOptions::new().after("logits"))?.weight("head.weight")?.shape(), [3, 10]);
    Ok(())
}

#[test]
fn mean_pooling_leaves_out_what_is_masked() -> Result<()> {
    let model = negated_double(&[("x", &[None, None, Some(1)]), ("kept", &[None, None])])?;
    let (x, mask) = (Tensor::from_slice(&[1, 2, 1], &[1.0_f32, 3.0])?, Tensor::from_slice(&[1, 2], &[1.0_f32, 0.0])?);
    let masked = model.with_mean_pooling(&MeanPoolingOptions::new().mask("kept"))?;
    assert_eq!(first_output(&masked, [("x", &x), ("kept", &mask)])?, [-2.0]);
    let unmasked = MeanPoolingOptions::new().without_mask().after("twice");
    assert_eq!(first_output(&model.with_mean_pooling(&unmasked)?, &x)?, [4.0]);
    assert_eq!(first_output(&model.with_mean_pooling(&unmasked.normalize(true))?, &x)?, [1.0]);
    Ok(())
}

#[test]
fn adapters_train_save_alone_and_merge() -> Result<()> {
    let (x, path) = (Tensor::from_slice(&[1, 5], &[1.0_f32; 5])?, scratch_file("adapters.safetensors"));
    let options = LoraOptions::new().rank(2).alpha(3.0).targets(["2.*"]);
    let (adapted, restored) = (lora::attach(&mlp()?, &options)?, lora::attach(&mlp()?, &options.seed(1))?);
    assert_eq!(adapted.weight("2.weight.lora_B")?.shape(), [10, 2]);
    assert_eq!(values(&adapted, "2.weight.lora_scale")?, [1.5]);
    assert_ne!(values(&adapted, "2.weight.lora_A")?, values(&restored, "2.weight.lora_A")?);

    let trainer = Trainer::new(&adapted, CrossEntropy::new(), &Sgd::new(0.5).build()?)?;
    trainer.step(&Batch::new(&x, Tensor::from_slice(&[1], &[3_i64])?)?)?;
    let trained = first_output(&adapted, &x)?;
    assert_ne!(trained, first_output(&mlp()?, &x)?);

    adapted.save_weights(&path)?;
    assert_eq!(restored.load_weights(&path)?, ["2.weight.lora_A", "2.weight.lora_B"]);
    assert_eq!(first_output(&restored, &x)?, trained);
    for (merged, expected) in first_output(&lora::merge(&adapted)?, &x)?.into_iter().zip(trained) {
        assert_close(merged, expected.into());
    }
    assert_fails(lora::attach(&mlp()?, &LoraOptions::new().targets(["2.wieght"])), ErrorKind::UnknownName, "2.weight");
    Ok(())
}

#[test]
fn a_part_of_the_weights_loads_only_when_that_is_allowed() -> Result<()> {
    let (model, path) = (mlp()?, scratch_file("biases.safetensors"));
    model.save_weights_with_options(&path, &SaveWeightsOptions::new().names(["*.bias"]))?;
    assert_fails(model.load_weights(&path), ErrorKind::UnknownName, "0.weight");
    assert_eq!(model.load_weights_with_options(&path, &LoadWeightsOptions::new().strict(false))?, ["0.bias", "2.bias"]);
    Ok(())
}
