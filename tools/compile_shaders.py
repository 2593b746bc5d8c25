"""Compiles the shaders into the SPIR-V that the repository holds, so that a build needs no compiler of GLSL.

Usage: compile_shaders.py GLSLANG FOLDER
"""

import subprocess
import sys
from array import array
from collections.abc import Iterator
from pathlib import Path

CORE = Path(__file__).resolve().parents[1] / "core"

# From the SPIR-V specification.
HEADER_WORDS = 5
OP_SOURCE_EXTENSION, OP_NAME, OP_MEMBER_NAME, OP_FUNCTION, OP_DECORATE, OP_MEMBER_DECORATE = 4, 5, 6, 54, 71, 72
ARITHMETIC = {129, 131, 133, 136, 142, 148}  # FAdd, FSub, FMul, FDiv, VectorTimesScalar and Dot
RESTRICT, NON_WRITABLE, NO_CONTRACTION = 19, 24, 42

# No shader writes these. Saying so in GLSL would pass on to the tensors that they point to.
READ_ONLY_BLOCKS = {b"Record", b"Walk", b"Packing"}


def instructions_in(words: "array[int]") -> Iterator["array[int]"]:
    at = HEADER_WORDS
    while at < len(words):
        yield words[at : at + (words[at] >> 16)]
        at += words[at] >> 16


def finished(words: "array[int]") -> "array[int]":
    """Makes all arithmetic `precise`, without which NaN - NaN may be 0, and drops every name but the functions'."""
    body = [(each[0] & 0xFFFF, each) for each in instructions_in(words)]
    functions = {each[2] for opcode, each in body if opcode == OP_FUNCTION}
    names = {each[1]: each[2:].tobytes().rstrip(b"\0") for opcode, each in body if opcode == OP_NAME}
    added = [[3 << 16 | OP_DECORATE, each[2], NO_CONTRACTION] for opcode, each in body if opcode in ARITHMETIC]
    added += [
        [4 << 16 | OP_MEMBER_DECORATE, each[1], each[2], decoration]
        for opcode, each in body
        if opcode == OP_MEMBER_NAME and names[each[1]] in READ_ONLY_BLOCKS
        for decoration in (RESTRICT, NON_WRITABLE)
    ]
    result = words[:HEADER_WORDS]
    for opcode, each in body:
        if opcode in {OP_DECORATE, OP_MEMBER_DECORATE}:
            result.extend(word for decoration in added for word in decoration)
            added = []
        if opcode not in {OP_SOURCE_EXTENSION, OP_MEMBER_NAME} and (opcode != OP_NAME or each[1] in functions):
            result.extend(each)
    return result


def main(glslang: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted((CORE / "backends/vulkan/shaders").glob("*.comp")):
        target = folder / f"{source.stem}.spv"
        flags = [
            "--quiet",
            "--target-env",
            "vulkan1.2",
            f"-I{CORE}",
            "-P#extension GL_GOOGLE_include_directive : require",
        ]
        if source.stem == "chain":
            flags.append("--keep-uncalled")
        subprocess.run([glslang, *flags, source, "-o", target], check=True)
        target.write_bytes(finished(array("I", target.read_bytes())).tobytes())


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
