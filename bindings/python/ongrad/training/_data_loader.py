from collections.abc import Iterator, MutableMapping, Sequence
from typing import Any

from .._columns import require_one_index
from .._convert import Array, ArrayLike, as_array, whole_number
from .._data import DataLoader
from .._errors import UnsupportedError
from .._frames import named_parts
from ._common import Tensor, check_device, random_generator


def as_column(y: ArrayLike) -> Array:
    target = as_array(y, "target y")
    return target[:, None] if target.ndim == 1 else target


class OrtDataLoader:
    """Batches of `batch_size` consecutive rows, from random starts or in turn. `len` counts the rows.

    A `batch_size` of 0 or less means all rows. `random_state` seeds the starts; by default `np.random.seed` does.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        batch_size: int = 20,
        device: str = "cpu",
        random_iter: bool = True,
        random_state: Any = None,
    ) -> None:
        check_device(device)
        require_one_index(named_parts(X, y, sample_weight))
        weights = () if sample_weight is None else (as_array(sample_weight, "sample_weight").ravel(),)
        self.data_np: tuple[Array, ...] = (as_array(X, "input X"), as_column(y), *weights)
        self.batch_size = whole_number(batch_size, "batch_size")
        self.device = device
        self.random_iter = random_iter
        self._random = None if random_state is None else random_generator(random_state)
        self._core_loader(0)  # Refuses arrays whose rows differ.

    @property
    def data_ort(self) -> tuple[Tensor, ...]:
        return tuple(map(Tensor, self.data_np))

    def __len__(self) -> int:
        return len(self.data_np[0])

    def _core_loader(self, seed: int) -> DataLoader:
        x, y, *weights = self.data_np
        size = self.batch_size if self.batch_size > 0 else max(x.size, 1)
        return DataLoader(
            x, y, size, bool(self.random_iter), seed, sample_weights=weights[0] if weights else None, windows=True
        )

    def _next_loader(self) -> DataLoader:
        seed = int((self._random or random_generator(None)).integers(2**63)) if self.random_iter else 0
        return self._core_loader(seed)

    def iter_numpy(self) -> Iterator[tuple[Array, ...]]:
        """One epoch of (X, y), or of (X, y, w)."""
        return iter(self._next_loader().next_epoch())

    def iter_ortvalue(self) -> Iterator[tuple[Tensor, ...]]:
        return (tuple(map(Tensor, batch)) for batch in self.iter_numpy())

    def iter_bind(self, bind: Any, names: Sequence[str]) -> Iterator[int]:
        """Points the inputs named X, y and w at each batch, and yields its number of rows.

        `bind` is a dict or ONNX Runtime's IOBinding. `names` ends with the name of a learning rate, which is not used.
        """
        if len(names) != len(self.data_np) + 1:
            raise UnsupportedError(f"there are {len(names)} names; expected {len(self.data_np) + 1}")
        point = bind.__setitem__ if isinstance(bind, MutableMapping) else bind.bind_cpu_input
        for batch in self.iter_numpy():
            for name, array in zip(names[:-1], batch, strict=True):
                point(name, array)
            yield len(batch[0])

    def __repr__(self) -> str:
        return f"{type(self).__name__}(..., ..., batch_size={self.batch_size}, device={self.device!r})"
