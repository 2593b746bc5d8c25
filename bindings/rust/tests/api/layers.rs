use ongrad::initializers::{GlorotUniform, HeNormal, Normal, Ones, Orthogonal, Uniform, Zeros};
use ongrad::loss::{CrossEntropy, MeanSquaredError};
use ongrad::optim::{Adam, Sgd};
use ongrad::{
    DataType, Graph, Initializer, Output, Result, RunOptions, Schedule, Scope, Tensor, Variable, VariableOptions,
    layers, ops,
};

use crate::support::*;

fn constant(shape: &[usize], values: &[f32], scope: &mut Scope) -> Result<Output> {
    scope.constant(&Tensor::from_slice(shape, values)?)
}

fn variable(name: &str, scope: &Scope) -> Result<Variable> {
    Variable::from_output(&scope.graph().output(name)?)
}

fn drawn(initializer: impl Into<Initializer>, shape: [usize; 2], seed: u64) -> Result<Vec<f32>> {
    let scope = &mut Graph::with_seed(seed).root_scope();
    Variable::builder().shape(shape).initializer(initializer).build(scope)?.value()?.to_vec()
}

#[test]
fn a_linear_layer_has_pytorchs_variables() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let y = layers::Linear::new(2).name("fc").build(constant(&[1, 3], &[1.0, 2.0, 3.0], scope)?, scope)?;
    variable("fc.weight", scope)?.set_value(&Tensor::from_slice(&[2, 3], &[1.0_f32, 0.0, 1.0, 0.0, 2.0, 0.0])?)?;
    variable("fc.bias", scope)?.set_value(&floats(&[10.0, 20.0]))?;
    assert_eq!(evaluate(y, scope), [14.0, 24.0]);
    Ok(())
}

#[test]
fn sizes_are_one_number_or_one_for_each_axis() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = constant(&[1, 1, 2, 4], &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0], scope)?;
    assert_eq!(evaluate(layers::max_pool(&x, 2, scope)?, scope), [6.0, 8.0]);
    assert_eq!(evaluate(layers::avg_pool(&x, [1, 4], scope)?, scope), [2.5, 6.5]);
    let y = layers::Conv::new(1, [2, 1]).stride([1, 2]).bias(false).build(&x, scope)?;
    variable("conv.weight", scope)?.set_value(&Tensor::from_slice(&[1, 1, 2, 1], &[1.0_f32, 10.0])?)?;
    assert_eq!(evaluate(y, scope), [51.0, 73.0]);
    assert_invalid(layers::max_pool(&x, [2, 2, 2], scope), "kernel_size");
    assert_invalid(layers::dropout(&x, f64::NAN, scope), "rate");
    Ok(())
}

#[test]
fn attention_ignores_the_steps_that_its_mask_hides() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, Some(&[Some(1), Some(2), Some(2)]))?;
    let mask = scope.constant(&Tensor::from_slice(&[1, 2], &[1_i64, 0])?)?;
    let y = layers::Attention::new(1).mask(mask).build(&x, scope)?;
    let first_step = |padding: f32| -> Result<Vec<f32>> {
        let steps = Tensor::from_vec(&[1, 2, 2], vec![1.0, 2.0, padding, padding])?;
        Ok(scope.graph().run([&y], &[(&x, &steps)])?[0].as_slice()?[..2].to_vec())
    };
    assert_eq!(first_step(0.0)?, first_step(5.0)?);
    Ok(())
}

#[test]
fn batch_norm_is_live_in_a_run_that_trains() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let y = layers::BatchNorm::new().name("n").build(constant(&[2, 1], &[1.0, 3.0], scope)?, scope)?;
    let loss = scope.loss(MeanSquaredError::new(), &y, Tensor::zeros::<f32>(&[2, 1])?)?;
    let update = Sgd::new(0.0).build()?.minimize(loss, None, scope)?;
    let (graph, mean) = (scope.graph(), variable("n.running_mean", scope)?);

    assert_close(evaluate(&y, scope)[0], 1.0 / 1.00001_f64.sqrt());
    graph.run_with_options([&y], [&update], &[], &RunOptions::new().training(false))?;
    assert_eq!(mean.value()?.to_scalar::<f32>()?, 0.0);
    graph.run_targets([&update], &[])?;
    assert_close(mean.value()?.to_scalar::<f32>()?, 0.1 * 2.0);
    let live = graph.run_with_options([&y], [], &[], &RunOptions::new().training(true))?;
    assert_close(live[0].as_slice::<f32>()?[0], -1.0 / 1.00001_f64.sqrt());
    Ok(())
}

