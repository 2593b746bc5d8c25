use std::fmt;

use ongrad_sys as sys;

use crate::ffi::Handle;
use crate::{Batch, DataLoader, Error, ErrorKind, Result};

/// Takes the epoch's number, and gives `None` at the end of each pass.
type NextBatch<'a> = Box<dyn FnMut(usize) -> Result<Option<Handle<sys::ongrad_batch>>> + 'a>;

/// Both kinds hold handles that share memory which is borrowed for `'a`.
enum Source<'a> {
    Loader(Handle<sys::ongrad_loader>),
    Caller(NextBatch<'a>),
}

/// The data of a fit: a `&DataLoader`, which converts to this, or iterators of your own.
///
/// ```
/// use ongrad::{Batch, Batches, Model, Tensor, Trainer, loss::CrossEntropy, optim::Sgd};
///
/// # std::env::set_current_dir("../../tests/data").unwrap();
/// let trainer = Trainer::new(&Model::load("mlp.onnx")?, CrossEntropy::new(), &Sgd::new(0.1).build()?)?;
/// let examples = [([1.0_f32; 5], [3_i64]), ([-1.0; 5], [7])];
/// let batches = Batches::from_fn(|_epoch| {
///     Ok(examples.iter().map(|(x, y)| Batch::new(Tensor::from_slice(&[1, 5], x)?, Tensor::from_slice(&[1], y)?)))
/// });
/// assert_eq!(trainer.fit(batches, 3)?.step_losses.len(), 6);
/// # Ok::<(), ongrad::Error>(())
/// ```
///
/// It goes on borrowing a loader's rows:
///
/// ```compile_fail,E0505
/// # use ongrad::{Batch, Batches, DataLoader, Tensor};
/// let rows = vec![1.0_f32];
/// let loader = DataLoader::new(&Batch::without_target(Tensor::from_slice(&[1], &rows).unwrap()).unwrap()).unwrap();
/// let batches = Batches::from(&loader);
/// drop(loader);
/// drop(rows);
/// drop(batches);
/// ```
pub struct Batches<'a>(Source<'a>);

impl<'a> Batches<'a> {
    /// Calls `open` with the epoch's number, from 0, for each pass over the data. An error from it or from its iterator
    /// ends the fit, and [`Error::external`] wraps one of your own.
    ///
    /// A resumed fit opens its epoch again and skips the batches that it has done, so it is bit-identical if the same
    /// number gives the same batches.
    pub fn from_fn<'memory: 'a, I>(mut open: impl FnMut(usize) -> Result<I> + 'a) -> Self
    where
        I: IntoIterator<Item = Result<Batch<'memory>>, IntoIter: 'a>,
    {
        let mut under_way = None;
        Self(Source::Caller(Box::new(move |epoch| {
            let mut pass = match under_way.take() {
                Some(pass) => pass,
                None => open(epoch)?.into_iter(),
            };
            let batch = pass.next().transpose()?;
            under_way = batch.is_some().then_some(pass);
            Ok(batch.map(|batch| batch.handle))
        })))
    }

    /// No batches at all.
    pub fn none() -> Self {
        Self(Source::Caller(Box::new(|_| Ok(None))))
    }

    pub(crate) fn loader(&self) -> Option<&Handle<sys::ongrad_loader>> {
        match &self.0 {
            Source::Loader(loader) => Some(loader),
            Source::Caller(_) => None,
        }
    }

    pub(crate) fn next(&mut self, epoch: usize) -> Result<Option<Handle<sys::ongrad_batch>>> {
        match &mut self.0 {
            Source::Loader(_) => {
                Err(Error::new(ErrorKind::Internal, "the library asked for a batch of its own loader"))
            }
            Source::Caller(next) => next(epoch),
        }
    }
}

impl<'a> From<&DataLoader<'a>> for Batches<'a> {
    fn from(loader: &DataLoader<'a>) -> Self {
        Self(Source::Loader(loader.handle.clone()))
    }
}

impl fmt::Debug for Batches<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Batches").field("loader", &self.loader()).finish_non_exhaustive()
    }
}
