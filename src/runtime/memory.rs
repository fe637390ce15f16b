//! How much memory this process may use, and has used.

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

/// The least of the machine's memory, the cgroups' limits and the address-space limit, where the
/// system tells them.
pub fn available() -> Option<Bytes> {
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limits = [
        kibibytes_in("/proc/meminfo", "MemTotal:"),
        cgroup_limit(&groups, Path::new("/sys/fs/cgroup")),
        address_space(),
    ];
    limits.into_iter().flatten().min().map(Bytes)
}

/// The most that has been resident so far, where the system tells.
pub fn peak() -> Option<Bytes> {
    kibibytes_in("/proc/self/status", "VmHWM:").map(Bytes)
}

fn kibibytes_in(file: &str, label: &str) -> Option<u64> {
    let text = read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(label))?;
    Some(value.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}

fn address_space() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}

/// `groups` is the text of `/proc/self/cgroup`. Ancestors count too: Slurm sets the limit on the
/// job, above the task, and a container sees its own group as the root.
fn cgroup_limit(groups: &str, root: &Path) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let limit =
            |group: &Path| read_to_string(mount.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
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
    }
}
