//! A program of its own, since limits hold for the whole process.

use ongrad::{Limit, Model, Result, SaveOptions};

#[test]
fn a_limit_refuses_a_model_and_bytes_need_a_folder_for_their_data() -> Result<()> {
    let (folder, source) = (env!("CARGO_TARGET_TMPDIR"), "../../tests/data/mlp.onnx");
    let path = format!("{folder}/external.onnx");
    Model::load(source)?.save_with_options(&path, &SaveOptions::new().external_data_above(0))?;
    let bytes = std::fs::read(path).unwrap();
    assert!(Model::from_bytes(&bytes).unwrap_err().message().contains("given a folder"));
    assert_eq!(Model::from_bytes_with_folder(&bytes, folder)?.to_bytes()?, Model::load(source)?.to_bytes()?);

    assert_eq!(ongrad::limit(Limit::Rank)?, 32);
    ongrad::set_limit(Limit::Nodes, 2)?;
    assert!(Model::load(source).unwrap_err().message().contains("the limit 'nodes' of 2"));
    Ok(())
}
