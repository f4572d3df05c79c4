//! Modules, maps and replays in the object store. One that is damaged counts as missing.

use std::io::ErrorKind;

use async_nats::jetstream::Context;
use async_nats::jetstream::object_store::{self, GetErrorKind, Object, ObjectStore};
use async_nats::jetstream::stream::Stream;
use futures_util::TryStreamExt;
use tokio::io::AsyncReadExt;

use super::{MAX_AGE, NatsResult};

const BUCKET: &str = "orebit";
/// No module or replay is larger.
const MAX_OBJECT_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub(super) struct Objects {
    store: ObjectStore,
    /// The stream behind the store.
    chunks: Stream,
}

impl Objects {
    pub async fn open(context: &Context, max_bytes: i64) -> NatsResult<Self> {
        let store = match context.get_object_store(BUCKET).await {
            Ok(store) => store,
            Err(_) => {
                let config = object_store::Config {
                    bucket: BUCKET.into(),
                    max_age: MAX_AGE,
                    max_bytes,
                    ..Default::default()
                };
                context.create_object_store(config).await?
            }
        };
        Ok(Self { store, chunks: context.get_stream(format!("OBJ_{BUCKET}")).await? })
    }

    pub async fn upload(&self, name: &str, mut bytes: &[u8]) -> NatsResult<()> {
        self.store.put(name, &mut bytes).await?;
        Ok(())
    }

    /// One that is left behind expires by itself.
    pub async fn delete(&self, name: &str) {
        self.store.delete(name).await.ok();
    }

    /// Whether the server has all of its chunks. Their bytes are not looked at.
    pub async fn has(&self, name: &str) -> NatsResult<bool> {
        Ok(self.find(name).await?.is_some())
    }

    pub async fn download(&self, name: &str) -> NatsResult<Option<Vec<u8>>> {
        let Some(object) = self.find(name).await? else { return Ok(None) };
        let mut bytes = Vec::new();
        match object.take(MAX_OBJECT_BYTES).read_to_end(&mut bytes).await {
            // They do not have the digest that was stored with them.
            Err(error) if error.kind() == ErrorKind::InvalidData => Ok(None),
            read => Ok(read.map(|_| Some(bytes))?),
        }
    }

    /// The chunks are counted, since a download would wait for ever on an object that has none.
    async fn find(&self, name: &str) -> NatsResult<Option<Object>> {
        let object = match self.store.get(name).await {
            Err(error) if error.kind() == GetErrorKind::NotFound => return Ok(None),
            object => object?,
        };
        let info = object.info();
        let subject = format!("$O.{BUCKET}.C.{}", info.nuid);
        let counted = self.chunks.info_with_subjects(subject).await?.try_next().await?;
        let is_whole = counted.is_some_and(|(_, chunks)| chunks == info.chunks);
        Ok((is_whole && info.size as u64 <= MAX_OBJECT_BYTES).then_some(object))
    }
}
