namespace Ongrad;

public sealed partial class Tensor
{
    /// <summary>What lies at these positions of the first axes, over the same memory. ^1 is the last.</summary>
    public Tensor this[params Index[] indices]
    {
        get
        {
            if (Require.NotNull(indices).Length > Shape.Length)
                throw new InvalidArgumentException($"{indices.Length} indices are too many for {this}");
            var (start, length) = (0L, Length);
            for (var axis = 0; axis < indices.Length; axis++)
            {
                var position = PositionOf(indices[axis], axis);
                if (position < 0 || position >= Shape[axis])
                    throw new InvalidArgumentException($"index {indices[axis]} is outside axis {axis} of {this}");
                length /= Shape[axis];
                start += position * length;
            }
            return new(_type, _elements.Slice((int)start, (int)length), Shape.AsSpan()[indices.Length..]);
        }
    }

    /// <summary>A range of the first axis, over the same memory.</summary>
    public Tensor this[Range rows]
    {
        get
        {
            if (Shape.IsEmpty) throw new InvalidArgumentException($"{this} is a scalar, which has no rows");
            var (first, end) = (PositionOf(rows.Start, 0), PositionOf(rows.End, 0));
            if (first < 0 || first > end || end > Shape[0])
                throw new InvalidArgumentException($"the range {rows} is outside axis 0 of {this}");
            var rowLength = Length / Math.Max(Shape[0], 1);
            var elements = _elements.Slice((int)(first * rowLength), (int)((end - first) * rowLength));
            return new(_type, elements, [end - first, .. Shape.AsSpan()[1..]]);
        }
    }

    /// <summary>One element, with an index for each axis.</summary>
    public T At<T>(params Index[] indices) where T : unmanaged => Require.NotNull(indices).Length == Shape.Length
        ? this[indices].ToScalar<T>()
        : throw new InvalidArgumentException($"{this} needs {Shape.Length} indices, not {indices.Length}");

    private long PositionOf(Index index, int axis) => index.IsFromEnd ? Shape[axis] - index.Value : index.Value;
}
