use std::fmt::Debug;
use std::path::{Path, PathBuf};

use ongrad::loss::MeanSquaredError;
use ongrad::optim::Sgd;
use ongrad::{
    Batch, DataType, ErrorKind, Model, Optimizer, Output, Result, Scope, Tensor, ToModelOptions, Trainer,
    TrainerOptions, ops,
};

pub fn data_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data").join(name)
}

/// A path that no earlier run has left a file at.
pub fn scratch_file(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if path.exists() {
        std::fs::remove_file(&path).unwrap();
    }
    path
}

pub fn floats(values: &[f32]) -> Tensor<'static> {
    Tensor::copy_from_slice(&[values.len()], values).unwrap()
}

/// y = w * x, where w is [1].
pub fn line() -> Result<Model> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, Some(&[None]))?;
    let y = ops::mul(scope.variable("w", &floats(&[1.0]))?, &x, scope)?;
    scope.graph().to_model([x], [y], &ToModelOptions::new().output_names(["y"]))
}

pub fn line_trainer(optimizer: Result<Optimizer>) -> Result<Trainer> {
    Trainer::new(&line()?, MeanSquaredError::new(), &optimizer?)
}

/// On `point`, each plain update halves the way from w to 3.
pub fn line_trainer_with(options: &TrainerOptions) -> Result<Trainer> {
    Trainer::with_options(&line()?, MeanSquaredError::new(), &Sgd::new(0.25).build()?, options)
}

/// For `line`, its loss is (w - 3)², so the first gradient is -4.
pub fn point() -> Batch<'static> {
    Batch::new(floats(&[1.0]), floats(&[3.0])).unwrap()
}

pub fn slope(model: &Model) -> f32 {
    model.weight("w").unwrap().to_scalar().unwrap()
}

pub fn evaluate(output: impl Into<Output>, scope: &Scope) -> Vec<f32> {
    scope.graph().run([output], &[]).unwrap()[0].as_slice().unwrap().to_vec()
}

#[track_caller]
pub fn assert_close(actual: impl Into<f64>, expected: f64) {
    let actual = actual.into();
    assert!((actual - expected).abs() < 1e-5, "{actual} is not {expected}");
}

#[track_caller]
pub fn assert_fails(result: Result<impl Debug>, kind: ErrorKind, part_of_message: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.message().contains(part_of_message), "{error:?}");
}

#[track_caller]
pub fn assert_invalid(result: Result<impl Debug>, part_of_message: &str) {
    assert_fails(result, ErrorKind::InvalidArgument, part_of_message);
}
