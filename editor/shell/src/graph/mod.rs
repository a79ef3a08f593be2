//! The node-graph widget that is lent to plugins.

#![allow(unsafe_code)]

use maquette_abi::*;
use maquette_host::table;

table! {
    pub static TABLE: MqGraphTable {}
}
