/// The shape of a [placeholder](crate::ops::Placeholder) or a [variable](crate::VariableBuilder).
///
/// It converts from an array, a slice or a `Vec` of integers, in which a negative size is free: `[-1, 784]`. The
/// default leaves the whole shape free.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape(pub(crate) Option<Vec<Option<usize>>>);

impl Shape {
    /// The sizes, unless any is free.
    pub(crate) fn fixed(&self) -> Option<Vec<usize>> {
        self.0.as_ref()?.iter().copied().collect()
    }

    pub(crate) fn allows(&self, sizes: &[usize]) -> bool {
        self.0.as_ref().is_none_or(|own| {
            own.len() == sizes.len() && own.iter().zip(sizes).all(|(own, &size)| own.is_none_or(|own| own == size))
        })
    }
}

/// From what [`Output::shape`](crate::Output::shape) gives.
impl From<Option<Vec<Option<usize>>>> for Shape {
    fn from(sizes: Option<Vec<Option<usize>>>) -> Self {
        Self(sizes)
    }
}

macro_rules! shapes_from {
    ($($size:ty),*) => {$(
        impl From<&[$size]> for Shape {
            fn from(sizes: &[$size]) -> Self {
                Self(Some(sizes.iter().map(|&size| size.try_into().ok()).collect()))
            }
        }

        impl<const N: usize> From<[$size; N]> for Shape {
            fn from(sizes: [$size; N]) -> Self {
                sizes.as_slice().into()
            }
        }

        impl<const N: usize> From<&[$size; N]> for Shape {
            fn from(sizes: &[$size; N]) -> Self {
                sizes.as_slice().into()
            }
        }

        impl From<Vec<$size>> for Shape {
            fn from(sizes: Vec<$size>) -> Self {
                sizes.as_slice().into()
            }
        }
    )*};
}

shapes_from!(i32, i64, u32, u64, usize);
