//! Unique names for callers who want one before its operation exists.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use crate::Scope;

/// The names that a graph's scopes have handed out, each with the last suffix that a repeat of it got.
#[derive(Clone, Debug, Default)]
pub struct GivenNames {
    scopes: Arc<Mutex<HashMap<String, usize>>>,
    operations: Arc<Mutex<HashMap<String, usize>>>,
}

fn claim(given: &Mutex<HashMap<String, usize>>, wanted: String, taken: &HashSet<String>) -> String {
    let mut given = given.lock().unwrap_or_else(PoisonError::into_inner);
    let (mut name, mut suffix) = (wanted.clone(), given.get(&wanted).copied().unwrap_or(0));
    while given.contains_key(&name) || taken.contains(&name) {
        suffix += 1;
        name = format!("{wanted}_{suffix}");
    }
    given.insert(wanted, suffix);
    given.insert(name.clone(), 0);
    name
}

impl Scope {
    pub(super) fn sub_scope_prefix(&self, name: &str) -> String {
        if name.is_empty() {
            return self.prefix.clone();
        }
        claim(&self.graph().given_names.scopes, format!("{}{name}", self.prefix), &HashSet::new()) + "/"
    }

    /// A name that no operation has, and that no earlier call gave: the prefix, then the scope's op name or else
    /// `default_name`, and `_1`, `_2`… on repeats. It adds nothing to the graph.
    ///
    /// ```
    /// use ongrad::{Scope, ops};
    ///
    /// let root = Scope::new_root_scope();
    /// let name = root.new_sub_scope("layer").get_unique_name_for_op("Done");
    /// assert_eq!(ops::no_op(&mut root.with_op_name(&name))?.name()?, "layer/Done");
    /// # Ok::<(), ongrad::Error>(())
    /// ```
    pub fn get_unique_name_for_op(&self, default_name: &str) -> String {
        let operations = self.graph().operations().unwrap_or_default();
        let taken = operations.iter().filter_map(|operation| operation.name().ok()).collect();
        let wanted = format!("{}{}", self.prefix, self.op_name_or(default_name));
        claim(&self.graph().given_names.operations, wanted, &taken)
    }
}
