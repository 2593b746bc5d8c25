import numpy as np
import ongrad as og
import pytest

ROWS = np.arange(10)


def epoch(loader):
    return np.concatenate([target for _, target in loader]).tolist()


def test_each_row_comes_once_with_its_target_and_the_last_batch_is_short():
    loader = og.DataLoader({"a": ROWS * 2.0, "b": np.outer(ROWS, [1, 1])}, ROWS, batch_size=4)
    batches = list(loader)
    assert [len(target) for _, target in batches] == [4, 4, 2]
    assert len(loader) == 3
    assert sorted(np.concatenate([target for _, target in batches])) == ROWS.tolist()
    for inputs, target in batches:
        np.testing.assert_array_equal(inputs["a"], target * 2.0, strict=True)
        np.testing.assert_array_equal(inputs["b"], np.outer(target, [1, 1]), strict=True)


def test_any_epoch_can_be_taken_without_moving_on():
    loader = og.DataLoader(ROWS, ROWS, batch_size=3)
    second = epoch(loader.epoch(1))
    assert repr(loader.next_epoch()) == "Epoch(number=0, first_batch=0, batches=4)"
    assert epoch(loader) == second != epoch(loader.epoch(0))
    with pytest.raises(og.InvalidArgumentError, match="number is -1"):
        loader.epoch(-1)


def test_the_order_follows_the_seed_and_the_epoch():
    def two_epochs(**options):
        loader = og.DataLoader(ROWS, ROWS, batch_size=3, **options)
        return epoch(loader), epoch(loader)

    first, second = two_epochs(seed=1)
    assert first != second
    assert two_epochs(seed=1) == (first, second)
    assert two_epochs(seed=2)[0] not in (first, second)
    assert two_epochs(shuffle=False) == (ROWS.tolist(), ROWS.tolist())


def test_every_order_is_about_equally_likely():
    loader = og.DataLoader(ROWS[:3], ROWS[:3])
    _, counts = np.unique([epoch(loader) for _ in range(1200)], axis=0, return_counts=True)
    assert len(counts) == 6
    assert counts.min() > 150


def test_a_bare_array_with_no_target_stays_bare():
    [(inputs, target)] = og.DataLoader(ROWS, batch_size=np.int64(99), shuffle=False)
    assert inputs.tolist() == ROWS.tolist()
    assert target is None


def test_arrays_are_borrowed():
    rows = ROWS.copy()
    loader = og.DataLoader(rows, rows, shuffle=False)
    rows[0] = 77
    assert epoch(loader)[0] == 77


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (({"x": ROWS}, ROWS[:9]), r"the target is int64 \[9\]; expected 10 rows, like input 'x'"),
        ((ROWS[:0],), "at least one row"),
        (({},), "no inputs"),
        ((ROWS, ROWS, 0), "batch_size is 0"),
        ((ROWS, ROWS, 2.5), "batch_size is 2.5; expected a whole number"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(og.InvalidArgumentError, match=message):
        og.DataLoader(*arguments)
