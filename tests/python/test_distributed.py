"""Data-parallel training, with threads for ranks. tests/languages/test_mpi.py has real processes."""

import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import ongrad as og
import pytest
from building import DATA, declare, linear_model, make_model, node, normal, subgraph
from ongrad import ops

X, LABELS = normal(23, 4), np.arange(23) % 3


class Threads:
    def __init__(self, rank, shared, barrier):
        self.rank, self.shared, self.barrier, self.sums = rank, shared, barrier, []

    def everyones(self, own):
        self.shared[self.rank] = own.copy()
        self.barrier.wait(30)
        stacked = np.stack(self.shared)
        self.barrier.wait(30)
        return stacked

    def all_reduce(self, numbers):
        self.sums.append(numbers.nbytes)
        numbers[:] = self.everyones(numbers).sum(0)

    def all_gather(self, own, everyones):
        everyones[:] = self.everyones(own)

    def broadcast(self, data):
        data[:] = self.everyones(data)[0]


def on_ranks(size, body):
    shared, barrier = [None] * size, threading.Barrier(size)

    def run(rank):
        engine = Threads(rank, shared, barrier)
        ranks = og.distributed.Communicator.from_engine(engine, rank, size)
        ranks.engine = engine
        return body(ranks)

    with ThreadPoolExecutor(size) as pool:
        return list(pool.map(run, range(size)))


def assert_like_one_process(size, body):
    """`body` gives a dict of arrays, and takes None for no communicator."""
    expected, (first, *others) = body(None), on_ranks(size, body)
    for name in expected:
        np.testing.assert_allclose(first[name], expected[name], rtol=1e-5, atol=1e-6, err_msg=name)
        for other in others:
            np.testing.assert_array_equal(other[name], first[name], err_msg=name)


def assert_fails_on_all(body, error, message, size=2):
    def checked(ranks):
        with pytest.raises(error, match=message):
            body(ranks)
        return ranks.sum(np.float32(1))  # They are still in step.

    assert on_ranks(size, checked) == [size] * size


def rank_of(ranks):
    return ranks.rank if ranks else 0


def own_model(ranks):
    model = linear_model()
    model.weights["b"] += rank_of(ranks)
    return model


@pytest.mark.parametrize("size", [1, 2, 3, 5])
@pytest.mark.parametrize(
    "options",
    [{}, {"reduction": "sum"}, {"class_weights": [1, 5, 0]}, {"accumulate": 2, "clip_norm": 0.1}, {"freeze": "b"}],
)
def test_a_fit_with_uneven_and_empty_shards_is_that_of_the_joint_batches(size, options):
    labels = np.where(np.arange(23) % 5 == 0, -100, LABELS)

    def train(ranks):
        model = own_model(ranks)
        loader, held_out = (og.DataLoader(X, labels, batch_size=rows, communicator=ranks) for rows in (7, 11))
        trainer = og.Trainer(model, optimizer=og.optim.SGD(0.05, 0.9), communicator=ranks, **options)
        history = trainer.fit(loader, 3, validation=held_out, metrics="accuracy")
        return {**model.weights, **history.curves, "steps": history.step_losses, **trainer.evaluate(held_out)}

    assert_like_one_process(size, train)


def test_the_shards_of_a_loader_make_up_its_batches():
    shards = on_ranks(3, lambda ranks: [x for x, _ in og.DataLoader(X, batch_size=7, communicator=ranks)])
    assert [[len(x) for x in batches] for batches in shards] == [[3, 3, 3, 1], [2, 2, 2, 1], [2, 2, 2, 0]]
    for (joint, _), *parts in zip(og.DataLoader(X, batch_size=7), *shards, strict=True):
        np.testing.assert_array_equal(np.concatenate(parts), joint)


@pytest.mark.parametrize("by_tape", [False, True])
def test_a_loop_of_the_callers_own(by_tape):
    def train(ranks):
        model = own_model(ranks)
        trainer = og.Trainer(model, "mse", og.optim.Adam(0.01, communicator=ranks))
        for x, y in og.DataLoader(X, X[:, :3], batch_size=11, communicator=ranks):
            if by_tape:
                tape = trainer.forward(x)
                trainer.apply(tape, {"y": (tape.outputs["y"] - y) / max(y.size, 1)})
            else:
                trainer.step(x, y)
        return model.weights

    assert_like_one_process(3, train)


