import os
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import ongrad as og
import pytest
from building import make_model, node


def python(code, **environment):
    command = [sys.executable, "-c", f"import ongrad as og; {code}"]
    result = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    return (result.stdout + result.stderr).strip()


def test_the_environment_forces_an_instruction_set():
    assert python("print(og.instruction_set())", ONGRAD_ISA="reference") == "reference"
    assert python("print(og.instruction_set())", ONGRAD_ISA="") != "reference"
    assert "ONGRAD_ISA is 'mmx', but this processor runs 'reference'" in python(
        "og.instruction_set()", ONGRAD_ISA="mmx"
    )


def test_the_default_thread_count():
    show = "print(og.get_num_threads())"
    assert python(show, ONGRAD_NUM_THREADS="3") == "3"
    assert (
        python(f"import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); {show}", ONGRAD_NUM_THREADS="")
        == "1"
    )
    assert "ONGRAD_NUM_THREADS is 'many'" in python(show, ONGRAD_NUM_THREADS="many")


def test_inputs_are_not_copied():
    model = make_model([node("ReduceSum", ["x"], ["y"])], ["x"], ["y"])
    x = np.ones(1 << 20, np.float32)
    tracemalloc.start()
    assert model.run({"x": x})["y"] == x.size
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < x.nbytes / 10


@pytest.fixture
def no_forced_switches():
    """Another thread then runs only when this one lets go of the GIL."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(interval)


def test_a_step_lets_go_of_the_gil(no_forced_switches):
    model = make_model([node("MatMul", ["x", "w"], ["y"])], ["x"], ["y"], {"w": np.ones((200, 200), np.float32)})
    trainer, x = og.Trainer(model, "mse", og.optim.SGD(0)), np.ones((200, 200), np.float32)
    go, ran = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: go.wait() and ran.set())
    other.start()
    go.set()
    ran_during_a_step = any(trainer.step(x, x) and ran.is_set() for _ in range(5000))
    other.join()
    assert ran_during_a_step


def test_only_operators_that_pass_a_gradient_say_so():
    has_gradient = {entry["name"]: entry["has_gradient"] for entry in og.operators()}
    assert all(has_gradient[name] for name in ("Add", "Cast", "If", "SequenceAt"))
    assert not any(has_gradient[name] for name in ("And", "Shape", "ArgMax", "StopGradient"))
