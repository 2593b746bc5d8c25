"""Runs the program of docs/distributed.md with that page's own commands, under Open MPI on this machine."""

import os
import shlex
import sys
from pathlib import Path

import numpy as np
import ongrad as og
import pytest
from manual import MODEL, ROOT, arrays, blocks_of, copy_model, loss_of, run

PAGE = "docs/distributed.md"
LOCAL = "--allow-run-as-root --oversubscribe --mca oob_tcp_if_include lo --mca pml ob1 --mca btl self,vader"
PROGRAMS = {"mpirun": f"mpirun.openmpi {LOCAL}", "mpicc": "mpicc.openmpi", "python": shlex.quote(sys.executable)}
BEFORE = "import numpy as np\nimages, labels = np.load('images.npy'), np.load('labels.npy')\n"
AFTER = "open(f'rank {ranks.rank} of {ranks.size}', 'x').write(open('/proc/self/maps').read())\n"


def commands():
    launch, build_plugin = (block.code for block in blocks_of(PAGE, "sh"))
    return launch, build_plugin


def run_in_shell(script, folder):
    """The page's Python is "train.py" there, and each of its ranks leaves a list of the libraries that it loaded."""
    (folder / "bin").mkdir(parents=True)
    for name, command in PROGRAMS.items():
        (folder / "bin" / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / "bin" / name).chmod(0o755)
    (folder / "capi").symlink_to(ROOT / "capi")
    copy_model(folder)
    for name, array in arrays().items():
        np.save(folder / name, array)
    (folder / "train.py").write_text(BEFORE + "".join(block.code for block in blocks_of(PAGE, "python")) + AFTER)
    environment = {
        "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
        "PYTHONPATH": str(Path(og.__file__).parents[1]),
        "OMPI_MCA_oob_tcp_if_include": "lo",
        "OMPI_MCA_pml": "ob1",
        "OMPI_MCA_btl": "self,vader",
    }
    run("sh", "-ec", script, cwd=folder, env=os.environ | environment)
    return og.Model.load(folder / "trained.onnx"), sorted(folder.glob("rank *"))


def test_four_ranks_train_as_one_does_without_a_launcher(tmp_path):
    launch, _ = commands()
    together, ranks = run_in_shell(launch, tmp_path / "together")
    assert [path.name for path in ranks] == [f"rank {rank} of 4" for rank in range(4)]
    alone, ranks = run_in_shell("python train.py", tmp_path / "alone")
    assert [path.name for path in ranks] == ["rank 0 of 1"]
    assert loss_of(together) < loss_of(og.Model.load(MODEL)) - 0.1
    assert loss_of(together) == pytest.approx(loss_of(alone), abs=1e-3)


def test_a_plugin_that_is_compiled_by_hand_is_used(tmp_path):
    launch, build_plugin = commands()
    _, ranks = run_in_shell(build_plugin + launch, tmp_path)
    assert [str(tmp_path / "libongrad_mpi.so") in path.read_text() for path in ranks] == [True] * 4
