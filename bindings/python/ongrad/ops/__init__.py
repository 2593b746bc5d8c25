"""A function for every operator, at the newest opset, which adds it to the graph of its inputs.

Each returns an `…Inst`, which has the operation as `op`, and its outputs and inputs under the operator's own names.
Operators on subgraphs and sequences can only come from a file.
"""

from .generated import *  # noqa: F403
