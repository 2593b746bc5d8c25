//! One program, since each would link the whole library.

#![deny(unsafe_code)]

mod bad_input;
mod checkpoints;
mod control_flow;
mod devices;
mod distributed;
mod edits;
mod fit;
mod graphs;
mod host_operators;
mod images;
mod language_models;
mod layers;
mod losses;
mod models;
mod operators;
mod ported_apis;
mod quant;
mod source_model;
mod support;
mod tensorflow_style;
mod tensors;
mod threads;
mod training;
mod variables;
