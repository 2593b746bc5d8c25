use std::marker::PhantomData;
use std::ptr;

use ongrad_sys as sys;

use crate::ffi::{self, Handle};
use crate::{DataType, Element, Error, ErrorKind, Result};

/// A row-major array that never changes. It either borrows a slice for `'a` or, as `Tensor<'static>`, owns its
/// elements. Clones share them.
///
/// ```
/// let values = [1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0];
/// let tensor = ongrad::Tensor::from_slice(&[2, 3], &values)?;
/// assert_eq!(tensor.shape(), [2, 3]);
/// assert_eq!(tensor.as_slice::<f32>()?.as_ptr(), values.as_ptr());
/// # Ok::<(), ongrad::Error>(())
/// ```
///
/// It cannot outlive what it borrows:
///
/// ```compile_fail,E0505
/// let values = vec![1.0_f32];
/// let tensor = ongrad::Tensor::from_slice(&[1], &values).unwrap();
/// drop(values);
/// tensor.shape();
/// ```
///
/// Nor can a slice outlive its tensor:
///
/// ```compile_fail,E0505
/// let tensor = ongrad::Tensor::scalar(1.0_f32).unwrap();
/// let values = tensor.as_slice::<f32>().unwrap();
/// drop(tensor);
/// values.len();
/// ```
#[derive(Clone)]
pub struct Tensor<'a> {
    pub(crate) handle: Handle<sys::ongrad_tensor>,
    data_type: DataType,
    shape: Vec<usize>,
    memory: PhantomData<&'a [u8]>,
}

impl<'a> Tensor<'a> {
    /// Borrows the elements, with no copy. Their number must match the shape.
    pub fn from_slice<T: Element>(shape: &[usize], elements: &'a [T]) -> Result<Self> {
        // SAFETY: No element type has padding.
        let bytes = unsafe { ffi::view(elements.as_ptr().cast(), size_of_val(elements) as u64) };
        Self::from_bytes(T::DATA_TYPE, shape, bytes)
    }

    /// Borrows elements of any type, the 16-bit floats included, in this machine's byte order. Bytes that are not
    /// aligned for the type are copied.
    pub fn from_bytes(data_type: DataType, shape: &[usize], bytes: &'a [u8]) -> Result<Self> {
        if data_type == DataType::Bool {
            require_bools(bytes)?;
        }
        let (sizes, rank) = (signed_shape(shape)?, shape.len() as u64);
        let (data, size) = (bytes.as_ptr().cast(), bytes.len() as u64);
        let handle = create!(ongrad_tensor_borrow(data_type as i32, sizes.as_ptr(), rank, data, size))?;
        Ok(Self { handle, data_type, shape: shape.to_vec(), memory: PhantomData })
    }

    /// The caller picks `'a`: that of the memory which the handle may share, or any if the library made the elements.
    pub(crate) fn from_handle(handle: Handle<sys::ongrad_tensor>) -> Result<Self> {
        let data_type = DataType::from_code(get!(ongrad_tensor_dtype(handle.raw()))?)?;
        let mut sizes = ptr::null();
        let rank = get!(ongrad_tensor_shape(handle.raw(), &mut sizes))?;
        let shape = unsafe { ffi::view(sizes, rank) }.iter().map(|&size| size as usize).collect();
        Ok(Self { handle, data_type, shape, memory: PhantomData })
    }

    /// The type of the elements.
    pub fn data_type(&self) -> DataType {
        self.data_type
    }

    /// The size of each axis.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The elements, which must be of type `T`.
    pub fn as_slice<T: Element>(&self) -> Result<&[T]> {
        if T::DATA_TYPE != self.data_type {
            return Err(Error::invalid(format!("the tensor holds {}, not {}", self.data_type, T::DATA_TYPE)));
        }
        let bytes = self.as_bytes()?;
        if self.data_type == DataType::Bool {
            require_bools(bytes)?; // A file may hold any byte.
        }
        // SAFETY: The library aligns elements for their type, and any bits make a valid number.
        Ok(unsafe { ffi::view(bytes.as_ptr().cast(), (bytes.len() / size_of::<T>()) as u64) })
    }

