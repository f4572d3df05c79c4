//! What a tournament and its workers say to each other, as JSON objects with a `version`.
//!
//! A field that an older reader may pass over needs no new version. Any other change does, and a
//! worker then answers each job in the job's own version. Refusals and their subjects stay as they
//! are in version 1, so that any worker can tell any tournament why it will not play.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::job::{Digest, Job, Outcome, to_json};

const VERSION: u32 = 1;

/// A job on the queue.
#[derive(Serialize, Deserialize)]
pub(super) struct JobMessage {
    pub tournament: Digest,
    pub job: Job,
    pub limit_ms: u64,
}

/// What a worker sends back.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Reply {
    /// `replay` is random, so two workers that play one job never write one object.
    Played {
        key: Digest,
        outcome: Outcome,
        replay: Option<Digest>,
        /// Whether the worker unloads bots that pass their limits, as the first release's do not.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        unloads: bool,
    },
    Refused(String),
}

pub(super) fn module_object(module: Digest) -> String {
    format!("module-{module}")
}

pub(super) fn map_object(map: Digest) -> String {
    format!("map-{map}")
}

pub(super) fn replay_object(replay: Digest) -> String {
    format!("replay-{replay}")
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    message: T,
}

pub(super) fn encode(message: &impl Serialize) -> String {
    to_json(&Versioned { version: VERSION, message })
}

/// The version is read first, since a later one's message may look like a sound one of ours.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let malformed = |error| format!("it makes no sense: {error}");
    let Versioned { version, message: () } = serde_json::from_slice(bytes).map_err(malformed)?;
    if version > VERSION {
        return Err(format!(
            "it needs a newer release of Orebit: it has version {version} of the messages, and \
            this release reads up to {VERSION}"
        ));
    }
    serde_json::from_slice::<Versioned<T>>(bytes).map(|read| read.message).map_err(malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn again<T: Serialize + DeserializeOwned>(text: &str) -> Result<String, String> {
        decode::<T>(text.as_bytes()).map(|message| encode(&message))
    }

    #[test]
    fn version_1_is_frozen_and_a_later_one_is_refused() {
        let id = "0".repeat(64);
        let terms =
            format!(r#"{{"revision":"1.1.1","pack":"{id}","level":"a","settings":[],"ticks":5}}"#);
        let job = format!(r#"{{"terms":{terms},"seed":18446744073709551615,"seats":[]}}"#);
        let order = format!(r#"{{"version":1,"tournament":"{id}","job":{job},"limit_ms":9}}"#);
        assert_eq!(again::<JobMessage>(&order), Ok(order.clone()));
        assert_eq!(
            again::<JobMessage>(&order.replacen('{', r#"{"hint":0,"#, 1)),
            Ok(order.clone())
        );
        let later = again::<JobMessage>(&order.replacen(":1,", ":2,", 1)).unwrap_err();
        assert!(later.contains("newer release") && later.contains("version 2"), "{later}");

        let seat = r#"{"score":-1,"rank":1,"fuel":2,"faults":0}"#;
        let finished = format!(r#"{{"status":"finished","hash":"0","seats":[{seat}]}}"#);
        let unfinished = r#"{"status":"unfinished","reason":"slow","limit_ms":9}"#;
        let played = [&finished, unfinished].map(|outcome| {
            format!(r#""played":{{"key":"{id}","outcome":{outcome},"replay":"{id}"}}"#)
        });
        for reply in played.into_iter().chain([r#""refused":"no""#.into()]) {
            let reply = format!(r#"{{"version":1,{reply}}}"#);
            assert_eq!(again::<Reply>(&reply), Ok(reply.clone()));
        }
    }
}
