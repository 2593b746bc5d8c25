from typing import Self

from . import _native
from ._convert import Path, json_from, path_text
from ._records import ProfileRow
from ._reprs import call_repr


class Profiler:
    """Times all that Ongrad computes in this process, from now until `stop` or the end of a `with` block."""

    def __init__(self) -> None:
        self._handle = _native.profiler_start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        _native.profiler_stop(self._handle)

    @property
    def rows(self) -> list[ProfileRow]:
        """The slowest first."""
        return [ProfileRow(**row) for row in json_from(_native.profiler_report(self._handle))["rows"]]

    def save_trace(self, path: Path) -> None:
        """Writes the first 200,000 kernel calls as JSON, for chrome://tracing or Perfetto."""
        _native.profiler_save_trace(self._handle, path_text(path))

    def __repr__(self) -> str:
        rows = self.rows
        return call_repr(self, {"rows": len(rows), "seconds": round(sum(row.seconds for row in rows), 6)})

    def __str__(self) -> str:
        lines = [
            f"{1e3 * row.seconds:9.3f} {row.calls:6} {row.gflops:8.1f} {row.bytes / 1e6:9.1f}"
            f"  {row.kernel:22} {row.node}"
            for row in self.rows
        ]
        return "\n".join([f"{'ms':>9} {'calls':>6} {'GFLOP/s':>8} {'MB':>9}  {'kernel':22} node", *lines])
