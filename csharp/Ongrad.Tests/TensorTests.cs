namespace Ongrad.Tests;

public static class TensorTests
{
    [Test]
    public static void ArraysOfAnyRankAreSharedInRowMajorOrder()
    {
        var array = new float[,] { { 1, 2, 3 }, { 4, 5, 6 } };
        Tensor tensor = array;
        array[1, 0] = 9;
        Assert.AreEqual("Float32[2, 3]", tensor.ToString());
        AssertClose(Graph.RunOp("Transpose", [tensor])[0], 1, 9, 2, 5, 3, 6);
        Assert.AreEqual("Float32[3, 1, 2]", tensor.Reshape([3, 1, 2]).ToString());
    }

    [Test]
    public static void ASliceOfMemoryIsShared()
    {
        var array = Floats(1, 2, 3, 4);
        var tensor = Tensor.From(array.AsMemory(1, 2), [2, 1]);
        array[2] = 7;
        AssertClose(Graph.RunOp("Neg", [tensor])[0], -2, -7);
    }

    [Test]
    public static void EachElementTypeSurvivesARoundTrip()
    {
        static void Check<T>(DType dtype, T value) where T : unmanaged
        {
            var copy = Graph.RunOp("Identity", [Tensor.Scalar(value)])[0];
            Assert.AreEqual((dtype, value, 0), (copy.DType, copy.ToScalar<T>(), copy.Shape.Length));
        }
        Check(DType.Float64, Math.PI);
        Check(DType.Bool, true);
        Check(DType.Int8, sbyte.MinValue);
        Check(DType.UInt8, byte.MaxValue);
        Check(DType.Int16, short.MinValue);
        Check(DType.UInt16, ushort.MaxValue);
        Check(DType.Int32, int.MinValue);
        Check(DType.UInt32, uint.MaxValue);
        Check(DType.Int64, long.MinValue);
        Check(DType.UInt64, ulong.MaxValue);
        Assert.AreEqual("Float32[0, 3]", Graph.RunOp("Identity", [new float[0, 3]])[0].ToString());
    }

    [Test]
    public static void HalfPrecisionInputsConvert()
    {
        using var model = Linear();
        AssertClose(model.Run(new Half[,] { { (Half)3, (Half)4 } })["y"], 11);
        AssertClose(model.Run(Tensor.From(new ushort[,] { { 0x3F80, 0x4000 } }).Reinterpret(DType.BFloat16))["y"], 5);
    }
}
