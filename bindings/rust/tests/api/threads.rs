use ongrad::optim::Sgd;
use ongrad::*;

use crate::support::*;

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Tensor<'_>, TensorMap<'_>, Batch<'_>, DataLoader<'_>, Epoch<'_>, Error)>();
    is_shareable::<(Model, Tape, Trainer, Loss, Optimizer, Sgd, Schedule, TrainerOptions, History)>();
    is_shareable::<(Graph, Scope, Operation, Output, Input<'_>, Variable, Gradient, GradientRequest, ops::Clip)>();
    is_shareable::<(distributed::Communicator, Profiler, Operand, Attributes, registry::OperatorSchema)>();
};

#[test]
fn threads_take_turns_with_one_trainer_and_loader() -> Result<()> {
    let (shared, alone) = (line_trainer(Sgd::new(0.001).build())?, line_trainer(Sgd::new(0.001).build())?);
    let loader = DataLoader::new(&point())?;
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| {
                for batch in (0..100).flat_map(|_| loader.next_epoch().unwrap()) {
                    shared.step(&batch.unwrap()).unwrap();
                }
            });
        }
    });
    assert_eq!(loader.next_epoch()?.number(), 400);
    alone.fit(&loader, 400)?;
    assert_eq!(slope(shared.model()), slope(alone.model()));
    Ok(())
}

#[test]
fn threads_build_one_graph() -> Result<()> {
    let root = Scope::new_root_scope();
    std::thread::scope(|threads| {
        for _ in 0..4 {
            let mut scope = root.new_sub_scope("thread");
            threads.spawn(move || (0..100).for_each(|_| drop(ops::no_op(&mut scope).unwrap())));
        }
    });
    let names =
        root.graph().operations()?.iter().map(Operation::name).collect::<Result<std::collections::HashSet<_>>>()?;
    assert_eq!(names.len(), 400);
    Ok(())
}
