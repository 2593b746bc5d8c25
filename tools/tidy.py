"""Runs clang-tidy on every source of a build, skipping those that have passed and not changed since.

Most of the time goes on headers, so the sources of a target are checked as one text. Only if that has findings is each
checked by itself, to say where they are.

Usage: python tools/tidy.py BUILD_DIR [--each-file]
--each-file takes five times as long, and also finds an include that only a file's neighbours supply.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy"
ROOT = Path(__file__).resolve().parents[1]
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "ongrad" / "tidy"
RULES = ROOT / ".clang-tidy"

Command = tuple[str, ...]  # a compiler and its flags


def fingerprint(command: Command, source: Path, setup: bytes) -> str:
    """Covers the flags and every file of ours that the source includes, wherever the checkout is."""
    rule = subprocess.run([*command, "-MM", source], capture_output=True, text=True, check=True)
    digest = hashlib.sha256(setup + " ".join(command).replace(str(ROOT), "").encode())
    for path in shlex.split(rule.stdout.replace("\\\n", ""))[1:]:
        digest.update(Path(path).read_bytes())
    return digest.hexdigest()


def findings(command: Command, source: Path, setup: bytes) -> str:
    record = PASSED / fingerprint(command, source, setup)
    if record.exists():
        return ""
    tidy = [TIDY, "--quiet", f"--config-file={RULES}", str(source), "--", *command[1:]]
    result = subprocess.run(tidy, capture_output=True, text=True)
    if result.returncode != 0:
        return result.stdout or result.stderr or f"{source}: clang-tidy failed"
    record.touch()
    return ""


def findings_in_unit(command: Command, sources: list[Path], setup: bytes) -> str:
    if len(sources) > 1:
        with tempfile.TemporaryDirectory() as folder:
            # Joined rather than included, since some checks look only at the main file.
            joined = Path(folder, sources[0].name)
            joined.write_bytes(b"".join(source.read_bytes() for source in sources))
            folders = sorted({f"-iquote{source.parent}" for source in sources})
            if not findings((*command, *folders), joined, setup):
                return ""
    return "".join(findings(command, source, setup) for source in sources)


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    # One entry for each file is enough, though the tuned kernels have one for each instruction set.
    entries = {Path(entry["file"]): entry for entry in json.loads((build / "compile_commands.json").read_text())}
    units: dict[tuple[Command, str], list[Path]] = defaultdict(list)
    for source, entry in sorted(entries.items()):
        if source.is_relative_to(build):
            continue
        *command, _, output, _, _ = shlex.split(entry["command"])  # which ends in -o OUTPUT -c SOURCE
        is_alone = "--each-file" in sys.argv or source.suffix == ".c"
        units[tuple(command), output if is_alone else output.partition(".dir/")[0]].append(source)
    setup = subprocess.check_output([TIDY, "--version"]) + RULES.read_bytes()
    PASSED.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = "".join(pool.map(lambda unit: findings_in_unit(unit[0], units[unit], setup), units))
    print(found or f"clang-tidy: {sum(map(len, units.values()))} files are clean")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
