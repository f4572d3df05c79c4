// Makes each call of WASI preview 1 through the C library's own declarations, and checks the answer
// against its own constants and layouts. So neither side takes Orebit's word for the specification.
#include <stdio.h>
#include <wasi/api.h>

#define EXPECT(answer, call) check((call) == __WASI_ERRNO_##answer, #call)
#define HOLDS(claim) check(claim, #claim)

static int checks;

static void check(int holds, const char *what) {
    checks++;
    if (!holds) printf("wrong: %s\n", what);
}

static uint8_t bytes[64];
static __wasi_size_t size, other_size;
static __wasi_filesize_t offset;
static __wasi_fd_t opened;
static const __wasi_iovec_t into = {bytes, sizeof bytes};
static const __wasi_ciovec_t from = {bytes, 0};

// The answer on a descriptor that is open, or else that it is not.
#define ON(answer, call) check((call) == (fd > 2 ? __WASI_ERRNO_BADF : __WASI_ERRNO_##answer), #call)

static void use(__wasi_fd_t fd) {
    __wasi_fdstat_t fdstat;
    __wasi_filestat_t filestat;
    __wasi_prestat_t prestat;
    __wasi_roflags_t flags;
    ON(SUCCESS, __wasi_fd_fdstat_get(fd, &fdstat));
    ON(SUCCESS, __wasi_fd_filestat_get(fd, &filestat));
    if (fd <= 2) {
        __wasi_rights_t moves = fd == 0 ? __WASI_RIGHTS_FD_READ : __WASI_RIGHTS_FD_WRITE;
        HOLDS(fdstat.fs_filetype == __WASI_FILETYPE_CHARACTER_DEVICE && fdstat.fs_flags == 0);
        HOLDS(fdstat.fs_rights_base == (moves | __WASI_RIGHTS_FD_FILESTAT_GET | __WASI_RIGHTS_POLL_FD_READWRITE));
        HOLDS(filestat.filetype == __WASI_FILETYPE_CHARACTER_DEVICE && filestat.size == 0);
    }
    ON(SPIPE, __wasi_fd_advise(fd, 0, 0, __WASI_ADVICE_NORMAL));
    ON(SPIPE, __wasi_fd_allocate(fd, 0, 1));
    ON(SPIPE, __wasi_fd_pread(fd, &into, 1, 0, &size));
    ON(SPIPE, __wasi_fd_pwrite(fd, &from, 1, 0, &size));
    ON(SPIPE, __wasi_fd_seek(fd, 0, __WASI_WHENCE_SET, &offset));
    ON(SPIPE, __wasi_fd_tell(fd, &offset));
    ON(INVAL, __wasi_fd_datasync(fd));
    ON(INVAL, __wasi_fd_sync(fd));
    ON(INVAL, __wasi_fd_filestat_set_size(fd, 0));
    ON(NOTSUP, __wasi_fd_fdstat_set_flags(fd, __WASI_FDFLAGS_NONBLOCK));
    ON(NOTSUP, __wasi_fd_fdstat_set_rights(fd, 0, 0));
    ON(NOTSUP, __wasi_fd_filestat_set_times(fd, 0, 0, 0));
    ON(NOTSUP, __wasi_fd_renumber(fd, 1));
    ON(BADF, __wasi_fd_prestat_get(fd, &prestat));
    ON(BADF, __wasi_fd_prestat_dir_name(fd, bytes, sizeof bytes));
    ON(NOTDIR, __wasi_fd_readdir(fd, bytes, sizeof bytes, 0, &size));
    ON(NOTDIR, __wasi_path_create_directory(fd, "a"));
    ON(NOTDIR, __wasi_path_filestat_get(fd, 0, "a", &filestat));
    ON(NOTDIR, __wasi_path_filestat_set_times(fd, 0, "a", 0, 0, 0));
    ON(NOTDIR, __wasi_path_link(fd, 0, "a", fd, "b"));
    ON(NOTDIR, __wasi_path_open(fd, 0, "a", 0, 0, 0, 0, &opened));
    ON(NOTDIR, __wasi_path_readlink(fd, "a", bytes, sizeof bytes, &size));
    ON(NOTDIR, __wasi_path_remove_directory(fd, "a"));
    ON(NOTDIR, __wasi_path_rename(fd, "a", fd, "b"));
    ON(NOTDIR, __wasi_path_symlink("a", fd, "b"));
    ON(NOTDIR, __wasi_path_unlink_file(fd, "a"));
    ON(NOTSOCK, __wasi_sock_accept(fd, 0, &opened));
    ON(NOTSOCK, __wasi_sock_recv(fd, &into, 1, 0, &size, &flags));
    ON(NOTSOCK, __wasi_sock_send(fd, &from, 1, 0, &size));
    ON(NOTSOCK, __wasi_sock_shutdown(fd, __WASI_SDFLAGS_RD));
    ON(SUCCESS, __wasi_fd_close(fd));
}

