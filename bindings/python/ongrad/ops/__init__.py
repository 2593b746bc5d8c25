"""A function for every operator, at the newest opset, which adds it to the graph of its inputs.

Each returns an `…Inst`, which has the operation as `op`, and its outputs and inputs under the operator's own names.
Operators on subgraphs and sequences can only come from a file.
"""

from .._public import publish
from .generated import *  # noqa: F403
from .generated import __all__ as __all__

__dir__ = publish(__name__)
