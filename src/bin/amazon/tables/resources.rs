//! How much memory and disk a job may count on.
//!
//! What a system calls free memory is a guess: it leaves out swap and caches that it would give up,
//! and each system counts those in its own way. So only a hard limit refuses a job, and the guess warns.

use indicatif::HumanBytes;
use std::path::Path;
use sysinfo::System;

/// Sizes in bytes. A system that does not tell has `None`.
pub struct Resource {
    /// No job can get more than this.
    pub limit: Option<u64>,
    /// What seems to be free.
    pub guess: Option<u64>,
}

impl Resource {
    pub fn memory() -> Self {
        let mut system = System::new();
        system.refresh_memory();
        let told = |bytes: u64| Some(bytes).filter(|&bytes| bytes > 0);
        // This is the outermost cgroup that can be seen. One inside it can only have less.
        let total =
            system.cgroup_limits().map_or(system.total_memory(), |group| group.total_memory);
        // Other systems make more swap as they need it.
        let limit = told(total)
            .filter(|_| cfg!(target_os = "linux"))
            .map(|total| total + system.total_swap());
        Self { limit, guess: told(system.available_memory()) }
    }

    /// The folder's own file system is asked, which also serves for tmpfs and NFS.
    pub fn disk(_folder: &Path) -> Self {
        #[cfg(unix)]
        if let Ok(disk) = rustix::fs::statvfs(_folder)
            && disk.f_blocks > 0
        {
            let [limit, guess] =
                [disk.f_bfree, disk.f_bavail].map(|n| n.checked_mul(disk.f_frsize));
            return Self { limit, guess };
        }
        Self { limit: None, guess: None }
    }

    /// Refuses a need that is over the limit, and gives a warning for one that is over the guess.
    pub fn check(&self, need: u64, place: &str) -> Result<Option<String>, String> {
        let [limit, guess] =
            [self.limit, self.guess].map(|room| room.filter(|&room| room < need).map(HumanBytes));
        let need = format!("the tables need about {} {place}", HumanBytes(need));
        match limit {
            Some(limit) => Err(format!("{need}, and at most {limit} is free")),
            None => Ok(guess.map(|guess| format!("{need}, and only {guess} seems to be free"))),
        }
    }
}
