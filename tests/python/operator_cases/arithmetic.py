"""Elementwise arithmetic, comparisons and logic."""

import numpy as np

from .common import between, binary, case, flags, float32, floats, natural, positive, real, unary, unary_since, whole


def arithmetic():
    return [*binary(positive), case(real(3), positive(3), opset=7), case(whole(7), [1, -2, 3, -4, 5, 2, -1])]


def comparison():
    return [
        case(whole(6, 5).astype(float), whole(5).astype(float)),
        case(whole(6, 5, dtype=np.int32), whole(5, dtype=np.int32)),
    ]


def variadic():
    return [case(real(3)), case(real(2, 3), real(3), real(2, 1)), case(real(2), real(2), opset=8)]


def within_one(*shape):
    return between(-0.9, 0.9, *shape)


def above_one(*shape):
    return between(1.2, 5, *shape)


def bitwise():
    return [
        *binary(whole),
        case(natural(256, 7, dtype=np.uint8), natural(256, 7, dtype=np.uint8), opset=18),
        case(whole(5, dtype=np.int16), np.int16(-3)),
    ]


def special_values():
    return floats([1.5, np.inf, -np.inf, np.nan, 0])


CASES = {
    "Abs": [*unary(), case(whole(5))],
    "Acos": unary_since(7, within_one),
    "Acosh": unary_since(9, above_one),
    "Add": arithmetic(),
    "And": binary(flags),
    "Asin": unary_since(7, within_one),
    "Asinh": [*unary_since(9), case(real(9) * 1000)],
    "Atan": [*unary_since(7), case(real(9) * 1000)],
    "Atanh": unary_since(9, within_one),
    "BitShift": [
        case(natural(256, 2, 4, dtype=np.uint8), natural(8, 4, dtype=np.uint8), direction="LEFT"),
        case(natural(1 << 32, 6, dtype=np.uint32), natural(32, 6, dtype=np.uint32), direction="RIGHT", opset=11),
        case(np.array([1, 3, (1 << 64) - 1], np.uint64), np.uint64(62), direction="LEFT"),
        case(np.array([1, 1 << 63, (1 << 64) - 1], np.uint64), np.uint64(1), direction="RIGHT"),
    ],
    "BitwiseAnd": bitwise(),
    "BitwiseNot": [*unary_since(18, whole), case(natural(256, 5, dtype=np.uint8))],
    "BitwiseOr": bitwise(),
    "BitwiseXor": bitwise(),
    "Ceil": unary(),
    "Cos": [*unary_since(7), case(real(9) * 10)],
    "Cosh": unary_since(9),
    "Div": arithmetic(),
    "Equal": [*comparison(), case(flags(6), flags(6))],
    "Erf": [*unary_since(9), case(real(9) * 10)],
    "Exp": unary(),
    "Floor": unary(),
    "Greater": comparison(),
    "GreaterOrEqual": comparison(),
    "IsInf": [
        case(special_values()),
        case(special_values(), detect_negative=0, opset=10),
        case(special_values(), detect_positive=0),
        case(special_values(), detect_negative=0, detect_positive=0),
    ],
    "IsNaN": [case(special_values()), case(special_values(), opset=9), case(real(0, 2))],
    "Less": comparison(),
    "LessOrEqual": comparison(),
    "Log": unary(positive),
    "Max": variadic(),
    "Mean": variadic(),
    "Min": variadic(),
    "Mod": [
        *binary(positive, fmod=1),
        case(real(12) * 5, floats([1.3, -0.7] * 6), fmod=1, opset=10),
        case([7, -7, 7, -7, 6, 0], [3, 3, -3, -3, -3, 5]),
        case([7, -7, 7, -7, 6, 0], [3, 3, -3, -3, -3, 5], fmod=1),
        case(natural(256, 6, dtype=np.uint8), np.uint8(7)),
        case([(1 << 60) + 1], [10]),
    ],
    "Mul": arithmetic(),
    "Neg": [*unary(), case(whole(5))],
    "Not": unary(flags),
    "Or": binary(flags),
    "Pow": [*binary(positive), case(real(6), [2, 3, 0, 1, 4, -1]), case(whole(4), [0, 1, 2, 3])],
    "Reciprocal": unary(positive),
    "Round": [*unary_since(11), case(float32([-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]), opset=11)],
    "Sign": [*unary(), case(whole(9))],
    "Sin": [*unary_since(7), case(real(9) * 10)],
    "Sinh": unary_since(9),
    "Sqrt": unary(positive),
    "Sub": arithmetic(),
    "Sum": variadic(),
    "Tan": unary_since(7, within_one),
    "Where": [case(flags(4, 3), real(3), real(4, 1)), case(flags(5), whole(5), whole(5), opset=9)],
    "Xor": binary(flags),
}
