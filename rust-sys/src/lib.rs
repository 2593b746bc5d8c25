//! Raw declarations of Ongrad's C ABI, which `ongrad.h` documents. The crate `ongrad` is the safe way to use them.

#![no_std]
#![allow(non_camel_case_types)]

include!("generated.rs");
