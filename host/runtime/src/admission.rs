//! Compiles a stranger's module in a child process, under caps on time and memory.
//!
//! The meter's limits do not bound what compiling costs, and a thread cannot be stopped. The child
//! hands its work back through a pipe, so the parent never compiles, whatever state the cache is in.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Output, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use orebit_core::abi::Printable;
use orebit_meter::Limit;

use crate::sandbox::source;
use crate::{LoadError, Program, Sandbox, SandboxOptions, Upload, builtins};

/// Starts the child's reply, so that a program that never called [`Admission::serve`] is not
/// taken for one that did.
const REPLY_MAGIC: &[u8] = b"orebit-compiled\n";
/// The child's exit status when its output is the reason for a refusal.
const REFUSED: u8 = 3;
/// The child's exit status when it could not try.
const UNABLE: u8 = 4;
/// The child's exit status when the engine failed, and its output says how.
const BROKE: u8 = 5;
/// Where the system counts processor time, the wall clock is only a backstop, so that a busy
/// machine refuses nobody.
const WALL_CLOCK_FACTOR: u32 = if cfg!(target_os = "linux") { 10 } else { 1 };

/// Why a module was not admitted. It shows on one line, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AdmissionError {
    /// The module is invalid or past a limit.
    #[error("{}", Printable(.0))]
    Refused(String),
    /// Compiling passed the cap on time.
    #[error("compiling it took more than the {0} s allowed")]
    TooSlow(u32),
    /// Compiling passed the cap on memory.
    #[error("compiling it needed more than the {0} MiB allowed")]
    TooHungry(u32),
    /// The compiler crashed on it.
    #[error("the compiler crashed on it ({})", Printable(.0))]
    Crashed(String),
    /// The host is at fault, so this says nothing about the module.
    #[error("cannot compile in a child process: {}", Printable(.0))]
    Host(String),
}

/// How to start the child, and its caps. Off Linux, only time is capped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Admission {
    program: PathBuf,
    arguments: Vec<OsString>,
    /// The cap on the child's processor time.
    pub seconds: u32,
    /// The cap on the child's address space.
    pub memory_mib: u32,
}

impl Admission {
    /// The cap on time that [`Admission::new`] sets.
    pub const DEFAULT_SECONDS: u32 = 30;
    /// The cap on memory that [`Admission::new`] sets.
    pub const DEFAULT_MEMORY_MIB: u32 = 2048;

    /// `program`, given `arguments`, must call [`Admission::serve`]. It is trusted as this process
    /// is, since its output is run as machine code; usually it is [`std::env::current_exe`].
    pub fn new(program: PathBuf, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let (seconds, memory_mib) = (Self::DEFAULT_SECONDS, Self::DEFAULT_MEMORY_MIB);
        Self { program, arguments, seconds, memory_mib }
    }

    /// Parses, checks and compiles a module in the child, and blocks until that ends. The cache is
    /// written but not read, so what it holds cannot change the verdict.
    ///
    /// JavaScript needs no child, since all that is compiled for it is Orebit's own engine.
    pub fn admit(&self, sandbox: &Sandbox, upload: &Upload) -> Result<Program, AdmissionError> {
        let host = |cause: &dyn std::fmt::Display| AdmissionError::Host(cause.to_string());
        let within = Limit::FileBytes.check(upload.bytes().len() as u64);
        within.map_err(|refusal| AdmissionError::Refused(refusal.to_string()))?;
        if let Upload::Binary(bytes) = upload
            && is_javascript(bytes)
        {
            return sandbox.load(bytes).map_err(|error| match error {
                LoadError::Host(_) => host(&error),
                _ => AdmissionError::Refused(error.to_string()),
            });
        }
        let output = self.run_child(sandbox.options(), upload).map_err(|error| host(&error))?;
        let output = output.ok_or(AdmissionError::TooSlow(self.seconds))?;
        if !output.status.success() {
            return Err(self.explain(&output));
        }
        let reply = output.stdout.strip_prefix(REPLY_MAGIC).and_then(|reply| {
            let (len, rest) = reply.split_first_chunk()?;
            rest.split_at_checked(u32::from_le_bytes(*len) as usize)
        });
        let (wasm, compiled) = reply.ok_or_else(|| host(&"its reply makes no sense"))?;
        #[expect(unsafe_code, reason = "the engine cannot check compiled code")]
        // SAFETY: `serve` wrote both parts from one program, to a pipe that only it held, and its
        // exit status shows that it wrote them whole.
        let adopted = sandbox.load_with(wasm, |code| unsafe { sandbox.adopt(code, compiled) });
        adopted.map_err(|error| host(&error))
    }

