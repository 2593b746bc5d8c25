use std::marker::PhantomData;
use std::ops::Range;

use ongrad_sys as sys;

use crate::ffi::Handle;
use crate::{Batch, DataLoaderOptions, Error, Result};

/// Cuts data into batches along the first axis. An epoch has each row once, and its last batch may be short.
///
/// ```
/// use ongrad::{Batch, DataLoader, DataLoaderOptions, Tensor};
///
/// let data = Batch::without_target([("x", Tensor::from_slice(&[3], &[1, 2, 3])?)])?;
/// let loader = DataLoader::with_options(&data, &DataLoaderOptions::new().batch_size(2).shuffle(false))?;
/// for (batch, expected) in loader.next_epoch()?.zip([vec![1, 2], vec![3]]) {
///     assert_eq!(batch?.inputs()?["x"].as_slice::<i32>()?, expected);
/// }
/// # Ok::<(), ongrad::Error>(())
/// ```
///
/// It goes on borrowing the rows after the tensors and the batch are gone:
///
/// ```compile_fail,E0505
/// # use ongrad::{Batch, DataLoader, Tensor};
/// let rows = vec![1.0_f32];
/// let loader = DataLoader::new(&Batch::without_target(Tensor::from_slice(&[1], &rows).unwrap()).unwrap()).unwrap();
/// drop(rows);
/// loader.next_epoch();
/// ```
#[derive(Debug)]
pub struct DataLoader<'a> {
    pub(crate) handle: Handle<sys::ongrad_loader>,
    data: Batch<'a>,
    options: DataLoaderOptions,
}

impl<'a> DataLoader<'a> {
    /// With the default options.
    pub fn new(data: &Batch<'a>) -> Result<Self> {
        Self::with_options(data, &DataLoaderOptions::new())
    }

    /// With the given options.
    pub fn with_options(data: &Batch<'a>, options: &DataLoaderOptions) -> Result<Self> {
        let handle = create!(ongrad_loader_create(data.handle.raw(), options.options.text()?.as_ptr()))?;
        Ok(Self { handle, data: data.duplicate()?, options: options.clone() })
    }

    /// All the rows, with no copy: the inputs, the target and the sample weights. It is onnxcustom's `data_np` and
    /// `data_ort`.
    pub fn data(&self) -> &Batch<'a> {
        &self.data
    }

    /// How many rows the data has.
    pub fn row_count(&self) -> Result<usize> {
        // The library decides which axis counts the rows, and the rows may differ in length.
        Self::with_options(&self.data, &self.options.clone().batch_size(1))?.batch_count()
    }

    /// How many batches an epoch has.
    pub fn batch_count(&self) -> Result<usize> {
        Ok(get!(ongrad_loader_batch_count(self.handle.raw()))? as usize)
    }

    /// The batches of the first epoch that neither this method nor a trainer has begun. If a checkpoint has put the
    /// loader in the middle of an epoch, they are the rest of that.
    pub fn next_epoch(&self) -> Result<Epoch<'a>> {
        let mut number = 0;
        let first_batch = get!(ongrad_loader_next_epoch(self.handle.raw(), &mut number))?;
        self.epoch_from(number as usize, first_batch as usize)
    }

    /// The batches of any epoch, counted from 0. It does not change which epoch is next.
    pub fn epoch(&self, number: usize) -> Result<Epoch<'a>> {
        self.epoch_from(number, 0)
    }

    fn epoch_from(&self, number: usize, first_batch: usize) -> Result<Epoch<'a>> {
        let (loader, indices) = (Ok(self.handle.clone()), first_batch..self.batch_count()?);
        Ok(Epoch { loader, number, first_batch, indices, memory: PhantomData })
    }
}

/// `for batch in &loader` goes through the [next epoch](DataLoader::next_epoch).
impl<'a> IntoIterator for &DataLoader<'a> {
    type Item = Result<Batch<'a>>;
    type IntoIter = Epoch<'a>;

    fn into_iter(self) -> Epoch<'a> {
        self.next_epoch().unwrap_or_else(|error| Epoch {
            loader: Err(error),
            number: 0,
            first_batch: 0,
            indices: 0..1,
            memory: PhantomData,
        })
    }
}

/// An iterator over the batches of one epoch.
#[derive(Debug)]
pub struct Epoch<'a> {
    /// An epoch that could not begin has its error as its only item.
    loader: Result<Handle<sys::ongrad_loader>>,
    number: usize,
    first_batch: usize,
    indices: Range<usize>,
    memory: PhantomData<&'a [u8]>,
}

impl Epoch<'_> {
    /// Which epoch it is, from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The index of the batch that it starts at: 0, unless it goes on from a checkpoint.
    pub fn first_batch(&self) -> usize {
        self.first_batch
    }
}

impl<'a> Iterator for Epoch<'a> {
    type Item = Result<Batch<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let (epoch, index) = (self.number as u64, self.indices.nth(skipped)? as u64);
        let loader = self.loader.as_ref().map_err(Error::clone);
        Some(loader.and_then(|loader| create!(ongrad_loader_batch(loader.raw(), epoch, index))).map(Batch::from_handle))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl ExactSizeIterator for Epoch<'_> {}
