"""Jobs under real launchers, all on this machine."""

import os
import subprocess
import sys
from pathlib import Path

import mpi_job
import numpy as np
import pytest
from programs import BUILD, INSTALL, run

OPEN_MPI = "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca oob_tcp_if_include lo --mca pml ob1"
LAUNCHERS = {
    "shared memory": f"{OPEN_MPI} --mca btl self,vader",
    "TCP": f"{OPEN_MPI} --mca btl self,tcp --mca btl_tcp_if_include lo",
    "MPICH": "env UCX_TLS=self,sm mpirun.mpich -hosts 127.0.0.1 -iface lo",
}
JOB = sys.executable, mpi_job.__file__


def launch(launcher, size, *command, **environment):
    arguments = [*LAUNCHERS[launcher].split(), "-n", str(size), *map(str, command)]
    return subprocess.run(arguments, capture_output=True, text=True, timeout=120, env=os.environ | environment)


def results_of(launcher, size, folder):
    job = launch(launcher, size, *JOB, folder)
    assert job.returncode == 0, job.stderr
    first, *others = (dict(np.load(folder / f"rank{rank}.npz")) for rank in range(size))
    for other in others:
        np.testing.assert_equal(other, first)
    for name, expected in mpi_job.train(None).items():
        np.testing.assert_allclose(first[name], expected, rtol=0, atol=1e-5, err_msg=name)
    return first


@pytest.mark.parametrize("launcher", LAUNCHERS)
@pytest.mark.parametrize("size", [2, 3])
def test_all_ranks_have_the_same_bits_and_the_result_of_one_process(launcher, size, tmp_path):
    assert results_of(launcher, size, tmp_path)["threads"] <= max(os.cpu_count() // size, 1)


@pytest.mark.parametrize("launcher", ["shared memory", "MPICH"])
@pytest.mark.parametrize("ending", ["kill", "exception", "exit"])
def test_a_job_fails_when_a_rank_ends_and_resumes_on_more_ranks(launcher, ending, tmp_path):
    job = launch(launcher, 2, *JOB, tmp_path, ending)
    assert job.returncode != 0
    assert ending != "exit" or "rank 1 has ended" in job.stderr
    assert results_of(launcher, 3, tmp_path)["first_step"] == 7


@pytest.mark.parametrize(("launcher", "plugin"), [("shared memory", "mpich"), ("MPICH", "openmpi")])
def test_a_plugin_for_another_mpi_is_refused(launcher, plugin, tmp_path):
    path = str(INSTALL / f"lib/libongrad_{plugin}.so")
    job = launch(
        launcher,
        2,
        *JOB,
        tmp_path,
        ONGRAD_MPI_PLUGIN=path,
        UCX_TLS="self,sm",
        OMPI_MCA_btl="self",
        OMPI_MCA_oob_tcp_if_include="lo",
    )
    assert job.returncode != 0
    assert "built for another MPI than the launcher's" in job.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("launcher", "own", "other"), [("shared memory", "openmpi", "mpich"), ("MPICH", "mpich", "openmpi")]
)
def test_a_host_may_have_started_mpi(launcher, own, other, tmp_path):
    source, program, folder = Path(__file__).with_name("mpi_host.c"), tmp_path / "host", INSTALL / "lib"
    run(
        f"mpicc.{own}", source, "-o", program, f"-I{INSTALL}/include", f"-L{folder}", f"-Wl,-rpath,{folder}", "-longrad"
    )
    job = launch(launcher, 3, program)
    assert (job.returncode, job.stdout.count("sum 6")) == (0, 3), job.stderr
    assert (
        "loaded another MPI" in launch(launcher, 2, program, ONGRAD_MPI_PLUGIN=f"{folder}/libongrad_{other}.so").stderr
    )


@pytest.mark.parametrize(
    ("command", "environment"),
    [
        ([BUILD / "cargo/debug/examples/ranks"], {"LD_LIBRARY_PATH": str(INSTALL / "lib")}),
        ([BUILD / "dotnet/tests/Ongrad.Tests", "ranks"], {}),
    ],
    ids=["Rust", "C#"],
)
def test_the_other_languages_find_the_plugin(command, environment):
    job = launch("shared memory", 2, *command, **environment)
    assert (job.returncode, job.stdout.count("sum 3")) == (0, 2), job.stderr
