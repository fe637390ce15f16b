//! What the operating system tells about the processor and about this process.

use std::time::Duration;

/// The processor time that this process has used, over all its threads.
#[cfg(unix)]
pub fn processor_time() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

#[cfg(not(unix))]
pub fn processor_time() -> Duration {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
    let Ok(own) = sysinfo::get_current_pid() else { return Duration::ZERO };
    let (mut system, kind) = (System::new(), ProcessRefreshKind::nothing().with_cpu());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, kind);
    Duration::from_millis(system.process(own).map_or(0, |own| own.accumulated_cpu_time()))
}

/// The processor time that the calling thread has used.
#[cfg(unix)]
pub fn thread_time() -> Duration {
    use rustix::time::{ClockId, clock_gettime};
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// The time on the clock. It stands in for a thread's processor time on systems that offer no safe
/// way to get that.
#[cfg(not(unix))]
pub fn thread_time() -> Duration {
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed()
}

/// The processor's model name, or its architecture if the system doesn't tell the model.
pub fn processor_model() -> String {
    brand().filter(|brand| !brand.is_empty()).unwrap_or(std::env::consts::ARCH.into())
}

#[cfg(target_os = "linux")]
fn brand() -> Option<String> {
    let text = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = text.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().into())
}

#[cfg(not(target_os = "linux"))]
fn brand() -> Option<String> {
    let mut system = sysinfo::System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    Some(system.cpus().first()?.brand().trim().into())
}

pub const OWN_STATUS: &str = "/proc/self/status";

/// Finds the line of a file that starts with `label`, and returns the next word on it.
pub fn field(file: &str, label: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(label))?;
    value.split_whitespace().next().map(String::from)
}
