// Usage: Ongrad.Tests [CLASS | CLASS.TEST ...], Ongrad.Tests scenario MODEL FOLDER, or Ongrad.Tests bench | ranks
using System.Reflection;
using Ongrad.Tests;

if (args is ["scenario", var model, var folder]) return Scenario.Run(model, folder);
if (args is ["ranks"]) return DistributedTests.PrintSumOfRanks();
if (args is ["bench"]) return Benchmark.Run();

var (passed, failed) = (0, 0);
foreach (var test in typeof(Support).Assembly.GetTypes().SelectMany(type => type.GetMethods()))
{
    var (suite, name) = (test.DeclaringType!.Name, $"{test.DeclaringType.Name}.{test.Name}");
    if (!test.IsDefined(typeof(TestAttribute)) || (args.Length > 0 && !args.Intersect([suite, name]).Any())) continue;
    try
    {
        test.CreateDelegate<Action>()();
        passed++;
    }
    catch (Exception failure)
    {
        Console.WriteLine($"FAILED {name}\n{failure}\n");
        failed++;
    }
}
Console.WriteLine($".NET: {passed} passed, {failed} failed");
return failed == 0 && passed > 0 ? 0 : 1;
