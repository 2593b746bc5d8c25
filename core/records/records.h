// The options and the reports of the C ABI, each described once. To add an option, add a line to its table in this
// folder, read it with `Options::value` or `Options::get`, and run ./dev generate.
#pragma once

#include <list>
#include <string>

#include "base/record.h"

namespace ongrad {

/// Null if there is none.
const Record* find_record(std::string_view name);
const Record& record_named(std::string_view name);

/// For a name from the caller. `noun` says what the kind is called, in the error.
const Record& record_of_kind(Record::Kind kind, std::string_view noun, std::string_view name);

std::string records_json();

/// A list, so that a record can point to its base.
using Records = std::list<Record>;

/// `base` names an earlier record.
Record& add_record(Records& records, Record::Kind kind, std::string_view name, std::string_view doc,
                   std::string_view base = {});

void add_training_options(Records& records);
void add_loss_options(Records& records);
void add_optimizer_options(Records& records);
void add_model_options(Records& records);
void add_layer_options(Records& records);
void add_reports(Records& records);

}  // namespace ongrad
