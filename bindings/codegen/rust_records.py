"""Prints the Rust types of options and reports. Usage: python rust_records.py LIBRARY"""

import re
import sys
import textwrap

from records import NOTICE, Field, Record, comment, pascal_case, read_records, type_name

TYPES = {
    "adamw": "AdamW",
    "attach_lora": "LoraOptions",
    "batch_norm_mode": "BatchNorm",
    "mse": "MeanSquaredError",
    "output": "ModelOutput",
    "quant_report": "Report",
    "rmsprop": "RmsProp",
    "rmsprop_convention": "RmsPropConvention",
    "velocity": "VelocitySgd",
    "weight_group": "WeightGroup",
}
MEMBERS = {
    "dtype": "data_type",
    "key_dtype": "key_data_type",
    "mae": "mean_absolute_error",
    "mse": "mean_squared_error",
    "optional": "is_optional",
    "override": "override_with",
    "sequence": "is_sequence",
    "type": "op_type",
}
# These also hold what is no JSON, or have a constructor of their own, so only their setters are generated.
HANDWRITTEN = {"trainer": "crate::TrainerOptions", "fit": "crate::FitOptions<'_>", "weight_group": "crate::WeightGroup"}
IN_CONSTRUCTOR = {("weight_group", "weights")}
# The Rust type of each scalar, and the function that reads it from a report.
SCALARS = {
    "axis": ("i64", "integer"),
    "count": ("usize", "count"),
    "dtype": ("DataType", "data_type"),
    "flag": ("bool", "flag"),
    "integer": ("i64", "integer"),
    "number": ("f64", "number"),
    "text": ("String", "string"),
    "unsigned": ("u64", "unsigned"),
}
# For an option whose setter takes something else: its parameter, and the value that it makes of `{}`.
PARAMETERS = {
    "[text]": ("impl IntoIterator<Item: AsRef<str>>", "Names({})"),
    "[weight_group]": ("impl IntoIterator<Item = WeightGroup>", "List({}.into_iter().map(|group| group.options))"),
    "pair": ("[f64; 2]", "{}"),
    "path": ("impl AsRef<Path>", "{}.as_ref()"),
    "sizes": ("impl Into<Sizes>", "{}.into()"),
    "tensor": ("impl Into<Output>", "{}.into()"),
    "text": ("&str", "{}"),
}
HEADER = f"""// {NOTICE}
#![allow(clippy::wrong_self_convention)]

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::json::{{count, data_type, flag, known_data_type, list, number, optional, string, unsigned}};
use crate::optim::{{LearningRate, Setting, Source, build}};
use crate::options::{{List, Names, OptionValue, Options}};
use crate::{{DataType, Loss, Optimizer, Result, WeightGroup}};
"""

# Each of these kinds has a module, which the crate exports whole: its name, and what it imports.
MODULES = {
    "layer": ("layers", "graph::layer::{Layer, Sizes}, Output, Result, Scope"),
    "initializer": ("initializers", "Initializer, options::Options"),
}

records = read_records(sys.argv[1])


def rust_type(spelling: str) -> str:
    if spelling.endswith("?"):
        return f"Option<{rust_type(spelling[:-1])}>"
    if spelling.startswith("["):
        return f"Vec<{rust_type(spelling[1:-1])}>"
    return SCALARS[spelling][0] if spelling in SCALARS else type_name(records[spelling], TYPES)


def reader(spelling: str) -> str:
    """A function from a `&Value` to a `Result` of that type."""
    if spelling == "dtype?":
        return "known_data_type"
    if spelling.endswith(("?", "]")):
        return f"|json| {read(spelling, 'json')}"
    return SCALARS[spelling][1] if spelling in SCALARS else f"{rust_type(spelling)}::from_json"


def read(spelling: str, json: str) -> str:
    if spelling.endswith("?") and spelling != "dtype?":
        return f"optional({json}, {reader(spelling[:-1])})"
    return f"list({json}, {reader(spelling[1:-1])})" if spelling.endswith("]") else f"{reader(spelling)}({json})"