@pytest.mark.parametrize("as_loader", [False, True])
def test_ranks_with_data_of_their_own_may_have_fewer_batches(as_loader):
    def train(ranks):
        rows = [[X[:8], X[8:12]], [X[:4]], [X[4:8], X[8:12]]][0 if ranks is None else ranks.rank + 1]
        batches = [(x, x[:, :3]) for x in rows]
        if ranks and as_loader:
            batches = og.DataLoader(np.concatenate(rows), np.concatenate(rows)[:, :3], batch_size=4, shuffle=False)
        model = own_model(ranks)
        history = og.Trainer(model, "mse", og.optim.SGD(0.1), communicator=ranks).fit(batches, 2, validation=batches)
        return {**model.weights, **history.curves}

    assert_like_one_process(2, train)


def test_a_weight_that_only_some_ranks_reach_gets_their_share():
    branches = {
        f"{name}_branch": subgraph([node("Mul", ["x", weight], [name])], [], [name])
        for name, weight in (("then", "up.weight"), ("else", "down.weight"))
    }
    stored = {name: np.array([1, 2], "f") for name in ("up.weight", "down.weight")}

    def train(ranks):
        model = make_model([node("If", ["flag"], ["y"], **branches)], ["x", declare("flag", bool, [])], ["y"], stored)
        trainer = og.Trainer(model, "output", og.optim.SGD(1), communicator=ranks)
        trainer.step({"x": np.ones((1 + 2 * ranks.rank, 2), "f"), "flag": np.array(ranks.rank == 0)})
        return model.weights["up.weight"].tolist(), model.weights["down.weight"].tolist()

    assert on_ranks(2, train) == [([0.875, 1.875], [0.625, 1.625])] * 2


def test_running_statistics_stay_equal_and_dropout_differs():
    images = normal(9, 3, 8, 8)

    def train(ranks):
        model = og.Model.load(DATA / "resnet.onnx")
        trainer = og.Trainer(model, optimizer=og.optim.SGD(0), batch_norm="live", communicator=ranks)
        trainer.step(*next(iter(og.DataLoader(images, LABELS[:9], communicator=ranks))))
        statistics = [each["name"] for each in model.inspect()["constants"] if "running statistic" in each["reason"]]
        dropping = og.Trainer(
            linear_model(node("Dropout", ["h"], ["y"])), "mse", og.optim.SGD(0), dropout=True, communicator=ranks
        )
        return {name: model.weights[name] for name in statistics}, dropping.forward(X).outputs["y"] == 0

    (expected, _), ((first, mask), (second, other_mask)) = train(None), on_ranks(2, train)
    np.testing.assert_equal(first, second)
    earliest = next(name for name in expected if "mean" in name)
    np.testing.assert_allclose(first[earliest], expected[earliest], atol=1e-6)
    assert not np.array_equal(first[earliest], og.Model.load(DATA / "resnet.onnx").weights[earliest])
    assert 0.3 < np.mean(mask != other_mask) < 0.7


def test_gradients_travel_in_few_messages():
    def train(ranks):
        nodes = [node("Gemm", [f"h{i}", f"w{i}", f"b{i}"], [f"h{i + 1}"]) for i in range(40)]
        stored = {
            f"{kind}{i}": normal(*shape) / 20 for i in range(40) for kind, shape in (("w", (200, 200)), ("b", (200,)))
        }
        og.Trainer(make_model(nodes, ["h0"], ["h40"], stored), "output", og.optim.SGD(0), communicator=ranks).step(
            normal(2, 200)
        )
        return ranks.engine.sums

    sums = on_ranks(2, train)[0]
    assert len(sums) == 3  # the outcome, and two buckets
    assert sum(sums) > 40 * 200 * 201 * 4


