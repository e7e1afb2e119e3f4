//! From the start of the program to a composer that takes keys.

use lectern_tests::{Keys, Scratch, launch_script_bytes, time_to_take};

use crate::app::FLOOR;
use crate::report::Target::{self, Times};
use crate::report::{Report, median};

/// Without compositing, WebKit's first paint at times stalls for 500 ms. A launch that is so many
/// milliseconds slower than the fastest has stalled.
const STALLED: f64 = 400.0;

pub async fn launch(report: &mut Report) {
    let [empty, few, many] = [(); 3].map(|()| Scratch::new());
    few.store_sessions(&[2]);
    many.store_sessions(&[2; 5000]);
    let programs = [(&empty, FLOOR), (&few, "lectern"), (&many, "lectern")];
    let [floor, few, many] = times(Keys::Paste, programs).await;
    report.compare("Launch to the first key, ms", floor, few, Times(1.2));
    report.compare("The same with 5,000 sessions, ms", floor, many, Times(1.2));
    let [floor, few] = times(Keys::TypeAndSelect, [programs[0], programs[1]]).await;
    report.compare("Launch to a letter typed and selected, ms", floor, few, Target::None);
    report.limit("JavaScript at launch, KB", launch_script_bytes() as f64 / 1000.0, 200.0);
}

/// For each program, the median of five launches, after one that fills the caches. They take
/// turns, since the machine's speed drifts. The floor's stalls would flatter Lectern, so only
/// those are left out.
pub async fn times<const N: usize>(keys: Keys, programs: [(&Scratch, &str); N]) -> [f64; N] {
    let mut samples = programs.map(|_| Vec::new());
    for _ in 0..6 {
        for (times, (scratch, program)) in samples.iter_mut().zip(programs) {
            times.push(time_to_take(keys, scratch, program).await.as_secs_f64() * 1000.0);
        }
    }
    for (times, (_, program)) in samples.iter_mut().zip(programs) {
        times.remove(0);
        let fastest = times.iter().copied().fold(f64::INFINITY, f64::min);
        times.retain(|time| program != FLOOR || time - fastest < STALLED);
    }
    samples.map(|times| median(&times))
}
