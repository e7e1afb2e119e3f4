//! From the start of the program to a composer that takes keys.

use lectern_tests::{Scratch, launch_script_bytes, time_to_first_key};

use crate::app::FLOOR;
use crate::report::Target::Times;
use crate::report::{Report, median};

pub async fn launch(report: &mut Report) {
    let [empty, few, many] = [(); 3].map(|()| Scratch::new());
    few.store_sessions(&[2]);
    many.store_sessions(&[2; 5000]);
    let floor = time(&empty, FLOOR).await;
    report.compare("Launch, ms", floor, time(&few, "lectern").await, Times(1.3));
    report.compare(
        "Launch with 5,000 sessions, ms",
        floor,
        time(&many, "lectern").await,
        Times(1.3),
    );
    report.limit("JavaScript at launch, KB", launch_script_bytes() as f64 / 1000.0, 200.0);
}

/// The median of three launches, after one that fills the caches.
pub async fn time(scratch: &Scratch, program: &str) -> f64 {
    let mut times = Vec::new();
    for _ in 0..4 {
        times.push(time_to_first_key(scratch, program).await.as_secs_f64() * 1000.0);
    }
    median(&times[1..])
}
