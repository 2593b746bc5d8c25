"""Prints the C# options, reports, layers and initializers. Usage: python csharp_records.py LIBRARY"""

import html
import re
import sys

from records import NOTICE, Field, Record, comment, pascal_case, read_records, type_name

TYPES = {
    "adamw": "AdamW",
    "attach_lora": "LoraOptions",
    "binary_cross_entropy": "BinaryCrossEntropyOptions",
    "cross_entropy": "CrossEntropyOptions",
    "fact": "TrainingFact",
    "layer_report": "QuantLayerReport",
    "rmsprop": "RmsProp",
    "rmsprop_convention": "RmsPropConvention",
    "summary": "TrainingSummary",
    "velocity": "VelocitySgd",
    "weight_group": "WeightGroup",
}
MEMBERS = {
    "dtype": "DType",
    "key_dtype": "KeyDType",
    "mae": "MeanAbsoluteError",
    "mse": "MeanSquaredError",
    "optional": "IsOptional",
    "sequence": "IsSequence",
    "takes_nan": "TakesNaN",
    "type": "OpType",
    "wrt": "WithRespectTo",
}
LOSS_FACTORIES = {"mse": "MeanSquaredError", "output": "ModelOutput"}
IN_CONSTRUCTOR = {("weight_group", "weights"), ("data_loader", "batch_size")}
OPTION_TYPES = {
    "axis": "int",
    "count": "int",
    "flag": "bool",
    "integer": "long",
    "number": "double",
    "pair": "(double First, double Second)",
    "path": "string",
    "setting": "Hyperparameter",
    "text": "string",
    "unsigned": "long",
}
REPORT_TYPES = OPTION_TYPES | {"count": "long", "dtype": "DType"}
PARAMETER_TYPES = OPTION_TYPES | {"sizes": "Sizes", "tensor": "Operand"}
READERS = {"bool": "Flag", "double": "Number", "DType": "RequiredDType", "long": "Integer", "string": "Text"}
ENTRIES = "(string, object?)[]"

records = read_records(sys.argv[1])
bases = {record.base.name for record in records.values() if record.base}


def class_of(record: Record) -> str:
    if record.kind != "loss" or record.name in TYPES:
        return type_name(record, TYPES)
    return f"{pascal_case(record.name)}LossOptions" if record.fields else "LossOptions"


def member_of(field: Field) -> str:
    return MEMBERS.get(field.name, pascal_case(field.name))


def csharp_type(spelling: str, scalars: dict[str, str]) -> str:
    if spelling.endswith("?"):
        return f"{csharp_type(spelling[:-1], scalars)}?"
    if spelling.startswith("["):
        return f"IReadOnlyList<{csharp_type(spelling[1:-1], scalars)}>"
    return scalars[spelling] if spelling in scalars else class_of(records[spelling])


def read(spelling: str, json: str) -> str:
    if spelling == "dtype?":
        return f"{json}.DType"
    if spelling.endswith("?"):
        return f"{json}.IsNull ? default({csharp_type(spelling, REPORT_TYPES)}) : {read(spelling[:-1], json)}"
    if spelling.startswith("["):
        return f"{json}.List(item => {read(spelling[1:-1], 'item')})"
    name = csharp_type(spelling, REPORT_TYPES)
    return f"{json}.{READERS[name]}" if name in READERS else f"new {name}({json})"


def marked_up(text: str) -> str:
    return re.sub("`(.*?)`", r"<c>\1</c>", html.escape(text, quote=False))


def summary(text: str, indent: str = "") -> list[str]:
    return comment(f"<summary>{marked_up(text)}</summary>", f"{indent}/// ")


def option_members(record: Record, entries: str, *first: str) -> list[str]:
    """A property for each option, and then `entries`, which lists them for the core."""
    fields = [field for field in record.fields if (record.name, field.name) not in IN_CONSTRUCTOR]
    lines = ["{"]
    for field in fields:
        declared = f"{csharp_type(field.type, OPTION_TYPES)}? {member_of(field)}"
        lines += [*summary(field.text, "    "), f"    public {declared} {{ get; init; }}"]
    items = [*first, *(f'("{field.name}", {member_of(field)})' for field in fields)]
    return [*lines, f"\n    {entries} =>\n    [", *(f"        {item}," for item in items), "    ];\n}"]


