"""Products of matrices, and determinants."""

from .common import case, each, floats, real, run_reference, whole


def einsum(equation, *shapes, **options):
    return case(*(real(*shape) for shape in shapes), equation=equation, **options)


CASES = {
    "Det": each(
        case(real(3, 3)),
        case(real(2, 1, 4, 4), opset=11),
        case(real(2, 1, 1), opset=22),
        case(floats([[0, 2], [3, 0]])),
        case(real(0, 2, 2)),
        # Singular, yet as smooth as anywhere: the gradient is the matrix of cofactors.
        case(floats([[1, 2], [2, 4]]), opset=22),
        case(floats([[1, 2, 0], [2, 4, 0], [1, 1, 3]]), opset=22),
        tolerance=1e-5,
    ),
    "Einsum": [
        einsum("ij,jk->ik", (2, 3), (3, 4)),
        einsum("bij, bkj -> bki", (2, 2, 3), (2, 4, 3), opset=12),
        einsum("ij,jk", (2, 3), (3, 4)),
        einsum("ba", (2, 3)),
        einsum("aB", (2, 3), oracle=run_reference),
        einsum("ij->", (2, 3)),
        einsum("ijk->ki", (2, 3, 2)),
        einsum("ii->i", (3, 3)),
        einsum("ii", (3, 3)),
        einsum("iji,j->ij", (2, 3, 2), (3,)),
        einsum("i,i", (4,), (4,)),
        einsum("i,j->ij", (2,), (3,)),
        einsum("ij,k->i", (2, 3), (2,)),
        einsum(",ij->ji", (), (2, 3)),
        einsum("ij,ij->ij", (2, 3), (1, 3)),
        einsum("...ii->...i", (2, 3, 3)),
        einsum("...ij,...jk->...ik", (2, 1, 2, 3), (1, 3, 3, 2)),
        einsum("i...,i...", (3, 2), (3, 2)),
        einsum("bi,oij,bj->bo", (2, 3), (2, 3, 2), (2, 2)),
        einsum("ij,jk->ik", (2, 0), (0, 3)),
        case(whole(2, 3), whole(3), equation="ij,j->i"),
    ],
    "Gemm": [
        case(real(3, 4), real(4, 5), real(5)),
        case(real(4, 3), real(5, 4), real(3, 1), transA=1, transB=1, alpha=0.5, beta=2.0),
        case(real(3, 4), real(5, 4), transB=1),
        case(real(3, 4), real(4, 2), real(1), beta=0.25, opset=9),
    ],
    "MatMul": [
        case(real(3, 4), real(4, 5)),
        case(real(2, 3, 4), real(4, 2)),
        case(real(2, 1, 3, 4), real(3, 4, 2)),
        case(real(3, 4), real(2, 4, 2)),
        case(real(4), real(2, 4, 3)),
        case(real(2, 3, 4), real(4)),
        case(real(4), real(4), opset=7),
    ],
}
