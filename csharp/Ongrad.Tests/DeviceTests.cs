namespace Ongrad.Tests;

public static class DeviceTests
{
    [Test]
    public static void AModelRunsOnTheDeviceOfTheProcess()
    {
        var software = Library.GetDevices().Single(device => device.Kind == "software");
        Assert.IsNull(software.Problem);
        using var model = Linear();
        try
        {
            Library.Device = "software";
            Assert.AreEqual(software.Name, Library.Device);
            using var profiler = Profiler.Start();
            AssertClose(model.Run(new float[,] { { 3, 4 }, { -1, 1 } })["y"], 11, 1);
            Assert.AreEqual(software.Name, profiler.GetRows().Single(row => row.Kernel == "matmul").Device);
        }
        finally
        {
            Library.Device = "cpu";
        }
    }

    [Test]
    public static void AMissingGpuIsAnError()
    {
        using var model = Linear();
        AssertThrows<DeviceException>("there is no GPU", () => Library.Device = "gpu");
        AssertThrows<DeviceException>(
            "there is no GPU",
            () => _ = new Trainer(model, Loss.MeanSquaredError(), new Sgd(0.1), new TrainerOptions { Device = "gpu" }));
    }
}
