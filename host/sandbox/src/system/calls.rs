//! The system calls' names and types.

use orebit_meter::{ASSEMBLYSCRIPT_MODULE, METER_MODULE, WASI_MODULE};

/// The type of an argument or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberType {
    /// `i32`.
    I32,
    /// `i64`.
    I64,
    /// `f64`.
    F64,
}

macro_rules! system_calls {
    ($($module:ident { $($variant:ident = $name:literal ($($parameter:ident)*) $(-> $result:ident)?;)* })*) => {
        /// A function that a script may import beside Orebit's own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum SystemCall {
            $($(#[doc = concat!("`", $name, "`.")] $variant,)*)*
        }

        impl SystemCall {
            /// Every one.
            pub const ALL: &[Self] = &[$($(Self::$variant,)*)*];

            /// The module that a script imports it from.
            pub const fn module(self) -> &'static str {
                match self { $($(Self::$variant => $module,)*)* }
            }

            /// The name that a script imports it by.
            pub const fn name(self) -> &'static str {
                match self { $($(Self::$variant => $name,)*)* }
            }

            /// What it takes.
            pub const fn parameters(self) -> &'static [NumberType] {
                match self { $($(Self::$variant => &[$(NumberType::$parameter),*],)*)* }
            }

            /// What it gives: one number, or none.
            pub const fn results(self) -> &'static [NumberType] {
                match self { $($(Self::$variant => &[$(NumberType::$result)?],)*)* }
            }
        }
    };
}

system_calls! {
    WASI_MODULE {
        ArgsGet = "args_get" (I32 I32) -> I32;
        ArgsSizesGet = "args_sizes_get" (I32 I32) -> I32;
        EnvironGet = "environ_get" (I32 I32) -> I32;
        EnvironSizesGet = "environ_sizes_get" (I32 I32) -> I32;
        ClockResGet = "clock_res_get" (I32 I32) -> I32;
        ClockTimeGet = "clock_time_get" (I32 I64 I32) -> I32;
        FdAdvise = "fd_advise" (I32 I64 I64 I32) -> I32;
        FdAllocate = "fd_allocate" (I32 I64 I64) -> I32;
        FdClose = "fd_close" (I32) -> I32;
        FdDatasync = "fd_datasync" (I32) -> I32;
        FdFdstatGet = "fd_fdstat_get" (I32 I32) -> I32;
        FdFdstatSetFlags = "fd_fdstat_set_flags" (I32 I32) -> I32;
        FdFdstatSetRights = "fd_fdstat_set_rights" (I32 I64 I64) -> I32;
        FdFilestatGet = "fd_filestat_get" (I32 I32) -> I32;
        FdFilestatSetSize = "fd_filestat_set_size" (I32 I64) -> I32;
        FdFilestatSetTimes = "fd_filestat_set_times" (I32 I64 I64 I32) -> I32;
        FdPread = "fd_pread" (I32 I32 I32 I64 I32) -> I32;
        FdPrestatGet = "fd_prestat_get" (I32 I32) -> I32;
        FdPrestatDirName = "fd_prestat_dir_name" (I32 I32 I32) -> I32;
        FdPwrite = "fd_pwrite" (I32 I32 I32 I64 I32) -> I32;
        FdRead = "fd_read" (I32 I32 I32 I32) -> I32;
        FdReaddir = "fd_readdir" (I32 I32 I32 I64 I32) -> I32;
        FdRenumber = "fd_renumber" (I32 I32) -> I32;
        FdSeek = "fd_seek" (I32 I64 I32 I32) -> I32;
        FdSync = "fd_sync" (I32) -> I32;
        FdTell = "fd_tell" (I32 I32) -> I32;
        FdWrite = "fd_write" (I32 I32 I32 I32) -> I32;
        PathCreateDirectory = "path_create_directory" (I32 I32 I32) -> I32;
        PathFilestatGet = "path_filestat_get" (I32 I32 I32 I32 I32) -> I32;
        PathFilestatSetTimes = "path_filestat_set_times" (I32 I32 I32 I32 I64 I64 I32) -> I32;
        PathLink = "path_link" (I32 I32 I32 I32 I32 I32 I32) -> I32;
        PathOpen = "path_open" (I32 I32 I32 I32 I32 I64 I64 I32 I32) -> I32;
        PathReadlink = "path_readlink" (I32 I32 I32 I32 I32 I32) -> I32;
        PathRemoveDirectory = "path_remove_directory" (I32 I32 I32) -> I32;
        PathRename = "path_rename" (I32 I32 I32 I32 I32 I32) -> I32;
        PathSymlink = "path_symlink" (I32 I32 I32 I32 I32) -> I32;
        PathUnlinkFile = "path_unlink_file" (I32 I32 I32) -> I32;
        PollOneoff = "poll_oneoff" (I32 I32 I32 I32) -> I32;
        ProcExit = "proc_exit" (I32);
        ProcRaise = "proc_raise" (I32) -> I32;
        SchedYield = "sched_yield" () -> I32;
        RandomGet = "random_get" (I32 I32) -> I32;
        SockAccept = "sock_accept" (I32 I32 I32) -> I32;
        SockRecv = "sock_recv" (I32 I32 I32 I32 I32 I32) -> I32;
        SockSend = "sock_send" (I32 I32 I32 I32 I32) -> I32;
        SockShutdown = "sock_shutdown" (I32 I32) -> I32;
    }
    ASSEMBLYSCRIPT_MODULE {
        Abort = "abort" (I32 I32 I32 I32);
        Trace = "trace" (I32 I32 F64 F64 F64 F64 F64);
        Seed = "seed" () -> F64;
    }
    METER_MODULE {
        StackLeft = "stack_left" () -> I32;
    }
}

impl SystemCall {
    /// The most arguments that any takes.
    pub const MAX_PARAMETERS: usize = 9;

    /// Its type, written as a [`Signature`](orebit_meter::Signature) shows.
    pub fn signature(self) -> String {
        let list = |types: &[NumberType]| {
            types.iter().map(|it| format!("{it:?}").to_lowercase()).collect::<Vec<_>>().join(", ")
        };
        match self.results() {
            [] => format!("({})", list(self.parameters())),
            results => format!("({}) -> {}", list(self.parameters()), list(results)),
        }
    }
}