@pytest.mark.parametrize(
    ("x", "labels", "error", "message"),
    [
        (X * np.nan, LABELS, og.NotFiniteError, "rank 1: .*NaN"),
        (X, LABELS + 5, og.InvalidArgumentError, "rank 1: .*label"),
    ],
)
def test_a_step_that_fails_on_one_rank_is_refused_on_all(x, labels, error, message):
    def train(ranks):
        model = linear_model()
        trainer = og.Trainer(model, optimizer=og.optim.SGD(1), communicator=ranks)
        with pytest.raises(error, match=message):
            trainer.step(*((x, labels) if ranks.rank == 1 else (X, LABELS)))
        np.testing.assert_array_equal(model.weights["w"], linear_model().weights["w"])
        return trainer.step(X, LABELS), trainer.step_count

    assert (
        on_ranks(3, train)
        == [(pytest.approx(og.Trainer(linear_model(), optimizer=og.optim.SGD(1)).step(X, LABELS)), 1)] * 3
    )


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ({"model": lambda: linear_model(node("Relu", ["h"], ["y"]))}, "nodes differ"),
        ({"model": lambda: linear_model(classes=5)}, "shapes of their weights"),
        ({"train": "w"}, "other weights to train"),
        ({"optimizer": og.optim.SGD(2)}, "another optimizer"),
        ({"optimizer": og.optim.SGD(1, weight_decay=0.1)}, "another optimizer"),
        ({"clip_norm": 1}, "other options"),
    ],
)
def test_ranks_that_differ_are_refused_at_the_start(other, message):
    def start(ranks):
        options = {"model": linear_model, "optimizer": og.optim.SGD(1)} | (other if ranks.rank == 1 else {})
        og.Trainer(options.pop("model")(), communicator=ranks, **options)

    assert_fails_on_all(start, og.InvalidArgumentError, f"rank 1 has .*{message}")


def test_a_frozen_weight_must_stay_equal_too():
    def body(ranks):
        trainer = og.Trainer(linear_model(), optimizer=og.optim.SGD(1), freeze="w", communicator=ranks)
        trainer.model.weights["w"] *= ranks.rank
        trainer.step(X, LABELS)

    assert_fails_on_all(body, og.InvalidArgumentError, "on every rank")


def test_an_empty_batch_is_refused_on_the_ranks_that_have_run_out_too():
    def body(ranks):
        batches = [(X, LABELS), (X[:0], LABELS[:0])][: 2 - ranks.rank]
        og.Trainer(linear_model(), optimizer=og.optim.SGD(1), communicator=ranks).fit(batches)

    assert_fails_on_all(body, og.InvalidArgumentError, "empty on every rank")


def test_one_rank_stops_a_fit_with_checkpoints_just_after_all_set_the_rate(tmp_path):
    def body(ranks):
        trainer = og.Trainer(linear_model(), optimizer=og.optim.SGD(1), communicator=ranks)

        def on_epoch(*_):
            trainer.learning_rate /= 2
            return "stop" if ranks.rank == 1 else None

        return len(trainer.fit([(X, LABELS)], epochs=3, on_epoch=on_epoch, checkpoint=tmp_path / "run").step_losses)

    assert on_ranks(2, body) == [1, 1]


def test_ranks_that_drift_apart_or_out_of_step_are_told():
    def stepping(mistake):
        def body(ranks):
            trainer = og.Trainer(linear_model(), optimizer=og.optim.SGD(1), communicator=ranks)
            if ranks.rank == 0:
                mistake(trainer)
            trainer.step(X, LABELS)

        return body

    assert_fails_on_all(stepping(lambda trainer: setattr(trainer, "learning_rate", 2)), og.Error, "on every rank")
    assert_fails_on_all(
        stepping(lambda trainer: trainer.model.weights.__setitem__("b", X[0, :3])), og.Error, "on every rank"
    )
    assert_fails_on_all(stepping(lambda trainer: trainer.evaluate([(X, LABELS)])), og.CommunicationError, "out of step")
    assert_fails_on_all(lambda ranks: og.DataLoader(X, seed=ranks.rank, communicator=ranks), og.Error, "seed")
    assert_fails_on_all(lambda ranks: ranks.sum(X[ranks.rank :]), og.Error, "another dtype or shape")
    assert_fails_on_all(
        lambda ranks: og.Trainer(linear_model(), optimizer=og.optim.SGD(1)).fit(
            og.DataLoader(X, LABELS, communicator=ranks)
        ),
        og.InvalidArgumentError,
        "the trainer has none",
    )
    assert_fails_on_all(
        lambda ranks: og.Trainer(linear_model(), optimizer=og.optim.SGD(1), communicator=ranks).step(X[:0], LABELS[:0]),
        og.InvalidArgumentError,
        "empty on every rank",
    )


