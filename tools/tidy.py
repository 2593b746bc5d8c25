"""Runs clang-tidy on every source of a build, skipping those that have passed and not changed since.

Each file is parsed by itself, so this also finds an include that only a unity build supplies.

Usage: python tools/tidy.py BUILD_DIR
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy"
ROOT = Path(__file__).resolve().parents[1]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ongrad" / "tidy"


def fingerprint(entry: dict[str, str], setup: bytes) -> str:
    """Covers the flags and every file of ours that the source includes, wherever the checkout is."""
    arguments = shlex.split(entry["command"])
    del arguments[arguments.index("-o") : arguments.index("-o") + 2]
    rule = subprocess.run([*arguments, "-MM"], cwd=entry["directory"], capture_output=True, text=True, check=True)
    digest = hashlib.sha256(setup + " ".join(arguments).replace(str(ROOT), "").encode())
    for path in shlex.split(rule.stdout.replace("\\\n", ""))[1:]:
        digest.update(Path(entry["directory"], path).read_bytes())
    return digest.hexdigest()


def passes(entry: dict[str, str], setup: bytes) -> bool:
    record = PASSED / fingerprint(entry, setup)
    if record.exists():
        return True
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
        result = subprocess.run([TIDY, "--quiet", "-p", folder, entry["file"]], capture_output=True, text=True)
    if result.returncode == 0:
        record.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    # One entry for each file is enough, though the tuned kernels have one for each instruction set.
    entries = {entry["file"]: entry for entry in json.loads((build / "compile_commands.json").read_text())}
    ours = [entry for file, entry in entries.items() if not Path(file).is_relative_to(build)]
    setup = subprocess.check_output([TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failures = list(pool.map(lambda entry: passes(entry, setup), ours)).count(False)
    print(f"clang-tidy: {len(ours) - failures} of {len(ours)} files are clean")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