def parameter(field: Field) -> tuple[str, str]:
    """The type of the parameter that takes a field, and the value that is stored for it."""
    if field.type == "setting":
        taken, value = "impl Into<Setting>", "{}.into().0"
    elif field.type in PARAMETERS:
        taken, value = PARAMETERS[field.type]
    elif field.type.startswith("["):
        taken, value = f"impl IntoIterator<Item = {rust_type(field.type[1:-1])}>", "List({})"
    else:
        taken, value = rust_type(field.type), "{}"
    return taken, value.format(field.name)


def setter(field: Field, change: str | None = None) -> list[str]:
    """`change` is the statement that stores the value `{}`, where that is not among `self.options`."""
    taken, value = parameter(field)
    store = "settings.insert" if field.type == "setting" else "options.set"
    change = change or f'self.{store}("{field.name}", {{}});'
    return [
        "",
        *comment(field.text, "    /// "),
        "    #[must_use]",
        f"    pub fn {field.name}(mut self, {field.name}: {taken}) -> Self {{",
        f"        {change.format(value)}",
        "        self",
        "    }",
    ]


def setters(record: Record) -> list[str]:
    fields = [field for field in record.all_fields if (record.name, field.name) not in IN_CONSTRUCTOR]
    return [line for field in fields for line in setter(field)]


def options(record: Record, name: str) -> list[str]:
    if record.name in HANDWRITTEN:
        return [f"impl {HANDWRITTEN[record.name]} {{", *setters(record)[1:], "}"]
    return [
        *comment(record.doc, "/// "),
        "#[derive(Clone, Debug, Default)]",
        f"pub struct {name} {{\n    pub(crate) options: Options,\n}}\n",
        f"impl {name} {{",
        "    /// With the default options.",
        "    pub fn new() -> Self {\n        Self::default()\n    }",
        *setters(record),
        "}",
    ]


def loss(record: Record, name: str) -> list[str]:
    return [
        *options(record, name),
        f"\nimpl From<{name}> for Loss {{\n    fn from(loss: {name}) -> Self {{",
        f'        Self::named("{record.name}", loss.options)\n    }}\n}}',
    ]


def optimizer(record: Record, name: str) -> list[str]:
    return [
        *comment(record.doc, "/// "),
        "#[derive(Clone, Debug)]",
        f"pub struct {name} {{\n    options: Options,\n    settings: BTreeMap<&'static str, Source>,\n}}\n",
        f"impl {name} {{",
        "    /// With the default options.",
        "    pub fn new(learning_rate: impl Into<LearningRate>) -> Self {",
        '        Self { options: Options::default(), settings: [("learning_rate", learning_rate.into().0)].into() }',
        "    }",
        *setters(record),
        *setter(Field("name", "text", None, "In a graph, the name of its updates and slots.")),
        "\n    /// Checks the options, and makes the optimizer.",
        "    pub fn build(&self) -> Result<Optimizer> {",
        f'        build("{record.name}", self.options.clone(), &self.settings)\n    }}\n}}',
    ]


def layer(record: Record, name: str) -> list[str]:
    required = [field for field in record.fields if field.required]
    tensors = [field for field in record.fields if field.type == "tensor"]
    parameters = [f"{field.name}: {parameter(field)[0]}" for field in required]
    required_docs = [line for field in required for line in comment(f"- `{field.name}`: {field.doc}", "/// ")]
    required_docs = ["///", *required_docs] if required else []
    lines = [
        *comment(record.doc, "/// "),
        "#[derive(Clone, Debug)]" if required else "#[derive(Clone, Debug, Default)]",
        f"pub struct {name}(Layer);\n",
        f"impl {name} {{",
        "    /// With the default options.",
        *(f"    {line}" for line in required_docs),
        f"    pub fn new({', '.join(parameters)}) -> Self {{",
        "        Self(Layer::default()" + "".join(f'.with("{f.name}", {parameter(f)[1]})' for f in required) + ")",
        "    }",
    ]
    for field in record.fields:
        if field in tensors:
            lines += setter(field, f"self.0.set_tensor({tensors.index(field)}, {{}});")
        elif not field.required:
            lines += setter(field, f'self.0.options.set("{field.name}", {{}});')
    function_parameters = ["x: impl Into<Output>", *parameters, "scope: &mut Scope"]
    name_doc = "The name of the layer, with which the names of its variables begin."
    return [
        *lines,
        *setter(Field("name", "text", None, name_doc), "self.0.name = Some({}.to_owned());"),
        "\n    /// Adds the layer. Each call makes new variables.",
        "    pub fn build(&self, x: impl Into<Output>, scope: &mut Scope) -> Result<Output> {",
        f'        self.0.add(c"{record.name}", x.into(), scope)\n    }}\n}}\n',
        *comment(record.doc, "/// "),
        *required_docs,
        f"///\n/// Short for [`{name}::build`] with the defaults.",
        f"pub fn {record.name}({', '.join(function_parameters)}) -> Result<Output> {{",
        f"    {name}::new({', '.join(field.name for field in required)}).build(x, scope)\n}}",
    ]


