//! `mq.project/1`.

use maquette_abi::*;
use maquette_marshal::{put_value, text};
use maquette_model::Value;

use crate::call::put_out;
use crate::table;

table! {
    pub(super) static TABLE: MqProjectTable {
        fn folders(call, sink: MqValueSink) {
            for folder in call.host()?.asset_folders() {
                put_value(sink, &folder.to_string_lossy().as_ref().into());
            }
            Ok(true)
        }
        fn assets(call, kind: MqText, sink: MqValueSink) {
            for asset in call.host()?.assets_of_kind(text(kind)?).iter() {
                put_value(sink, &Value::Asset(asset.clone()));
            }
            Ok(true)
        }
        fn revision(call, out: *mut u64) {
            put_out(out, call.host()?.files_revision());
            Ok(true)
        }
        fn watch(call, folder: MqText) {
            call.host()?.watch_folder(text(folder)?.as_ref());
            Ok(true)
        }
        fn pieces(call, asset: MqText, sink: MqValueSink) {
            let Some(pieces) = call.host()?.pieces_of(text(asset)?)? else { return Ok(false) };
            for (asset, label) in pieces {
                put_value(sink, &Value::map([("asset", Value::Asset(asset)), ("label", label.into())]));
            }
            Ok(true)
        }
    }
}
