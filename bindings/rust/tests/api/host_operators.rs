use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use ongrad::loss::MeanSquaredError;
use ongrad::optim::Sgd;
use ongrad::{
    Attributes, DataLoader, DataType, Error, ErrorKind, HostOperator, Model, Result, Scope, Tensor, TensorMap,
    ToModelOptions, Trainer, run_op,
};

use crate::support::*;

fn scaled(x: &Tensor<'_>, attributes: &TensorMap<'_>) -> Result<Tensor<'static>> {
    let factor: f32 = attributes["factor"].to_scalar()?;
    Tensor::from_vec(x.shape(), x.as_slice::<f32>()?.iter().map(|x| x * factor).collect())
}

fn scale() -> HostOperator {
    HostOperator::new(|types, _| Ok(types.to_vec()), |inputs, attributes| Ok(vec![scaled(&inputs[0], attributes)?]))
}

/// Trains y = 2 w, loaded from its bytes, where w is [1]. On `point`, the loss is 1 and its gradient is -4.
fn trainer_through(op_type: &str) -> Result<Trainer> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, Some(&[None]))?;
    let product = ongrad::ops::mul(scope.variable("w", &floats(&[1.0]))?, &x, scope)?;
    let y = scope.add(op_type, [product], &Attributes::new().with("factor", 2.0))?;
    let model = Model::from_bytes(&scope.graph().to_model([x], [y], &ToModelOptions::new())?.to_bytes()?)?;
    Trainer::new(&model, MeanSquaredError::new(), &Sgd::new(0.125).build()?)
}

#[test]
fn a_loaded_file_trains_through_closures() -> Result<()> {
    scale()
        .backward(|inputs, outputs, gradients, attributes| {
            assert_eq!(outputs[0].to_vec::<f32>()?, scaled(&inputs[0], attributes)?.to_vec::<f32>()?);
            Ok(vec![Some(scaled(&gradients[0], attributes)?)])
        })
        .register("test", "Trains")?;
    let trainer = trainer_through("test.Trains")?;
    assert_eq!(trainer.fit(&DataLoader::new(&point())?, 2)?.step_losses, [1.0, 0.0]);
    assert_eq!(slope(trainer.model()), 1.5);
    Ok(())
}

#[test]
fn a_closure_that_fails_fails_the_step_and_changes_nothing() -> Result<()> {
    static FAULT: AtomicU8 = AtomicU8::new(0);
    scale()
        .backward(|_, _, gradients, attributes| match FAULT.load(Ordering::Relaxed) {
            1 => Err(Error::external(io::Error::new(io::ErrorKind::TimedOut, "no answer"))),
            2 => panic!("lost {} gradient", gradients.len()),
            3 => std::panic::panic_any(3),
            4 => Ok(vec![Some(floats(&[1.0, 2.0]))]),
            5 => Ok(vec![Some(Tensor::zeros::<f64>(&[1])?)]),
            _ => Ok(vec![Some(scaled(&gradients[0], attributes)?)]),
        })
        .register("test", "Fails")?;
    let trainer = trainer_through("test.Fails")?;
    let step_with = |fault| {
        FAULT.store(fault, Ordering::Relaxed);
        trainer.step(&point())
    };
    assert_eq!(step_with(1).unwrap_err().downcast_ref().map(io::Error::kind), Some(io::ErrorKind::TimedOut));
    assert_fails(step_with(1), ErrorKind::Callback, "no answer");
    assert_fails(step_with(2), ErrorKind::Callback, "panicked: lost 1 gradient");
    assert_fails(step_with(3), ErrorKind::Callback, "panicked");
    assert_invalid(step_with(4), "[2]");
    assert_invalid(step_with(5), "float64");
    assert_eq!((slope(trainer.model()), trainer.step_count()?), (1.0, 0));
    assert_eq!((step_with(0)?, slope(trainer.model())), (1.0, 1.5));
    Ok(())
}

#[test]
fn a_panic_in_infer_or_forward_is_an_error() -> Result<()> {
    HostOperator::new(|_, _| panic!("no types"), |_, _| Ok(vec![])).register("test", "NoTypes")?;
    scale().register("test", "NoFactor")?;
    let run = |op_type| run_op(op_type, [&floats(&[1.0])], &Attributes::new());
    assert_fails(run("test.NoTypes"), ErrorKind::Callback, "panicked: no types");
    assert_fails(run("test.NoFactor"), ErrorKind::Callback, "there is no tensor \"factor\"");
    Ok(())
}

#[test]
fn without_backward_there_is_no_gradient() -> Result<()> {
    scale().register("test", "Forward")?;
    let step = trainer_through("test.Forward").and_then(|trainer| trainer.step(&point()));
    assert_fails(step, ErrorKind::NoGradient, "Forward");
    Ok(())
}

#[test]
fn closures_are_dropped_once_they_are_refused_or_replaced() -> Result<()> {
    let shared = Arc::new(());
    let holding = |held: Arc<()>| scale().backward(move |_, _, _, _| Ok(vec![None; Arc::strong_count(&held)]));
    assert_invalid(holding(shared.clone()).register("test", "Relu"), "standard operator");
    holding(shared.clone()).register("test", "Replaced")?;
    assert_eq!(Arc::strong_count(&shared), 2);
    scale().register("test", "Replaced")?;
    assert_eq!(Arc::strong_count(&shared), 1);
    Ok(())
}