    /// A copy of the elements, which must be of type `T`.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        self.as_slice().map(<[T]>::to_vec)
    }

    /// The only element.
    pub fn to_scalar<T: Element>(&self) -> Result<T> {
        match self.as_slice()? {
            [element] => Ok(*element),
            _ => Err(Error::invalid(format!("the tensor has the shape {:?}; expected one element", self.shape))),
        }
    }

    /// The elements of any type, in this machine's byte order.
    pub fn as_bytes(&self) -> Result<&[u8]> {
        let mut data = ptr::null();
        let size = get!(ongrad_tensor_data(self.handle.raw(), &mut data))?;
        Ok(unsafe { ffi::view(data.cast(), size) })
    }

    /// The elements, which must be strings.
    pub fn to_strings(&self) -> Result<Vec<String>> {
        create!(ongrad_tensor_strings(self.handle.raw()))?.strings()
    }

    /// A tensor that owns a copy of the elements.
    pub fn copy(&self) -> Result<Tensor<'static>> {
        if self.data_type == DataType::String {
            return Tensor::from_strings(&self.shape, self.to_strings()?);
        }
        let (sizes, bytes) = (signed_shape(&self.shape)?, self.as_bytes()?);
        let (rank, data, size) = (sizes.len() as u64, bytes.as_ptr().cast(), bytes.len() as u64);
        Tensor::from_handle(create!(ongrad_tensor_copy(self.data_type as i32, sizes.as_ptr(), rank, data, size))?)
    }
}

impl Tensor<'static> {
    /// Copies the elements. Their number must match the shape.
    pub fn copy_from_slice<T: Element>(shape: &[usize], elements: &[T]) -> Result<Self> {
        Tensor::from_slice(shape, elements)?.copy()
    }

    /// Moves the elements into the library's memory, which costs one copy. Their number must match the shape.
    pub fn from_vec<T: Element>(shape: &[usize], elements: Vec<T>) -> Result<Self> {
        Self::copy_from_slice(shape, &elements)
    }

    /// All zeros, or all `false`: `Tensor::zeros::<f32>(&[2, 3])`.
    pub fn zeros<T: Element>(shape: &[usize]) -> Result<Self> {
        let size = shape.iter().fold(size_of::<T>(), |size, &axis| size.saturating_mul(axis));
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(size).map_err(|_| {
            Error::new(ErrorKind::OutOfMemory, format!("there is no memory for {} {shape:?}", T::DATA_TYPE))
        })?;
        bytes.resize(size, 0);
        Tensor::from_bytes(T::DATA_TYPE, shape, &bytes)?.copy()
    }

    /// Copies strings, such as a classifier's labels. Their number must match the shape.
    pub fn from_strings(shape: &[usize], strings: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let (sizes, list) = (signed_shape(shape)?, ffi::names(strings)?);
        Self::from_handle(create!(ongrad_tensor_from_strings(sizes.as_ptr(), sizes.len() as u64, list.raw()))?)
    }

    /// One element, with no axes.
    pub fn scalar<T: Element>(element: T) -> Result<Self> {
        Self::copy_from_slice(&[], &[element])
    }
}

impl<'a> From<&Tensor<'a>> for Tensor<'a> {
    fn from(tensor: &Tensor<'a>) -> Self {
        tensor.clone()
    }
}

pub(crate) fn signed_shape(shape: &[usize]) -> Result<Vec<i64>> {
    shape.iter().map(|&size| ffi::signed(size)).collect()
}

fn require_bools(bytes: &[u8]) -> Result<()> {
    match bytes.iter().find(|&&byte| byte > 1) {
        Some(byte) => Err(Error::invalid(format!("a bool is the byte {byte}; expected 0 or 1"))),
        None => Ok(()),
    }
}
