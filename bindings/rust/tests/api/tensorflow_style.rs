//! Programs in the idiom of tensorflow-rust.

use ongrad::optim::Adam;
use ongrad::{
    DataType, ErrorKind, Operation, Result, Scope, Session, SessionOptions, SessionRunArgs, Tensor, Variable, ops,
};

use crate::support::*;

fn dense(x: Operation, sizes: [i64; 2], variables: &mut Vec<Variable>, scope: &Scope) -> Result<Operation> {
    let scope = &mut scope.new_sub_scope("dense");
    let weights = Variable::builder()
        .initial_value(ops::RandomUniform::new().shape(sizes).low(-1.0_f32).build(scope)?)
        .data_type(DataType::Float)
        .shape(sizes)
        .build(&mut scope.with_op_name("weights"))?;
    let zeros = Tensor::zeros::<f32>(&[sizes[1] as usize])?;
    let bias = Variable::builder().const_initial_value(zeros).build(&mut scope.with_op_name("bias"))?;
    let sum = ops::add(ops::mat_mul(x, weights.output().clone(), scope)?, bias.output().clone(), scope);
    variables.extend([weights, bias]);
    sum
}

#[test]
fn a_network_learns_xor() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let bits = ops::Placeholder::new().dtype(DataType::Float).shape([-1, 2]).build(&mut scope.with_op_name("bits"))?;
    let truth = ops::Placeholder::new().dtype(DataType::Float).shape([4_u64, 1]).build(scope)?;
    let mut variables = Vec::new();
    let hidden = ops::tanh(dense(bits.clone(), [2, 6], &mut variables, scope)?, scope)?;
    let guess = ops::sigmoid(dense(hidden, [6, 1], &mut variables, scope)?, &mut scope.with_op_name("guess"))?;
    let miss = ops::sub(guess, truth.clone(), scope)?;
    let loss = ops::reduce_mean(ops::pow(miss, ops::constant(2.0_f32, scope)?, scope)?, scope)?;
    let train = Adam::new(ops::constant(0.05_f32, scope)?).build()?.minimize(loss, None, scope)?;

    let session = Session::new(&SessionOptions::new(), scope.graph())?;
    let mut setup = SessionRunArgs::new();
    variables.iter().for_each(|variable| setup.add_target(variable.initializer()));
    session.run(&mut setup)?;

    let table = Tensor::from_vec(&[4, 2], vec![0.0_f32, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0])?;
    let answers = Tensor::from_vec(&[4, 1], vec![0.0_f32, 1.0, 1.0, 0.0])?;
    let mut step = SessionRunArgs::new();
    step.add_feed(&bits, 0, &table);
    step.add_feed(&truth, 0, &answers);
    step.add_target(&train);
    for _ in 0..400 {
        session.run(&mut step)?;
    }

    let mut query = SessionRunArgs::new();
    query.add_feed(&scope.graph().operation_by_name_required("bits")?, 0, &table);
    let guesses = query.request_fetch(&scope.graph().operation_by_name_required("guess")?, 0);
    session.run(&mut query)?;
    for (guess, answer) in query.fetch::<f32>(guesses)?.iter().zip(answers.as_slice::<f32>()?) {
        assert!((guess - answer).abs() < 0.1, "{guess} is not {answer}");
    }
    assert_eq!((variables[2].name()?, truth.name()?), ("dense_1/weights".into(), "Placeholder".into()));
    Ok(())
}

#[test]
fn a_variable_has_its_initial_value_at_once_and_again_after_its_initializer() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let doubled = ops::mul(ops::constant(&[1.0_f32, 2.0][..], scope)?, 2.0, scope)?;
    let w = Variable::builder().initial_value(doubled).build(scope)?;
    assert_eq!(w.value()?.to_vec::<f32>()?, [2.0, 4.0]);
    w.set_value(&floats(&[0.0, 0.0]))?;
    let plain = scope.variable("plain", &floats(&[7.0]))?;
    scope.graph().run_targets([w.initializer(), plain.initializer()], &[])?;
    assert_eq!((evaluate(w, scope), evaluate(plain, scope)), (vec![2.0, 4.0], vec![7.0]));
    Ok(())
}

#[test]
fn each_random_operation_gives_its_variable_other_values() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let mut draw = || Variable::builder().initial_value(ops::random_normal([4], scope)?).build(scope)?.value();
    assert_ne!(draw()?.to_vec::<f32>()?, draw()?.to_vec::<f32>()?);
    Ok(())
}

#[test]
fn builders_refuse_what_is_missing_or_disagrees() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let pair = || Variable::builder().const_initial_value([1.0_f32, 2.0]);
    assert_invalid(Variable::builder().build(scope), "needs an initial value");
    assert_invalid(pair().data_type(DataType::Double).build(scope), "float32, but the variable is float64");
    assert_invalid(pair().shape([-1, 2]).build(scope), "[2]; expected [-1, 2]");
    assert_invalid(ops::Placeholder::new().build(scope), "needs a dtype");
    assert!(scope.graph().operations()?.is_empty());
    let fed = ops::Placeholder::new().dtype(DataType::Float).build(&mut scope.with_op_name("fed"))?;
    assert_invalid(Variable::builder().initial_value(&fed).build(scope), "fed");
    assert_invalid(ops::constant(&fed, scope), "must be a number");
    Ok(())
}

#[test]
fn a_fetch_needs_a_run_that_succeeded() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = ops::Placeholder::new().dtype(DataType::Float).shape([1]).build(scope)?;
    let (session, mut args) = (Session::new(&SessionOptions::new(), scope.graph())?, SessionRunArgs::new());
    let token = args.request_fetch(&x, 0);
    assert_invalid(args.fetch::<f32>(token), "run the session first");
    args.add_feed(&x, 0, &floats(&[1.0]));
    session.run(&mut args)?;
    assert_eq!(args.fetch_tensor(token)?.shape(), [1]);
    assert_invalid(args.fetch::<i32>(token), "holds float32");
    args.add_feed(&x, 0, &floats(&[1.0, 2.0]));
    assert_invalid(session.run(&mut args), "[2]");
    assert_invalid(args.fetch::<f32>(token), "run the session first");
    Ok(())
}

#[test]
fn names_are_unique_and_find_their_operations() -> Result<()> {
    let root = Scope::new_root_scope();
    let (first, second) = (&mut root.new_sub_scope("block"), root.new_sub_scope("block"));
    let done = ops::no_op(first)?;
    let names = [&root, &root, first, &second, &second.with_op_name("own")].map(|s| s.get_unique_name_for_op("NoOp"));
    assert_eq!(names, ["NoOp", "NoOp_1", "block/NoOp_1", "block_1/NoOp", "block_1/own"]);
    assert_eq!(root.graph().operation_by_name("block/NoOp")?, Some(done));
    assert_eq!(root.graph().operation_by_name("NoOp")?, None);
    assert_fails(root.graph().operation_by_name_required("NoOp"), ErrorKind::UnknownName, "\"NoOp\"");
    Ok(())
}
