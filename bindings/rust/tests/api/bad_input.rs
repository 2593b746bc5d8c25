use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use ongrad::loss::Elastic;
use ongrad::optim::{Adam, Sgd};
use ongrad::*;

use crate::support::*;

#[test]
fn a_buffer_must_fit_its_shape_and_its_type() {
    assert_invalid(Tensor::from_slice(&[2, 3], &[0.0_f32; 5]), "20 bytes; expected 24");
    assert_invalid(Tensor::from_slice(&[usize::MAX], &[0_u8]), "too large");
    assert!(Tensor::from_slice::<u8>(&[1 << 32, 1 << 32], &[]).is_err());
    assert_invalid(Tensor::from_bytes(DataType::Bool, &[1], &[2]), "expected 0 or 1");
    assert_invalid(floats(&[1.0]).as_slice::<i32>(), "float32, not int32");
    assert_invalid(floats(&[1.0, 2.0]).to_scalar::<f32>(), "one element");
}

#[test]
fn an_empty_list_of_variables_does_not_mean_all() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let w = scope.variable("w", &floats(&[1.0]))?;
    let loss = ops::Reshape::new().build_instance(
        (&w).into(),
        scope.constant(&Tensor::from_slice(&[1], &[1_i64])?)?,
        scope,
    )?;
    let request = GradientRequest::new().target(ops::mul(&loss, vec![2.0_f32], scope)?).sources(Vec::<Output>::new());
    assert_eq!(scope.gradients(&request)?, []);
    assert_invalid(Sgd::new(1.0).build()?.minimize(request, None, scope), "empty");
    Ok(())
}

#[test]
fn parts_of_another_graph_are_refused() -> Result<()> {
    let (scope, other) = (&mut Scope::new_root_scope(), &mut Scope::new_root_scope());
    let (own, foreign) = (scope.variable("w", &floats(&[1.0]))?, other.variable("w", &floats(&[1.0]))?);
    let graph = scope.graph().clone();
    assert_invalid(ops::add(&own, &foreign, scope), "another graph");
    assert_invalid(ops::NoOp::new().add_control_input(ops::no_op(other)?).build(scope), "another graph");
    assert_invalid(foreign.assign([1], scope), "another graph");
    assert_invalid(graph.run([&foreign], &[]), "another graph");
    assert_invalid(graph.run([&own], &[(foreign.output(), &floats(&[1.0]))]), "another graph");
    assert_invalid(graph.to_model([&own], [&foreign], &ToModelOptions::new()), "another graph");
    assert_invalid(scope.gradients(&GradientRequest::from(&own).source(&foreign)), "another graph");
    assert_invalid(Sgd::new(0.1).build()?.minimize(&foreign, None, scope), "another graph");
    assert_invalid(Sgd::new(&foreign).build()?.minimize(&own, None, scope), "another graph");
    assert_eq!(graph.operations()?.len(), 1);
    Ok(())
}

#[test]
fn an_index_is_checked_where_it_is_used() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let operation = scope.constant(&floats(&[1.0]))?.operation;
    assert_invalid(ops::neg(operation.output(1), scope), "no output 1");
    assert_invalid(operation.output_type(1 << 32), "no output");
    assert_invalid(Input { operation: &operation, index: 0 }.source(), "no input 0");
    assert_invalid(Output { operation, index: -1 }.shape(), "-1");
    Ok(())
}

#[test]
fn a_nul_does_not_cut_text_short() -> Result<()> {
    let (model, scope) = (line()?, Scope::new_root_scope());
    assert_invalid(Model::load("mlp.onnx\0"), "NUL");
    assert_invalid(model.weight("w\0"), "NUL");
    assert_invalid(model.run([("x\0", floats(&[1.0]))]), "NUL");
    assert_invalid(model.forward(floats(&[1.0]), &ForwardOptions::new().wrt(["w\0"])), "NUL");
    assert_invalid(ops::no_op(&mut scope.new_sub_scope("a\0").with_op_name("b")), "NUL");
    assert_invalid(run_op("Pad", [&floats(&[1.0])], &Attributes::new().with("mode", "edge\0")), "NUL");
    Ok(())
}

#[test]
fn an_option_that_is_not_finite_does_not_become_the_default() {
    assert_invalid(Sgd::new(0.1).momentum(f64::NAN).build(), "momentum is NaN");
    assert_invalid(Adam::new(0.1).betas([0.9, f64::INFINITY]).build(), "betas is inf");
    assert_invalid(Sgd::new(Schedule::inverse_power(0.1, f64::NAN)).build(), "power is NaN");
    let zero = floats(&[0.0]);
    assert_invalid(Loss::from(Elastic::new().l1_weight(f64::NAN)).evaluate(&zero, &zero, None), "l1_weight is NaN");
}

#[test]
fn errors_have_the_kind_of_their_cause() -> Result<()> {
    assert_fails(Model::load("absent.onnx"), ErrorKind::FileNotFound, "absent.onnx");
    assert_fails(Model::from_bytes(b"not a model"), ErrorKind::InvalidModel, "");
    assert_fails(line()?.weight("v"), ErrorKind::UnknownName, "v");
    assert_fails(TensorMap::new().get("v"), ErrorKind::UnknownName, "v");
    let trainer = line_trainer(Sgd::new(0.1).build())?;
    assert_fails(trainer.step(&Batch::new(floats(&[f32::NAN]), floats(&[0.0]))?), ErrorKind::NotFinite, "");
    assert_eq!(slope(trainer.model()), 1.0);
    Ok(())
}

#[test]
fn a_panic_in_a_callback_reaches_the_caller_and_leaves_the_trainer_usable() -> Result<()> {
    let (trainer, loader) = (line_trainer(Sgd::new(0.25).build())?, DataLoader::new(&point())?);
    let options = FitOptions::new().epochs(10).on_step(|_| panic!("enough"));
    let payload = catch_unwind(AssertUnwindSafe(|| trainer.fit_with_options(&loader, options))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"enough"));
    assert_eq!(trainer.fit(&loader, 1)?.losses, [1.0]);
    Ok(())
}

#[test]
fn paths_need_not_be_ascii() -> Result<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("prüfung 模型");
    std::fs::create_dir_all(&folder).unwrap();
    let (model, path) = (line()?, folder.join("größe.onnx"));
    model.save(&path)?;
    assert_eq!(std::fs::read(&path).unwrap(), model.to_bytes()?);
    assert_eq!(slope(&Model::load(path)?), 1.0);
    std::fs::remove_dir_all(folder).unwrap();
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn paths_need_not_be_utf8() -> Result<()> {
    use std::os::unix::ffi::OsStrExt;

    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(std::ffi::OsStr::from_bytes(b"latin\xfc.onnx"));
    line()?.save(&path)?;
    assert_eq!(slope(&Model::load(&path)?), 1.0);
    std::fs::remove_file(&path).unwrap();
    assert_fails(Model::load(path), ErrorKind::FileNotFound, "latin");
    Ok(())
}
