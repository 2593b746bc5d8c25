use ongrad::{DataType, GradientRequest, Operation, OutputName, Result, Scope, ops};

use crate::support::*;

#[test]
fn scopes_name_operations() -> Result<()> {
    let root = Scope::new_root_scope();
    for name in ["layer", "layer", ""] {
        ops::no_op(&mut root.new_sub_scope(name))?;
    }
    let placed = ops::no_op(&mut root.with_op_name("placed").with_device("/cpu:0"))?;
    let names = root.graph().operations()?.iter().map(Operation::name).collect::<Result<Vec<_>>>()?;
    assert_eq!(names, ["layer/NoOp", "layer_1/NoOp", "NoOp", "placed"]);
    assert_eq!([placed.op_type()?, placed.device()?], ["NoOp", "/cpu:0"]);
    Ok(())
}

#[test]
fn control_dependencies_add_up_until_they_are_cleared() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let both = [ops::no_op(scope)?, ops::no_op(scope)?];
    let waiting = &mut scope.with_control_dependencies(&both[..1]);
    assert_eq!(waiting.group(&both[1..])?.control_inputs()?, both);
    assert_eq!(ops::NoOp::new().add_control_input(both[1].clone()).build_instance(waiting)?.op.control_inputs()?, both);
    assert_eq!(ops::no_op(&mut waiting.with_no_control_dependencies())?.control_inputs()?, []);
    Ok(())
}

#[test]
fn an_operation_knows_its_neighbours_and_keeps_its_graph() -> Result<()> {
    let mut scope = Scope::new_root_scope();
    let x = scope.input("x", DataType::Float64, Some(&[None, Some(3)]))?;
    let less = ops::less(1, &x, &mut scope)?;
    assert_eq!(scope.graph().output("x")?, x);
    assert_eq!(scope.input("any", DataType::Bool, None)?.shape()?, None);
    drop(scope);
    assert_eq!((less.num_inputs(), less.num_outputs(), less.input(1)?), (2, 1, (x.operation.clone(), 0)));
    assert_eq!((less.input_type(0)?, less.output_type(0)?), (DataType::Float64, DataType::Bool));
    assert_eq!(less.output(0).shape()?, Some(vec![None, Some(3)]));
    assert_eq!((less.inputs_named("B")?[0].index, less.outputs_named("C")?), (1, vec![less.output(0)]));
    assert_eq!(x.operation.output_consumers(0)?, [(less, 1)]);
    assert_eq!(x.name()?.to_string(), "x:0");
    Ok(())
}

#[test]
fn output_names_parse() -> Result<()> {
    assert_eq!("a/b:2".parse::<OutputName>()?, OutputName { name: "a/b".into(), index: 2 });
    assert_eq!("a".parse::<OutputName>()?.index, 0);
    for text in ["a:1:2", "a:", "a:-1"] {
        assert_invalid(text.parse::<OutputName>(), text);
    }
    Ok(())
}

#[test]
fn add_gradients_has_tensorflows_form() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let xs = [scope.constant(&floats(&[3.0]))?, scope.constant(&floats(&[0.0]))?];
    let (ys, dys) = ([ops::mul(&xs[0], &xs[0], scope)?.into()], [scope.constant(&floats(&[10.0]))?]);
    for (prefix, dys, name, expected) in [
        (None, None, "gradients", 6.0),
        (None, Some(&dys[..]), "gradients_1", 60.0),
        (Some("slope"), None, "slope", 6.0),
    ] {
        let [Some(dx), None] = &scope.graph_mut().add_gradients(prefix, &ys, &xs, dys)?[..] else { panic!("{name}") };
        assert_eq!(dx.name()?.name.split('/').next(), Some(name));
        assert_eq!(evaluate(dx, scope), [expected]);
    }
    assert_invalid(scope.graph().add_gradients(None, &ys, &xs, Some(&[])), "0 dys for 1 ys");
    Ok(())
}

#[test]
fn nothing_flows_back_through_a_stop() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.constant(&floats(&[3.0]))?;
    let square = ops::mul(&x, &x, scope)?;
    let cube = ops::mul(&square, &x, scope)?;
    let gradients = scope.gradients(&GradientRequest::new().target_with_gradient(cube, 2).source(x).stop(square))?;
    assert_eq!(evaluate(gradients[0].values().unwrap(), scope), [18.0]);
    Ok(())
}