def fitted(ranks, path=None, stops_after=None, **options):
    model = own_model(ranks)
    trainer = og.Trainer(model, optimizer=og.optim.Adam(0.05), communicator=ranks)

    def on_step(progress):
        if progress.step == stops_after:
            raise KeyboardInterrupt

    loader = og.DataLoader(X, LABELS, batch_size=5, communicator=ranks)
    history = trainer.fit(loader, 3, checkpoint=path, **{"on_step": on_step} | options)
    return {**model.weights, "steps": history.step_losses}


@pytest.mark.parametrize(("before", "after"), [(2, 3), (3, 1)])
def test_rank_0_writes_the_checkpoint_and_any_number_resume(before, after, tmp_path):
    def interrupted(ranks):
        with pytest.raises(KeyboardInterrupt):
            fitted(ranks, tmp_path / f"{ranks.rank}", 7, checkpoint_every=1)

    on_ranks(before, interrupted)
    assert [path.name for path in tmp_path.iterdir()] == ["0"]
    assert_like_one_process(after, lambda ranks: fitted(ranks, ranks and tmp_path / f"{ranks.rank}", resume=True))


def test_a_checkpoint_that_cannot_be_written_or_read_fails_on_all(tmp_path):
    assert_fails_on_all(lambda ranks: fitted(ranks, tmp_path / "no/file"), og.MissingFileError, "rank 0")

    def load(ranks):
        og.Trainer(linear_model(), optimizer=og.optim.SGD(1), communicator=ranks).load_checkpoint(tmp_path / "none")

    assert_fails_on_all(load, og.MissingFileError, "rank 0")


@pytest.mark.parametrize("step", [3, 5])
def test_one_rank_can_stop_the_fit_of_all(step, tmp_path):
    def train(ranks):
        stops = ranks is None or ranks.rank == 1
        return fitted(
            ranks, ranks and tmp_path / "run", on_step=lambda at: "stop" if stops and at.step == step else None
        )

    assert_like_one_process(3, train)


def table_steps(ranks, scales=False):
    """Rank 0 looks up three rows, rank 1 one of the same, and rank 2 none."""
    g = og.Graph()
    table, w = g.variable("table", normal(6, 2) + rank_of(ranks)), g.variable("w", normal(2, dtype=np.float64))
    seen, rows = g.variable("seen", np.int64(0), trainable=False), g.input("rows", "int32", [None])
    with g.control_dependencies([seen.assign_add(1)]):
        scores = ops.Cast(ops.Gather(table, rows).output, to=11).output * w
    loss = ops.ReduceSum(scores * scores, keepdims=0).reduced
    step = og.optim.SGD(0.02, 0.5, communicator=ranks).minimize(loss, scale_loss_by_num_replicas=scales)
    with g.control_dependencies([step]):
        updated = w * 1
    own = np.array([[1, 4, 1], [4], []][ranks.rank] if ranks else [1, 4, 1, 4], np.int32)
    for _ in range(3):
        value, _, after = g.run([loss, step, updated], {rows: own})
    return {
        "table": table.value,
        "w": w.value,
        "after": after,
        "seen": seen.value,
        "loss": ranks.sum(value) if ranks else value,
    }


def test_a_graphs_update_sums_dense_and_sparse_gradients():
    assert_like_one_process(3, table_steps)


@pytest.mark.parametrize(("scales", "expected"), [(False, -6), (True, -2)])
def test_scale_loss_by_num_replicas_makes_that_sum_a_mean(scales, expected):
    def train(ranks):
        w = og.Graph().variable("w", np.float32(0))
        optimizer = og.optim.SGD(1, communicator=ranks)
        pairs = optimizer.compute_gradients(w * (ranks.rank + 1), scale_loss_by_num_replicas=scales)
        w.graph.run(optimizer.apply_gradients(pairs))
        return w.value

    assert on_ranks(3, train) == [pytest.approx(expected)] * 3


