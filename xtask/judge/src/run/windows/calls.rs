//! The system calls that the runner needs, each behind a safe function.

#![allow(unsafe_code, reason = "no safe crate gives a job object's CPU time")]

use std::ffi::OsString;
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, BorrowedHandle, HandleOrNull, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;
use windows_sys::Win32::System::Diagnostics::Debug::{
    SetErrorMode, SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX,
};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::*;

/// Windows counts time in these.
const TICK: Duration = Duration::from_nanos(100);
const MOST_PROCESSES: usize = 4096;
const LONGEST_PATH: usize = 32_767;

pub struct JobObject(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for the list.
#[repr(C)]
struct ProcessList {
    assigned: u32,
    listed: u32,
    pids: [usize; MOST_PROCESSES],
}

impl JobObject {
    /// A job of this process and all that it starts. They are killed when it ends.
    pub fn around_this_process() -> io::Result<Self> {
        // SAFETY: Both arguments are optional, and the result is null or a handle of our own.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;

        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let class = JobObjectExtendedLimitInformation;
        let size = size_of_val(&limits) as u32;
        let raw = job.as_raw_handle();
        // SAFETY: The handle is open, and `limits` is the structure of that class, with its size.
        let succeeded = unsafe {
            SetInformationJobObject(raw, class, (&raw const limits).cast(), size) != 0
                && AssignProcessToJobObject(raw, GetCurrentProcess()) != 0
        };
        succeeded.then_some(Self(job)).ok_or_else(io::Error::last_os_error)
    }

    /// The CPU time of all its processes, also those that have ended.
    pub fn cpu(&self) -> Option<Duration> {
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: `times` is the structure of that class.
        let succeeded = unsafe { self.query(JobObjectBasicAccountingInformation, &mut times) };
        succeeded.then(|| TICK.mul_f64((times.TotalUserTime + times.TotalKernelTime) as f64))
    }

    pub fn processes(&self) -> Vec<u32> {
        let mut list = ProcessList { assigned: 0, listed: 0, pids: [0; MOST_PROCESSES] };
        // SAFETY: `list` is the structure of that class. If it is too short, it is still filled.
        unsafe { self.query(JobObjectBasicProcessIdList, &mut list) };
        list.pids.iter().take(list.listed as usize).map(|&pid| pid as u32).collect()
    }

    /// # Safety
    ///
    /// `T` must be the structure that Windows fills for `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, answer: &mut T) -> bool {
        let job = self.0.as_raw_handle();
        let size = size_of::<T>() as u32;
        // SAFETY: The handle is open, and no more than `size` bytes are written.
        unsafe {
            QueryInformationJobObject(job, class, (answer as *mut T).cast(), size, null_mut()) != 0
        }
    }
}

/// A process that can be measured and killed, unless it is gone.
pub fn open(pid: u32) -> Option<OwnedHandle> {
    let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_TERMINATE;
    // SAFETY: The result is null or a handle of our own.
    unsafe { HandleOrNull::from_raw_handle(OpenProcess(rights, 0, pid)) }.try_into().ok()
}

pub fn terminate(process: BorrowedHandle) {
    // SAFETY: The handle is open.
    unsafe { TerminateProcess(process.as_raw_handle(), 1) };
}

/// All zeros if the system does not tell.
pub fn memory(process: BorrowedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: The handle is open, and no more than `size` bytes are written.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

pub fn own_cpu() -> Duration {
    let [mut start, mut end, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: Each pointer is to a `FILETIME` of its own.
    unsafe { GetProcessTimes(GetCurrentProcess(), &mut start, &mut end, &mut kernel, &mut user) };
    let ticks =
        |time: FILETIME| u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime);
    TICK.mul_f64((ticks(kernel) + ticks(user)) as f64)
}

/// Programs inherit this, so that one that crashes does not wait for a click.
pub fn hide_crash_dialogs() {
    // SAFETY: It takes only flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

/// A path in the form `C:\PROGRA~1`.
pub fn short_name(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = vec![0; LONGEST_PATH];
    // SAFETY: `long` ends with a zero, and `short` has the stated length.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), LONGEST_PATH as u32) };
    let short = short.get(..length as usize).filter(|short| !short.is_empty())?;
    Some(OsString::from_wide(short).into())
}
