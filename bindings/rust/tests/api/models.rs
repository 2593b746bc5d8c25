use ongrad::*;

use crate::support::*;

#[test]
fn the_library_describes_itself() -> Result<()> {
    assert_eq!(ongrad::version()?, env!("CARGO_PKG_VERSION"));
    assert!(["avx512", "avx2", "sse", "neon", "reference"].contains(&ongrad::instruction_set()?.as_str()));
    ongrad::set_num_threads(2)?;
    assert_eq!(ongrad::num_threads()?, 2);
    Ok(())
}

#[test]
fn a_file_lists_its_tensors() -> Result<()> {
    let model = Model::load(data_file("mlp.onnx"))?;
    assert_eq!([model.input_names()?, model.output_names()?], [["x"], ["logits"]]);
    assert_eq!(model.weight_names()?, ["0.weight", "0.bias", "2.weight", "2.bias"]);
    assert_eq!(model.initializer_names()?, model.weight_names()?);
    let first = &model.inspect()?.weights[0];
    let weights = model.weights()?;
    assert_eq!(weights.names().collect::<Vec<_>>(), model.weight_names()?);
    assert_eq!(weights.get("2.bias")?.as_bytes()?, model.weight("2.bias")?.as_bytes()?);
    assert_eq!((&first.name[..], first.data_type, &first.shape[..]), ("0.weight", DataType::Float32, &[9, 5][..]));
    let constants = Model::load(data_file("resnet.onnx"))?.inspect()?.constants;
    assert!(
        constants
            .iter()
            .any(|constant| constant.name.ends_with("running_mean") && constant.reason.contains("statistic"))
    );
    Ok(())
}

#[test]
fn weights_survive_a_round_trip_through_bytes() -> Result<()> {
    let model = line()?;
    model.set_weight("w", &floats(&[5.0]))?;
    let outputs = Model::from_bytes(&model.to_bytes()?)?.run(floats(&[1.0, 2.0]))?;
    assert_eq!(outputs.get("y")?.as_slice::<f32>()?, [5.0, 10.0]);
    Ok(())
}

#[test]
fn a_tape_outlives_its_model_and_its_inputs() -> Result<()> {
    let mut x = [2.0_f32, 3.0];
    let tape = line()?.forward(Tensor::from_slice(&[2], &x)?, &ForwardOptions::new().wrt(["w", "x"]))?;
    std::hint::black_box(&mut x).fill(0.0);
    assert_eq!(tape.saved_tensors()?[0].as_slice::<f32>()?, [2.0, 3.0]);
    let gradients = tape.backward([("y", floats(&[1.0, 10.0]))])?;
    assert_eq!(gradients.get("w")?.as_slice::<f32>()?, [32.0]);
    assert_eq!(gradients.get("x")?.as_slice::<f32>()?, [1.0, 10.0]);
    Ok(())
}

/// Results are `'static`, which is sound only while this holds.
#[test]
fn results_never_share_the_memory_of_an_input_or_a_variable() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, None)?;
    let w = scope.variable("w", &floats(&[1.0]))?;
    let y = ops::identity(&x, scope)?.output(0);
    let model = scope.graph().to_model([&x], [&y], &ToModelOptions::new().output_names(["y"]))?;
    let mut memory = [1.0_f32];
    let fed = Tensor::from_slice(&[1], &memory)?;
    let tape = model.forward(&fed, &ForwardOptions::new().wrt(["x"]))?;
    let mut results = scope.graph().run([&x, &y, w.output()], &[(&x, &fed)])?;
    for map in [model.run(&fed)?, tape.outputs()?, tape.backward([("y", &fed)])?] {
        results.extend(map.into_iter().map(|(_, tensor)| tensor));
    }
    results.push(w.value()?);
    std::hint::black_box(&mut memory).fill(0.0);
    w.set_value(&floats(&[0.0]))?;
    assert_eq!(results.iter().map(Tensor::to_scalar).collect::<Result<Vec<f32>>>()?, [1.0; 7]);
    Ok(())
}

#[test]
fn live_batch_norm_uses_the_statistics_of_the_batch() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, None)?;
    let (one, zero) = (&floats(&[1.0]), &floats(&[0.0]));
    let (mean, variance) = (scope.variable("mean", zero)?, scope.variable("variance", one)?);
    let y = ops::BatchNormalization::new().epsilon(0.0_f32).build(&x, one, zero, mean, variance, scope)?;
    let model = scope.graph().to_model([x], [y], &ToModelOptions::new().output_names(["y"]))?;
    for (statistics, expected) in [(BatchNorm::Live, [-1.0, 1.0]), (BatchNorm::Frozen, [2.0, 4.0])] {
        let options = ForwardOptions::new().wrt(["x"]).outputs(["y"]).training(true).dropout(false).seed(u64::MAX);
        let tape = model.forward(Tensor::from_slice(&[2, 1], &[2.0_f32, 4.0])?, &options.batch_norm(statistics))?;
        assert_eq!(tape.outputs()?.iter().next().unwrap().1.as_slice::<f32>()?, expected);
    }
    Ok(())
}

