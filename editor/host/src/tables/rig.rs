//! `mq.rig/1`.

use maquette_abi::*;
use maquette_marshal::{FromAbi, put_value, text};
use maquette_model::Id;

use crate::table;

table! {
    pub(super) static TABLE: MqRigTable {
        fn outline(call, asset: MqText, sink: MqValueSink) {
            put_value(sink, &call.host()?.rig_of(text(asset)?)?.to_value());
            Ok(true)
        }
        fn preview(call, object: MqId, cues: *const MqCue, count: usize) {
            call.host()?.preview_pose(Id::from_abi(&object)?, Vec::from_abi(&(cues, count))?);
            Ok(true)
        }
        fn ride(call, bone: MqText) {
            call.host()?.ride(text(bone)?);
            Ok(true)
        }
    }
}