    /// Loads a module that was admitted before: from the cache, or else by [`Admission::admit`].
    pub fn readmit(&self, sandbox: &Sandbox, upload: &Upload) -> Result<Program, AdmissionError> {
        let wasm = upload.binary().and_then(|bytes| source::whole(&bytes));
        let cached = wasm.ok().and_then(|wasm| {
            sandbox.load_with(&wasm, |code| sandbox.cached(code).ok_or(None::<LoadError>)).ok()
        });
        cached.map_or_else(|| self.admit(sandbox, upload), Ok)
    }

    /// What the child printed, or `None` if it had to be stopped.
    fn run_child(&self, options: &SandboxOptions, upload: &Upload) -> io::Result<Option<Output>> {
        let request = Request {
            meter: orebit_meter::FINGERPRINT,
            seconds: self.seconds.into(),
            memory_bytes: u64::from(self.memory_mib) << 20,
            text: matches!(upload, Upload::Text(_)),
            optimise: options.optimise,
            copy_on_write: options.copy_on_write,
            interruptible: options.interruptible,
            reserve_address_space: options.reserve_address_space,
        };
        let ((stdin, mut to_child), (out, stdout), (err, stderr)) =
            (io::pipe()?, io::pipe()?, io::pipe()?);
        let mut child = Command::new(&self.program)
            .args(&self.arguments)
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::from(stdin))
            .stdout(stdout)
            .stderr(stderr)
            .spawn()?;
        let allowed = Duration::from_secs(self.seconds.into()) * WALL_CLOCK_FACTOR;
        let (start, drain) = (Instant::now(), |mut pipe: io::PipeReader| {
            let mut bytes = Vec::new();
            pipe.read_to_end(&mut bytes).map(|_| bytes)
        });
        thread::scope(|scope| {
            // A child that stops reading has died, and its exit status says why.
            scope.spawn(move || {
                to_child.write_all(&request.encode())?;
                to_child.write_all(upload.bytes())
            });
            let [out, err] = [out, err].map(|pipe| scope.spawn(move || drain(pipe)));
            while !out.is_finished() {
                if start.elapsed() > allowed {
                    child.kill()?;
                    return child.wait().map(|_| None);
                }
                thread::sleep(Duration::from_millis(2));
            }
            let status = child.wait()?;
            let [out, err] = [out, err].map(|reader| reader.join().expect("reading cannot panic"));
            Ok(Some(Output { status, stdout: out?, stderr: err? }))
        })
    }

    fn explain(&self, Output { status, stdout, stderr }: &Output) -> AdmissionError {
        let (said, errors) = (String::from_utf8_lossy(stdout), String::from_utf8_lossy(stderr));
        // Rust's allocator, the engine's and the system say so in these words.
        let starved = |text: &str| {
            ["memory allocation of", "out of memory", "failed to allocate"]
                .iter()
                .any(|words| text.contains(words))
        };
        #[cfg(target_os = "linux")]
        match std::os::unix::process::ExitStatusExt::signal(status) {
            Some(libc::SIGXCPU) => return AdmissionError::TooSlow(self.seconds),
            Some(libc::SIGKILL | libc::SIGTERM | libc::SIGINT | libc::SIGHUP) => {
                return AdmissionError::Host(format!("something else stopped it ({status})"));
            }
            _ => {}
        }
        match status.code() {
            Some(code) if code == i32::from(REFUSED) => AdmissionError::Refused(said.into()),
            _ if starved(&errors) || starved(&said) => AdmissionError::TooHungry(self.memory_mib),
            Some(code) if code == i32::from(BROKE) => AdmissionError::Crashed(said.into()),
            Some(code) if code == 2 || code == i32::from(UNABLE) => {
                AdmissionError::Host(errors.trim().into())
            }
            _ => AdmissionError::Crashed(status.to_string()),
        }
    }

    /// The whole of the child's work. Return what it gives from `main`, and print nothing else.
    pub fn serve() -> ExitCode {
        let reply = |bytes: &[&[u8]], status: u8| {
            let mut out = io::stdout().lock();
            bytes.iter().try_for_each(|part| out.write_all(part))?;
            out.flush().map(|()| status)
        };
        let status = read_request().and_then(|(sandbox, upload)| {
            let program = upload.binary().and_then(|wasm| sandbox.load(&wasm));
            match program.and_then(|program| Ok((program.code(), program.compiled_bytes()?))) {
                Ok((code, compiled)) => {
                    let len = (code.wasm().len() as u32).to_le_bytes();
                    reply(&[REPLY_MAGIC, &len, code.wasm(), &compiled], 0)
                }
                Err(LoadError::Host(error)) => reply(&[error.0.as_bytes()], BROKE),
                Err(error) => reply(&[error.to_string().as_bytes()], REFUSED),
            }
        });
        ExitCode::from(status.unwrap_or_else(|error| {
            write!(io::stderr(), "{error}").ok();
            UNABLE
        }))
    }
}

