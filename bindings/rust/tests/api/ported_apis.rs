use ongrad::optim::{Adadelta, Adagrad, Adam, Sgd, VelocitySgd};
use ongrad::{Attribute, Batch, DataLoader, DataLoaderOptions, ErrorKind, Result, Scope, Tensor, ops};

use crate::support::*;

#[test]
fn an_optimizer_needs_grad_if_it_has_slots() -> Result<()> {
    for (optimizer, expected) in [
        (VelocitySgd::new(0.1).build(), false),
        (VelocitySgd::new(0.1).momentum(0.0).build(), true),
        (Sgd::new(0.1).build(), false),
        (Sgd::new(0.1).momentum(0.0).build(), false),
        (Sgd::new(0.1).momentum(0.9).build(), true),
        (Adam::new(0.1).build(), true),
        (Adagrad::new(0.1).build(), true),
        (Adadelta::new(0.1).build(), true),
    ] {
        let trainer = line_trainer(optimizer)?;
        trainer.step(&point())?;
        assert_eq!((trainer.needs_grad(), !trainer.slots()?.is_empty()), (expected, expected));
    }
    Ok(())
}

#[test]
fn a_loader_gives_its_data_back_with_no_copy() -> Result<()> {
    let rows = [1.0_f32, 2.0, 3.0];
    let data = Batch::new([("x", Tensor::from_slice(&[3], &rows)?)], floats(&[4.0, 5.0, 6.0]))?;
    let data = data.with_sample_weights(floats(&[1.0; 3]))?;
    let loader = DataLoader::with_options(&data, &DataLoaderOptions::new().batch_size(2))?;
    data.with_sample_weights(floats(&[9.0; 3]))?;
    assert_eq!((loader.row_count()?, loader.batch_count()?), (3, 2));
    assert_eq!(loader.data().inputs()?["x"].as_slice::<f32>()?.as_ptr(), rows.as_ptr());
    assert_eq!(loader.data().target()?.unwrap().to_vec::<f32>()?, [4.0, 5.0, 6.0]);
    assert_eq!(loader.data().sample_weights()?.unwrap().to_vec::<f32>()?, [1.0; 3]);

    let tokens = Batch::without_target(Tensor::from_vec(&[5], vec![1_i64; 5])?)?;
    assert_eq!(DataLoader::with_options(&tokens, &DataLoaderOptions::new().lengths([2, 3]))?.row_count()?, 2);
    Ok(())
}

/// The expected names and defaults are those of ONNX's specification.
#[test]
fn an_operation_lists_its_attributes_and_inputs() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = ops::constant(Tensor::zeros::<f32>(&[1, 1])?, scope)?;
    let gemm = ops::Gemm::new().alpha(2.0_f32).beta(1.0_f32).build(&x, &x, scope)?;
    let alpha = |list: Vec<(String, Option<Attribute>)>| list.into_iter().find(|(name, _)| name == "alpha").unwrap().1;
    assert!(matches!(alpha(gemm.args_default()?), Some(Attribute::Float(1.0))));
    assert!(matches!(alpha(gemm.atts_value()?), Some(Attribute::Float(2.0))));
    assert_eq!(gemm.atts_value()?.len(), 4);
    assert_eq!(format!("{:?}", gemm.args_default_modified()?), r#"[("alpha", Float(2.0))]"#);
    assert_eq!(
        (gemm.args_mandatory()?.unwrap(), gemm.args_optional()?),
        (vec!["A".into(), "B".into()], vec!["C".into()])
    );

    let transposed = ops::transpose(&x, scope)?;
    assert_eq!(format!("{:?}", transposed.atts_value()?), r#"[("perm", None)]"#);
    assert_eq!((transposed.args_mandatory()?, transposed.args_default_modified()?.len()), (None, 0));
    let permuted = ops::Transpose::new().perm([1, 0]).build(&x, scope)?;
    assert_eq!(format!("{:?}", permuted.args_default_modified()?), r#"[("perm", Ints([1, 0]))]"#);
    assert_fails(scope.variable("w", &floats(&[1.0]))?.initializer().atts_value(), ErrorKind::Unsupported, "Variable");
    Ok(())
}
