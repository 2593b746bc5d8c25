//! One program, since each would link the whole library.

#![deny(unsafe_code)]

mod bad_input;
mod checkpoints;
mod distributed;
mod edits;
mod fit;
mod graphs;
mod language_models;
mod losses;
mod models;
mod operators;
mod quant;
mod source_model;
mod support;
mod tensors;
mod threads;
mod training;
mod variables;
