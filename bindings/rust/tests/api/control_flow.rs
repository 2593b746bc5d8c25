use ongrad::{DataType, Error, ErrorKind, GradientRequest, Model, Output, Result, Scope, Tensor, ToModelOptions, ops};

use crate::support::*;

fn derivative(y: &Output, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {
    Ok(scope.gradients(&GradientRequest::new().target(y).source(x))?[0].values().unwrap().clone())
}

#[test]
fn cond_takes_one_branch_with_its_gradient_and_saves() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, Some(&[]))?;
    let is_positive = ops::greater(&x, 0.0, scope)?;
    let y = scope.cond(is_positive, |scope| ops::mul(&x, &x, scope), |scope| ops::mul(&x, -5.0, scope))?;
    let slope = derivative(&y, &x, scope)?;
    let model = scope.graph().to_model([&x], [&y], &ToModelOptions::new().output_names(["y"]))?;
    let loaded = Model::from_bytes(&model.to_bytes()?)?;
    for (at, expected, expected_slope) in [(3.0_f32, 9.0, 6.0), (-2.0, 10.0, -5.0)] {
        let at = Tensor::scalar(at)?;
        assert_eq!(loaded.run(&at)?["y"].to_scalar::<f32>()?, expected);
        assert_eq!(scope.graph().run([&slope], &[(&x, &at)])?[0].to_scalar::<f32>()?, expected_slope);
    }
    Ok(())
}

#[test]
fn a_while_loop_has_a_gradient() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let w = scope.variable("w", &Tensor::scalar(2.0_f32)?)?;
    let (_, cube) = scope.with_op_name("power").while_loop(
        (0_i64, 1.0_f32),
        |(i, _), scope| ops::less(i, 3, scope),
        |(i, product), scope| Ok((ops::add(i, 1, scope)?, ops::mul(product, &w, scope)?)),
    )?;
    assert_eq!((cube.operation.name()?, cube.operation.op_type()?), ("power".into(), "Loop".into()));
    assert_eq!(evaluate(&cube, scope), [8.0]);
    assert_eq!(evaluate(derivative(&cube, &w, scope)?, scope), [3.0 * 2.0 * 2.0]);
    Ok(())
}

#[test]
fn a_scan_takes_any_number_of_states_rows_and_outputs() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let (a, b) = (scope.constant(&floats(&[1.0, 2.0]))?, scope.constant(&floats(&[3.0, 4.0]))?);
    let (dot, ()) =
        scope.scan(0.0_f32, (&a, &b), |sum, (a, b), scope| Ok((ops::add(sum, ops::mul(a, b, scope)?, scope)?, ())))?;
    assert_eq!(evaluate(&dot, scope), [11.0]);
    assert_eq!(evaluate(derivative(&dot, &a, scope)?, scope), [3.0, 4.0]);
    let ((), negated) = scope.scan((), vec![a, b], |(), rows, scope| {
        Ok(((), rows.iter().map(|row| Ok(ops::neg(row, scope)?.output(0))).collect::<Result<Vec<_>>>()?))
    })?;
    assert_eq!(evaluate(&negated[1], scope), [-3.0, -4.0]);
    Ok(())
}

#[test]
fn blocks_that_disagree_or_fail_are_errors() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let (x, count) = (ops::constant(1.0_f32, scope)?, ops::constant(1_i64, scope)?);
    assert_invalid(scope.cond(true, |_| Ok(&x), |_| Ok(&count)), "the branches disagree");
    assert_invalid(scope.cond(true, |_| Ok(&x), |_| Ok((&x, &x))), "the branches disagree");
    assert_invalid(scope.while_loop(&x, |_, _| Ok(true), |_, _| Ok(&count)), "must keep its dtype");
    assert_invalid(scope.scan(&x, [1.0_f32], |_, row, _| Ok(((), row))), "0 states; expected 1");
    let failing = scope.cond(true, |_| Ok(&x), |_| Err::<Output, _>(Error::external("no branch")));
    assert_fails(failing, ErrorKind::External, "no branch");
    assert_eq!(evaluate(ops::neg(&x, scope)?, scope), [-1.0]);
    Ok(())
}
