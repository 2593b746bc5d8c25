use std::ops::Index;

use ongrad_sys as sys;

use crate::ffi::{Handle, c_string};
use crate::{Error, ErrorKind, Result, Tensor};

/// Tensors by name, in the order in which they were first inserted.
///
/// A call that takes `impl Into<TensorMap>` accepts `[("x", &x), ("mask", &mask)]`, or a bare tensor for a model with
/// one input.
#[derive(Clone, Debug, Default)]
pub struct TensorMap<'a> {
    entries: Vec<(String, Tensor<'a>)>,
}

impl<'a> TensorMap<'a> {
    /// An empty map.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a tensor, or replaces the one of that name.
    pub fn insert(&mut self, name: impl Into<String>, tensor: impl Into<Tensor<'a>>) {
        let (name, tensor) = (name.into(), tensor.into());
        match self.entries.iter_mut().find(|(known, _)| *known == name) {
            Some((_, earlier)) => *earlier = tensor,
            None => self.entries.push((name, tensor)),
        }
    }

    /// The tensor of that name, or an error that lists the names.
    pub fn get(&self, name: &str) -> Result<&Tensor<'a>> {
        self.iter().find_map(|(known, tensor)| (known == name).then_some(tensor)).ok_or_else(|| {
            let names: Vec<_> = self.names().collect();
            Error::new(ErrorKind::UnknownName, format!("there is no tensor {name:?} among {names:?}"))
        })
    }

    /// How many tensors it has.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no tensors.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The names, in order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.iter().map(|(name, _)| name)
    }

    /// Each name with its tensor, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Tensor<'a>)> {
        self.entries.iter().map(|(name, tensor)| (name.as_str(), tensor))
    }

    /// The handle shares the tensors' memory, so it must not be used after `'a`.
    pub(crate) fn to_handle(&self) -> Result<Handle<sys::ongrad_tensor_map>> {
        let map = create!(ongrad_tensor_map_create())?;
        for (name, tensor) in &self.entries {
            call!(ongrad_tensor_map_set(map.raw(), c_string(name)?.as_ptr(), tensor.handle.raw()))?;
        }
        Ok(map)
    }

    /// The caller picks `'a`, as for a tensor.
    pub(crate) fn from_handle(map: Handle<sys::ongrad_tensor_map>) -> Result<Self> {
        let mut entries = Vec::new();
        for name in create!(ongrad_tensor_map_names(map.raw()))?.strings()? {
            let tensor = create!(ongrad_tensor_map_get(map.raw(), c_string(&name)?.as_ptr()))?;
            entries.push((name, Tensor::from_handle(tensor)?));
        }
        Ok(Self { entries })
    }
}

impl<'a, Name: Into<String>, T: Into<Tensor<'a>>> FromIterator<(Name, T)> for TensorMap<'a> {
    fn from_iter<I: IntoIterator<Item = (Name, T)>>(entries: I) -> Self {
        let mut map = Self::new();
        entries.into_iter().for_each(|(name, tensor)| map.insert(name, tensor));
        map
    }
}

/// `outputs["logits"]`. It panics where [`get`](TensorMap::get) gives an error.
impl<'a> Index<&str> for TensorMap<'a> {
    type Output = Tensor<'a>;

    #[track_caller]
    fn index(&self, name: &str) -> &Tensor<'a> {
        match self.get(name) {
            Ok(tensor) => tensor,
            Err(error) => panic!("{error}"),
        }
    }
}

impl<'a> IntoIterator for TensorMap<'a> {
    type Item = (String, Tensor<'a>);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.entries.into_iter()
    }
}

impl<'a, Name: Into<String>, T: Into<Tensor<'a>>, const N: usize> From<[(Name, T); N]> for TensorMap<'a> {
    fn from(entries: [(Name, T); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<'a> From<Tensor<'a>> for TensorMap<'a> {
    fn from(only_input: Tensor<'a>) -> Self {
        Self { entries: vec![(String::new(), only_input)] }
    }
}

impl<'a> From<&Tensor<'a>> for TensorMap<'a> {
    fn from(only_input: &Tensor<'a>) -> Self {
        only_input.clone().into()
    }
}

impl<'a> From<&TensorMap<'a>> for TensorMap<'a> {
    fn from(map: &TensorMap<'a>) -> Self {
        map.clone()
    }
}
