//! Compiled code on disk. Whatever goes wrong here costs a compile, and nothing else.
//!
//! A file is a checksum and then what the engine made. The checksum is keyed by the file's name,
//! so a file that is damaged, cut off or under another's name is passed over.

use std::fs::{self, DirEntry};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::PathBuf;

use orebit_core::CodeHash;
use orebit_meter::Mode;
use tempfile::NamedTempFile;
use wasmtime::{Engine, Module};

const EXTENSION: &str = "cwasm";
/// Every edit of a bot leaves a file, so the oldest go once there is this much.
const MOST_BYTES: u64 = 512 << 20;

pub(super) struct Cache {
    folder: PathBuf,
    /// Covers the meter, the engine's release and settings, and the processor's features.
    maker: u64,
}

impl Cache {
    pub fn new(folder: PathBuf, engine: &Engine, settings: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        let meter = (orebit_meter::VERSION, orebit_meter::FINGERPRINT);
        (meter, engine.precompile_compatibility_hash(), settings).hash(&mut hasher);
        Self { folder, maker: hasher.finish() }
    }

    fn locate(&self, code: CodeHash, mode: Mode) -> (PathBuf, [u8; 32]) {
        let mut hasher = blake3::Hasher::new();
        let key = hasher.update(&code).update(&self.maker.to_le_bytes()).update(&[mode as u8]);
        let key = key.finalize();
        (self.folder.join(format!("{key}.{EXTENSION}")), key.into())
    }

    #[expect(unsafe_code, reason = "the engine cannot check compiled code")]
    pub fn get(&self, engine: &Engine, code: CodeHash, mode: Mode) -> Option<Module> {
        let (path, key) = self.locate(code, mode);
        let file = fs::read(path).ok()?;
        let (checksum, compiled) = file.split_first_chunk::<32>()?;
        if blake3::keyed_hash(&key, compiled) != *checksum {
            return None;
        }
        // SAFETY: the checksum shows that `put` wrote these very bytes, which are our own copy,
        // for this module and engine. Whoever could forge it in the user's own cache folder can
        // already run code as the user.
        unsafe { Module::deserialize(engine, compiled) }.ok()
    }

    pub fn put(&self, module: &Module, code: CodeHash, mode: Mode) -> io::Result<()> {
        let (path, key) = self.locate(code, mode);
        let compiled = module.serialize().map_err(|error| io::Error::other(error.to_string()))?;
        fs::create_dir_all(&self.folder)?;
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(blake3::keyed_hash(&key, &compiled).as_bytes())?;
        file.write_all(&compiled)?;
        file.persist(path)?;
        self.prune()
    }

    fn prune(&self) -> io::Result<()> {
        let ours = |entry: DirEntry| {
            let (path, about) = (entry.path(), entry.metadata().ok()?);
            // The folder can be any that the user named, so only our own names are touched.
            blake3::Hash::from_hex(path.file_stem()?.as_encoded_bytes()).ok()?;
            (path.extension()? == EXTENSION).then_some((about.modified().ok()?, about.len(), path))
        };
        let mut files: Vec<_> = fs::read_dir(&self.folder)?.flatten().filter_map(ours).collect();
        files.sort_unstable();
        let mut kept_bytes = 0;
        for (_, bytes, path) in files.into_iter().rev() {
            kept_bytes += bytes;
            if kept_bytes > MOST_BYTES {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}