def options(record: Record) -> list[str]:
    is_base = record.name in bases
    if record.base:
        head = f"public {'abstract' if is_base else 'sealed'} class {class_of(record)} : {class_of(record.base)}"
        members = option_members(record, f"internal override {ENTRIES} Entries", ".. base.Entries")
        if is_base:
            members.insert(1, f"    private protected {class_of(record)}() {{ }}\n")
    else:
        head = f"public {'' if is_base else 'sealed partial '}class {class_of(record)}"
        members = option_members(record, f"internal {'virtual ' if is_base else ''}{ENTRIES} Entries")
    return [*summary(record.doc), head, *members]


def loss(record: Record) -> list[str]:
    factory, taken = LOSS_FACTORIES.get(record.name, pascal_case(record.name)), class_of(record)
    lines = ["public sealed partial class Loss\n{", *summary(record.doc, "    ")]
    lines.append(f'    public static Loss {factory}({taken}? options = null) => new("{record.name}", options);\n}}')
    if taken != "LossOptions":
        lines += [
            "",
            *options(Record(record.name, "loss", f"The options of `Loss.{factory}`.", record.base, record.fields)),
        ]
    return lines


def optimizer(record: Record) -> list[str]:
    base = f'Optimizer("{record.name}", learningRate)'
    head = f"public sealed partial class {class_of(record)}(Hyperparameter learningRate) : {base}"
    return [*summary(record.doc), head, *option_members(record, f"private protected override {ENTRIES} OwnSettings")]


def choice(record: Record) -> list[str]:
    lines = [*summary(record.doc), f"public enum {class_of(record)}\n{{"]
    for field in record.fields:
        lines += [*summary(f"`{field.name}`: {field.doc}", "    "), f"    {member_of(field)},"]
    return [*lines, "}"]


def report(record: Record) -> list[str]:
    name = class_of(record)
    lines = [*summary(record.doc), f"public sealed class {name}\n{{", f"    internal {name}(Answer json)\n    {{"]
    for field in record.fields:
        json = f'json["{field.name}"]'
        lines.append(f"        {member_of(field)} = {read(field.type, json)};")
    lines.append("    }\n")
    for field in record.fields:
        declared = f"{csharp_type(field.type, REPORT_TYPES)} {member_of(field)}"
        lines += [*summary(field.doc, "    "), f"    public {declared} {{ get; }}"]
    return [*lines, "}"]


def parameter_of(field: Field) -> str:
    name = pascal_case(field.name)
    return name[0].lower() + name[1:]


def factory(record: Record, owner: str, result: str, fields: list[Field], arguments: list[str]) -> list[str]:
    """A static method of `owner` with a parameter for each field. Its `Create` gets `arguments`, and the options."""
    docs, parameters = summary(record.doc, "    "), []
    for field in fields:
        name, kind = parameter_of(field), PARAMETER_TYPES[field.type]
        docs += comment(f'<param name="{name}">{marked_up(field.text)}</param>', "    /// ")
        parameters.append(f"{kind} {name}" if field.required else f"{kind}? {name} = null")
    kind_name = f'"{record.name}"'
    entries = [f'("{field.name}", {parameter_of(field)})' for field in record.fields if field.type != "tensor"]
    return [
        f"public {owner}\n{{",
        *docs,
        f"    public static {result} {pascal_case(record.name)}({', '.join(parameters)}) =>",
        f"        Create({', '.join([kind_name, *arguments, *entries])});",
        "}",
    ]


def layer(record: Record) -> list[str]:
    x = Field("x", "tensor", None, "A tensor of a graph.", required=True)
    name = Field("name", "text", None, f'The names of its variables begin with this. The default is "{record.name}".')
    tensors = ", ".join(parameter_of(field) for field in record.fields if field.type == "tensor")
    arguments = ["x", f"[{tensors}]", "name"]
    return factory(record, "static partial class Layers", "Output", [x, *record.fields, name], arguments)


def initializer(record: Record) -> list[str]:
    return factory(record, "sealed partial class Initializer", "Initializer", record.fields, [])


PRINTERS = {printer.__name__: printer for printer in (options, loss, optimizer, choice, report, layer, initializer)}

print(f"// <auto-generated>{NOTICE}</auto-generated>\n#nullable enable\n\nnamespace Ongrad;")
for each in records.values():
    print("", *PRINTERS[each.kind](each), sep="\n")