static __wasi_timestamp_t now(__wasi_clockid_t clock) {
    __wasi_timestamp_t time = 0;
    EXPECT(SUCCESS, __wasi_clock_time_get(clock, 1, &time));
    return time;
}

static __wasi_subscription_t timer(int name, __wasi_clockid_t clock, __wasi_timestamp_t timeout, int flags) {
    return (__wasi_subscription_t){name, {__WASI_EVENTTYPE_CLOCK, {.clock = {clock, timeout, 0, flags}}}};
}

static void wait(void) {
    const __wasi_timestamp_t hour = 3600000000000, start = now(__WASI_CLOCKID_MONOTONIC);
    __wasi_event_t events[3];
    __wasi_subscription_t waits[3] = {
        timer(1, __WASI_CLOCKID_MONOTONIC, 2 * hour, 0),
        timer(2, __WASI_CLOCKID_REALTIME, now(__WASI_CLOCKID_REALTIME) + hour, __WASI_SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME),
        {3, {__WASI_EVENTTYPE_FD_READ, {.fd_read = {0}}}},
    };
    EXPECT(SUCCESS, __wasi_poll_oneoff(waits, events, 3, &size));
    HOLDS(size == 1 && events[0].userdata == 3 && events[0].type == __WASI_EVENTTYPE_FD_READ);
    HOLDS(events[0].error == 0 && events[0].fd_readwrite.flags == __WASI_EVENTRWFLAGS_FD_READWRITE_HANGUP);
    HOLDS(now(__WASI_CLOCKID_MONOTONIC) - start < 1000000);
    EXPECT(SUCCESS, __wasi_poll_oneoff(waits, events, 2, &size));
    HOLDS(size == 1 && events[0].userdata == 2 && events[0].type == __WASI_EVENTTYPE_CLOCK);
    HOLDS(now(__WASI_CLOCKID_MONOTONIC) - start - hour < 1000000);
    waits[0] = timer(1, 9, 0, 0);
    waits[1] = (__wasi_subscription_t){2, {__WASI_EVENTTYPE_FD_WRITE, {.fd_write = {7}}}};
    EXPECT(SUCCESS, __wasi_poll_oneoff(waits, events, 2, &size));
    HOLDS(size == 2 && events[0].error == __WASI_ERRNO_INVAL && events[1].error == __WASI_ERRNO_BADF);
    EXPECT(INVAL, __wasi_poll_oneoff(waits, events, 0, &size));
    waits[0].u.tag = 3;
    EXPECT(INVAL, __wasi_poll_oneoff(waits, events, 1, &size));
}

__attribute__((export_name("tick"))) void tick(void) {
    uint8_t *list[1];
    __wasi_timestamp_t resolution = 0;
    size = other_size = 9;
    EXPECT(SUCCESS, __wasi_args_sizes_get(&size, &other_size));
    HOLDS(size == 0 && other_size == 0);
    size = other_size = 9;
    EXPECT(SUCCESS, __wasi_environ_sizes_get(&size, &other_size));
    HOLDS(size == 0 && other_size == 0);
    EXPECT(SUCCESS, __wasi_args_get(list, bytes));
    EXPECT(SUCCESS, __wasi_environ_get(list, bytes));
    EXPECT(SUCCESS, __wasi_sched_yield());
    EXPECT(SUCCESS, __wasi_random_get(bytes, sizeof bytes));
    HOLDS(bytes[0] | bytes[31] | bytes[63]);
    EXPECT(SUCCESS, __wasi_clock_res_get(__WASI_CLOCKID_THREAD_CPUTIME_ID, &resolution));
    HOLDS(resolution == 1);
    EXPECT(INVAL, __wasi_clock_res_get(4, &resolution));
    EXPECT(INVAL, __wasi_clock_time_get(4, 1, &resolution));
    HOLDS(now(__WASI_CLOCKID_REALTIME) / 1000000000 == 946684800);
    size = 9;
    EXPECT(SUCCESS, __wasi_fd_read(0, &into, 1, &size));
    HOLDS(size == 0);
    EXPECT(BADF, __wasi_fd_read(1, &into, 1, &size));
    EXPECT(BADF, __wasi_fd_write(0, &from, 1, &size));
    EXPECT(BADF, __wasi_fd_write(3, &from, 1, &size));
    for (__wasi_fd_t fd = 0; fd <= 3; fd++) use(fd);
    HOLDS(fopen("file", "r") == NULL);
    wait();
    printf("%d checks\n", checks);
    __wasi_proc_exit(3);
}
