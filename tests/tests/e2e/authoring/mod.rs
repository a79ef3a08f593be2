//! Writing a plugin: the header, the samples in C and C++, the stable ABI, `plugin new`, `plugin validate` and the
//! tutorial.

mod c_sample;
mod cpp_sample;
mod header;
mod layout;
mod scaffolds;
mod shared_names;
mod source;
pub mod toolchain;
mod validate;
