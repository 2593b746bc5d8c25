"""Makes an ONNX file of a language model with ONNX Runtime's model builder: build_decoder.py NAME int4|fp32 FOLDER."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from huggingface_hub import snapshot_download

# conda's onnx comes first, since the builder's wheel would load the system's older C++ runtime.
BUILDER = "import onnx, runpy; runpy.run_module('onnxruntime_genai.models.builder', run_name='__main__')"


def build(name: str, precision: str, folder: Path) -> None:
    source = snapshot_download(name, allow_patterns=["*.json", "*.safetensors", "*.txt"])
    with tempfile.TemporaryDirectory() as cache:
        command = sys.executable, "-c", BUILDER, "-e", "cpu", "-p", precision
        options = "-i", source, "-o", folder, "-c", cache, "--extra_options", "hf_token=false"
        subprocess.run(
            [*command, *options], check=True, stdout=subprocess.DEVNULL, env=os.environ | {"TQDM_DISABLE": "1"}
        )


if __name__ == "__main__":
    build(sys.argv[1], sys.argv[2], Path(sys.argv[3]))
