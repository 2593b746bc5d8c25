using System.Text.RegularExpressions;

namespace Ongrad.Tests;

/// <summary>Runs the samples of docs/dotnet.md, from which the project file makes <see cref="Samples"/>.</summary>
public static partial class ManualTests
{
    [Test]
    public static void TheSamplesPrintWhatThePageSays()
    {
        var page = File.ReadAllText(Path.Combine(AppContext.BaseDirectory, "dotnet.md"));
        Assert.AreEqual(page.Split("```").Length / 2, Samples.Length, "a block is not marked as csharp");

        using var model = new TemporaryFile("model.onnx");
        File.Copy(MlpPath, model.Path);
        var printed = Printed(Samples, Path.GetDirectoryName(model.Path)!);
        Assert.AreEqual(Promise().Matches(page).Select(line => line.Groups[1].Value).ToArray(), printed);
    }

    private static string[] Printed(Action[] samples, string folder)
    {
        using var printed = new StringWriter();
        var (console, usualFolder) = (Console.Out, Environment.CurrentDirectory);
        Console.SetOut(printed);
        Environment.CurrentDirectory = folder;
        try
        {
            foreach (var sample in samples) sample();
        }
        finally
        {
            Console.SetOut(console);
            Environment.CurrentDirectory = usualFolder;
        }
        return printed.ToString().Split(Environment.NewLine, StringSplitOptions.RemoveEmptyEntries);
    }

    [GeneratedRegex(@"Console\.WriteLine.* // ([^\r\n]*)")]
    private static partial Regex Promise();
}
