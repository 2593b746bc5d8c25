use ongrad::{Attribute, Attributes, DataType, Operand, Operation, Output, Result, Scope, Tensor, ops, run_op};

use crate::support::*;

#[test]
fn the_per_channel_gradient_has_named_inputs_and_outputs() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let dy = scope.constant(&floats(&[1.0, 2.0, 3.0]))?;
    let x = scope.constant(&floats(&[-1.0, 7.0, 20.0]))?;
    let (min, max) = (scope.constant(&floats(&[0.0; 3]))?, scope.constant(&floats(&[14.0; 3]))?);
    let builder = ops::FakeQuantWithMinMaxVarsPerChannelGradient::new().num_bits(4).narrow_range(true);
    let inst = builder.build_instance(dy.clone(), x.clone(), min.clone(), max.clone(), scope)?;
    assert_eq!(evaluate(inst.backprops_wrt_input(), scope), [0.0, 2.0, 0.0]);
    assert_eq!(evaluate(inst.backprop_wrt_min(), scope), [1.0, 0.0, 0.0]);
    assert_eq!(evaluate(inst.backprop_wrt_max(), scope), [0.0, 0.0, 3.0]);
    let inputs = [inst.gradients(), inst.inputs(), inst.min(), inst.max()];
    assert_eq!(inputs.map(|input| (input.operation, input.index)), [0, 1, 2, 3].map(|index| (&inst.op, index)));
    assert_eq!(inputs.map(|input| input.source().unwrap().unwrap()), [&dy, &x, &min, &max].map(Output::from));
    let operation = Operation::from(inst.clone());
    assert_eq!((operation.get_attr_int("num_bits")?, operation.get_attr_bool("narrow_range")?), (4, true));

    let plain = ops::fake_quant_with_min_max_vars_per_channel_gradient(dy, x, min, max, scope)?;
    assert_eq!((plain.get_attr_int("num_bits")?, plain.get_attr_bool("narrow_range")?), (8, false));
    Ok(())
}

#[test]
fn an_optional_input_can_be_skipped() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.constant(&floats(&[-5.0, 5.0]))?;
    let clip = ops::Clip::new().max(2).build_instance(x.clone(), scope)?;
    assert_eq!((clip.min(), clip.max().map(|input| input.index)), (None, Some(2)));
    assert_invalid(clip.op.input(1), "left out");
    assert_eq!(evaluate(clip.output(), scope), [-5.0, 2.0]);
    let by_name = scope.add("Clip", [x.into(), Operand::left_out(), 1.into()], &Attributes::new())?;
    assert_eq!(evaluate(by_name, scope), [-5.0, 1.0]);
    let at_once = run_op("Clip", [Some(&floats(&[5.0])), None, Some(&Tensor::scalar(3.0_f32)?)], &Attributes::new())?;
    assert_eq!(at_once[0].as_slice::<f32>()?, [3.0]);
    Ok(())
}

#[test]
fn variadic_inputs_and_outputs_are_lists() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.constant(&floats(&[1.0, 2.0, 3.0]))?;
    let parts = ops::Split::new().split([1, 2]).build_instance(x, scope)?.outputs();
    assert_eq!(evaluate(ops::concat(parts.iter().rev(), 0, scope)?, scope), [2.0, 3.0, 1.0]);
    assert_eq!(ops::Concat::new().axis(0).build_instance(parts, scope)?.inputs().len(), 2);
    Ok(())
}

#[test]
fn attributes_of_every_type_arrive() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = ops::Constant::new().value(Tensor::copy_from_slice(&[1, 2], &[-2.0_f32, 3.0])?).build(scope)?;
    let leaky = ops::LeakyRelu::new().alpha(0.25_f32).build(&x, scope)?;
    assert_eq!((leaky.get_attr_float("alpha")?, evaluate(&leaky, scope)), (0.25, vec![-0.5, 3.0]));
    assert_invalid(leaky.get_attr_int("alpha"), "not one int64");
    let transposed = ops::Transpose::new().perm([1, 0]).build(&x, scope)?;
    assert_eq!(transposed.get_attr_tensor("perm")?.as_slice::<i64>()?, [1, 0]);
    let padded = ops::Pad::new().mode("edge").build(&x, [0, 1, 0, 0], scope)?;
    assert_eq!(
        (padded.get_attr_strings("mode")?, evaluate(padded, scope)),
        (vec!["edge".into()], vec![-2.0, -2.0, 3.0])
    );
    assert_eq!(evaluate(ops::Constant::new().value_floats([0.5]).build(scope)?, scope), [0.5]);
    assert_eq!(ops::cast(&x, DataType::Int8, scope)?.output_type(0)?, DataType::Int8);
    assert_eq!(evaluate(ops::where_([true, false], &x, 0, scope)?, scope), [-2.0, 0.0]);
    Ok(())
}

#[test]
fn the_registry_describes_each_operator() -> Result<()> {
    let operators = ongrad::operators()?;
    let gemm = operators.iter().find(|operator| operator.name == "Gemm").unwrap();
    let inputs: Vec<_> = gemm.inputs.iter().map(|input| (input.name.as_str(), input.is_optional)).collect();
    assert_eq!(inputs, [("A", false), ("B", false), ("C", true)]);
    assert!(gemm.has_gradient && gemm.outputs[0].data_types.contains(&DataType::Float32));
    assert!(matches!(gemm.attributes[0].default, Some(Attribute::Float(1.0))));
    let scatter = operators.iter().find(|operator| operator.name == "Scatter").unwrap();
    assert_eq!((gemm.until, scatter.since, scatter.until), (None, 9, Some(11)));
    Ok(())
}
