//! Pairs of texts that belong together: the two halves of each short fortune.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::Path;

use crate::Result;

/// The files of plain prose. Among those left out are the offensive ones and the ASCII art.
const FILES: &str = "art computers cookie definitions education food fortunes humorists kids law linux literature love \
                     magic medicine miscellaneous news people perl pets platitudes politics riddles science sports \
                     startrek wisdom work";
const WORDS: RangeInclusive<usize> = 10..=32;

pub type Pair = [String; 2];

/// No half occurs twice, so what is held out was never trained on.
pub fn read_pairs(folder: &Path) -> Result<Vec<Pair>> {
    let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
    for path in FILES.split_whitespace().map(|name| folder.join(name)) {
        let text = std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        let is_new = |pair: &Pair| pair.iter().all(|half| seen.insert(letters(half)));
        pairs.extend(text.split("\n%\n").filter_map(halves).filter(is_new));
    }
    Ok(pairs)
}

fn halves(entry: &str) -> Option<Pair> {
    let is_attribution = |line: &str| line.trim_start().starts_with("--");
    let words: Vec<_> =
        entry.lines().take_while(|line| !is_attribution(line)).flat_map(str::split_whitespace).collect();
    let is_plain = words.iter().all(|word| word.chars().all(|character| character.is_ascii_graphic()));
    let (first, second) = words.split_at(words.len() / 2);
    (is_plain && WORDS.contains(&words.len())).then(|| [first.join(" "), second.join(" ")])
}

/// Many fortunes recur with other punctuation.
fn letters(text: &str) -> String {
    text.to_lowercase().chars().filter(char::is_ascii_alphanumeric).collect()
}
