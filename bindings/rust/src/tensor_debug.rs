//! Prints a tensor with its first elements: `Tensor(float32 [2, 2], [1.0, 2.0, 3.0, 4.0])`.

use std::fmt::{self, Debug, Formatter};

use crate::{DataType, Result, Tensor};

const MOST_SHOWN: usize = 16;

impl Debug for Tensor<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tensor({} {:?}, ", self.data_type(), self.shape())?;
        match self.data_type() {
            DataType::Float32 => show(self.as_slice::<f32>(), formatter),
            DataType::Float64 => show(self.as_slice::<f64>(), formatter),
            DataType::Float16 => show(widened(self, float16), formatter),
            DataType::BFloat16 => show(widened(self, |bits| f32::from_bits(u32::from(bits) << 16)), formatter),
            DataType::Int8 => show(self.as_slice::<i8>(), formatter),
            DataType::Int16 => show(self.as_slice::<i16>(), formatter),
            DataType::Int32 => show(self.as_slice::<i32>(), formatter),
            DataType::Int64 => show(self.as_slice::<i64>(), formatter),
            DataType::UInt8 => show(self.as_slice::<u8>(), formatter),
            DataType::UInt16 => show(self.as_slice::<u16>(), formatter),
            DataType::UInt32 => show(self.as_slice::<u32>(), formatter),
            DataType::UInt64 => show(self.as_slice::<u64>(), formatter),
            DataType::Bool => show(self.as_slice::<bool>(), formatter),
            DataType::String => show(self.to_strings(), formatter),
        }?;
        formatter.write_str(")")
    }
}

fn show(elements: Result<impl IntoIterator<Item: Debug>>, formatter: &mut Formatter<'_>) -> fmt::Result {
    let mut elements = match elements {
        Ok(elements) => elements.into_iter(),
        Err(error) => return write!(formatter, "<{error}>"),
    };
    let mut list = formatter.debug_list();
    list.entries(elements.by_ref().take(MOST_SHOWN));
    if elements.next().is_some() { list.finish_non_exhaustive() } else { list.finish() }
}

/// The 16-bit floats print without the feature `half` too.
fn widened<'a>(tensor: &'a Tensor<'_>, widen: fn(u16) -> f32) -> Result<impl Iterator<Item = f32> + 'a> {
    Ok(tensor.as_bytes()?.chunks_exact(2).map(move |pair| widen(u16::from_ne_bytes([pair[0], pair[1]]))))
}

/// IEEE 754's binary16 has a sign, 5 bits of exponent with a bias of 15, and 10 bits of fraction.
fn float16(bits: u16) -> f32 {
    let fraction = f32::from(bits & 0x3ff) / 1024.0;
    let magnitude = match i32::from((bits >> 10) & 0x1f) {
        0 => fraction * 2_f32.powi(-14),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        exponent => (1.0 + fraction) * 2_f32.powi(exponent - 15),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
