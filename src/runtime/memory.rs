//! How much memory this process may use, and has used.

use super::system::{OWN_STATUS, field};
use std::fmt;
use std::fs::read_to_string;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

/// Rounds up to whole mebibytes, in the form that `--memory` takes.
impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}M", self.0.div_ceil(1 << 20))
    }
}

/// The memory that this process may use: the least of the machine's memory, its cgroups' limits and
/// its own limits. It is `None` if the system reports none of them.
pub fn available() -> Option<Bytes> {
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [installed(), cgroup_limit(&groups, Path::new("/sys/fs/cgroup")), own_limit()];
    limits.into_iter().flatten().min().map(Bytes)
}

/// The process's peak resident memory so far, if the system reports it.
pub fn peak() -> Option<Bytes> {
    kibibytes_in(OWN_STATUS, "VmHWM:").map(Bytes)
}

fn kibibytes_in(file: &str, label: &str) -> Option<u64> {
    Some(field(file, label)?.parse::<u64>().ok()? << 10)
}

#[cfg(target_os = "linux")]
fn installed() -> Option<u64> {
    kibibytes_in("/proc/meminfo", "MemTotal:")
}

#[cfg(not(target_os = "linux"))]
fn installed() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

/// The process's own limit on its address space or its data, as `ulimit -v` and `ulimit -d` set
/// them.
fn own_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// Saves address space when `ulimit -v` limits it. glibc's allocator reserves 64 MiB of addresses
/// for each thread's arena, so this makes all threads share one arena. `main` calls it first.
#[allow(unsafe_code, reason = "mallopt has no safe wrapper")]
pub fn spare_addresses() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: `mallopt` takes two integers, and must only not race with another thread's
        // allocation. The program has not started a second thread yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// The lowest memory limit of the process's cgroups. `groups` is the text of `/proc/self/cgroup`.
///
/// The groups' ancestors count too. Slurm sets its limit on the job, which is above the task, and a
/// container sees its own group as the root.
fn cgroup_limit(groups: &str, root: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, files): (_, &[&str]) = match controllers {
            // A process that passes `memory.high` is not killed, but it is slowed to a crawl.
            "" => (root.to_owned(), &["memory.max", "memory.high"]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), &["memory.limit_in_bytes"])
            }
            _ => return None,
        };
        let folders =
            Path::new(group.trim_start_matches('/')).ancestors().map(|group| mount.join(group));
        let paths = folders.flat_map(|folder| files.iter().map(move |file| folder.join(file)));
        paths.filter_map(|path| read_to_string(path).ok()?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn the_tightest_cgroup_above_the_process_sets_the_limit() {
        let root = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        };
        write("slurm/memory.max", "9000\n");
        write("slurm/job/memory.max", "5000\n");
        write("slurm/job/task/memory.max", "max\n");
        write("memory/memory.limit_in_bytes", "7000\n");
        assert_eq!(cgroup_limit("0::/slurm/job/task\n", root.path()), Some(5000));
        assert_eq!(cgroup_limit("4:cpu,memory:/docker/unseen\n0::/\n", root.path()), Some(7000));
        assert_eq!(cgroup_limit("3:cpu:/slurm\n0::/\n", root.path()), None);
        write("slurm/job/task/memory.high", "4000\n");
        assert_eq!(cgroup_limit("0::/slurm/job/task\n", root.path()), Some(4000));
    }
}
