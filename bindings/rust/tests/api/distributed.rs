use std::iter::zip;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use ongrad::distributed::{self, Communicator, Engine};
use ongrad::optim::Sgd;
use ongrad::{Batch, Batches, DataLoader, Error, ErrorKind, GradientRequest, Result, Scope, Tensor, ops};

use crate::support::*;

/// One of two threads.
struct Pair {
    rank: usize,
    to_other: Sender<Vec<f64>>,
    from_other: Receiver<Vec<f64>>,
}

impl Pair {
    /// What rank 0 has, and what rank 1 has.
    fn exchange(&self, own: impl Iterator<Item = f64>) -> Result<[Vec<f64>; 2]> {
        let own: Vec<f64> = own.collect();
        self.to_other.send(own.clone()).map_err(Error::external)?;
        let mut both = [own, self.from_other.recv().map_err(Error::external)?];
        both.rotate_left(self.rank);
        Ok(both)
    }
}

impl Engine for Pair {
    fn all_reduce_f32(&mut self, numbers: &mut [f32]) -> Result<()> {
        let [first, second] = self.exchange(numbers.iter().map(|&x| x.into()))?;
        zip(zip(first, second), numbers).for_each(|((a, b), sum)| *sum = (a + b) as f32);
        Ok(())
    }

    fn all_reduce_f64(&mut self, numbers: &mut [f64]) -> Result<()> {
        let [first, second] = self.exchange(numbers.iter().copied())?;
        zip(zip(first, second), numbers).for_each(|((a, b), sum)| *sum = a + b);
        Ok(())
    }

    fn all_gather(&mut self, own: &[u8], all: &mut [u8]) -> Result<()> {
        zip(self.exchange(own.iter().map(|&x| x.into()))?.concat(), all).for_each(|(byte, x)| *x = byte as u8);
        Ok(())
    }

    fn broadcast(&mut self, bytes: &mut [u8]) -> Result<()> {
        let [first, _] = self.exchange(bytes.iter().map(|&x| x.into()))?;
        zip(first, bytes).for_each(|(byte, x)| *x = byte as u8);
        Ok(())
    }
}

fn on_two_ranks<T: Send>(body: impl Fn(Communicator) -> Result<T> + Sync) -> [Result<T>; 2] {
    let ((to_first, from_second), (to_second, from_first)) = (channel(), channel());
    let first = Pair { rank: 0, to_other: to_second, from_other: from_second };
    let second = Pair { rank: 1, to_other: to_first, from_other: from_first };
    thread::scope(|threads| {
        let other = threads.spawn(|| body(Communicator::from_engine(second, 1, 2)?));
        [Communicator::from_engine(first, 0, 2).and_then(&body), other.join().unwrap()]
    })
}

#[test]
fn two_ranks_take_the_step_of_their_joint_batch() {
    for result in on_two_ranks(|ranks| {
        let loader = DataLoader::new(&Batch::new(floats(&[1.0; 3]), floats(&[1.0, 2.0, 6.0]))?)?;
        let trainer = line_trainer(Sgd::new(0.25).build())?.with_communicator(&ranks)?;
        let losses = trainer.fit(&loader.with_communicator(&ranks)?, 1)?.losses;
        Ok((losses[0], slope(trainer.model())))
    }) {
        let (loss, slope) = result.unwrap();
        assert_close(loss, 26.0 / 3.0);
        assert_close(slope, 2.0);
    }
}

#[test]
fn a_graph_starts_from_rank_0_and_takes_the_mean_gradient() {
    for result in on_two_ranks(|ranks| {
        let (scope, own) = (&mut Scope::new_root_scope(), ranks.rank() as f32);
        let w = scope.variable("w", &Tensor::scalar(10.0 + own)?)?;
        let loss = ops::mul(&w, scope.constant(&Tensor::scalar(2.0 + 2.0 * own)?)?, scope)?;
        let request = GradientRequest::from(loss).scale_loss_by_num_replicas(true);
        let step = Sgd::new(1.0).build()?.with_communicator(&ranks)?.minimize(request, None, scope)?;
        scope.graph().run_targets([&step], &[])?;
        assert_eq!(ranks.sum(&Tensor::scalar(0.5_f64)?)?.to_scalar::<f64>()?, 1.0);
        ranks.sum(&w.value()?)?.to_scalar::<f32>()
    }) {
        assert_eq!(result, Ok(14.0));
    }
}

#[test]
fn a_batch_that_one_rank_cannot_make_fails_both() {
    for result in on_two_ranks(|ranks| {
        let trainer = line_trainer(Sgd::new(0.25).build())?.with_communicator(&ranks)?;
        let is_first = ranks.rank() == 0;
        assert_invalid(if is_first { trainer.step(&point()).map(drop) } else { ranks.fail("no shard") }, "no shard");
        let batch = || if is_first { Ok(point()) } else { Err(Error::external(std::io::Error::other("no disk"))) };
        Ok(trainer.fit(Batches::from_fn(|_| Ok([batch()])), 1).unwrap_err().to_string())
    }) {
        assert!(result.unwrap().contains("no disk"));
    }
}

#[test]
fn an_engines_error_and_a_missing_plugin_are_reported() {
    let [first, _] =
        on_two_ranks(|ranks| if ranks.rank() == 0 { ranks.sum(&floats(&[1.0])).map(drop) } else { Ok(()) });
    assert_fails(first, ErrorKind::Communication, "closed channel");
    assert_fails(distributed::init_with_plugin("/no/plugin.so"), ErrorKind::FileNotFound, "/no/plugin.so");
}
