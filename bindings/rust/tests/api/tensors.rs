use ongrad::{DataType, Result, Tensor, TensorMap};

use crate::support::*;

#[test]
fn a_copy_outlives_its_source() -> Result<()> {
    let mut source = vec![true, false];
    let copy = Tensor::from_slice(&[2, 1], &source)?.copy()?;
    source.fill(false);
    assert_eq!((copy.data_type(), copy.shape(), copy.as_slice()?), (DataType::Bool, &[2, 1][..], &[true, false][..]));
    Ok(())
}

#[test]
fn an_empty_tensor_is_an_empty_slice() -> Result<()> {
    assert!(Tensor::from_slice::<f64>(&[3, 0], &[])?.copy()?.as_slice::<f64>()?.is_empty());
    Ok(())
}

#[test]
fn bytes_may_have_any_alignment() -> Result<()> {
    let mut bytes = [0; 16];
    for start in 0..8 {
        bytes[start..start + 8].copy_from_slice(&1.5_f64.to_ne_bytes());
        let tensor = Tensor::from_bytes(DataType::Float64, &[1], &bytes[start..start + 8])?;
        assert!(tensor.as_slice::<f64>()?.as_ptr().is_aligned());
        assert_eq!(tensor.to_scalar::<f64>()?, 1.5);
    }
    assert_eq!(Tensor::from_bytes(DataType::Float16, &[1], &[0, 60])?.copy()?.as_bytes()?, [0, 60]);
    Ok(())
}

#[test]
fn a_map_keeps_the_order_of_first_insertion() -> Result<()> {
    let map = TensorMap::from([("b", floats(&[1.0])), ("a", floats(&[2.0])), ("b", floats(&[3.0]))]);
    assert_eq!(map.names().collect::<Vec<_>>(), ["b", "a"]);
    assert_eq!(map.get("b")?.to_scalar::<f32>()?, 3.0);
    Ok(())
}

#[cfg(feature = "ndarray")]
#[test]
fn arrays_of_any_layout_keep_their_meaning() -> Result<()> {
    use ndarray::{array, s};

    let array = array![[1, 2, 3], [4, 5, 6]];
    assert_eq!(Tensor::from_array(&array)?.as_slice::<i32>()?.as_ptr(), array.as_ptr());
    let row = array.row(0);
    for (view, expected) in [
        (array.t(), vec![1, 4, 2, 5, 3, 6]),
        (array.slice(s![..;-1, ..]), vec![4, 5, 6, 1, 2, 3]),
        (array.slice(s![.., ..;2]), vec![1, 3, 4, 6]),
        (array.slice(s![.., ..0]), vec![]),
        (row.broadcast((2, 3)).unwrap(), vec![1, 2, 3, 1, 2, 3]),
    ] {
        let tensor = Tensor::from_array(view)?;
        assert_eq!(tensor.as_slice::<i32>()?, expected);
        assert_eq!(tensor.as_array::<i32>()?, view.into_dyn());
    }
    Ok(())
}

#[test]
fn tensors_come_from_vectors_and_zeros() -> Result<()> {
    assert_eq!(Tensor::from_vec(&[2, 1], vec![1, 2])?.to_vec::<i32>()?, [1, 2]);
    assert_eq!(Tensor::zeros::<f64>(&[1, 2])?.to_vec::<f64>()?, [0.0; 2]);
    assert_eq!(Tensor::zeros::<f32>(&[3, 0])?.shape(), [3, 0]);
    assert!(Tensor::from_vec(&[3], vec![1, 2]).is_err());
    assert_fails(Tensor::zeros::<f32>(&[usize::MAX, 2]), ongrad::ErrorKind::OutOfMemory, "float32");
    Ok(())
}

#[test]
fn debug_shows_the_first_values() -> Result<()> {
    assert_eq!(format!("{:?}", floats(&[1.0, 2.5])), "Tensor(float32 [2], [1.0, 2.5])");
    assert_eq!(format!("{:?}", Tensor::from_strings(&[1], ["a"])?), r#"Tensor(string [1], ["a"])"#);
    assert!(format!("{:?}", Tensor::from_vec(&[100], (0..100).collect())?).ends_with("14, 15, ..])"));
    let bytes = [0xc100_u16, 0x7c00].map(u16::to_ne_bytes);
    let halves = Tensor::from_bytes(DataType::Float16, &[2], bytes.as_flattened())?;
    assert_eq!(format!("{halves:?}"), "Tensor(float16 [2], [-2.5, inf])");
    Ok(())
}

#[test]
#[should_panic(expected = r#"there is no tensor "y" among ["x"]"#)]
fn indexing_a_map_by_an_unknown_name_panics() {
    let _ = &TensorMap::from([("x", floats(&[1.0]))])["y"];
}

#[cfg(feature = "half")]
#[test]
fn the_floats_of_half_are_elements() -> Result<()> {
    use half::{bf16, f16};
    use ongrad::{Attributes, run_op};

    let x = Tensor::from_vec(&[1], vec![f16::from_f32(1.5)])?;
    let cast = run_op("Cast", [&x], &Attributes::new().with("to", DataType::BFloat16))?;
    assert_eq!(cast[0].to_vec::<bf16>()?, [bf16::from_f32(1.5)]);
    assert_eq!(format!("{:?}", cast[0]), "Tensor(bfloat16 [1], [1.5])");
    Ok(())
}
