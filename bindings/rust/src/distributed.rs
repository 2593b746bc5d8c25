//! Data-parallel training: every rank runs the same program, and each update is that of their joint batch.
//!
//! ```no_run
//! use ongrad::{Batch, DataLoader, Model, Trainer, distributed, loss::CrossEntropy, optim::AdamW};
//!
//! # fn train(data: &Batch<'_>) -> ongrad::Result<()> {
//! let ranks = distributed::init()?;
//! let model = Model::load("model.onnx")?;
//! let trainer = Trainer::new(&model, CrossEntropy::new(), &AdamW::new(1e-3).build()?)?.with_communicator(&ranks)?;
//! trainer.fit(&DataLoader::new(data)?.with_communicator(&ranks)?, 3)?;
//! if ranks.rank() == 0 {
//!     model.save("trained.onnx")?;
//! }
//! # Ok(())
//! # }
//! ```

use std::ffi::{CString, c_char, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::{ptr, slice};

use ongrad_sys as sys;

use crate::ffi::{Handle, c_string, signed};
use crate::options::Options;
use crate::{DataLoader, Optimizer, Result, Tensor, Trainer};

/// The ranks of a job. Every rank must make the calls that involve it in the same order.
#[derive(Clone, Debug)]
pub struct Communicator {
    handle: Handle<sys::ongrad_communicator>,
    rank: usize,
    size: usize,
}

/// All the ranks that `mpirun` or `srun` has started. It starts MPI unless the process has.
///
/// The plug-in is the one that `ONGRAD_MPI_PLUGIN` names, or else lies beside the program or on the loader's path.
pub fn init() -> Result<Communicator> {
    start(&Options::default())
}

/// The same, through the plug-in at this path.
pub fn init_with_plugin(path: impl AsRef<Path>) -> Result<Communicator> {
    start(&Options::default().with("plugin", path.as_ref()))
}

fn start(options: &Options) -> Result<Communicator> {
    Communicator::from_handle(create!(ongrad_distributed_init(options.text()?.as_ptr()))?)
}

/// What moves bytes between the ranks, in place of MPI. Each method waits for the other ranks.
///
/// Any method that a later version adds will have a default.
pub trait Engine: Send + 'static {
    /// Overwrites the numbers with their sums over the ranks, the same bits on each.
    fn all_reduce_f32(&mut self, numbers: &mut [f32]) -> Result<()>;
    /// The same, in double precision.
    fn all_reduce_f64(&mut self, numbers: &mut [f64]) -> Result<()>;
    /// Fills `all` with the bytes of each rank in turn.
    fn all_gather(&mut self, own: &[u8], all: &mut [u8]) -> Result<()>;
    /// Overwrites the bytes with those of rank 0.
    fn broadcast(&mut self, bytes: &mut [u8]) -> Result<()>;
}

impl Communicator {
    /// Over an engine of your own.
    pub fn from_engine(engine: impl Engine, rank: usize, size: usize) -> Result<Self> {
        let (signed_rank, signed_size) = (signed(rank)?, signed(size)?);
        let host = Box::into_raw(Box::new(Host { engine: Box::new(engine), size, message: CString::default() }));
        let made = create!(ongrad_communicator_create(
            signed_rank,
            signed_size,
            Some(all_reduce),
            Some(all_gather),
            Some(broadcast),
            Some(release),
            host.cast()
        ));
        Self::from_handle(made.inspect_err(|_| unsafe { release(host.cast()) })?)
    }

    fn from_handle(handle: Handle<sys::ongrad_communicator>) -> Result<Self> {
        let rank = get!(ongrad_communicator_rank(handle.raw()))? as usize;
        let size = get!(ongrad_communicator_size(handle.raw()))? as usize;
        Ok(Self { handle, rank, size })
    }

    /// From 0.
    pub fn rank(&self) -> usize {
        self.rank
    }

    /// How many ranks there are.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Of each rank's floats. Every rank must call it, so it also waits for them.
    pub fn sum(&self, tensor: &Tensor<'_>) -> Result<Tensor<'static>> {
        Tensor::from_handle(create!(ongrad_communicator_sum(self.handle.raw(), tensor.handle.raw()))?)
    }

    /// In place of a step that this rank cannot begin. It returns an error, as that step does on the other ranks.
    pub fn fail(&self, message: &str) -> Result<()> {
        call!(ongrad_communicator_fail(self.handle.raw(), c_string(message)?.as_ptr()))
    }
}

impl Trainer {
    /// Before its first step. It refuses ranks whose models differ, and gives all the weights of rank 0. Each update,
    /// loss and metric is then that of the ranks' joint batch.
    pub fn with_communicator(self, ranks: &Communicator) -> Result<Self> {
        call!(ongrad_trainer_set_communicator(self.handle.raw(), ranks.handle.raw())).map(|()| self)
    }
}

impl DataLoader<'_> {
    /// It then gives this rank's part of each batch, so its batch size is that of the joint batch.
    pub fn with_communicator(self, ranks: &Communicator) -> Result<Self> {
        call!(ongrad_loader_set_communicator(self.handle.raw(), ranks.handle.raw())).map(|()| self)
    }
}

impl Optimizer {
    /// Its updates then take the sum of the ranks' gradients, and a trainer that is made with it has the communicator.
    pub fn with_communicator(self, ranks: &Communicator) -> Result<Self> {
        call!(ongrad_optimizer_set_communicator(self.handle.raw(), ranks.handle.raw())).map(|()| self)
    }
}

struct Host {
    engine: Box<dyn Engine>,
    size: usize,
    message: CString,
}

/// # Safety
/// `user` is the `Host` of a communicator, which makes one call at a time. So it is for the four functions below, whose
/// other pointers are to as many initialized elements as the header says.
unsafe fn answer(user: *mut c_void, call: impl FnOnce(&mut Host) -> Result<()>) -> *const c_char {
    let host = unsafe { &mut *user.cast::<Host>() };
    let message = match catch_unwind(AssertUnwindSafe(|| call(host))) {
        Ok(Ok(())) => return ptr::null(),
        Ok(Err(error)) => error.to_string().replace('\0', " "),
        Err(_) => "the engine panicked".into(),
    };
    host.message = CString::new(message).unwrap_or_default();
    host.message.as_ptr()
}

unsafe extern "C" fn all_reduce(user: *mut c_void, data: *mut c_void, count: u64, dtype: i32) -> *const c_char {
    unsafe {
        answer(user, |host| match dtype as u32 {
            sys::ONGRAD_FLOAT64 => host.engine.all_reduce_f64(slice::from_raw_parts_mut(data.cast(), count as usize)),
            _ => host.engine.all_reduce_f32(slice::from_raw_parts_mut(data.cast(), count as usize)),
        })
    }
}

unsafe extern "C" fn all_gather(user: *mut c_void, own: *const c_void, all: *mut c_void, size: u64) -> *const c_char {
    unsafe {
        let own = slice::from_raw_parts(own.cast(), size as usize);
        answer(user, |host| host.engine.all_gather(own, slice::from_raw_parts_mut(all.cast(), host.size * own.len())))
    }
}

unsafe extern "C" fn broadcast(user: *mut c_void, data: *mut c_void, size: u64) -> *const c_char {
    unsafe { answer(user, |host| host.engine.broadcast(slice::from_raw_parts_mut(data.cast(), size as usize))) }
}

unsafe extern "C" fn release(user: *mut c_void) {
    drop(unsafe { Box::from_raw(user.cast::<Host>()) });
}