#[test]
fn each_initializer_draws_from_its_distribution() -> Result<()> {
    for (initializer, mean, variance) in [
        (Initializer::from(Zeros::new()), 0.0, 0.0),
        (Ones::new().into(), 1.0, 0.0),
        (Normal::new().mean(1.0).std(0.5).into(), 1.0, 0.25),
        (Uniform::new().low(-1.0).high(2.0).into(), 0.5, 0.75),
        (HeNormal::new().into(), 0.0, 2.0 / 200.0),
        (GlorotUniform::new().into(), 0.0, 2.0 / 300.0),
        (Orthogonal::new().gain(2.0).into(), 0.0, 4.0 / 200.0),
    ] {
        let values = drawn(initializer.clone(), [100, 200], 0)?;
        let moment = |power| values.iter().map(|&x| (f64::from(x) - mean).powi(power)).sum::<f64>() / 20_000.0;
        assert!(moment(1).abs() < 0.03 && (moment(2) - variance).abs() <= 0.05 * variance, "{initializer:?}");
    }
    Ok(())
}

#[test]
fn the_seed_decides_what_is_drawn() -> Result<()> {
    assert_eq!(drawn(HeNormal::new(), [2, 2], 1)?, drawn(HeNormal::new(), [2, 2], 1)?);
    assert_ne!(drawn(HeNormal::new(), [2, 2], 1)?, drawn(HeNormal::new(), [2, 2], 2)?);
    Ok(())
}

#[test]
fn a_drawn_variable_takes_a_type_and_options() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let ones = Variable::builder().initializer(Ones::new());
    assert_invalid(ones.clone().shape([-1, 2]).build(scope), "no free dimension");
    let frozen = ones.shape([2]).data_type(DataType::Float64).options(VariableOptions::new().trainable(false));
    assert_eq!(frozen.build(scope)?.value()?.to_vec::<f64>()?, [1.0, 1.0]);
    assert!(scope.graph().trainable_variables()?.is_empty());
    Ok(())
}

#[test]
fn a_loss_in_a_graph_takes_soft_labels_and_weights() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let logits = constant(&[1, 2], &[0.0, 3.0_f32.ln()], scope)?;
    let soft = scope.loss(CrossEntropy::new(), &logits, Tensor::from_slice(&[1, 2], &[0.5_f32, 0.5])?)?;
    assert_close(evaluate(soft, scope)[0], -0.5 * (0.25_f64.ln() + 0.75_f64.ln()));
    let x = constant(&[2], &[1.0, 2.0], scope)?;
    let sum = MeanSquaredError::new().reduction(ongrad::loss::Reduction::Sum);
    assert_eq!(evaluate(scope.weighted_loss(sum, &x, [0.0_f32; 2], [3.0_f32, 0.5])?, scope), [5.0]);
    assert_invalid(scope.loss(&line()?, &x, &x), "only a trainer");
    Ok(())
}

#[test]
fn a_schedule_counts_a_graphs_updates_and_no_gradient_passes_a_stop() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let w = scope.variable("w", &Tensor::scalar(0.0_f32)?)?;
    let loss = ops::add(&w, ops::stop_gradient(&w, scope)?, scope)?;
    let update = Sgd::new(Schedule::linear(1.0, 4)).build()?.minimize(loss, None, scope)?;
    (0..3).try_for_each(|_| scope.graph().run_targets([&update], &[]))?;
    assert_eq!(w.value()?.to_scalar::<f32>()?, -(1.0 + 0.75 + 0.5));
    Ok(())
}

#[test]
fn a_graph_resumes_from_its_checkpoint_bit_for_bit() -> Result<()> {
    let path = scratch_file("graph.safetensors");
    let build = || -> Result<_> {
        let scope = &mut Scope::new_root_scope();
        let h = layers::dropout(layers::linear(constant(&[1, 2], &[1.0, 2.0], scope)?, 16, scope)?, 0.5, scope)?;
        let loss = scope.loss(CrossEntropy::new(), h, [3_i64])?;
        let (update, graph) = (Adam::new(0.1).build()?.minimize(&loss, None, scope)?, scope.graph().clone());
        Ok((graph.clone(), move || graph.run_with_targets([&loss], [&update], &[])?[0].to_scalar::<f32>()))
    };
    let ((first, step), (second, resumed_step)) = (build()?, build()?);
    step()?;
    first.save_checkpoint(&path)?;
    second.load_checkpoint(&path)?;
    assert_eq!([resumed_step()?, resumed_step()?], [step()?, step()?]);
    Ok(())
}