/// Whether a module is a source, alone or after the engine that comes with Orebit.
fn is_javascript(bytes: &[u8]) -> bool {
    let Ok((base, Some(source))) = orebit_meter::split_source(bytes) else { return false };
    bytes == orebit_meter::with_source(None, source)
        || orebit_meter::strip(builtins::JAVASCRIPT).is_ok_and(|engine| engine == base)
}

/// What comes before the module on the child's standard input.
struct Request {
    meter: u64,
    seconds: u64,
    memory_bytes: u64,
    text: bool,
    optimise: bool,
    copy_on_write: bool,
    interruptible: bool,
    reserve_address_space: bool,
}

impl Request {
    fn encode(&self) -> Vec<u8> {
        let flags =
            [self.text, self.optimise, self.copy_on_write, self.interruptible].map(u64::from);
        let first =
            [self.meter, self.seconds, self.memory_bytes, self.reserve_address_space.into()];
        bytemuck::bytes_of(&[first, flags]).into()
    }

    fn read(input: &mut impl Read) -> io::Result<Self> {
        let mut words = [[0u64; 4]; 2];
        input.read_exact(bytemuck::bytes_of_mut(&mut words))?;
        let [meter, seconds, memory_bytes, reserves] = words[0];
        let [text, optimise, copy_on_write, interruptible] = words[1].map(|flag| flag != 0);
        Ok(Self {
            meter,
            seconds,
            memory_bytes,
            text,
            optimise,
            copy_on_write,
            interruptible,
            reserve_address_space: reserves != 0,
        })
    }
}

/// The caps are in force before the first byte of the module is read.
fn read_request() -> io::Result<(Sandbox, Upload)> {
    let mut input = io::stdin().lock();
    let request = Request::read(&mut input)?;
    if request.meter != orebit_meter::FINGERPRINT {
        return Err(io::Error::other("the program was replaced while it ran: restart it"));
    }
    let sandbox = Sandbox::new(SandboxOptions {
        cache: None,
        optimise: request.optimise,
        copy_on_write: request.copy_on_write,
        interruptible: request.interruptible,
        reserve_address_space: request.reserve_address_space,
        // The caps are for one thread, and a stranger's module must not take every core.
        compile_threads: 1,
    });
    let sandbox = sandbox.map_err(io::Error::other)?;
    #[cfg(target_os = "linux")]
    {
        use rlimit::Resource;
        let lower = |resource: Resource, soft: u64, hard: u64| {
            let most = resource.get()?.1;
            resource.set(soft.min(most), hard.min(most))
        };
        lower(Resource::CORE, 0, 0)?;
        // The soft cap has a signal of its own, by which the parent knows the cause.
        lower(Resource::CPU, request.seconds, request.seconds + 1)?;
        lower(Resource::AS, request.memory_bytes, request.memory_bytes)?;
    }
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    Ok((sandbox, if request.text { Upload::Text(bytes) } else { Upload::Binary(bytes) }))
}