/// y = (x * a + bias) * b + bias, for one row of two features. a equals b, and the bias is zeros.
fn faulty_export() -> Result<Model> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, Some(&[Some(1), Some(2)]))?;
    let bias = scope.variable("bias", &floats(&[0.0, 0.0]))?;
    let mut y = x.clone();
    for name in ["a", "b"] {
        y = ops::add(ops::mul(y, scope.variable(name, &floats(&[2.0, 3.0]))?, scope)?, &bias, scope)?.into();
    }
    scope.graph().to_model([x], [y], &ToModelOptions::new().output_names(["y"]))
}

#[test]
fn an_export_is_repaired_in_copies() -> Result<()> {
    let model = faulty_export()?;
    let freed = model.with_free_batch()?;
    assert_eq!(model.signature()?.inputs[0].shape, Some(vec![Some(1), Some(2)]));
    assert_eq!(freed.signature()?.inputs[0].shape, Some(vec![None, Some(2)]));
    let outputs = freed.run(Tensor::from_slice(&[2, 2], &[1.0_f32, 1.0, 2.0, 2.0])?)?;
    assert_eq!(outputs.get("y")?.as_slice::<f32>()?, [4.0, 9.0, 8.0, 18.0]);
    assert_eq!(model.with_split_weights()?.weight_names()?, ["bias", "a", "b", "bias_1"]);
    assert_eq!(model.with_tied_weights_named(["b"])?.weight_names()?, ["bias", "a"]);
    Ok(())
}

#[test]
fn an_example_gives_an_edit_the_sizes_of_free_axes() -> Result<()> {
    let scope = &mut Scope::new_root_scope();
    let x = scope.input("x", DataType::Float32, Some(&[None, None]))?;
    let w = scope.variable("w", &Tensor::from_slice(&[37, 1], &[1.0_f32; 37])?)?;
    let y = ops::mat_mul(ops::mul(&x, &x, scope)?, w, scope)?;
    let model = scope.graph().to_model([x], [y], &ToModelOptions::new().output_names(["y"]))?;
    let input = &model.signature()?.inputs[0];
    assert_eq!(
        (input.dimension_names.as_ref().map(Vec::len), input.key_data_type, input.takes_nan),
        (Some(2), None, false)
    );
    assert!(model.set_example(Tensor::from_slice(&[1, 2], &[1.0_f32; 2])?).is_err());
    let row = Tensor::from_slice(&[1, 37], &[1.0_f32; 37])?;
    model.set_example(&row)?;
    assert_eq!(model.with_head(3, &HeadOptions::new())?.run(&row)?.get("y")?.shape(), [1, 3]);
    Ok(())
}

#[test]
fn a_classifier_gives_its_class_names() -> Result<()> {
    let model = Model::load(data_file("classifier.onnx"))?;
    assert_eq!(model.classes()?.unwrap().to_strings()?, ["low", "高"]);
    assert_eq!(model.run(Tensor::from_slice(&[2, 1], &[9.0_f32, -9.0])?)?.get("label")?.to_strings()?, ["高", "low"]);
    assert!(line()?.classes()?.is_none());
    let equal = run_op(
        "Equal",
        [&Tensor::from_strings(&[2], ["a", "b"])?, &Tensor::from_strings(&[], ["b"])?],
        &Attributes::new(),
    )?;
    assert_eq!(equal[0].as_slice::<bool>()?, [false, true]);
    Ok(())
}

#[test]
fn a_copy_lists_new_classes_and_saves_them() -> Result<()> {
    let model = Model::load(data_file("mlp.onnx"))?.with_head(2, &HeadOptions::new())?;
    let named = model.with_classes(&Tensor::from_strings(&[2], ["cat", "犬"])?)?;
    assert_eq!(Model::from_bytes(&named.to_bytes()?)?.classes()?.unwrap().to_strings()?, ["cat", "犬"]);
    assert!(model.classes()?.is_none());
    let numbered = model.with_classes(&Tensor::from_slice(&[2], &[7_i64, -3])?)?;
    assert_eq!(numbered.classes()?.unwrap().as_slice::<i64>()?, [7, -3]);
    assert_invalid(model.with_classes(&Tensor::from_strings(&[3], ["a", "b", "c"])?), "3");
    Ok(())
}

#[test]
fn metadata_is_saved_and_an_empty_value_removes_its_key() -> Result<()> {
    let model = line()?;
    for (key, value) in [("author", "first"), ("note", "x"), ("author", "\"模型\"\n"), ("note", "")] {
        model.set_metadata(key, value)?;
    }
    let saved = Model::from_bytes(&model.to_bytes()?)?.metadata()?;
    assert_eq!((saved["author"].as_str(), saved.get("note")), ("\"模型\"\n", None));
    assert!(model.set_metadata("note", "a\0b").is_err());
    Ok(())
}

#[test]
fn tensors_past_a_limit_are_saved_beside_the_file() -> Result<()> {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("external.onnx");
    let model = Model::load(data_file("mlp.onnx"))?;
    model.save_with_options(&path, &SaveOptions::new().external_data_above(0))?;
    assert!(path.with_extension("onnx.data").exists());
    assert_eq!(Model::load(&path)?.to_bytes()?, model.to_bytes()?);
    Ok(())
}