def initializer(record: Record, name: str) -> list[str]:
    return [
        *options(record, name),
        f"\nimpl From<{name}> for Initializer {{\n    fn from(initializer: {name}) -> Self {{",
        f'        Self::named("{record.name}", initializer.options)\n    }}\n}}',
    ]


def choice(record: Record, name: str) -> list[str]:
    variants = {pascal_case(MEMBERS.get(field.name, field.name)): field for field in record.fields}
    return [
        *comment(record.doc, "/// "),
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]\n#[non_exhaustive]",
        f"pub enum {name} {{",
        *(line for variant, field in variants.items() for line in [*comment(field.doc, "    /// "), f"    {variant},"]),
        f"}}\n\nimpl {name} {{",
        "    /// As the library spells it, in options and in reports.",
        "    pub fn name(self) -> &'static str {\n        match self {",
        *(f'            Self::{variant} => "{field.name}",' for variant, field in variants.items()),
        f"        }}\n    }}\n}}\n\nimpl OptionValue for {name} {{",
        "    fn into_json(self, _: &str) -> Result<Value> {\n        Ok(self.name().into())\n    }\n}",
    ]


def report(record: Record, name: str) -> list[str]:
    members = {MEMBERS.get(field.name, field.name): field for field in record.fields}
    lines = [*comment(record.doc, "/// "), "#[derive(Clone, Debug, PartialEq)]\n#[non_exhaustive]"]
    lines.append(f"pub struct {name} {{")
    for member, field in members.items():
        lines += [*comment(field.doc, "    /// "), f"    pub {member}: {rust_type(field.type)},"]
    lines += [
        f"}}\n\nimpl {name} {{",
        "    pub(crate) fn from_json(json: &Value) -> Result<Self> {",
        "        Ok(Self {",
    ]
    for member, field in members.items():
        json = f'&json["{field.name}"]'
        lines.append(f"            {member}: {read(field.type, json)}?,")
    return [*lines, "        })\n    }\n}"]


PRINTERS = {
    "options": options,
    "loss": loss,
    "optimizer": optimizer,
    "layer": layer,
    "initializer": initializer,
    "choice": choice,
    "report": report,
}


def source(record: Record) -> str:
    # The docs are plain text, in which rustdoc would take a shape such as [batch, steps] for a link.
    lines = "\n".join(PRINTERS[record.kind](record, type_name(record, TYPES))).split("\n")
    return "\n".join(escape_shapes(line) if line.lstrip().startswith("///") else line for line in lines)


def escape_shapes(doc: str) -> str:
    return re.sub(r"(`[^`]*`)|(\[)(?!`)", lambda found: found[1] or "\\[", doc)


bases = {record.base.name for record in records.values() if record.base}
print(HEADER, end="")
for each in records.values():
    if each.name not in bases and each.kind not in MODULES:
        print(f"\n{source(each)}")
for kind, (module, imports) in MODULES.items():
    items = [f"use crate::{{{imports}}};", *(source(each) for each in records.values() if each.kind == kind)]
    print(f"\npub mod {module} {{", textwrap.indent("\n\n".join(items), "    "), "}", sep="\n")
