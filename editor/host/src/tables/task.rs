//! `mq.task/1`.

use maquette_abi::*;

use crate::table;

table! {
    pub(super) static TABLE: MqTaskTable {}
}
