//! Whether the system limits this process, as `ulimit` does. Only Linux is asked.

#[cfg(target_os = "linux")]
fn is_limited(resource: rlimit::Resource) -> bool {
    resource.get_soft().is_ok_and(|limit| limit != rlimit::INFINITY)
}

pub(super) fn has_address_space_limit() -> bool {
    cfg_select! {
        target_os = "linux" => is_limited(rlimit::Resource::AS),
        _ => false,
    }
}

pub(super) fn has_file_size_limit() -> bool {
    cfg_select! {
        target_os = "linux" => is_limited(rlimit::Resource::FSIZE),
        _ => false,
    }
}
