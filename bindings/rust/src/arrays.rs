//! Conversions to and from the arrays of `ndarray` 0.17. Its types are in these signatures, so a later version of it
//! needs a feature of its own.

use ndarray::{ArrayViewD, AsArray, Dimension};

use crate::{Element, Error, Result, Tensor};

impl<'a> Tensor<'a> {
    /// Borrows an array or a view in row-major order, and copies one in any other. Needs the feature `ndarray`.
    ///
    /// ```
    /// let array = ndarray::array![[1, 2], [3, 4]];
    /// assert_eq!(ongrad::Tensor::from_array(array.t())?.as_slice::<i32>()?, [1, 3, 2, 4]);
    /// # Ok::<(), ongrad::Error>(())
    /// ```
    pub fn from_array<T: Element, D: Dimension>(array: impl AsArray<'a, T, D>) -> Result<Self> {
        let view = array.into();
        match view.to_slice() {
            Some(elements) => Self::from_slice(view.shape(), elements),
            None => Tensor::copy_from_slice(view.shape(), &view.iter().copied().collect::<Vec<_>>()),
        }
    }

    /// A view of the elements, which must be of type `T`. Needs the feature `ndarray`.
    pub fn as_array<T: Element>(&self) -> Result<ArrayViewD<'_, T>> {
        ArrayViewD::from_shape(self.shape(), self.as_slice()?).map_err(|error| Error::invalid(error.to_string()))
    }
}
