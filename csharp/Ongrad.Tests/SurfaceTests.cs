using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using Ongrad.Compat;

namespace Ongrad.Tests;

/// <summary>What would keep the public types from growing. LostTech's names have the form that is theirs.</summary>
public static class SurfaceTests
{
    private const BindingFlags Declared =
        BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    private static IEnumerable<Type> Classes => typeof(Model).Assembly.GetExportedTypes()
        .Where(type => type.IsClass && type.Namespace != typeof(OptimizerV2).Namespace);

    [Test]
    public static void TheInteropLayerIsHidden() => CollectionAssert.AreEquivalent(
        new[] { "Ongrad", "Ongrad.Compat" },
        typeof(Model).Assembly.GetExportedTypes().Select(type => type.Namespace).Distinct());

    [Test]
    public static void OnlyTheBasesOfOptionsCanBeDerivedFrom() => CollectionAssert.AreEquivalent(
        new[] { typeof(LossOptions), typeof(ScheduleOptions), typeof(OpAttributes) },
        Classes.Where(type => !type.IsSealed && type.GetConstructors(Declared | BindingFlags.NonPublic)
            .Any(constructor => constructor.IsPublic || constructor.IsFamily)));

    [Test]
    public static void ThereAreNoFieldsOrConstants() =>
        CollectionAssert.IsEmpty(Classes.SelectMany(type => type.GetFields(Declared)));

    [Test]
    public static void EveryOperatorCanGainAttributes() => CollectionAssert.IsEmpty(typeof(Ops).GetMethods(Declared)
        .Where(op => op.GetParameters()[^3].ParameterType.Name != $"{op.Name}Attributes"));

    [Test]
    public static void NothingCallsWhatTrimmingOrNativeAotWouldBreak()
    {
        var library = typeof(Model).Module;
        using var file = new PEReader(File.OpenRead(library.FullyQualifiedName));
        MemberInfo Resolve(int token, Type any) => library.ResolveMember(token, [any, any, any], [any, any, any])!;
        MemberInfo MemberOf(int token)
        {
            try
            {
                return Resolve(token, typeof(int));
            }
            catch (TypeLoadException) // The reference is in generic code that needs a class.
            {
                return Resolve(token, typeof(object));
            }
        }
        var risky =
            from reference in file.GetMetadataReader().MemberReferences
            let member = MemberOf(MetadataTokens.GetToken(reference))
            where member.IsDefined(typeof(RequiresDynamicCodeAttribute))
                || member.IsDefined(typeof(RequiresUnreferencedCodeAttribute))
                || member.IsDefined(typeof(DynamicallyAccessedMembersAttribute))
            select $"{member.DeclaringType}.{member.Name}";
        CollectionAssert.IsEmpty(risky);
    }

    [Test]
    public static void OnlyTheLibraryMakesReports()
    {
        Type[] reports =
        [
            typeof(ArgumentSchema),
            typeof(AttributeSchema),
            typeof(History),
            typeof(Inspection),
            typeof(LossEvaluation),
            typeof(NamedTensor),
            typeof(OperatorSchema),
            typeof(Port),
            typeof(ProfileRow),
            typeof(QuantLayerReport),
            typeof(QuantReport),
            typeof(SharedTensor),
            typeof(Signature),
            typeof(StoredTensor),
            typeof(TrainingFact),
            typeof(TrainingProgress),
            typeof(TrainingSummary),
            typeof(UnsupportedNode),
        ];
        CollectionAssert.IsEmpty(reports.SelectMany(type => type.GetConstructors()));
        CollectionAssert.IsEmpty(reports.SelectMany(type => type.GetProperties()).Where(property => property.CanWrite));
    }
}
