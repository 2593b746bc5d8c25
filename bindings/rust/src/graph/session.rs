//! tensorflow-rust's way to run a graph. The variables live in the graph, so a session holds nothing else.

use std::ffi::c_int;

use crate::{Element, Error, Graph, Operation, Output, Result, RunOptions, Tensor};

/// The options of a [`Session`]. There are none: [`set_num_threads`](crate::set_num_threads) serves the whole process.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SessionOptions {}

impl SessionOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }
}

/// Runs a graph. All the sessions of one graph share its variables, and see the operations that are added later.
///
/// ```
/// use ongrad::{DataType, Scope, Session, SessionOptions, SessionRunArgs, Tensor, ops};
///
/// let scope = &mut Scope::new_root_scope();
/// let x = ops::Placeholder::new().dtype(DataType::Float).build(scope)?;
/// let y = ops::mul(&x, 2.0, scope)?;
/// let session = Session::new(&SessionOptions::new(), scope.graph())?;
///
/// let mut args = SessionRunArgs::new();
/// args.add_feed(&x, 0, &Tensor::scalar(4.0_f32)?);
/// let doubled = args.request_fetch(&y, 0);
/// session.run(&mut args)?;
/// assert_eq!(args.fetch::<f32>(doubled)?[0], 8.0);
/// # Ok::<(), ongrad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session {
    graph: Graph,
}

impl Session {
    /// A session of this graph.
    pub fn new(_options: &SessionOptions, graph: &Graph) -> Result<Self> {
        graph.raw().map(|_| Self { graph: graph.clone() })
    }

    /// Runs the targets and computes the fetches, which `args` then holds. The same `args` can run again.
    pub fn run(&self, args: &mut SessionRunArgs<'_>) -> Result<()> {
        args.results.clear();
        let feeds: Vec<_> = args.feeds.iter().map(|(output, value)| (output, value)).collect();
        args.results = self.graph.run_with_options(&args.fetches, &args.targets, &feeds, &args.options)?;
        Ok(())
    }
}

/// Names one result among the [`SessionRunArgs`] that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FetchToken(usize);

/// The feeds, fetches and targets of a run, and afterwards its results.
#[derive(Clone, Debug, Default)]
pub struct SessionRunArgs<'a> {
    feeds: Vec<(Output, Tensor<'a>)>,
    fetches: Vec<Output>,
    targets: Vec<Operation>,
    options: RunOptions,
    results: Vec<Tensor<'static>>,
}

impl<'a> SessionRunArgs<'a> {
    /// Nothing to feed, fetch or run.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets a tensor stand in for an output of an operation, with no copy. It replaces an earlier feed of that output.
    pub fn add_feed(&mut self, operation: &Operation, index: c_int, value: &Tensor<'a>) {
        let output = Output { operation: operation.clone(), index };
        self.feeds.retain(|(fed, _)| *fed != output);
        self.feeds.push((output, value.clone()));
    }

    /// Asks for the value of an output of an operation.
    pub fn request_fetch(&mut self, operation: &Operation, index: c_int) -> FetchToken {
        self.fetches.push(Output { operation: operation.clone(), index });
        FetchToken(self.fetches.len() - 1)
    }

    /// Asks that an operation runs for its effect.
    pub fn add_target(&mut self, operation: &Operation) {
        self.targets.push(operation.clone());
    }

    /// Sets the options of the run, such as training mode.
    pub fn set_run_options(&mut self, options: RunOptions) {
        self.options = options;
    }

    /// The elements of a result, in row-major order. They must be of type `T`.
    pub fn fetch<T: Element>(&self, token: FetchToken) -> Result<Vec<T>> {
        self.fetch_tensor(token)?.to_vec()
    }

    /// A result with its shape, and with no copy.
    pub fn fetch_tensor(&self, token: FetchToken) -> Result<Tensor<'static>> {
        let not_run = || Error::invalid(format!("fetch {} has no result; run the session first", token.0));
        self.results.get(token.0).cloned().ok_or_else(not_run)
    }
}
