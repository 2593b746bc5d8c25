use ongrad::optim::{RmsProp, Sgd};
use ongrad::{DataType, Gradient, GradientRequest, Result, Scope, Tensor, Variable, VariableOptions, ops};

use crate::support::*;

fn value(variable: &Variable) -> Vec<f32> {
    variable.value().unwrap().as_slice().unwrap().to_vec()
}

#[test]
fn a_read_sees_a_write_only_if_it_waits_for_it() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let w = scope.variable("w", &floats(&[1.0]))?;
    let write = w.assign_add([2], scope)?.operation;
    let after = ops::Identity::new().add_control_input(write).build(&w, scope)?.output(0);
    let results = scope.graph().run([w.output(), &after], &[])?;
    assert_eq!([results[0].to_scalar::<f32>()?, results[1].to_scalar()?], [1.0, 3.0]);
    assert_eq!(evaluate(w.assign_sub([1], scope)?, scope), [2.0]);
    assert_eq!((evaluate(w.assign([7], scope)?, scope), value(&w)), (vec![7.0], vec![7.0]));
    assert_eq!(Variable::from_output(&scope.graph().output("w")?)?, w);
    assert_invalid(Variable::from_output(&after), "not a variable");
    Ok(())
}

#[test]
fn a_partitioned_variable_is_assigned_and_constrained_by_part() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let w =
        scope.variable_with_options("w", &floats(&[1.0, 2.0, 3.0]), &VariableOptions::new().partitions(2).axis(0))?;
    assert_eq!(scope.graph().trainable_variables()?, w.parts()?);
    let write = w.assign_add_parts([floats(&[1.0, 2.0]), floats(&[3.0])], scope)?;
    assert_eq!(evaluate(write, scope), [2.0, 4.0, 6.0]);
    assert_eq!(w.parts()?.iter().map(value).collect::<Vec<_>>(), [vec![2.0, 4.0], vec![6.0]]);
    assert_eq!(evaluate(w.assign_sub_parts([vec![1, 1], vec![2]], scope)?, scope), [1.0, 3.0, 4.0]);
    assert_eq!(evaluate(w.assign_parts([vec![2, 4], vec![6]], scope)?, scope), [2.0, 4.0, 6.0]);

    w.set_constraint(|part, scope| ops::Clip::new().min(2).max(4).build(part, scope), scope)?;
    let step = Sgd::new(1.0).build()?.minimize(&w, None, scope)?;
    scope.graph().run_targets([&step], &[])?;
    assert_eq!(value(&w), [2.0, 3.0, 4.0]);
    Ok(())
}

#[test]
fn a_gathered_variable_has_a_sparse_gradient() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let table = scope.variable("table", &floats(&[0.0; 3]))?;
    scope.variable("unread", &floats(&[0.0]))?;
    let rows = ops::gather(&table, [2, 2], scope)?;
    let optimizer = Sgd::new(1.0).build()?;
    let [sparse, absent] = &optimizer.compute_gradients(&rows, scope)?[..] else { panic!("expected two") };
    assert_eq!((sparse.source(), absent.to_dense(scope)?), (table.output(), None));
    assert_eq!(evaluate(sparse.to_dense(scope)?.unwrap(), scope), [0.0, 0.0, 2.0]);
    let dense = optimizer.compute_gradients(GradientRequest::from(rows).only_read(true).sparse(false), scope)?;
    assert_eq!((dense.len(), dense[0].indices()), (1, None));

    let tripled = Gradient::sparse(&table, ops::mul(sparse.values().unwrap(), 3, scope)?, sparse.indices().unwrap());
    let step = optimizer.apply_gradients(&[tripled, absent.clone()], None, scope)?;
    scope.graph().run_targets([&step], &[])?;
    assert_eq!(value(&table), [0.0, 0.0, -6.0]);
    Ok(())
}

#[test]
fn an_update_has_slots_and_a_counter_and_settings_that_are_fed() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let w = scope.variable("w", &floats(&[0.0]))?;
    let counter =
        scope.variable_with_options("step", &Tensor::scalar(0_i64)?, &VariableOptions::new().trainable(false))?;
    let half = scope.input("half", DataType::Float32, Some(&[]))?;
    let optimizer = RmsProp::new(&half).decay(&half).epsilon(4.0).name("mine").build()?;
    assert_eq!(optimizer.slot(&w, "rms")?, None);
    let step = optimizer.minimize(ops::mul(&w, 2, scope)?, Some(&counter), scope)?;
    let feeds = [(&half, &Tensor::scalar(0.5_f32)?)];
    scope.graph().run_targets([&step], &feeds)?;
    assert_eq!((value(&w), counter.value()?.to_scalar::<i64>()?), (vec![-0.5], 1));
    assert_eq!(value(&optimizer.slot(&w, "rms")?.unwrap()), [4.0]);
    assert_eq!(optimizer.slot_names()?, ["momentum", "rms"]);
    assert_eq!((optimizer.variables(scope.graph())?.len(), step.name()?), (2, "mine".into()));

    optimizer.bind("learning_rate", 2.0)?;
    let step = optimizer.minimize(ops::mul(&w, 2, scope)?, None, scope)?;
    scope.graph().run_targets([&step], &feeds)?;
    assert_eq!(value(&w), [-2.5]);
    Ok(())
}
