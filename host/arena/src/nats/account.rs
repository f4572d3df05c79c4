//! What a NATS account allows: whether it has JetStream, and how large its streams may be.

use std::collections::BTreeMap;

use async_nats::jetstream::context::RequestErrorKind;
use async_nats::jetstream::response::Response;
use async_nats::jetstream::{Context, ErrorCode};
use serde::Deserialize;

/// The most that Orebit's streams reserve together, where they must have a size.
const MOST_RESERVED_BYTES: i64 = 1 << 30;
/// Each of the three queues gets this fraction of that, and the objects get the rest.
const QUEUE_SHARE: i64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sizes {
    pub queue_bytes: i64,
    pub objects_bytes: i64,
}

impl Sizes {
    pub const UNLIMITED: Self = Self { queue_bytes: -1, objects_bytes: -1 };
}

/// The library's own type for this needs fields that NATS 2.9 does not send.
#[derive(Deserialize)]
pub(super) struct Account {
    limits: Limits,
    /// An account may have its limits by the number of replicas instead.
    #[serde(default)]
    tiers: BTreeMap<String, Account>,
}

/// A size that is not positive means no limit.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Limits {
    max_bytes_required: bool,
    max_storage: i64,
    storage_max_stream_bytes: i64,
}

impl Account {
    /// Half of its storage is left for whoever shares it.
    pub fn sizes(&self) -> Sizes {
        let limits = &self.tiers.get("R1").unwrap_or(self).limits;
        if !limits.max_bytes_required {
            return Sizes::UNLIMITED;
        }
        let within = |bytes: i64, limit: i64| if limit > 0 { bytes.min(limit) } else { bytes };
        let reserved = within(MOST_RESERVED_BYTES, limits.max_storage / 2);
        let queue = reserved / QUEUE_SHARE;
        Sizes {
            queue_bytes: within(queue, limits.storage_max_stream_bytes),
            objects_bytes: within(reserved - 3 * queue, limits.storage_max_stream_bytes),
        }
    }
}

/// What to do about it, if the server or the account has no JetStream.
pub(super) async fn jetstream_advice(context: &Context) -> Option<&'static str> {
    match context.request::<_, _, Response<Account>>("INFO", &()).await {
        Err(error) if error.kind() == RequestErrorKind::NoResponders => {
            Some("is it turned on (nats-server -js)?")
        }
        Ok(Response::Err { error })
            if error.error_code() == ErrorCode::JETSTREAM_NOT_ENABLED_FOR_ACCOUNT =>
        {
            Some("turn it on for this account")
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn sizes(account: Value) -> [i64; 2] {
        let sizes = serde_json::from_value::<Account>(account).unwrap().sizes();
        [sizes.queue_bytes, sizes.objects_bytes]
    }

    #[test]
    fn streams_have_sizes_only_where_they_must_and_those_fit_the_account() {
        assert_eq!(sizes(json!({"limits": {"max_storage": 3200}})), [-1, -1]);
        let mut limits = json!({"max_bytes_required": true, "max_storage": -1});
        assert_eq!(sizes(json!({"limits": limits})), [64 << 20, 832 << 20]);
        limits["max_storage"] = 3200.into();
        assert_eq!(sizes(json!({"limits": limits})), [100, 1300]);
        limits["storage_max_stream_bytes"] = 500.into();
        assert_eq!(sizes(json!({"limits": {}, "tiers": {"R1": {"limits": limits}}})), [100, 500]);
    }
}