def test_a_graphs_update_that_fails_on_one_rank_is_refused_on_all():
    def train(ranks):
        g = og.Graph()
        w, x = g.variable("w", np.float32(1)), g.input("x", "float32", [])
        step = og.optim.SGD(1, communicator=ranks).minimize(w * x)
        with pytest.raises(og.NotFiniteError, match="rank 1"):
            g.run(step, {x: np.float32([1, np.inf][ranks.rank])})
        with pytest.raises(og.InvalidArgumentError, match=r"rank 0: .*not fed"):
            g.run(step, {x: np.float32(1)} if ranks.rank else {})
        return w.value

    assert on_ranks(2, train) == [1, 1]


def test_a_broken_engine_and_bad_arguments_are_named():
    ranks = og.distributed.Communicator.from_engine(Threads(0, [], None), 0, 2)
    with pytest.raises(og.CommunicationError, match="IndexError"):
        ranks.sum(X)
    with pytest.raises(og.InvalidArgumentError, match="the rank is 2"):
        og.distributed.Communicator.from_engine(Threads(0, [], None), 2, 2)
    with pytest.raises(og.WrongTypeError, match="all_reduce"):
        og.distributed.Communicator.from_engine(object(), 0, 1)
    with pytest.raises(og.WrongTypeError, match="communicator is of type int"):
        og.DataLoader(X, communicator=2)
    with pytest.raises(og.MissingFileError, match=r"MPI plug-in.*/no/plugin\.so"):
        og.distributed.init(plugin="/no/plugin.so")
    with pytest.raises(og.UnsupportedError, match="not Ongrad's MPI plug-in"):
        og.distributed.init(plugin="libm.so.6")


@pytest.mark.parametrize("call", ["step", "fit", "sum"])
def test_an_argument_that_one_rank_cannot_convert_fails_all(call):
    def body(ranks):
        trainer = og.Trainer(linear_model(), optimizer=og.optim.SGD(0.1), communicator=ranks)
        x = [[1], [2, 3]] if ranks.rank == 1 else X
        calls = {"step": trainer.step, "fit": lambda *batch: trainer.fit([batch]), "sum": lambda x, _: ranks.sum(x)}
        calls[call](x, LABELS)

    assert_fails_on_all(body, og.InvalidArgumentError, "is not an array")


def test_a_rank_can_fail_the_step_of_the_others():
    def body(ranks):
        trainer = og.Trainer(linear_model(), optimizer=og.optim.SGD(0.1), communicator=ranks)
        ranks.fail("no shard") if ranks.rank == 1 else trainer.step(X, LABELS)

    assert_fails_on_all(body, og.InvalidArgumentError, "rank 1: no shard")


def test_ranks_whose_teachers_differ_are_refused():
    def body(ranks):
        og.Trainer(linear_model(), optimizer=og.optim.SGD(0.1), teacher=own_model(ranks), communicator=ranks)

    assert_fails_on_all(body, og.InvalidArgumentError, "ranks differ")


@pytest.mark.parametrize("fault", ["momentum", "ragged feed", "feed that no gradient needs"])
def test_a_graphs_update_fails_on_all_ranks(fault):
    def body(ranks):
        graph, is_odd = og.Graph(), ranks.rank == 1
        x, other = graph.input("x", np.float32, [2]), graph.input("other", np.float32, [2])
        optimizer = og.optim.SGD(0.1, 0.5 if is_odd and fault == "momentum" else 0.9, communicator=ranks)
        update = optimizer.minimize(ops.ReduceSum(x * graph.variable("w", np.ones(2, np.float32))))
        bad = {"ragged feed": [[1], [2, 3]], "feed that no gradient needs": [1, 2, 3]}.get(fault, [1, 2])
        graph.run([update, other + 1], {x: [1, 2], other: bad if is_odd else [1, 2]})

    assert_fails_on_all(body, og.InvalidArgumentError, "ranks differ" if fault == "momentum" else "other")


def test_layers_train_in_a_graph_with_ranks():
    def body(ranks):
        g, rows = og.Graph(), normal(8, 3) + 1
        y = og.layers.batch_norm(g.constant(rows), name="n")
        update = og.optim.SGD(0.1, communicator=ranks).minimize(y * normal(8, 3), scale_loss_by_num_replicas=True)
        live, _ = g.run([y, update])
        np.testing.assert_allclose(g.output("n.running_mean").value, 0.1 * rows.mean(0), rtol=1e-5)
        return {"y": live, "weight": g.output("n.weight").value}

    assert_like_one_process(2, body)
